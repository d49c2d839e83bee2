//! A guest's own tank, as it will be once the host has played the commands that are on their way.
//!
//! Each frame puts it back where the host had it, and those commands are played again. Whatever that
//! moves it by is hidden, and let out over the next few ticks.

use std::collections::VecDeque;

use glam::{Quat, Vec3};

use super::ghosts::Ghosts;
use crate::net::frame::{FRAME_PERIOD, Frame};
use crate::sim::{Event, MatchContext, PredictedTank, ShotState, Snapshot, TICK_RATE, TankCommand, TankId, Tick};

/// The share of a correction that is still hidden after a tick.
const HIDDEN: f32 = 0.88;

/// A correction of more metres than this is shown at once.
const JUMP: f32 = 6.0;

/// It runs no further ahead of the host than this many ticks.
const MOST_AHEAD: usize = TICK_RATE as usize;

/// How far each frame moved a guest's own tank from where it was foreseen.
#[derive(Clone, Default)]
pub struct Corrections {
    /// How many there were of each size, in whole centimetres. The last counts all that are larger.
    counts: Vec<u32>,
}

impl Corrections {
    fn add(&mut self, metres: f32) {
        let size = ((metres * 100.0).round() as usize).min(10_000);
        self.counts.resize(self.counts.len().max(size + 1), 0);
        self.counts[size] += 1;
    }

    pub fn count(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// The centimetres that this share of them did not exceed.
    pub fn within(&self, share: f64) -> usize {
        let wanted = f64::from(self.count()) * share;
        let mut so_far = 0;
        let reaches = |count: &u32| {
            so_far += count;
            f64::from(so_far) >= wanted
        };
        self.counts.iter().position(reaches).unwrap_or(0)
    }
}

pub struct Prediction {
    predicted: PredictedTank,
    /// The commands that the host has not answered, with their numbers.
    pub unanswered: VecDeque<(u32, TankCommand)>,
    /// What is still hidden of the corrections.
    offset: Vec3,
    twist: Quat,
    /// The latest shot that was foreseen.
    shot: Option<ShotState>,
    /// How many of the tank's shots have been shown, and the ticks since the last.
    shots_shown: u32,
    since_shot: usize,
    ghosts: Ghosts,
}

impl Prediction {
    pub fn new(context: &MatchContext, snapshot: &Snapshot, me: TankId) -> Self {
        Self {
            predicted: PredictedTank::new(context, snapshot, me),
            unanswered: VecDeque::new(),
            offset: Vec3::ZERO,
            twist: Quat::IDENTITY,
            shot: None,
            shots_shown: snapshot.tank(me).stats.shots,
            since_shot: 0,
            ghosts: Ghosts::default(),
        }
    }

    pub fn tank(&self) -> TankId {
        self.predicted.tank.id
    }

    pub fn correct(&mut self, frame: &Frame, context: &MatchContext, shown: &Snapshot, corrections: &mut Corrections) {
        self.unanswered.retain(|(number, _)| *number > frame.answered);
        let snapshot = &frame.state.snapshot;
        let before = self.predicted.tank.clone();
        // A tank that has died drives on until its death is shown.
        if !snapshot.tank(before.id).alive() {
            return;
        }
        self.predicted.reset(context, snapshot);
        if snapshot.tick == Tick(0) || snapshot.is_over() {
            return;
        }
        for &(_, command) in &self.unanswered {
            self.shot = self.predicted.step(context, command, shown).or(self.shot);
        }
        let after = &self.predicted.tank;
        let is_same_life = before.alive() && before.stats.deaths == self.predicted.tank.stats.deaths;
        self.offset += before.position - after.position;
        self.twist = (self.twist * before.rotation * after.rotation.inverse()).normalize();
        if is_same_life && frame.answered > 0 {
            corrections.add(before.position.distance(after.position));
        }
        if !is_same_life || self.offset.length() > JUMP {
            self.offset = Vec3::ZERO;
            self.twist = Quat::IDENTITY;
        }
        // The host has had time to fire any shot that was foreseen, so its count stands.
        if self.since_shot > self.unanswered.len() + 2 * FRAME_PERIOD as usize {
            self.shots_shown = self.shots_shown.min(after.stats.shots);
        }
    }

    /// Plays one command, and puts the tank and its shots into what is `shown`. `latest` is the host's latest word.
    pub fn step(
        &mut self,
        command: (u32, TankCommand),
        context: &MatchContext,
        latest: &Snapshot,
        shown: &mut Snapshot,
        events: &mut Vec<Event>,
    ) {
        let me = self.tank();
        let is_lost = self.unanswered.len() == MOST_AHEAD;
        if is_lost {
            self.unanswered.pop_front();
        }
        self.unanswered.push_back(command);
        let seen = shown.tank(me);
        let foreseen = &self.predicted.tank;
        let is_shown =
            seen.alive() && foreseen.alive() && seen.stats.deaths == foreseen.stats.deaths && !shown.is_over();
        if latest.tick > Tick(0) && !latest.is_over() && !is_lost && (is_shown || latest.tank(me).alive()) {
            let command = TankCommand { fire: command.1.fire && latest.tank(me).alive(), ..command.1 };
            self.shot = self.predicted.step(context, command, shown).or(self.shot);
        }
        self.offset *= HIDDEN;
        self.twist = Quat::IDENTITY.slerp(self.twist, HIDDEN);

        self.since_shot += 1;
        let fired = self.shot.take().filter(|_| is_shown && self.predicted.tank.stats.shots > self.shots_shown);
        if fired.is_some() {
            self.shots_shown = self.predicted.tank.stats.shots;
            self.since_shot = 0;
        }
        let fired =
            fired.map(|shot| ShotState { from: shot.from + self.offset, position: shot.from + self.offset, ..shot });
        if is_shown {
            self.show(shown);
        }
        self.ghosts.step(me, fired, context, shown, events);
    }

    fn show(&self, shown: &mut Snapshot) {
        let foreseen = &self.predicted.tank;
        let now = shown.tick;
        let on_shown_clock = |tick: Tick| Tick(tick.0.saturating_add(now.0).saturating_sub(self.predicted.now.0));
        let tank = &mut shown.tanks[foreseen.id.index()];
        tank.position = foreseen.position + self.offset;
        tank.rotation = self.twist * foreseen.rotation;
        tank.velocity = foreseen.velocity;
        tank.spin = foreseen.spin;
        tank.grounded = foreseen.grounded;
        tank.effort = foreseen.effort;
        tank.aim = foreseen.aim;
        tank.weapon = foreseen.weapon;
        tank.fired_at = on_shown_clock(foreseen.fired_at);
        tank.ready_at = on_shown_clock(foreseen.ready_at);
        tank.dashed_at = foreseen.dashed_at.map(on_shown_clock);
        tank.ammo.clone_from(&foreseen.ammo);
    }
}
