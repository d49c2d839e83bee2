//! Ids, time and directions. `x` is east, `y` up and `z` south; a `Vec2` is `(x, z)`.

use std::f32::consts::{PI, TAU};

use bevy_ecs::prelude::Component;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Ticks a second.
pub const TICK_RATE: u32 = 60;

/// Seconds a tick.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// Nothing is further off, in metres, or faster, in metres or radians a second.
pub const FURTHEST: f32 = 1e5;
pub const FASTEST: f32 = 1e4;

/// A tank's place in the match file, from 0.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TankId(pub u16);

impl TankId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A moment of a match: the number of ticks played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub u32);

impl Tick {
    pub const NEVER: Self = Self(u32::MAX);

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICK_RATE)
    }

    /// The moment `seconds` after this one.
    pub fn after(self, seconds: f32) -> Self {
        Self(self.0.saturating_add(ticks(seconds.into())))
    }

    /// Seconds from `earlier` to this, or 0 if it is not earlier.
    pub fn since(self, earlier: Self) -> f32 {
        self.0.saturating_sub(earlier.0) as f32 * DT
    }
}

/// The whole number of ticks nearest to `seconds`.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICK_RATE)).round() as u32
}

/// The level direction of a heading, which is in radians clockwise from north.
pub fn direction(heading: f32) -> Vec2 {
    let (sin, cos) = heading.sin_cos();
    Vec2::new(sin, -cos)
}

pub fn heading_of(direction: Vec2) -> f32 {
    direction.x.atan2(-direction.y)
}

/// The shortest turn from one heading to another: positive is to the right.
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// Where a gun points, in world space: a heading and an angle above the level, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub yaw: f32,
    pub pitch: f32,
}

impl Aim {
    pub fn along(direction: Vec3) -> Self {
        Self { yaw: heading_of(direction.xz()), pitch: direction.y.atan2(direction.xz().length()) }
    }

    pub fn vector(self) -> Vec3 {
        let (rise, level) = self.pitch.sin_cos();
        let flat = direction(self.yaw) * level;
        Vec3::new(flat.x, rise, flat.y)
    }
}
