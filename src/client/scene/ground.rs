//! The ground's mesh: the very triangles that tanks drive on, and cliffs from its rim down to the sea.

use std::collections::HashSet;

use bevy::prelude::*;

use super::Workshop;
use super::model::{Model, noise, shade};
use super::sky::sea_level;
use crate::client::palette::{colour, hex};
use crate::client::view::View;

/// The bands of a cliff: how far down each ends, how far it juts out in metres, and its shade.
const STRATA: [(f32, f32, f32); 5] = [(0.0, 0.0, 0.0), (0.08, 0.25, -0.35), (0.35, -0.5, 0.1), (0.7, 0.4, -0.12), (1.05, 1.6, -0.3)];

/// The most tufts of grass on a map.
const MOST_TUFTS: usize = 1500;

pub fn build(view: Res<View>, mut workshop: Workshop) {
    let (rules, terrain) = (&view.field.rules, view.field.arena.terrain());
    let (rock, firm) = (colour(view.look.rock.0), rules.handling.max_slope.to_radians().cos());
    let (mut ground, mut tufts, mut tuft_count) = (Model::default(), Model::default(), 0);
    let key = |point: Vec3| point.to_array().map(f32::to_bits);
    // An edge that no other triangle has the other way round is on the rim.
    let mut rim = HashSet::new();
    for (corners @ [a, b, c], surface) in terrain.triangles() {
        let (middle, surface) = ((a + b + c) / 3.0, &rules.surfaces[usize::from(surface)]);
        let steep = (b - a).cross(c - a).normalize().y < firm;
        let patchiness = (middle.x * 0.13).sin() * (middle.z * 0.11).cos() * 0.07 + (middle.y * 0.035).clamp(-0.15, 0.15);
        let tint = shade(if steep { rock } else { colour(surface.colour.0) }, noise(middle) * 0.05 + patchiness);
        ground.triangle(corners, [tint; 3]);
        if !steep && surface.name == "grass" && noise(middle + 1.0) > 0.72 && tuft_count < MOST_TUFTS {
            tuft(&mut tufts, middle.lerp(a, noise(middle + 2.0).abs()), tint);
            tuft_count += 1;
        }
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if !rim.remove(&(key(to), key(from))) {
                rim.insert((key(from), key(to)));
            }
        }
    }
    let point = |bits: [u32; 3]| Vec3::from_array(bits.map(f32::from_bits));
    for (from, to) in rim {
        cliff(&mut ground, [point(from), point(to)], sea_level(&view), rock);
    }
    workshop.place(ground);
    workshop.place(tufts);
}

fn cliff(model: &mut Model, edge: [Vec3; 2], sea: f32, rock: Color) {
    // It depends only on the corner above, so neighbouring faces meet.
    let below = |top: Vec3, (depth, jut, _): (f32, f32, f32)| {
        let rough = noise(top + depth * 9.0) * depth.min(0.3);
        top.with_y(top.y.lerp(sea, depth + rough * 0.25)) + top.with_y(0.0).normalize_or_zero() * (jut + rough * 2.5)
    };
    for band in STRATA.windows(2) {
        let ([a, b], [c, d]) = (edge.map(|top| below(top, band[0])), edge.map(|top| below(top, band[1])));
        for corners in [[a, c, b], [b, c, d]] {
            model.triangle(corners, [shade(rock, band[1].2 + noise(corners[0] + corners[2]) * 0.1); 3]);
        }
    }
}

/// A few blades of grass, now and then with a flower.
fn tuft(model: &mut Model, at: Vec3, grass: Color) {
    for blade in 0..3 {
        let lean = Vec2::from_angle(blade as f32 * 2.1 + noise(at) * 3.0) * 0.2;
        let (foot, tip) = (at + Vec3::new(lean.x, 0.0, lean.y) * 0.4, at + Vec3::new(lean.x, 0.42, lean.y));
        model.rod(foot, tip, [0.08, 0.0], 3, shade(grass, 0.12));
    }
    if noise(at + 3.0) > 0.6 {
        let petals = hex(if noise(at + 4.0) > 0.0 { 0xfff6e0 } else { 0xffd23f });
        model.rod(at + Vec3::Y * 0.36, at + Vec3::Y * 0.48, [0.03, 0.13], 5, petals);
    }
}
