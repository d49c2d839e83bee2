//! The ground's mesh: the very triangles that tanks drive on, and cliffs from its rim down the drop.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bevy::prelude::*;

use super::builder::{SceneBuilder, chunk_of};
use super::model::{Texture, noise, shade, split};
use super::painted_shade::{PaintedShade, of_hills};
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

/// What painted shade multiplies a colour by.
const PAINTED_SHADE: Vec3 = Vec3::new(0.46, 0.52, 0.62);

/// In metres.
const SURF_WIDTH: f32 = 6.0;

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

    let painted_shade = (*builder.preset == Preset::Low).then(|| PaintedShade::new(&view));
    let mut hills = HashMap::new();

    let mut chunks = BTreeMap::<[i32; 2], [Model; 2]>::new();
    let key = |point: Vec3| point.to_array().map(f32::to_bits);
    let chunk = |point: Vec3| chunk_of(&view, point);
    // An edge that no other triangle has the other way round is on the rim.
    let mut rim = BTreeSet::new();
    for (corners @ [a, b, c], under) in terrain.triangles() {
        let middle = (a + b + c) / 3.0;
        let rise = (b - a).cross(c - a).normalize().y;
        let [ground, sprinkles] = chunks.entry(chunk(middle)).or_default();

        let patchiness =
            (middle.x * 0.13).sin() * (middle.z * 0.11).cos() * 0.07 + (middle.y * 0.025).clamp(-0.12, 0.12);
        let light = noise(middle) * 0.04 + patchiness;
        if rise < firm {
            rock_face(ground, corners, shade(rock, noise(middle) * 0.08));
        } else {
            let tint = |surface: &Surface| {
                shade(colour(surface.colour.0).mix(&rock, (1.0 - rise) / (1.0 - firm) * 0.3), light)
            };
            let mut by_hills = [0.0; 3];
            let mut pieces = vec![(corners.to_vec(), false)];
            if let Some(painted) = &painted_shade {
                by_hills = corners.map(|corner| *hills.entry(key(corner)).or_insert_with(|| of_hills(&view, corner)));
                pieces = painted.cut(corners);
            }
            for (piece, is_shaded) in pieces {
                let near = patches.near(middle.xz(), view.map.facet * 2.0).map(|(area, surface)| (area, tint(surface)));
                let light_at = |point| {
                    Vec3::ONE.lerp(PAINTED_SHADE, if is_shaded { 1.0 } else { across(corners, by_hills, point) })
                };
                paint(ground, piece, near, tint(patches.beneath), light_at);
            }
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
    let mut foam = Model::default();
    foam.texture = Texture::Surf;
    for edge in rim.into_iter().map(|(from, to)| [from, to].map(|bits| Vec3::from_array(bits.map(f32::from_bits)))) {
        cliff(&mut chunks.entry(chunk(edge[0])).or_default()[0], edge, below::level(&view), rock, glow);
        if matches!(view.map.look.below, Below::Sea | Below::Floes) {
            surf(&mut foam, edge, below::level(&view));
        }
    }
    let drawn = builder.translucent(foam);
    builder.spawn((drawn, bevy::light::NotShadowCaster));
    for [ground, sprinkles] in chunks.into_values() {
        builder.place(ground);
        let drawn = builder.solid(sprinkles);
        builder.spawn((drawn, bevy::light::NotShadowCaster));
    }
}

/// A polygon cut along the rims of the patches on it, topmost first, so that their outlines are smooth.
fn paint<'a>(
    model: &mut Model,
    polygon: Vec<Vec3>,
    patches: impl Iterator<Item = (&'a Area, Color)>,
    beneath: Color,
    light_at: impl Fn(Vec3) -> Vec3,
) {
    let lit =
        |tint: Color, point: Vec3| Color::from(LinearRgba::from_vec3(tint.to_linear().to_vec3() * light_at(point)));
    let rest = patches.fold(polygon, |polygon, (area, tint)| {
        let [inside, outside] = split(&polygon, |point| area.distance(point.xz()));
        model.blended_polygon(&inside, |point| lit(tint, point));
        outside
    });
    model.blended_polygon(&rest, |point| lit(beneath, point));
}

/// What is `values` at the corners of a triangle, at a point of it.
fn across([a, b, c]: [Vec3; 3], values: [f32; 3], point: Vec3) -> f32 {
    let area = |from: Vec3, to: Vec3| (from - point).xz().perp_dot((to - point).xz());
    let weights = Vec3::new(area(b, c), area(c, a), area(a, b));
    weights.dot(values.into()) / weights.element_sum()
}

/// A band of foam round the foot of the cliff under an edge of the rim.
fn surf(model: &mut Model, edge: [Vec3; 2], level: f32) {
    let outward = (edge[1] - edge[0]).cross(Vec3::Y).normalize_or_zero();
    let [a, b] = edge.map(|top| top.with_y(level + 0.1) + top.with_y(0.0).normalize_or_zero() * 0.5);
    // Both ends spread the same way as their neighbours' do, or there would be gaps between them.
    let spread = |at: Vec3| at + at.with_y(0.0).normalize_or_zero() * outward.dot(at).signum() * SURF_WIDTH;
    let [white, clear] = [0.9, 0.0].map(|alpha| Color::srgba(1.0, 1.0, 1.0, alpha));
    model.triangle([a, b, spread(b)], [white, white, clear]);
    model.triangle([a, spread(b), spread(a)], [white, clear, clear]);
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
