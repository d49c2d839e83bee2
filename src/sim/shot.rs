//! Shots in flight, and mines lying in wait.
//!
//! A shot is not a rigid body. Each tick it sweeps its whole step against the map, and against
//! each tank's own motion, so no speed is enough to pass through anything.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::ballistics::advance;
use super::blow::{Blow, Blows, Struck};
use super::clock::Clock;
use super::hull::hull_reach;
use super::{DT, Event, Events, MatchContext, ShotState, Side, Snapshot, TankState, cuboid};
use crate::content::Weapon;

/// A mine comes to rest on ground whose normal rises more than this, and drops off anything steeper.
const MINE_REST: f32 = 0.6;

/// A shot that bounces keeps these shares of its speed and its damage.
const BOUNCE_SPEED: f32 = 0.7;
const BOUNCE_POWER: f32 = 0.5;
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
    /// The outward normal of the face of a tank that it flew into, in the hull's own frame.
    face: Option<Vec3>,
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
                .then(|| tripped_by(shot, weapon, age, hull, &context, &snapshot).or(blasted().then_some(Struck::Map)));
            end.flatten().map(|struck| End { at: shot.position, normal: Vec3::Y, struck, face: None })
        } else {
            home(shot, weapon, &snapshot);
            sweep(shot, weapon, hull, &context, &snapshot)
        };
        let Some(end) = end else {
            return age < weapon.lifetime && shot.position.y > context.arena.fall_line();
        };
        if let Some(bounced) = bounce(shot, weapon, &end, &snapshot) {
            events.0.push(bounced);
            return true;
        }
        let End { at, normal, struck, face } = end;
        events.0.push(Event::Impact { weapon: shot.weapon, at, normal });
        blows.pending.push(Blow::of_a_shot(shot, weapon, at + normal * 0.1, struck, face.map(side_of)));
        false
    });
}

impl ShotState {
    /// Moves a shot that harms nothing by one tick, among the tanks of `snapshot`. Returns its impact, if it ends in one.
    pub fn fly_harmlessly(&mut self, context: &MatchContext, snapshot: &Snapshot) -> Option<Event> {
        let weapon = self.weapon(snapshot, &context.rules);
        home(self, weapon, snapshot);
        let end = sweep(self, weapon, hull_reach(&context.rules), context, snapshot)?;
        if bounce(self, weapon, &end, snapshot).is_some() {
            return None;
        }
        Some(Event::Impact { weapon: self.weapon, at: end.at, normal: end.normal })
    }
}

fn side_of(face: Vec3) -> Side {
    Side::toward(face, Vec3::ONE)
}

/// Sends a shot on its way again if it has met a hull at a shallow angle. Nothing glances off the thin top.
fn bounce(shot: &mut ShotState, weapon: &Weapon, end: &End, snapshot: &Snapshot) -> Option<Event> {
    let (Struck::Tank(tank), Some(face)) = (end.struck, end.face) else { return None };
    let side = side_of(face);
    let normal = snapshot.tank(tank).rotation * face;
    let squareness = shot.velocity.normalize_or_zero().dot(normal).abs();
    if side == Side::Top || squareness >= weapon.glance.to_radians().sin() {
        return None;
    }
    shot.position = end.at;
    shot.velocity = shot.velocity.reflect(normal) * BOUNCE_SPEED;
    shot.power *= BOUNCE_POWER;
    shot.target = None;
    shot.bounced_off = Some(tank);
    Some(Event::Bounced { tank, by: shot.owner, weapon: shot.weapon, side, at: end.at })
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
    // The share of the step at which the first thing is met, and how.
    let mut first: Option<(f32, End)> = None;
    let mut meet = |share: f32, normal: Vec3, struck: Struck, face: Option<Vec3>| {
        if first.as_ref().is_none_or(|first| share < first.0) {
            first = Some((share, End { at: from + step * share, normal, struck, face }));
        }
    };
    if let Some(hit) = context.arena.strike(from, from + step) {
        meet(hit.distance / step.length(), hit.normal, Struck::Map, None);
    }
    if let Some((prop, hit)) = context.props.cast(from, from + step) {
        meet(hit.distance / step.length(), hit.normal, Struck::Prop(prop.id), None);
    }
    let back = -step.normalize_or_zero();
    let reach = step.length() + 2.0 * weapon.radius;
    let can_be_hit = |tank: &&TankState| tank.id != shot.owner && Some(tank.id) != shot.bounced_off;
    for tank in snapshot.tanks_near(from, reach + hull).filter(can_be_hit) {
        let half = tank.half_extents(&context.rules) + weapon.radius;
        if let Some(entry) = cuboid::entry(from - tank.position, step - tank.velocity * DT, tank.rotation, half) {
            meet(entry.share, back, Struck::Tank(tank.id), Some(entry.face));
        }
    }
    let half = Vec3::splat(context.rules.boxes.size / 2.0 + weapon.radius);
    for bonus in snapshot.bonuses_near(from, reach + context.rules.boxes.size) {
        if let Some(entry) = cuboid::entry(from - bonus.position, step, bonus.rotation, half) {
            meet(entry.share, back, Struck::Box(bonus.spot), None);
        }
    }
    first.map(|(_, end)| end)
}

/// Lets a mine fall until it finds ground to lie on.
fn settle(mine: &mut ShotState, weapon: &Weapon, context: &MatchContext) {
    if mine.velocity == Vec3::ZERO {
        return;
    }
    let step = advance(&mut mine.velocity, weapon, &context.rules);
    let map = context.arena.strike(mine.position, mine.position + step);
    match context.props.cast_at_walls(mine.position, map.map_or(mine.position + step, |hit| hit.point)).or(map) {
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
    age: f32,
    hull: f32,
    context: &MatchContext,
    snapshot: &Snapshot,
) -> Option<Struck> {
    let near = snapshot.tanks_near(mine.position, weapon.trigger + hull);
    let minds_owner = weapon.turns_on_owner > 0.0 && age >= weapon.turns_on_owner;
    near.filter(|tank| tank.is_enemy_of(snapshot.tank(mine.owner)) || (tank.id == mine.owner && minds_owner))
        .find(|tank| context.within_reach(tank, mine.position, weapon.trigger).is_some())
        .map(|tank| Struck::Tank(tank.id))
}
