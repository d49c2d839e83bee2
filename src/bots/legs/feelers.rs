//! Five feelers, which steer a tank round whatever moves.
//!
//! Each is a heading near the one that it wants. It feels how soon that heading would bring it against
//! another tank, given how that one is moving, and takes the one with the least trouble.

use glam::{Vec2, Vec3};

use super::course::Wish;
use super::surroundings::Surroundings;
use crate::sim::direction;

/// How far ahead a collision matters, in seconds.
const HORIZON: f32 = 1.1;

/// The gap to keep between hulls, in metres.
const BERTH: f32 = 1.3;

/// Each feeler's swerve, in radians. Those to the right are less, so two tanks that meet head-on pass.
const SWERVES: [f32; 5] = [0.0, 0.45, -0.5, 1.15, -1.25];

/// How much worse than a radian of swerve it is to collide at once, or to have no room ahead.
const COLLISION_COST: f32 = 4.0;
const WALL_COST: f32 = 4.0;

/// One feeler, and what it felt.
#[derive(Clone, Copy, Debug, Default)]
pub struct Feeler {
    pub heading: f32,
    /// The metres to what it touches, or else its whole length.
    pub length: f32,
    pub touches: bool,
    pub trouble: f32,
}

/// The heading nearest to the wish that runs into no tank and no wall.
pub(super) fn clear_heading(wish: Wish, around: Surroundings) -> f32 {
    let mut feelers = feel(wish, around);
    match feelers.next() {
        Some(ahead) if ahead.touches => {
            feelers.fold(ahead, |best, next| if next.trouble < best.trouble { next } else { best }).heading
        }
        _ => wish.heading,
    }
}

/// Straight on first.
pub(super) fn feel(
    wish: Wish,
    Surroundings { me, snapshot, context, nav }: Surroundings<'_>,
) -> impl Iterator<Item = Feeler> {
    let class = me.class(&context.rules);
    let speed = wish.speed.min(class.speed);
    let reach = (speed * HORIZON).min(wish.distance + class.length);
    let room_needed = reach.clamp(2.0, 6.0);
    SWERVES.into_iter().map(move |swerve| {
        let heading = wish.heading + swerve;
        let way = direction(wish.heading + swerve);
        // Whatever it can meet is near the feeler's far half.
        let others =
            snapshot.tanks_near(me.position + Vec3::new(way.x, 0.0, way.y) * reach * 0.6, reach + class.length * 1.5);
        let times = others.filter(|other| other.id != me.id).filter_map(|other| {
            let gap = (class.width + other.class(&context.rules).width) / 2.0 + BERTH;
            time_to_touch(other.at() - me.at(), way * speed - other.level_velocity(), gap)
        });
        let clear = times.fold(HORIZON, f32::min) / HORIZON;
        // The course itself is clear of walls.
        let room = if swerve == 0.0 { 1.0 } else { nav.run(me.at(), way, room_needed) / room_needed };
        Feeler {
            heading,
            length: if room < 1.0 { room * room_needed } else { reach }.min(clear * reach),
            touches: clear < 1.0 || room < 1.0,
            trouble: swerve.abs() + (1.0 - clear) * COLLISION_COST + (1.0 - room) * WALL_COST,
        }
    })
}

/// When something `offset` away comes within `gap`, if it is approached at `velocity`.
fn time_to_touch(offset: Vec2, velocity: Vec2, gap: f32) -> Option<f32> {
    let closing = offset.dot(velocity);
    let speed_squared = velocity.length_squared();
    let outside = offset.length_squared() - gap * gap;
    if outside <= 0.0 {
        // Already too near: the more directly it closes, the worse.
        return (closing > 0.0).then(|| HORIZON * (1.0 - closing / (offset.length() * speed_squared.sqrt())));
    }
    let spare = closing * closing - speed_squared * outside;
    (closing > 0.0 && spare > 0.0).then(|| (closing - spare.sqrt()) / speed_squared)
}
