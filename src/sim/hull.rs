//! The shape of a class's hull.

use glam::Vec3;

use crate::content::{Class, Rules};

/// Further than the hardest knock sends a tank in a tick, in metres.
pub const TRAVEL: f32 = 2.0;

/// Half the size of a class's hull. It faces -z.
pub fn half_extents(class: &Class) -> Vec3 {
    Vec3::new(class.width, class.height, class.length) / 2.0
}

/// No part of any hull is further from its middle, in metres, even after a tick's travel.
pub fn hull_reach(rules: &Rules) -> f32 {
    rules.classes.iter().map(|class| half_extents(class).length_squared()).fold(0.0, f32::max).sqrt() + TRAVEL
}

/// Where the gun pivots, from the middle of the hull. Shots start here, inside the hull, so a
/// barrel that pokes through a wall cannot fire beyond it.
pub fn gun_pivot(class: &Class) -> Vec3 {
    Vec3::Y * class.height * 0.3
}
