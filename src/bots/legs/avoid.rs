//! Steering round other tanks.

use glam::{Vec2, Vec3Swizzles};

use super::Scene;
use super::follow::Wish;
use crate::sim::direction;

/// How far ahead a collision matters, in seconds.
const HORIZON: f32 = 1.1;

/// The gap to keep between hulls, in metres.
const BERTH: f32 = 1.3;

/// The swerves to try, in radians. Right comes first, so two tanks that meet head-on pass.
const SWERVES: [f32; 8] = [0.3, -0.35, 0.6, -0.7, 1.0, -1.1, 1.4, -1.5];

/// How much worse than a radian of swerve it is to collide at once, or to have no room ahead.
const COLLISION_COST: f32 = 4.0;
const WALL_COST: f32 = 4.0;

/// The heading nearest to the wish that runs into no tank and no wall.
pub(super) fn clear_heading(wish: Wish, Scene { me, snapshot, field, nav }: Scene) -> f32 {
    let class = me.class(&field.rules);
    let speed = wish.speed.min(class.speed);
    let reach = (speed * HORIZON).min(wish.distance + class.length);
    let danger = |heading: f32| {
        let others =
            snapshot.tanks_near(me.position, reach * 2.0 + class.length * 2.0).filter(|other| other.id != me.id);
        let times = others.filter_map(|other| {
            let gap = (class.width + other.class(&field.rules).width) / 2.0 + BERTH;
            time_to_touch(other.at() - me.at(), direction(heading) * speed - other.velocity.xz(), gap)
        });
        (1.0 - times.fold(HORIZON, f32::min) / HORIZON) * COLLISION_COST
    };
    let straight_on = danger(wish.heading);
    if straight_on == 0.0 {
        return wish.heading;
    }
    let room_needed = reach.clamp(2.0, 6.0);
    let costs = SWERVES.map(|swerve| {
        let heading = wish.heading + swerve;
        let cramped = 1.0 - nav.run(me.at(), direction(heading), room_needed) / room_needed;
        (swerve.abs() + danger(heading) + cramped * WALL_COST, heading)
    });
    costs.into_iter().fold((straight_on, wish.heading), |best, next| if next.0 < best.0 { next } else { best }).1
}

/// When something `offset` away comes within `gap`, if it is approached at `velocity`.
fn time_to_touch(offset: Vec2, velocity: Vec2, gap: f32) -> Option<f32> {
    let (closing, speed_squared) = (offset.dot(velocity), velocity.length_squared());
    let outside = offset.length_squared() - gap * gap;
    if outside <= 0.0 {
        // Already too near: the more directly it closes, the worse.
        return (closing > 0.0).then(|| HORIZON * (1.0 - closing / (offset.length() * speed_squared.sqrt())));
    }
    let spare = closing * closing - speed_squared * outside;
    (closing > 0.0 && spare > 0.0).then(|| (closing - spare.sqrt()) / speed_squared)
}
