//! Timing one case.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::results::Row;
use super::{Bench, table};

/// The shortest turn: far above the clock's step, and short enough to fit between interruptions.
const TURN: Duration = Duration::from_millis(1);
/// Calls that are quicker than this start each turn with one untimed, to get their cache back.
const WARM_BELOW: Duration = Duration::from_millis(50);
/// Rounds go on until they have taken this long.
const BUDGET: Duration = Duration::from_millis(400);
const FEWEST_ROUNDS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ours,
    Avx2,
    Read,
    Peer(&'static str),
}

struct Contender<'a> {
    role: Role,
    /// Makes so many calls, and says how long they took.
    time: Box<dyn FnMut(u32) -> Duration + 'a>,
    calls_in_a_turn: u32,
    best_seconds: f64,
}

impl Contender<'_> {
    fn take_turn(&mut self) {
        if self.best_seconds < WARM_BELOW.as_secs_f64() {
            (self.time)(1);
        }
        let mut elapsed = (self.time)(self.calls_in_a_turn);
        while elapsed < TURN {
            self.calls_in_a_turn *= 2;
            elapsed = (self.time)(self.calls_in_a_turn);
        }
        let seconds = elapsed.as_secs_f64() / f64::from(self.calls_in_a_turn);
        self.best_seconds = self.best_seconds.min(seconds);
    }
}

/// Ours and its peers on one input. They take turns, and the best turn of each counts.
///
/// What a call returns is kept from the optimiser; pass its inputs through [`black_box`] yourself.
#[must_use = "nothing is timed until `run`"]
pub struct Case<'a> {
    bench: &'a mut Bench,
    name: String,
    n: usize,
    items: usize,
    goal: Option<f64>,
    contenders: Vec<Contender<'a>>,
}

impl<'a> Case<'a> {
    pub(super) fn new(bench: &'a mut Bench, name: &str, n: usize) -> Self {
        Self { bench, name: name.into(), n, items: n, goal: None, contenders: Vec::new() }
    }

    /// The items that one call handles, where that is not `n`: a thousand updates of one rig, say.
    pub fn items(self, items: usize) -> Self {
        Self { items, ..self }
    }

    /// How many times as fast as the peer ours should be. Cases with a goal are charted.
    pub fn goal(self, speedup: impl Into<Option<f64>>) -> Self {
        Self { goal: speedup.into(), ..self }
    }

    /// Our way.
    pub fn ours<T>(self, call: impl FnMut() -> T + 'a) -> Self {
        self.timed(Role::Ours, call)
    }

    /// Our way, held to AVX2.
    pub fn ours_with_avx2<T>(self, call: impl FnMut() -> T + 'a) -> Self {
        self.timed(Role::Avx2, call)
    }

    /// Another way. Of several, the fastest is reported.
    pub fn peer<T>(self, name: &'static str, call: impl FnMut() -> T + 'a) -> Self {
        self.timed(Role::Peer(name), call)
    }

    /// Our way, for a call that times itself so as to leave out its set-up.
    pub fn ours_self_timed(self, call: impl FnMut() -> Duration + 'a) -> Self {
        self.self_timed(Role::Ours, call)
    }

    /// Another way that times itself: in another process, for instance.
    pub fn peer_self_timed(self, name: &'static str, call: impl FnMut() -> Duration + 'a) -> Self {
        self.self_timed(Role::Peer(name), call)
    }

    /// Also times a plain read of so many bytes, as the limit that memory sets.
    pub fn beside_a_read_of(self, bytes: usize) -> Self {
        self.timed(Role::Read, super::read::reader(bytes))
    }

    /// Times and prints the case, if this run includes it.
    pub fn run(mut self) {
        if !self.bench.wants(&self.name, self.n) {
            return;
        }
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < FEWEST_ROUNDS || start.elapsed() < BUDGET {
            self.contenders.iter_mut().for_each(Contender::take_turn);
            rounds += 1;
        }
        let times = || {
            let nanoseconds = 1e9 / self.items as f64;
            self.contenders.iter().map(move |it| (it.role, it.best_seconds * nanoseconds))
        };
        let time_of = |role| times().find(|time| time.0 == role).map(|time| time.1);
        let mut peers: Vec<_> = times()
            .filter_map(|(role, ns)| match role {
                Role::Peer(name) => Some((name.to_string(), ns)),
                _ => None,
            })
            .collect();
        peers.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (peer, peer_ns) = peers.first().cloned().unzip();
        let row = Row {
            case: self.name,
            n: self.n,
            ours_ns: time_of(Role::Ours).expect("a case needs `ours`"),
            peer_ns,
            peer,
            slower_peers_ns: peers.into_iter().skip(1).collect(),
            avx2_ns: time_of(Role::Avx2),
            read_ns: time_of(Role::Read),
            goal: self.goal,
        };
        table::print_row(&row);
        self.bench.rows.push(row);
    }

    fn timed<T>(self, role: Role, mut call: impl FnMut() -> T + 'a) -> Self {
        self.add(role, move |calls| {
            let start = Instant::now();
            for _ in 0..calls {
                black_box(&call());
            }
            start.elapsed()
        })
    }

    fn self_timed(self, role: Role, mut call: impl FnMut() -> Duration + 'a) -> Self {
        self.add(role, move |calls| (0..calls).map(|_| call()).sum())
    }

    fn add(mut self, role: Role, time: impl FnMut(u32) -> Duration + 'a) -> Self {
        let time = Box::new(time);
        self.contenders.push(Contender { role, time, calls_in_a_turn: 1, best_seconds: f64::MAX });
        self
    }
}
