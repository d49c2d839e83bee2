//! Suspension: three sprung rays under each track hold the hull off the ground.

use std::f32::consts::TAU;

use bevy_rapier3d::rapier::prelude::RigidBody;
use glam::Vec3;

use super::hull::{gun_pivot, half_extents};
use super::{DT, MatchContext};
use crate::content::Class;

/// The gap under a hull at rest, in metres.
const CLEARANCE: f32 = 0.5;

/// Where the wheels are, as shares of the hull's half width and half length.
const WHEELS: [(f32, f32); 6] = [(-0.85, -0.85), (-0.85, 0.0), (-0.85, 0.85), (0.85, -0.85), (0.85, 0.0), (0.85, 0.85)];

/// How far a wheel hangs beyond where its spring goes slack and still grips, in metres.
const DROOP: f32 = 0.15;

/// Over this many degrees beyond the steepest slope, grip fades to nothing.
const SLOPE_FADE: f32 = 5.0;

/// Shares of a track's pull. One wheel down gives most of it, as a real track bridges a dip.
const FIRST_WHEEL: f32 = 0.7;
const OTHER_WHEEL: f32 = 0.15;

/// How high the middle of a hull rests above level ground.
pub fn ride_height(class: &Class) -> f32 {
    class.height / 2.0 + CLEARANCE
}

/// How high the gun of a resting tank is above level ground.
pub fn eye_height(class: &Class) -> f32 {
    ride_height(class) + gun_pivot(class).y
}

/// What the wheels found under them.
#[derive(Default)]
pub struct Contact {
    /// The grip of the left and right track: 1 with every wheel on ordinary ground.
    pub grip: [f32; 2],
    /// The surface's share of top speed.
    pub speed: f32,
    /// The ground's mean normal. Zero in the air.
    pub normal: Vec3,
    /// The level direction down any ground too steep to climb, longer the more wheels are on it.
    pub downhill: Vec3,
}

/// Pushes `body` up on its springs for one tick.
pub fn support(body: &mut RigidBody, class: &Class, context: &MatchContext) -> Contact {
    let handling = &context.rules.handling;
    let pose = *body.position();
    let half = half_extents(class);
    let up = pose.rotation * Vec3::Y;
    let share = 1.0 / WHEELS.len() as f32;
    let rate = handling.suspension_rate * TAU;
    // The springs go slack at the length that leaves the clearance once they carry the weight.
    let slack = ride_height(class) + handling.gravity / (rate * rate);
    let firm = handling.max_slope.to_radians().cos();
    let lost = (handling.max_slope + SLOPE_FADE).to_radians().cos();
    let solids = context.arena.solids_near(pose.translation, half.length() + slack);

    let mut contact = Contact::default();
    let mut wheels_down = 0.0;
    let mut impulse = Vec3::ZERO;
    let mut twist = Vec3::ZERO;
    for (across, along) in WHEELS {
        let mount = pose * Vec3::new(across * half.x, 0.0, along * half.z);
        let Some(hit) = context.arena.cast_among(mount, -up, slack + DROOP, solids.iter().copied()) else { continue };
        let closing = -body.velocity_at_point(mount).dot(hit.normal);
        let spring = rate * rate * (slack - hit.distance) + 2.0 * handling.suspension_damping * rate * closing;
        let push = hit.normal * spring.max(0.0) * class.mass * share * DT;
        impulse += push;
        twist += (mount - body.center_of_mass()).cross(push);

        let surface = context.arena.surface_at(hit.point, &context.rules);
        let hold = ((hit.normal.y - lost) / (firm - lost)).clamp(0.0, 1.0);
        let track = &mut contact.grip[usize::from(across > 0.0)];
        *track += surface.grip * hold * if *track == 0.0 { FIRST_WHEEL } else { OTHER_WHEEL };
        contact.speed += surface.speed;
        contact.normal += hit.normal;
        contact.downhill += hit.normal.with_y(0.0).normalize_or_zero() * (1.0 - hold) * share;
        wheels_down += 1.0;
    }
    body.apply_impulse(impulse, true);
    body.apply_torque_impulse(twist, true);
    contact.speed /= f32::max(wheels_down, 1.0);
    contact.normal = contact.normal.normalize_or_zero();
    contact
}
