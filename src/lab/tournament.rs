//! One match over many seeds.

use std::sync::Arc;

use super::fingerprint::{Fingerprint, Scripts, asked_in};
use super::series::play_out;
use super::{Outcome, Record, Series};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::session::{Options, Session};
use crate::sim::Arena;

/// Plays seeds `setup.seed` onward.
pub fn play_rounds(setup: &Setup, rounds: u32, series: &Series) -> Result<Outcome, Diagnostic> {
    let arena = Arc::new(Arena::for_match(setup)?);
    let library = setup.library.frozen();
    let start = |seed: u64| {
        let mut setup = setup.clone();
        setup.seed = seed;
        setup.library = library.clone();
        Session::start_in(arena.clone(), setup, Options::default())
    };
    // The seeds are no part of it, so a results file can be carried on to more of them.
    let mut plan = setup.file.clone();
    plan.seed = 0;
    plan.time_limit = setup.time_limit;
    plan.map = setup.map_source.stem();
    let scripts = Scripts::of(start(setup.seed)?.setup());
    let played_with = Fingerprint::new(&plan.to_string(), &setup.rules, [&setup.map_source].into_iter(), &scripts);
    let seeds = (0..rounds).map(|round| setup.seed.wrapping_add(round.into()));
    series.play(&played_with, &scripts, seeds, |seed| {
        let mut session = start(seed)?;
        let error = play_out(&mut session, |_| {});
        let modules = scripts.used(asked_in(&session));
        Ok((Record { result: session.result(), league: None, played_with: played_with.clone(), modules }, error))
    })
}
