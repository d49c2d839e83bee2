//! What a tank can do on the ground that it is on: how soon it stops, and how tightly it turns.

use glam::{Vec2, Vec3Swizzles};

use super::surroundings::Surroundings;

/// It need never go slower than this, in metres a second, unless it is pivoting.
pub const CREEP: f32 = 2.5;

/// The shares of its brakes, and of its steering and side grip, that it counts on.
const BRAKE_SHARE: f32 = 0.82;
const TURN_SHARE: f32 = 0.9;

/// Ground whose normal rises less than this is a slope. A hull bounces there, so it counts on this share of its grip.
const LEVEL: f32 = 0.98;
const SLOPE_GRIP: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct Chassis {
    /// 1 on ordinary ground or better.
    pub grip: f32,
    pub top_speed: f32,
    /// In radians a second.
    turn_rate: f32,
    /// On ordinary ground, in metres a second each second.
    braking: f32,
    side_grip: f32,
}

impl Chassis {
    pub(super) fn at(point: Vec2, Surroundings { me, context, .. }: Surroundings) -> Self {
        let rules = &context.rules;
        let class = me.class(&context.rules);
        let surface = context.arena.surface_at(point.extend(0.0).xzy(), rules);
        let on_a_slope = context.arena.terrain().ground(point).is_some_and(|ground| ground.normal.y < LEVEL);
        Self {
            grip: surface.grip.min(1.0) * if on_a_slope { SLOPE_GRIP } else { 1.0 },
            top_speed: class.speed * me.boost(rules).speed * surface.speed,
            turn_rate: class.turn_rate.to_radians() * TURN_SHARE,
            braking: rules.handling.braking * BRAKE_SHARE,
            side_grip: rules.handling.side_grip * TURN_SHARE,
        }
    }

    /// With this grip, if that is less than its own.
    pub fn no_better_than(self, grip: f32) -> Self {
        Self { grip: self.grip.min(grip), ..self }
    }

    /// The speed from which it can slow to `then` within `distance`.
    pub fn braking_speed(self, distance: f32, then: f32) -> f32 {
        (then * then + 2.0 * self.braking * self.grip * distance.max(0.0)).sqrt()
    }

    pub fn stopping_distance(self, speed: f32) -> f32 {
        speed * speed / (2.0 * self.braking * self.grip).max(1e-3)
    }

    /// The speed at which it can hold a curve of this radius.
    pub fn circling_speed(self, radius: f32) -> f32 {
        (radius * self.turn_rate).min((radius * self.side_grip * self.grip).sqrt())
    }

    pub fn radius_at_top_speed(self) -> f32 {
        (self.top_speed / self.turn_rate).max(self.top_speed.powi(2) / (self.side_grip * self.grip).max(1.0))
    }
}
