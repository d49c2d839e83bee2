//! Shapes that lie on the ground.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Model;
use crate::client::playback::View;

/// What lies on the ground floats this far over it, in metres, so that the ground does not show through.
const HOVER: f32 = 0.07;

pub fn on_ground(view: &View, point: Vec2) -> Option<Vec3> {
    view.context.arena.terrain().ground(point).map(|ground| Vec3::new(point.x, ground.height + HOVER, point.y))
}

/// A disc on the ground that fades toward its rim.
pub fn blot(model: &mut Model, view: &View, at: Vec2, radius: f32, tint: Color) {
    let Some(middle) = on_ground(view, at) else { return };
    let rim = |side: u8| {
        on_ground(view, at + Vec2::from_angle(f32::from(side) * TAU / 9.0) * radius)
            .filter(|rim| (rim.y - middle.y).abs() < radius)
    };
    for (from, to) in (0..9).filter_map(|side| rim(side).zip(rim(side + 1))) {
        model.triangle([middle, from, to], [tint, tint.with_alpha(0.0), tint.with_alpha(0.0)]);
    }
}
