//! How shots fly, for the simulation and for anyone who aims.

use glam::{Vec3, Vec3Swizzles};

use super::{Aim, DT, MatchContext, ticks};
use crate::content::{Rules, Weapon};

/// One tick of flight: updates `velocity`, and returns the step taken.
pub(super) fn advance(velocity: &mut Vec3, weapon: &Weapon, rules: &Rules) -> Vec3 {
    let fall = Vec3::NEG_Y * rules.handling.gravity * weapon.drop * DT;
    let step = (*velocity + fall / 2.0) * DT;
    *velocity += fall;
    step
}

/// The aim that lands a shot on `target` by the lower of its two arcs, or throws it furthest if
/// `target` is out of range.
pub fn aim_at(from: Vec3, target: Vec3, weapon: &Weapon, rules: &Rules) -> Aim {
    let offset = target - from;
    let gravity = rules.handling.gravity * weapon.drop;
    let level = offset.xz().length();
    let straight = Aim::along(offset);
    if gravity * level < 1e-2 {
        return straight;
    }
    let speed_squared = weapon.speed * weapon.speed;
    let spare = speed_squared * speed_squared - gravity * (gravity * level * level + 2.0 * offset.y * speed_squared);
    let pitch =
        if spare < 0.0 { std::f32::consts::FRAC_PI_4 } else { (speed_squared - spare.sqrt()).atan2(gravity * level) };
    Aim { pitch, ..straight }
}

/// Where a shot from `from` meets something at `position` that keeps its level `velocity`.
pub fn intercept(from: Vec3, position: Vec3, velocity: Vec3, weapon: &Weapon) -> Vec3 {
    let closer =
        |guess: Vec3, _| position + velocity.with_y(0.0) * (guess.distance(from) / weapon.speed).min(weapon.lifetime);
    (0..3).fold(position, closer)
}

/// Where a shot fired along `aim` ends, if it meets nothing but the map, a prop or a point that `stops` it.
pub fn predict_impact(
    context: &MatchContext,
    from: Vec3,
    aim: Aim,
    weapon: &Weapon,
    stops: impl Fn(Vec3) -> bool,
) -> Vec3 {
    let mut position = from;
    let mut velocity = aim.vector() * weapon.speed;
    for _ in 0..ticks(weapon.lifetime.min(10.0).into()) {
        let next = position + advance(&mut velocity, weapon, &context.rules);
        if let Some(hit) = context.cast_between(position, next) {
            return hit.point;
        }
        position = next;
        if stops(position) {
            break;
        }
    }
    position
}
