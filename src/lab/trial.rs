//! Trying a script in a match: it takes the seats of the first entry, and is scored against the rest.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::Checkpoint;
use super::fingerprint::{Fingerprint, Scripts, asked_in, hash};
use super::series::play_out;
use crate::content::{Drafts, Driver, Setup};
use crate::files::{Diagnostic, Kind, Library, Source};
use crate::session::{Notice, Options, Session};
use crate::sim::{Arena, TankState};

/// What a contender's script is known by in its library. No file can have this name.
const SEAT: &str = "\0contender";

/// In seconds. Even a tank that sets out to be destroyed needs this long.
const SHORTEST_LIFE: f32 = 0.5;

pub struct Trial {
    /// The match on each of the maps, which take turns.
    stages: Vec<(Setup, Arc<Arena>)>,
    /// How many tanks the contender drives.
    seats: usize,
    library: Library,
    pub checkpoint: Option<Checkpoint>,
}

/// A script in the form that a trial plays it. It need not be in a file.
pub struct Contender {
    library: Library,
    drafts: Drafts,
    /// What a checkpoint knows it by.
    key: String,
}

/// How a contender did in one round.
pub struct Score {
    /// Its tanks' mean score less that of their enemies.
    pub lead: f64,
    pub error: Option<Notice>,
}

impl Contender {
    /// A script as it is named on a command line.
    pub fn read(name: &str) -> Result<Source, Diagnostic> {
        Library::standard().find(Kind::TankScript, name)?.read()
    }
}

impl Trial {
    /// `setups` are one match, on one map or more.
    pub fn new(mut setups: Vec<Setup>) -> Result<Self, Diagnostic> {
        let seats =
            setups.iter_mut().map(|setup| setup.seat_first(&Driver::Script(SEAT.to_owned()))).max().unwrap_or(0);
        let first = &setups[0];
        if first.seats[seats..].iter().all(|seat| seat.team.is_some() && seat.team == first.seats[0].team) {
            let fault =
                Diagnostic::new("the script takes the seats of the first entry in `tanks`, and they have no enemy");
            return Err(fault.in_file(&first.source.origin));
        }
        if first.is_mission() && !first.seats[0].is_player {
            let fault = Diagnostic::new(
                "the script takes the seats of the first entry in `tanks`, and they are the mission's own",
            );
            return Err(fault.in_file(&first.source.origin).with_help("put the `Human` entry first"));
        }
        let library = first.library.frozen();
        let stage = |setup: Setup| Arena::for_match(&setup).map(|arena| (setup, Arc::new(arena)));
        Ok(Self { stages: setups.into_iter().map(stage).collect::<Result<_, _>>()?, seats, library, checkpoint: None })
    }

    /// Loads `script`, to be sure that it can play. What it and its enemies require is read now, once for all.
    pub fn enter(&self, script: &Source) -> Result<Contender, Diagnostic> {
        self.enter_with(script, Drafts::default())
    }

    /// The same, in matches that run `drafts`.
    pub fn enter_with(&self, script: &Source, drafts: Drafts) -> Result<Contender, Diagnostic> {
        let key = hash([&*script.origin.folder().identity().to_string(), &script.text]);
        let contender = Contender { library: self.library.standing_in(SEAT, script.clone()), drafts, key };
        self.start(&contender, 0).map(|_| contender)
    }

    /// From now on, each score is kept as it is played for, and any that an earlier run on these `scripts` kept is used.
    pub fn resume(&mut self, scripts: &[&Source]) -> Result<(), Diagnostic> {
        let mut parts = Vec::new();
        for script in scripts {
            let session = self.start(&self.enter(script)?, 0)?;
            let setup = session.setup();
            let plan = format!("{} {} {}", setup.file, setup.seed, setup.time_limit);
            let maps = self.stages.iter().map(|(stage, _)| &stage.map_source);
            let fingerprint = Fingerprint::new(&plan, &setup.rules, maps, &Scripts::of(setup));
            parts.push(serde_json::to_string(&fingerprint).unwrap_or_default());
        }
        self.checkpoint = Some(Checkpoint::open(&hash(parts.iter().map(String::as_str)))?);
        Ok(())
    }

    /// The most by which two scripts' leads are taken to differ in one match: the points of a death, as often as a tank
    /// can be destroyed, or those of outlasting everyone, or of holding the zone throughout.
    pub(super) fn swing(&self) -> f64 {
        let setup = &self.stages[0].0;
        let scoring = &setup.rules.scoring;
        let traits = setup.mode.traits();
        if traits.has_storm {
            return 2.0 * f64::from(scoring.outlast.abs().max(1)) * setup.seats.len() as f64;
        }
        if traits.has_zone {
            return 2.0 * (setup.time_limit / f64::from(setup.rules.zone.point_every)).max(1.0);
        }
        let points = [
            scoring.kill,
            scoring.assist,
            scoring.push,
            scoring.own_death,
            if traits.has_flags { scoring.capture } else { 0 },
        ];
        let lives = 1.0 + (setup.time_limit / f64::from(setup.rules.spawning.delay + SHORTEST_LIFE)).floor();
        lives.max(2.0) * f64::from(points.into_iter().map(i32::abs).fold(1, i32::max))
    }

    /// The seed of a round. Rounds count from 0.
    pub fn seed(&self, round: u64) -> u64 {
        self.stages[0].0.seed.wrapping_add(round)
    }

    fn start(&self, contender: &Contender, round: u64) -> Result<Session, Diagnostic> {
        let (mut setup, arena) = self.stages[(round % self.stages.len() as u64) as usize].clone();
        setup.seed = self.seed(round);
        setup.library = contender.library.clone();
        setup.drafts = contender.drafts.clone();
        Session::start_in(arena, setup, Options::default())
    }

    pub(super) fn play(&self, contender: &Contender, round: u64) -> Result<Score, Diagnostic> {
        if let Some(lead) = self.checkpoint.as_ref().and_then(|checkpoint| checkpoint.lead(&contender.key, round)) {
            return Ok(Score { lead, error: None });
        }
        let mut session = self.start(contender, round)?;
        let error = play_out(&mut session, |_| {});
        let (own, others) = session.snapshot().tanks.split_at(self.seats);
        let (friends, enemies): (Vec<_>, Vec<_>) = others.iter().partition(|tank| !tank.is_enemy_of(&own[0]));
        let mean = |tanks: &[&TankState]| {
            tanks.iter().map(|tank| f64::from(tank.stats.score)).sum::<f64>() / tanks.len() as f64
        };
        let lead = mean(&own.iter().chain(friends).collect::<Vec<_>>()) - mean(&enemies);
        // An error must be told of again, and a module whose name was worked out is in no fingerprint.
        if let Some(checkpoint) = &self.checkpoint
            && error.is_none()
            && Scripts::of(session.setup()).used(asked_in(&session)).is_empty()
        {
            checkpoint.note(&contender.key, round, lead);
        }
        Ok(Score { lead, error })
    }

    /// For each round, by how much the second of a pair did better than the first. It plays in parallel.
    pub(super) fn play_pairs(
        &self,
        pair: &[Contender; 2],
        rounds: Range<u64>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Vec<Score>, Diagnostic> {
        let games: Vec<_> = rounds.flat_map(|round| pair.iter().map(move |contender| (contender, round))).collect();
        let play = |(contender, round)| self.play(contender, round).inspect(|_| played());
        let scores: Vec<Score> = games.into_par_iter().with_max_len(1).map(play).collect::<Result<_, _>>()?;
        let difference = |[first, second]: &[Score; 2]| Score {
            lead: second.lead - first.lead,
            error: first.error.clone().or(second.error.clone()),
        };
        Ok(scores.as_chunks().0.iter().map(difference).collect())
    }
}
