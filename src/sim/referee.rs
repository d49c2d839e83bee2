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
    // Those who go out in this tick, each with the time at which it would have come back.
    let mut newly_out: Vec<(Tick, TankId)> = Vec::new();
    for (&tank, identity, &body, mut vitals) in &mut tanks {
        let at = physics[body].translation();
        let pusher = vitals
            .pushed_by
            .filter(|&(_, when)| clock.now.since(when) <= scoring.push_window)
            .map(|(pusher, _)| pusher);
        let is_closed = weather.0.is_some_and(|storm| clock.now >= storm.closes);
        let (by, cause) = match vitals.death_blow {
            // A tank that was waiting to come back when the storm closed has had its last life too.
            _ if is_closed && vitals.respawn_at.is_some_and(|at| at != Tick::NEVER) => {
                newly_out.extend(vitals.respawn_at.replace(Tick::NEVER).map(|due| (due, tank)));
                continue;
            }
            _ if !vitals.alive() => continue,
            Some(blow) => blow,
            None if at.y < field.arena.fall_line() => (None, Cause::Fall),
            None => continue,
        };
        let is_enemy = |&other: &TankId| {
            let theirs = roster.get(other).and_then(|entity| scores.get(entity).ok());
            other != tank && theirs.is_some_and(|(theirs, _)| !allied(theirs.team, identity.team))
        };
        // No tank denies its attacker the kill, whether by the edge, its own gun, a team-mate's or the storm.
        let shooter = by.filter(is_enemy);
        let credited = shooter.or(pusher.filter(is_enemy));
        physics[body].set_enabled(false);
        *vitals = Vitals { respawn_at: Some(clock.now.after(field.rules.spawning.delay)), ..Vitals::default() };

        if let Some((_, mut stats)) = credited.and_then(|killer| scores.get_mut(roster.get(killer)?).ok()) {
            stats.kills += 1;
            stats.score += weight * if shooter.is_some() { scoring.kill } else { scoring.push };
        }
        if let Some((_, mut stats)) = roster.get(tank).and_then(|entity| scores.get_mut(entity).ok()) {
            stats.deaths += 1;
            stats.falls += u32::from(cause == Cause::Fall);
            stats.score += if credited.is_none() { weight * scoring.own_death } else { 0 };
            if is_closed || (weather.0.is_some() && stats.deaths >= field.rules.survival.lives) {
                newly_out.extend(vitals.respawn_at.replace(Tick::NEVER).map(|due| (due, tank)));
            }
        }
        events.0.push(Event::Died { tank, killer: credited, cause, at });
    }
    if newly_out.is_empty() {
        return;
    }
    // Those who were waiting go out in the order in which they were destroyed.
    newly_out.sort();
    let outlasted = |until: Tick| newly_out.partition_point(|&(due, _)| due < until) as i32;
    let standing = tanks.iter().filter(|(.., vitals)| vitals.respawn_at != Some(Tick::NEVER));
    for (until, tank) in standing.map(|(&tank, ..)| (Tick::NEVER, tank)).chain(newly_out.iter().copied()) {
        if let Some((_, mut stats)) = roster.get(tank).and_then(|entity| scores.get_mut(entity).ok()) {
            // A tank that never found room has outlasted nobody.
            let has_played = until == Tick::NEVER || stats.deaths > 0;
            stats.score += if has_played { outlasted(until) * scoring.outlast } else { 0 };
        }
    }
}
