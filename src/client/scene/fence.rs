//! A fence of light that follows the ground: round the zone, and round what a mission marks.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Model;
use super::decals::on_ground;
use crate::client::playback::View;

const SIDES: u8 = 40;
/// In metres.
const FENCE_HEIGHT: f32 = 2.6;
const RIM_WIDTH: f32 = 0.9;

pub fn draw(model: &mut Model, view: &View, middle: Vec2, radius: f32, tint: Color) {
    let point = |side: u8, radius: f32| {
        on_ground(view, middle + Vec2::from_angle(f32::from(side) * TAU / f32::from(SIDES)) * radius)
    };
    let inside = radius - RIM_WIDTH.min(radius / 6.0);
    for side in 0..SIDES {
        let outer = point(side, radius).zip(point(side + 1, radius));
        let inner = point(side, inside).zip(point(side + 1, inside));
        let Some(((a, b), (inner_a, inner_b))) = outer.zip(inner) else { continue };
        let low = tint.with_alpha(0.6);
        let high = tint.with_alpha(0.0);
        let up = Vec3::Y * FENCE_HEIGHT;
        model.triangle([a, b, a + up], [low, low, high]);
        model.triangle([b, b + up, a + up], [low, high, high]);
        model.polygon(&[a, b, inner_b, inner_a], tint.with_alpha(0.85));
    }
}
