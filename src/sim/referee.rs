//! The clock, deaths, the score and the end of the match.

use bevy_ecs::prelude::*;

use super::physics::{Body, Physics};
use super::storm::Weather;
use super::tank::{Identity, Roster, Vitals, allied};
use super::{Cause, Event, Events, Field, Snapshot, Stats, TankId, Tick, ticks};
use crate::content::{Mode, Setup};

#[derive(Resource)]
pub struct Clock {
    /// The tick being played, or the last one played.
    pub now: Tick,
    pub end: Tick,
    pub mode: Mode,
    score_limit: Option<i32>,
}

impl Clock {
    pub fn new(setup: &Setup) -> Self {
        Self {
            now: Tick(0),
            end: Tick(ticks(setup.time_limit).max(1)),
            mode: setup.mode,
            score_limit: setup.score_limit,
        }
    }

    /// Whether time is up, a tank or a team has reached the score limit, or one tank is left standing.
    pub fn is_over(&self, snapshot: &Snapshot) -> bool {
        let reached = |limit: i32| {
            let best_tank = snapshot.tanks.iter().map(|tank| tank.stats.score).max();
            snapshot.team_scores().into_iter().max().or(best_tank).is_some_and(|best| best >= limit)
        };
        let out = snapshot.tanks.iter().filter(|tank| tank.is_out()).count();
        self.now >= self.end || (out > 0 && out + 1 >= snapshot.tanks.len()) || self.score_limit.is_some_and(reached)
    }
}

pub fn begin_tick(mut clock: ResMut<Clock>, mut events: ResMut<Events>) {
    clock.now.0 += 1;
    events.0.clear();
}

/// Takes destroyed and fallen tanks out of play, and scores each death.
#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn settle_deaths(
    field: Res<Field>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    weather: Res<Weather>,
    mut physics: ResMut<Physics>,
    mut events: ResMut<Events>,
    mut tanks: Query<(&TankId, &Identity, &Body, &mut Vitals)>,
    mut scores: Query<(&Identity, &mut Stats)>,
) {
    let scoring = &field.rules.scoring;
    let weight = i32::from(clock.mode.traits().scores_kills);
    let mut newly_out = 0;
    for (&tank, identity, &body, mut vitals) in &mut tanks {
        let at = physics[body].translation();
        let pusher = vitals
            .pushed_by
            .filter(|&(_, when)| clock.now.since(when) <= scoring.push_window)
            .map(|(pusher, _)| pusher);
        let (killer, cause) = match vitals.death_blow {
            _ if !vitals.alive() => continue,
            Some(blow) => blow,
            None if at.y < field.arena.fall_line() => (pusher, Cause::Fall),
            None => continue,
        };
        physics[body].set_enabled(false);
        *vitals = Vitals { respawn_at: Some(clock.now.after(field.rules.spawning.delay)), ..Vitals::default() };

        let mut credited = None;
        if let Some((theirs, mut stats)) = killer.and_then(|killer| scores.get_mut(roster.get(killer)?).ok())
            && killer != Some(tank)
            && !allied(theirs.team, identity.team)
        {
            stats.kills += 1;
            stats.score += weight * if cause == Cause::Fall { scoring.push } else { scoring.kill };
            credited = killer;
        }
        if let Some((_, mut stats)) = roster.get(tank).and_then(|entity| scores.get_mut(entity).ok()) {
            stats.deaths += 1;
            stats.falls += u32::from(cause == Cause::Fall);
            stats.score += if credited.is_none() { weight * scoring.own_death } else { 0 };
            if weather.0.is_some_and(|storm| stats.deaths >= field.rules.survival.lives || clock.now >= storm.closes) {
                (vitals.respawn_at, newly_out) = (Some(Tick::NEVER), newly_out + 1);
            }
        }
        events.0.push(Event::Died { tank, killer: credited, cause, at });
    }
    for (&tank, ..) in tanks.iter().filter(|(.., vitals)| newly_out > 0 && vitals.respawn_at != Some(Tick::NEVER)) {
        if let Some((_, mut stats)) = roster.get(tank).and_then(|entity| scores.get_mut(entity).ok()) {
            stats.score += newly_out * scoring.outlast;
        }
    }
}
