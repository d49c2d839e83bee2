//! Capture the flag. A team scores by bringing the other's flag to its own base while its own flag
//! is there. A flag that is carried for too long goes home, so two carriers cannot wait each other out.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::ModeStage;
use crate::content::Setup;
use crate::sim::clock::Clock;
use crate::sim::deaths::Deaths;
use crate::sim::tank::Scores;
use crate::sim::{
    Event, Events, Flag, FlagChange, MatchContext, Objective, Objectives, Snapshot, TankId, TankState, Tick,
};

pub fn plugin(world: &mut World, rules: &mut Schedule, _: &Setup) {
    let arena = world.resource::<MatchContext>().arena.clone();
    let flags = (0..).zip(arena.bases()).map(|(team, &base)| Flag::at_home(team, arena.on_ground(base)));
    world.resource_mut::<Objectives>().all.extend(flags.map(Objective::Flag));
    rules.add_systems(contest.in_set(ModeStage::Scoring));
}

fn contest(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    deaths: Res<Deaths>,
    mut objectives: ResMut<Objectives>,
    mut events: ResMut<Events>,
    mut scores: Scores,
) {
    let contest = Contest { context: &context, snapshot: &snapshot, deaths: &deaths, now: clock.now };
    for index in 0..objectives.all.len() {
        let Objective::Flag(mut flag) = objectives.all[index] else { continue };
        let Some(goal) = objectives.flag_against(flag.team) else { continue };
        if let Some((change, tank)) = contest.update(&mut flag, &goal) {
            events.0.push(Event::Flag { team: flag.team, change, tank });
            if let (FlagChange::Captured, Some(carrier)) = (change, tank) {
                scores.of(carrier).score += context.rules.scoring.capture;
                scores.of(carrier).captures += 1;
            }
        }
        objectives.all[index] = Objective::Flag(flag);
    }
}

/// What has become of a flag, and by which tank.
type Change = (FlagChange, Option<TankId>);

struct Contest<'a> {
    context: &'a MatchContext,
    snapshot: &'a Snapshot,
    deaths: &'a Deaths,
    now: Tick,
}

impl Contest<'_> {
    /// Plays one tick for `flag`. Its carrier is making for the base of `goal`.
    fn update(&self, flag: &mut Flag, goal: &Flag) -> Option<Change> {
        if flag.returns_at.is_some_and(|at| at <= self.now) {
            return send_home(flag, FlagChange::Returned, None);
        }
        let Some(carrier) = flag.carrier.map(|carrier| self.snapshot.tank(carrier)) else {
            return self.pick_up(flag);
        };
        if !self.lives(carrier) {
            return self.drop_from(carrier, flag, goal);
        }
        if goal.is_home() && self.gap(carrier, goal.home).is_some() {
            return send_home(flag, FlagChange::Captured, Some(carrier.id));
        }
        flag.position = carrier.position;
        None
    }

    fn pick_up(&self, flag: &mut Flag) -> Option<Change> {
        let is_ours = |tank: &TankState| tank.team == Some(flag.team);
        let takers = self.snapshot.tanks.iter().filter(|tank| !(is_ours(tank) && flag.is_home()) && self.lives(tank));
        let near = takers.filter_map(|tank| Some((self.gap(tank, flag.position)?, tank)));
        let (_, taker) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
        if is_ours(taker) {
            return send_home(flag, FlagChange::Returned, Some(taker.id));
        }
        flag.carrier = Some(taker.id);
        flag.returns_at = Some(self.now.after(self.context.rules.flags.longest_carry));
        Some((FlagChange::Taken, Some(taker.id)))
    }

    /// A flag that would lie where no tank could bring it from goes home.
    fn drop_from(&self, carrier: &TankState, flag: &mut Flag, goal: &Flag) -> Option<Change> {
        let arena = &self.context.arena;
        let nav = arena.nav(carrier.class);
        let is_in_reach =
            carrier.position.y > arena.terrain().lowest() && nav.ends(goal.home.xz(), carrier.at()).is_some();
        match nav.open_near(carrier.at()) {
            Some(at) if is_in_reach => {
                flag.position = arena.on_ground(at);
                flag.carrier = None;
                flag.returns_at = Some(self.now.after(self.context.rules.flags.return_after));
                Some((FlagChange::Dropped, Some(carrier.id)))
            }
            _ => send_home(flag, FlagChange::Returned, None),
        }
    }

    /// The snapshot is a tick old, and does not know who has just been destroyed.
    fn lives(&self, tank: &TankState) -> bool {
        tank.alive() && self.deaths.0.iter().all(|death| death.tank != tank.id)
    }

    fn gap(&self, tank: &TankState, point: Vec3) -> Option<f32> {
        self.context.within_reach(tank, point, self.context.rules.flags.reach)
    }
}

fn send_home(flag: &mut Flag, change: FlagChange, by: Option<TankId>) -> Option<Change> {
    *flag = Flag::at_home(flag.team, flag.home);
    Some((change, by))
}
