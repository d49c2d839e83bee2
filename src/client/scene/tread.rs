//! A tank's track: its belt, and the cleats and wheels that move. It is built at a few moments of its
//! turning, and a tank shows the one that fits how far that track has run.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Model;
use super::tank_model::{Frame, TRACK};
use crate::client::playback::palette::hex;

pub const PHASES: usize = 6;

/// Metres from one cleat to the next. The wheels turn by one spoke in that distance.
pub const PITCH: f32 = 0.55;

/// About the middle of the body, but for `x`, which is about the middle of the track.
pub fn tread(frame: Frame, phase: usize) -> Model {
    let mut model = Model::default();
    let Frame { z, ground, track_top, track_width, .. } = frame;
    let axle = ground.midpoint(track_top);
    let half = track_width / 2.0;
    let share = phase as f32 / PHASES as f32;
    // In the order that the belt runs when the tank goes forward.
    let belt = [
        (z * 0.93, track_top),
        (-z * 0.93, track_top),
        (-z, axle),
        (-z * 0.7, ground + 0.04),
        (z * 0.72, ground + 0.04),
        (z, axle),
    ];
    model.slab(&belt, [-half, half], hex(TRACK));
    let mut next = share * PITCH;
    for (from, to) in
        belt.iter().zip(belt.iter().cycle().skip(1)).map(|(&from, &to)| (Vec2::from(from), Vec2::from(to)))
    {
        let (along, length) = (to - from).normalize_and_length();
        while next < length {
            let corners = [(-0.08, -0.05), (0.08, -0.05), (0.08, 0.05), (-0.08, 0.05)]
                .map(|corner| (from + along * next + along.rotate(corner.into())).into());
            model.slab(&corners, [-half - 0.02, half + 0.02], hex(0x6d7280));
            next += PITCH;
        }
        next -= length;
    }
    let wheels = (z * 2.0 / 0.85).round().max(2.0);
    let radius = (track_top - ground) * 0.33;
    for wheel in 0..wheels as u32 {
        let hub = Vec2::new(z * 0.7 * (2.0 * wheel as f32 / (wheels - 1.0) - 1.0), axle - 0.06);
        let rim = |corners: u32, radius: f32| -> Vec<(f32, f32)> {
            (0..corners)
                .map(|corner| {
                    (hub + Vec2::from_angle((corner as f32 / corners as f32 + share / 3.0) * TAU) * radius).into()
                })
                .collect()
        };
        model.slab(&rim(6, radius), [-half - 0.04, half + 0.04], hex(0x9aa1ad));
        model.slab(&rim(3, radius * 0.7), [-half - 0.08, half + 0.08], hex(0x474c57));
    }
    model
}
