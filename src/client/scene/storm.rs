//! The storm: a wall of blown cloud round the calm, with lightning in it.

use bevy::prelude::*;

use super::model::{Texture, around, noise};
use super::{Model, below};
use crate::client::playback::View;
use crate::client::playback::palette::{STORM, colour};
use crate::sim::Storm;

const SIDES: u8 = 56;

/// Each band of its wall: how high it ends over the lowest ground, in metres, how opaque it is there, and how bright.
const BANDS: [(f32, f32, f32); 4] = [(2.0, 0.62, 1.0), (9.0, 0.6, 0.55), (24.0, 0.62, 0.25), (46.0, 0.0, 0.15)];

/// This many bolts can be there at once. Each has a turn of this many seconds, and shows for the first part of it.
const BOLTS: u8 = 5;
const TURN: f32 = 1.3;
const STRIKE: f32 = 0.17;

pub fn draw(model: &mut Model, view: &View, storm: &Storm, reduces_flashing: bool) {
    let middle = Vec3::new(storm.eye.x, view.context.arena.terrain().lowest(), storm.eye.y);
    let foot = (below::level(view) - middle.y, BANDS[0].1, BANDS[0].2);
    let tint =
        |(_, alpha, brightness): (f32, f32, f32)| (colour(STORM).to_linear() * brightness).with_alpha(alpha).into();
    model.texture = Texture::Storm;
    for (low, high) in [foot].into_iter().chain(BANDS).zip(BANDS) {
        for side in 0..SIDES {
            let point =
                |side: u8, height: f32| middle + around(f32::from(side) / f32::from(SIDES), storm.radius, height);
            let [a, b, c, d] =
                [point(side, low.0), point(side + 1, low.0), point(side, high.0), point(side + 1, high.0)];
            model.triangle([a, b, c], [tint(low), tint(low), tint(high)]);
            model.triangle([b, d, c], [tint(low), tint(high), tint(high)]);
        }
    }
    model.texture = Texture::None;
    for number in (0..BOLTS).filter(|_| !reduces_flashing) {
        let turns = view.clock / TURN + f32::from(number) / f32::from(BOLTS);
        if turns.fract() * TURN < STRIKE {
            bolt(model, middle, storm.radius - 0.5, Vec3::new(turns.floor(), number.into(), 0.0));
        }
    }
}

/// A jagged line down the wall. `seed` says where, and its shape.
fn bolt(model: &mut Model, middle: Vec3, radius: f32, seed: Vec3) {
    let spoke = around(noise(seed), radius, 0.0);
    let along = spoke.cross(Vec3::Y).normalize_or_zero();
    let joint = |step: u8| {
        middle + spoke + along * noise(seed.with_z(f32::from(step) + 1.0)) * 2.2 + Vec3::Y * f32::from(step) * 3.2
    };
    for step in 0..9 {
        let width = along * 0.2;
        let corners = [joint(step) - width, joint(step) + width, joint(step + 1) + width, joint(step + 1) - width];
        model.polygon(&corners, Color::linear_rgb(5.0, 4.2, 6.0));
    }
}
