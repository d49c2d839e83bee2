//! Running the matches of a tournament or a league: on many threads, in shards, and from where a run stopped.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::fingerprint::{Fingerprint, Scripts};
use super::{Record, ResultsFile};
use crate::bots::EntryKind;
use crate::files::Diagnostic;
use crate::session::{Notice, Session};
use crate::sync::lock;

/// The threads that matches are played on.
pub struct Jobs(rayon::ThreadPool);

impl Jobs {
    /// With `None`, there is one for each core.
    pub fn new(count: Option<u16>) -> Result<Self, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).build();
        pool.map(Self).map_err(|error| Diagnostic::new(format!("cannot start the jobs: {error}")))
    }

    pub fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Parallel iterators in `work` run on these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }
}

/// Every Nth match. Shards may be counted from 1 or from 0, because shard 0 is shard N.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let fits = |&(index, count): &(usize, usize)| count > 0 && index <= count;
        parts.filter(fits).map(|(index, count)| Self { index, count }).ok_or("give I/N, such as 2/8, with I at most N")
    }
}

/// How a run is made.
pub struct Series<'a> {
    pub jobs: Jobs,
    pub shard: Option<Shard>,
    pub results: Option<&'a Path>,
    /// Is told how many matches are done, and of how many.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

pub struct Outcome {
    /// In order.
    pub records: Vec<Record>,
    /// How many of them were in the results file already.
    pub resumed: usize,
    /// Of the matches played, the first with a script error: its key, and the error.
    pub first_error: Option<(u64, Notice)>,
}

impl Series<'_> {
    /// Has `play` play each of `keys` that is in the shard, and not in the results file.
    pub(super) fn play(
        &self,
        played_with: &Fingerprint,
        scripts: &Scripts,
        keys: impl Iterator<Item = u64>,
        play: impl Fn(u64) -> Result<(Record, Option<Notice>), Diagnostic> + Sync,
    ) -> Result<Outcome, Diagnostic> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let keys: Vec<u64> = keys.skip(index.checked_sub(1).unwrap_or(count - 1)).step_by(count).collect();
        let results = ResultsFile::open(self.results, played_with)?;
        results.check_modules(scripts)?;
        let to_play: Vec<u64> = keys.iter().copied().filter(|&key| !results.has(key)).collect();
        let resumed = keys.len() - to_play.len();
        let total = keys.len() as u64;
        (self.progress)(resumed as u64, total);

        let shared = Mutex::new((results, resumed as u64, BTreeMap::new()));
        let play_one = |key: u64| {
            let (record, error) = play(key)?;
            let (results, done, errors) = &mut *lock(&shared);
            errors.extend(error.map(|error| (key, error)));
            if errors.len() > 1 {
                errors.pop_last();
            }
            *done += 1;
            (self.progress)(*done, total);
            results.add(record)
        };
        self.jobs.run(|| to_play.into_iter().par_bridge().try_for_each(play_one))?;

        let (results, _, mut errors) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut records = results.close()?;
        let wanted: HashSet<u64> = keys.into_iter().collect();
        records.retain(|record| wanted.contains(&record.key()));
        Ok(Outcome { records, resumed, first_error: errors.pop_first() })
    }
}

/// Plays a match to its end, with a look at it after each tick, and gives its first script error.
pub(super) fn play_out(session: &mut Session, mut look: impl FnMut(&Session)) -> Option<Notice> {
    while !session.snapshot().is_over() {
        session.step();
        look(session);
    }
    first_error(session)
}

/// Of those that have not been told of yet.
pub(super) fn first_error(session: &mut Session) -> Option<Notice> {
    session.take_notices().into_iter().find(|notice| matches!(notice, Notice::Logged { kind: EntryKind::Error(_), .. }))
}
