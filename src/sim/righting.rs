//! A tank that is overturned, or beached with no wheel down, hops back onto its tracks.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::clock::Clock;
use super::physics::{Body, Physics};
use super::state::UPRIGHT;
use super::tank::{Footing, Vitals};
use super::{DT, MatchContext};

/// How long the hop lasts, in seconds.
const HOP_TIME: f32 = 0.8;

/// How fast the hull rolls upright: radians a second, for each radian it is out.
const ROLL_RATE: f32 = 6.0;

/// How fast a beached tank hops forward, in metres a second.
const HOP_SPEED: f32 = 4.0;

/// A tank that rises or sinks slower than this, in metres a second, is resting on something.
const RESTING: f32 = 3.0;

pub fn right_tanks(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    mut physics: Physics,
    mut tanks: Query<(&Body, &Vitals, &mut Footing)>,
) {
    let handling = &context.rules.handling;
    for (&body, vitals, mut footing) in &mut tanks {
        if !vitals.alive() {
            continue;
        }
        let up = *physics[body].rotation() * Vec3::Y;
        let velocity = physics[body].linvel();
        if clock.now < footing.righting_until {
            let body = &mut physics[body];
            let shortest = up.cross(Vec3::Y);
            let lengthways = *body.rotation() * Vec3::Z;
            // From its roof it rolls sideways: end over end, its nose would catch the ground.
            let axis = if up.y < -UPRIGHT {
                lengthways * shortest.dot(lengthways).signum()
            } else {
                shortest.normalize_or_zero()
            };
            body.set_angvel(axis * up.angle_between(Vec3::Y) * ROLL_RATE, true);
        } else if up.y >= UPRIGHT && footing.grounded {
            footing.helpless = 0;
        } else if velocity.y.abs() < RESTING {
            footing.helpless += 1;
            if footing.helpless as f32 * DT > handling.righting_delay {
                let body = &mut physics[body];
                let forward = if up.y >= UPRIGHT { *body.rotation() * Vec3::NEG_Z * HOP_SPEED } else { velocity * 0.3 };
                body.set_linvel(forward.with_y(handling.gravity * HOP_TIME / 2.0), true);
                footing.helpless = 0;
                footing.righting_until = clock.now.after(HOP_TIME);
            }
        }
    }
}
