//! Peers that are Python packages.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

/// A running script from `bench/peers`, which ends by passing its work to `timing.serve`.
///
/// It times itself, so neither starting Python nor loading the input counts against it.
pub struct PythonPeer {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl PythonPeer {
    /// Starts `bench/peers/NAME.py`, and waits until it has made its call once.
    pub fn start(name: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut process = Command::new("scripts/python")
            .arg(format!("bench/peers/{name}.py"))
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("scripts/python can be run");
        let answers = BufReader::new(process.stdout.take().expect("its output is piped"));
        let mut peer = Self { process, answers };
        peer.time();
        peer
    }

    /// Has it make its call once. Pass this to [`Case::peer_self_timed`](super::Case::peer_self_timed).
    pub fn time(&mut self) -> Duration {
        let requests = self.process.stdin.as_mut().expect("its input is piped");
        let mut answer = String::new();
        writeln!(requests)
            .and_then(|()| self.answers.read_line(&mut answer))
            .expect("the peer is running");
        Duration::from_nanos(
            answer.trim().parse().expect("the peer gives its time, or says why not"),
        )
    }
}

impl Drop for PythonPeer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
