//! One match over many seeds, on many threads.

use std::sync::Arc;

use rayon::prelude::*;

use crate::content::{Diagnostic, Setup};
use crate::session::{MatchResult, Notice, Options, Session};
use crate::sim::Arena;

pub struct Round {
    pub result: MatchResult,
    /// The first error of any script in it.
    pub first_error: Option<Notice>,
}

/// Plays seeds `setup.seed` onward on `jobs` threads, or on every core if that is 0, and calls
/// `finished` after each. The rounds come back in the order of their seeds.
pub fn play_rounds(
    setup: &Setup,
    rounds: u32,
    jobs: usize,
    finished: impl Fn() + Sync,
) -> Result<Vec<Round>, Diagnostic> {
    let arena = Arc::new(Arena::for_match(setup)?);
    let play = |round: u32| {
        let mut setup = setup.clone();
        setup.seed = setup.seed.wrapping_add(round.into());
        let mut session = Session::start_in(arena.clone(), setup, Options::default())?;
        while !session.snapshot().over {
            session.step();
        }
        finished();
        let is_error =
            |notice: &Notice| matches!(notice, Notice::Logged { kind: crate::bots::EntryKind::Error(_), .. });
        Ok(Round { result: session.result(), first_error: session.take_notices().into_iter().find(is_error) })
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|error| Diagnostic::new(format!("cannot start {jobs} jobs: {error}")))?;
    pool.install(|| (0..rounds).into_par_iter().with_max_len(1).map(play).collect())
}
