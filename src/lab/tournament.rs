//! One match over many seeds.

use std::sync::{Arc, Mutex};

use super::fingerprint::{Fingerprint, Scripts, asked_in};
use super::series::{first_error, play_out};
use super::{Outcome, Record, Series};
use crate::bots::Data;
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::session::Session;
use crate::sim::Arena;
use crate::sync::lock;

/// Plays seeds `setup.seed` onward. If scripts are to `learn`, each round starts with the stores that the one before left,
/// and `series` must have one job.
pub fn play_rounds(setup: &Setup, rounds: u32, learn: bool, series: &Series) -> Result<Outcome, Diagnostic> {
    let Some(last_seed) = setup.seed.checked_add(rounds.saturating_sub(1).into()) else {
        return Err(Diagnostic::new(format!(
            "{rounds} rounds from seed {} go past the last seed, {}",
            setup.seed,
            u64::MAX
        )));
    };
    let arena = Arc::new(Arena::for_match(setup)?);
    let library = setup.library.frozen();
    let start = |seed: u64, stores: Vec<Data>| {
        let mut setup = setup.clone();
        setup.seed = seed;
        setup.library = library.clone();
        Session::with_stores(arena.clone(), setup, stores)
    };
    // The seeds are no part of it, so a results file can be carried on to more of them. But all that is learnt follows
    // from the first.
    let mut plan = setup.file.clone();
    plan.seed = if learn { setup.seed } else { 0 };
    plan.time_limit = setup.time_limit;
    plan.map = setup.map_source.stem();
    let scripts = Scripts::of(start(setup.seed, Vec::new())?.setup());
    let plan = plan.to_string() + if learn { "learning" } else { "" };
    let played_with = Fingerprint::new(&plan, &setup.rules, [&setup.map_source].into_iter(), &scripts);
    let seeds = setup.seed..=last_seed;
    let learnt = Mutex::new((setup.seed, Vec::new()));
    // A run that is carried on plays its earlier rounds again, which leaves the same stores.
    let learn_until = |seed: u64| loop {
        let (next, stores) = &mut *lock(&learnt);
        let mut session = start(*next, std::mem::take(stores))?;
        let error = play_out(&mut session, |_| {});
        *stores = session.take_stores();
        if std::mem::replace(next, next.wrapping_add(1)) == seed {
            // Keeping a store can fail too.
            let error = error.or_else(|| first_error(&mut session));
            return Ok::<_, Diagnostic>((session, error));
        }
    };
    let play_afresh = |seed: u64| {
        let mut session = start(seed, Vec::new())?;
        let error = play_out(&mut session, |_| {});
        Ok::<_, Diagnostic>((session, error))
    };
    series.play(&played_with, &scripts, seeds, |seed| {
        let (session, error) = if learn { learn_until(seed)? } else { play_afresh(seed)? };
        let modules = scripts.used(asked_in(&session));
        Ok((Record { result: session.result(), league: None, played_with: played_with.clone(), modules }, error))
    })
}
