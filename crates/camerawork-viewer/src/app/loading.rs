//! Opens files in the background.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use anyhow::{Result, anyhow};
use camerawork_files::{LoadOptions, Progress};

use crate::stage::Scenery;

/// A file on its way. Dropping this cancels it.
pub(super) struct Loading {
    pub path: PathBuf,
    pub progress: Progress,
    result: Receiver<Result<Scenery>>,
}

impl Loading {
    pub fn start(path: PathBuf) -> Self {
        let (options, (sender, result)) = (LoadOptions::default(), channel());
        let loading = Self { path: path.clone(), progress: options.progress.clone(), result };
        std::thread::spawn(move || {
            let scenery = camerawork_files::load(path, &options).map(Scenery::from);
            _ = sender.send(scenery.map_err(Into::into));
        });
        loading
    }

    /// The scene or the error, once there is one.
    pub fn poll(&self) -> Option<Result<Scenery>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(anyhow!("{}: loading stopped unexpectedly", self.path.display())))
            }
        }
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
