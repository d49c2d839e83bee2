//! The ground's mesh: the very triangles that tanks drive on, and cliffs from its rim down the drop.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::builder::{SceneBuilder, chunk_of};
use super::model::{noise, shade};
use super::{Model, below};
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};
use crate::client::settings::Preset;
use crate::content::{Area, Below, Cover, Surface};

/// The bands of a cliff: how far down each ends, how far it juts out in metres, and its shade.
const STRATA: [(f32, f32, f32); 5] =
    [(0.0, 0.0, 0.0), (0.08, 0.25, -0.3), (0.35, -0.5, 0.12), (0.7, 0.4, -0.1), (1.4, 1.6, -0.25)];

/// A rock face changes shade every this many metres of height.
const LAYER: f32 = 1.7;

/// The most tufts of grass and pebbles on a map.
const MOST_SPRINKLES: usize = 900;

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let rules = &view.context.rules;
    let terrain = view.context.arena.terrain();
    let rock = colour(view.map.look.rock.0);
    let firm = rules.handling.max_slope.to_radians().cos();
    let patches = view.map.patches(rules);
    let sprinkled = if *builder.preset == Preset::Low {
        0.0
    } else {
        (MOST_SPRINKLES as f32 / terrain.triangles().count() as f32).min(0.12)
    };

    let mut chunks = BTreeMap::<[i32; 2], [Model; 2]>::new();
    let key = |point: Vec3| point.to_array().map(f32::to_bits);
    let chunk = |point: Vec3| chunk_of(&view, point);
    // An edge that no other triangle has the other way round is on the rim.
    let mut rim = BTreeSet::new();
    for (corners @ [a, b, c], under) in terrain.triangles() {
        let middle = (a + b + c) / 3.0;
        let rise = (b - a).cross(c - a).normalize().y;
        let [ground, sprinkles] = chunks.entry(chunk(middle)).or_default();
        // Without shadow maps, what the map itself shades is painted on.
        let in_shade = *builder.preset == Preset::Low
            && view.context.arena.cast(middle + Vec3::Y * 0.3, view.map.look.sunward(), 25.0).is_some();
        let patchiness =
            (middle.x * 0.13).sin() * (middle.z * 0.11).cos() * 0.07 + (middle.y * 0.025).clamp(-0.12, 0.12);
        let light = noise(middle) * 0.04 + patchiness - f32::from(in_shade) * 0.35;
        if rise < firm {
            rock_face(ground, corners, shade(rock, noise(middle) * 0.08));
        } else {
            let tint = |surface: &Surface| {
                shade(colour(surface.colour.0).mix(&rock, (1.0 - rise) / (1.0 - firm) * 0.3), light)
            };
            let near = patches.near(middle.xz(), view.map.facet * 2.0);
            paint(ground, corners, near.map(|(area, surface)| (area, tint(surface))), tint(patches.beneath));
            if noise(middle + 1.0).abs() < sprinkled {
                let under = &rules.surfaces[usize::from(under)];
                sprinkle(sprinkles, middle.lerp(a, noise(middle + 2.0).abs()), under, tint(under));
            }
        }
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if !rim.remove(&(key(to), key(from))) {
                rim.insert((key(from), key(to)));
            }
        }
    }
    let glow = (view.map.look.below == Below::Lava).then(|| colour(view.map.look.sea.0));
    for edge in rim.into_iter().map(|(from, to)| [from, to].map(|bits| Vec3::from_array(bits.map(f32::from_bits)))) {
        cliff(&mut chunks.entry(chunk(edge[0])).or_default()[0], edge, below::level(&view), rock, glow);
    }
    for [ground, sprinkles] in chunks.into_values() {
        builder.place(ground);
        let drawn = builder.solid(sprinkles);
        builder.spawn((drawn, bevy::light::NotShadowCaster));
    }
}

/// Cuts a flat polygon where `side` changes sign: the part where it is 0 or less, and the rest.
fn split(polygon: &[Vec3], side: impl Fn(Vec3) -> f32) -> [Vec<Vec3>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let here = side(from);
        let there = side(to);
        parts[usize::from(here > 0.0)].push(from);
        if (here > 0.0) != (there > 0.0) {
            for part in parts.iter_mut() {
                part.push(from.lerp(to, here / (here - there)));
            }
        }
    }
    parts
}

/// A triangle cut along the rims of the patches on it, topmost first, so that their outlines are smooth.
fn paint<'a>(model: &mut Model, corners: [Vec3; 3], patches: impl Iterator<Item = (&'a Area, Color)>, beneath: Color) {
    let rest = patches.fold(corners.to_vec(), |polygon, (area, tint)| {
        let [inside, outside] = split(&polygon, |point| area.distance(point.xz()));
        model.polygon(&inside, tint);
        outside
    });
    model.polygon(&rest, beneath);
}

/// A steep triangle, cut into level layers.
fn rock_face(model: &mut Model, corners: [Vec3; 3], rock: Color) {
    let mut rest = corners.to_vec();
    let lowest = corners.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
    for layer in (lowest / LAYER).floor() as i32.. {
        let [under, over] = split(&rest, |point| point.y - (layer + 1) as f32 * LAYER);
        model.polygon(&under, shade(rock, layer.rem_euclid(3) as f32 * 0.17 - 0.1));
        if over.is_empty() {
            break;
        }
        rest = over;
    }
}

/// `glow` is the light that comes up from below, if any does.
fn cliff(model: &mut Model, edge: [Vec3; 2], bottom: f32, rock: Color, glow: Option<Color>) {
    // It depends only on the corner above, so neighbouring faces meet.
    let below = |top: Vec3, (depth, jut, _): (f32, f32, f32)| {
        let rough = noise(top + depth * 9.0) * depth.min(0.3);
        top.with_y(top.y.lerp(bottom, depth + rough * 0.25)) + top.with_y(0.0).normalize_or_zero() * (jut + rough * 2.5)
    };
    for band in STRATA.windows(2) {
        let [a, b] = edge.map(|top| below(top, band[0]));
        let [c, d] = edge.map(|top| below(top, band[1]));
        for corners in [[a, c, b], [b, c, d]] {
            let tint = shade(rock, band[1].2 + noise(corners[0] + corners[2]) * 0.1);
            match glow {
                Some(glow) => model.glow(|model| {
                    model.triangle(corners, [shade(tint, -0.4).mix(&glow, band[1].0.min(1.0).sqrt() * 0.9); 3])
                }),
                None => model.triangle(corners, [tint; 3]),
            }
        }
    }
}

/// Blades on what grows, now and then with a flower, and a pebble on bare ground.
fn sprinkle(model: &mut Model, at: Vec3, surface: &Surface, tint: Color) {
    let height = match surface.cover {
        Cover::Blades => 0.36,
        Cover::Stalks => 0.8,
        Cover::Bare => return,
        Cover::Pebbles => {
            return model.rod(
                at - Vec3::Y * 0.05,
                at + Vec3::Y * 0.14,
                [0.3, 0.16].map(|radius| radius * (1.0 + noise(at) * 0.5)),
                5,
                shade(tint, -0.18),
            );
        }
    };
    for blade in 0..3 {
        let lean = Vec2::from_angle(blade as f32 * 2.1 + noise(at) * 3.0) * 0.2;
        model.rod(
            at + Vec3::new(lean.x, 0.0, lean.y) * 0.4,
            at + Vec3::new(lean.x, height, lean.y),
            [0.09, 0.0],
            3,
            shade(tint, 0.45),
        );
    }
    if noise(at + 3.0) > 0.5 {
        let petals = hex(if noise(at + 4.0) > 0.0 { 0xfff6e0 } else { 0xff6a5a });
        model.rod(at + Vec3::Y * (height - 0.06), at + Vec3::Y * (height + 0.05), [0.03, 0.12], 5, petals);
    }
}
