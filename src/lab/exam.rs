//! Testing a script on a mission, over several seeds.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::Jobs;
use super::series::play_out;
use crate::bots::EntryKind;
use crate::content::{Driver, Setup};
use crate::files::Diagnostic;
use crate::replay::{Kept, Playback, Recorder, Replay};
use crate::session::{Notice, Options, Session, VerdictResult};
use crate::sim::{Arena, Tick, ticks};

/// A replay of a failure opens this many seconds before it.
const LEAD_IN: f64 = 3.0;

#[derive(Clone, Debug)]
pub struct Exam {
    pub rounds: Vec<Round>,
    /// The first error of any script, in full, with its seed.
    pub first_error: Option<(u64, Notice)>,
    /// What the bot was warned of, in the first round that it failed with any warning.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Round {
    pub seed: u64,
    #[serde(flatten)]
    pub verdict: VerdictResult,
}

impl Exam {
    /// How many seeds a pass takes, unless more or fewer are asked for.
    pub const USUAL_ROUNDS: u32 = 10;

    /// Plays seeds `setup.seed` onward. A bot that cannot load fails them all, and any other fault is the mission's.
    pub fn take(setup: &Setup, rounds: u32, jobs: &Jobs) -> Result<Self, Diagnostic> {
        if !setup.is_mission() {
            let fault = Diagnostic::new("this match names no `referee`, so nothing says whether it is passed");
            return Err(fault.in_file(&setup.source.origin).with_help("`bjs tournament` plays it over many seeds"));
        }
        let arena = Arc::new(Arena::for_match(setup)?);
        let library = setup.library.frozen();
        let play = |round: u32| {
            let mut setup = setup.clone();
            setup.seed = setup.seed.wrapping_add(round.into());
            setup.library = library.clone();
            play_round(setup, &arena)
        };
        let played: Vec<_> = jobs.run(|| (0..rounds).into_par_iter().map(play).collect::<Result<_, _>>())?;
        let first_error = played.iter().find_map(|played| Some((played.round.seed, played.error.clone()?)));
        let warned = played.iter().find(|played| !played.round.verdict.passed && !played.warnings.is_empty());
        let warnings = warned.map(|played| played.warnings.clone()).unwrap_or_default();
        Ok(Self { rounds: played.into_iter().map(|played| played.round).collect(), first_error, warnings })
    }

    /// Ours and theirs over all rounds, if it is a contest.
    pub fn total(&self) -> Option<[i64; 2]> {
        let points = self.rounds.iter().filter_map(|round| round.verdict.points).map(|points| points.map(i64::from));
        points.reduce(|total, points| [total[0] + points[0], total[1] + points[1]])
    }

    /// A round of a contest may be lost, so long as it was played to a score.
    pub fn is_passed(&self) -> bool {
        let is_in_order = |round: &Round| round.verdict.passed || round.verdict.points.is_some();
        self.rounds.iter().all(is_in_order) && self.total().is_none_or(|[ours, theirs]| ours > theirs)
    }

    pub fn failures(&self) -> impl Iterator<Item = &Round> {
        self.rounds.iter().filter(|round| !round.verdict.passed)
    }

    /// Such as "7 of 10 seeds passed".
    pub fn summary(&self) -> String {
        let count = self.rounds.len();
        let seeds = if count == 1 { "seed" } else { "seeds" };
        match self.total() {
            Some([ours, theirs]) => format!("scored {ours} to their {theirs} over {count} {seeds}"),
            None => format!("{} of {count} {seeds} passed", count - self.failures().count()),
        }
    }

    /// Plays one seed into the replays that are kept, and opens that just before it went wrong.
    pub fn replay(setup: Setup) -> Result<Playback, Diagnostic> {
        let kept = Kept::standard().ok_or_else(|| Diagnostic::new("there is no data folder to keep the replay in"))?;
        let mut session = Session::start(setup, Options::default())?;
        let mut recorder = Recorder::to_kept(&session, kept.clone());
        while !session.snapshot().is_over() {
            session.step();
            recorder.record(&session)?;
        }
        let none_kept = || Diagnostic::new("the replay was not kept").in_file(kept.folder.display());
        let mut playback = Playback::new(Replay::open(&kept.latest().ok_or_else(none_kept)?)?)?;
        let failure = playback.verdict.as_ref().filter(|verdict| !verdict.passed && verdict.points.is_none());
        playback.seek(Tick(failure.map_or(0, |failure| failure.moment.0.saturating_sub(ticks(LEAD_IN)))))?;
        Ok(playback)
    }
}

struct Played {
    round: Round,
    error: Option<Notice>,
    warnings: Vec<String>,
}

fn play_round(mut setup: Setup, arena: &Arc<Arena>) -> Result<Played, Diagnostic> {
    let seed = setup.seed;
    let fault = match Session::start_in(arena.clone(), setup.clone(), Options::default()) {
        Ok(mut session) => {
            let error = play_out(&mut session, |_| {});
            let round = Round { seed, verdict: session.result().verdict.unwrap_or_default() };
            return Ok(Played { round, error, warnings: warnings_of_the_bot(&session) });
        }
        Err(fault) => fault,
    };
    for seat in setup.seats.iter_mut().filter(|seat| seat.is_player) {
        seat.driver = Driver::Idle;
    }
    Session::start_in(arena.clone(), setup, Options::default())?;
    let verdict =
        VerdictResult { reason: format!("The script does not load: {}", fault.summary()), ..VerdictResult::default() };
    Ok(Played { round: Round { seed, verdict }, error: Some(Notice::Broken(fault)), warnings: Vec::new() })
}

fn warnings_of_the_bot(session: &Session) -> Vec<String> {
    let players = session.tank_ids().filter(|tank| session.setup().seats[tank.index()].is_player);
    let mut warnings = Vec::new();
    for script in players.filter_map(|tank| session.script(tank)) {
        for entry in script.journal(|journal| journal.faults.clone()) {
            match entry.kind {
                EntryKind::Warning(warning) if !warnings.contains(&warning) => warnings.push(warning),
                _ => {}
            }
        }
    }
    warnings
}
