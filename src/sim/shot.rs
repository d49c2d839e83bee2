//! Shots in flight, and mines lying in wait.
//!
//! A shot is not a rigid body. Each tick it sweeps its whole step against the map, and against
//! each tank's own motion, so no speed is enough to pass through anything.

use bevy_ecs::prelude::*;
use glam::{Quat, Vec3};

use super::ballistics::advance;
use super::clock::Clock;
use super::damage::{Blow, Blows, Struck};
use super::hull::hull_reach;
use super::{DT, Event, Events, MatchContext, ShotState, Snapshot};
use crate::content::Weapon;

/// A mine comes to rest on ground whose normal rises more than this, and drops off anything steeper.
const MINE_REST: f32 = 0.6;

/// A blast sets off the mines within this share of its radius.
const SETS_OFF: f32 = 0.5;

#[derive(Resource, Default)]
pub struct Shots {
    pub flying: Vec<ShotState>,
    launched: u32,
}

impl Shots {
    /// Adds a shot, and gives it the next id.
    pub fn launch(&mut self, shot: ShotState) {
        self.launched = self.launched.wrapping_add(1);
        self.flying.push(ShotState { id: self.launched, ..shot });
    }
}

/// Where a shot ends.
struct End {
    at: Vec3,
    normal: Vec3,
    struck: Struck,
}

pub fn fly(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    mut shots: ResMut<Shots>,
    mut blows: ResMut<Blows>,
    mut events: ResMut<Events>,
) {
    let earlier_blasts = std::mem::take(&mut blows.blasts);
    let hull = hull_reach(&context.rules);
    shots.flying.retain_mut(|shot| {
        let weapon = shot.weapon(&snapshot, &context.rules);
        let age = clock.now.since(shot.fired_at);
        let end = if weapon.is_laid() {
            settle(shot, weapon, &context);
            let sets_off = |&(at, radius): &(Vec3, f32)| {
                at.distance(shot.position) < radius * SETS_OFF && context.is_open_between(at, shot.position)
            };
            let blasted = || earlier_blasts.iter().any(sets_off);
            let end = (age >= weapon.arming)
                .then(|| tripped_by(shot, weapon, hull, &context, &snapshot).or(blasted().then_some(Struck::Map)));
            end.flatten().map(|struck| End { at: shot.position, normal: Vec3::Y, struck })
        } else {
            home(shot, weapon, &snapshot);
            sweep(shot, weapon, hull, &context, &snapshot)
        };
        let Some(End { at, normal, struck }) = end else {
            return age < weapon.lifetime && shot.position.y > context.arena.fall_line();
        };
        events.0.push(Event::Impact { weapon: shot.weapon, at, normal });
        blows.pending.push(Blow { shot: ShotState { position: at + normal * 0.1, ..*shot }, struck });
        false
    });
}

impl ShotState {
    /// Moves a shot that harms nothing by one tick, among the tanks of `snapshot`. Returns its impact, if it ends in one.
    pub fn fly_harmlessly(&mut self, context: &MatchContext, snapshot: &Snapshot) -> Option<Event> {
        let weapon = self.weapon(snapshot, &context.rules);
        home(self, weapon, snapshot);
        let End { at, normal, .. } = sweep(self, weapon, hull_reach(&context.rules), context, snapshot)?;
        Some(Event::Impact { weapon: self.weapon, at, normal })
    }
}

fn home(shot: &mut ShotState, weapon: &Weapon, snapshot: &Snapshot) {
    shot.target = shot.target.filter(|&target| snapshot.tank(target).is_present());
    let Some(target) = shot.target.map(|target| snapshot.tank(target)) else { return };
    if let Some(wanted) = (target.position - shot.position).try_normalize() {
        shot.velocity = shot.velocity.rotate_towards(wanted, weapon.homing_rate.to_radians() * DT);
    }
}

/// Moves a shot one tick, up to the first thing in its way.
fn sweep(shot: &mut ShotState, weapon: &Weapon, hull: f32, context: &MatchContext, snapshot: &Snapshot) -> Option<End> {
    let from = shot.position;
    let step = advance(&mut shot.velocity, weapon, &context.rules);
    shot.position += step;
    // The share of the step at which each thing is met.
    let mut first =
        context.arena.strike(from, from + step).map(|hit| (hit.distance / step.length(), hit.normal, Struck::Map));
    let mut meet = |share: Option<f32>, struck| {
        if let Some(share) = share.filter(|&share| first.is_none_or(|first| share < first.0)) {
            first = Some((share, -step.normalize_or_zero(), struck));
        }
    };
    let reach = step.length() + 2.0 * weapon.radius;
    for tank in snapshot.tanks_near(from, reach + hull).filter(|tank| tank.id != shot.owner) {
        let half = tank.half_extents(&context.rules) + weapon.radius;
        meet(enters_box(from - tank.position, step - tank.velocity * DT, tank.rotation, half), Struck::Tank(tank.id));
    }
    let half = Vec3::splat(context.rules.boxes.size / 2.0 + weapon.radius);
    for bonus in snapshot.bonuses_near(from, reach + context.rules.boxes.size) {
        meet(enters_box(from - bonus.position, step, bonus.rotation, half), Struck::Box(bonus.spot));
    }
    first.map(|(share, normal, struck)| End { at: from + step * share, normal, struck })
}

/// The share of `step` at which a point `offset` from the middle of a turned box is first inside it.
fn enters_box(offset: Vec3, step: Vec3, rotation: Quat, half: Vec3) -> Option<f32> {
    let start = rotation.inverse() * offset;
    let step = rotation.inverse() * step;
    let a = (-half - start) / step;
    let b = (half - start) / step;
    let enter = a.min(b).max_element().max(0.0);
    let leave = a.max(b).min_element().min(1.0);
    (enter <= leave).then_some(enter)
}

/// Lets a mine fall until it finds ground to lie on.
fn settle(mine: &mut ShotState, weapon: &Weapon, context: &MatchContext) {
    if mine.velocity == Vec3::ZERO {
        return;
    }
    let step = advance(&mut mine.velocity, weapon, &context.rules);
    match context.arena.strike(mine.position, mine.position + step) {
        None => mine.position += step,
        Some(hit) => {
            mine.position = hit.point + hit.normal * 0.05;
            mine.velocity = if hit.normal.y > MINE_REST { Vec3::ZERO } else { hit.normal };
        }
    }
}

fn tripped_by(
    mine: &ShotState,
    weapon: &Weapon,
    hull: f32,
    context: &MatchContext,
    snapshot: &Snapshot,
) -> Option<Struck> {
    let near = snapshot.tanks_near(mine.position, weapon.trigger + hull);
    near.filter(|tank| tank.is_enemy_of(snapshot.tank(mine.owner)))
        .find(|tank| context.within_reach(tank, mine.position, weapon.trigger).is_some())
        .map(|tank| Struck::Tank(tank.id))
}
