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

/// The dark where something meets the ground: over a convex `outline`, and fading for `spread` metres round it. `lift`
/// puts a point on the ground.
pub fn contact_shadow(
    model: &mut Model,
    outline: &[Vec2],
    spread: f32,
    darkness: f32,
    lift: impl Fn(Vec2) -> Option<Vec3>,
) {
    let Some(inner) = outline.iter().map(|&corner| lift(corner)).collect::<Option<Vec<Vec3>>>() else { return };
    let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
    let dark = Color::srgba(0.02, 0.02, 0.06, darkness);
    let clear = dark.with_alpha(0.0);
    let outward = |side: usize| {
        let from = outline[side % outline.len()];
        let normal = (outline[(side + 1) % outline.len()] - from).perp().normalize_or_zero();
        normal * normal.dot(from - middle).signum()
    };
    // Over a drop or up a cliff, it stays level with the corner that it spreads from.
    let beyond = |corner: Vec3, way: Vec2| {
        let at = corner.xz() + way * spread;
        lift(at).filter(|ground| (ground.y - corner.y).abs() < spread).unwrap_or(Vec3::new(at.x, corner.y, at.y))
    };
    model.polygon(&inner, dark);
    for side in 0..inner.len() {
        let from = inner[side];
        let to = inner[(side + 1) % inner.len()];
        let round = beyond(to, (outward(side) + outward(side + 1)).normalize_or_zero());
        model.triangle([from, to, beyond(to, outward(side))], [dark, dark, clear]);
        model.triangle([from, beyond(to, outward(side)), beyond(from, outward(side))], [dark, clear, clear]);
        model.triangle([to, beyond(to, outward(side)), round], [dark, clear, clear]);
        model.triangle([to, round, beyond(to, outward(side + 1))], [dark, clear, clear]);
    }
}

/// The contact shadow of a box that may move. It thins as the box leaves the ground.
pub fn shadow_under(model: &mut Model, view: &View, pose: Transform, half: Vec3, darkness: f32) {
    let Some(ground) = on_ground(view, pose.translation.xz()) else { return };
    let near = (2.0 - (pose.translation.y - half.y - ground.y) * 0.8).min(1.0);
    if near > 0.0 && pose.translation.y > ground.y - half.y {
        let along = pose.forward().xz().normalize_or(Vec2::Y);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| ground.xz() + (along.perp() * x * half.x + along * z * half.z) * 0.85);
        let lift = |at: Vec2| {
            let level = Vec3::new(at.x, ground.y, at.y);
            on_ground(view, at).filter(|point| (point.y - ground.y).abs() < half.z).or(Some(level))
        };
        contact_shadow(model, &corners, 0.4 + half.x * 0.45, darkness * near, lift);
    }
}
