//! What lies below the drop, out to the horizon: sea, ice, lava, cloud or dunes, and stacks of rock.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::Model;
use super::builder::SceneBuilder;
use super::model::{Texture, around, noise, shade};
use super::sky::SKY_RADIUS;
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};
use crate::client::settings::Preset;
use crate::content::{Below, Look};

/// Land is looked for every this many metres, at most this many times along a side.
const PROBE_GAP: f32 = 1.0;
const MOST_PROBES: u32 = 80;

const SIDES: i32 = 44;

/// The height of what is below. A tank is lost just after it goes under.
pub fn level(view: &View) -> f32 {
    view.context.arena.fall_line() + 1.0
}

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let look = &view.map.look;
    let level = level(&view);
    let span = view.span();
    let is_liquid = matches!(look.below, Below::Sea | Below::Floes | Below::Lava);
    let mesh = builder.mesh(expanse(&view, is_liquid && *builder.preset == Preset::High));
    let paint = MeshMaterial3d(if is_liquid { &builder.paints.liquid } else { &builder.paints.plain }.clone());
    builder.spawn((mesh, paint, NotShadowCaster));
    let mut model = Model::default();
    stacks(&mut model, look, level, span);
    for piece in 0..140 {
        let random = |salt: f32| noise(Vec3::new(piece as f32, salt, 3.0));
        let far = random(2.0).midpoint(1.0);
        let at = around(random(1.0), span * (0.12 + far * 0.7) + far.powi(3) * 330.0, level);
        let size = (2.5 + far * far * 16.0) * (1.0 + random(3.0) * 0.5);
        match look.below {
            Below::Floes => model.rod(
                at,
                at + Vec3::Y * (0.6 + size * 0.08),
                [size, size * 0.9],
                5 + piece % 3,
                colour(look.crown.0),
            ),
            Below::Lava => model.lump(at, Vec3::new(size, size * 0.25, size) * 0.7, colour(look.crown.0)),
            Below::Clouds => model.glow(|model| {
                for (way, share) in [(Vec3::ZERO, 1.0), (Vec3::X, 0.7), (Vec3::NEG_X + Vec3::Z * 0.4, 0.6)] {
                    model.lump(
                        at + way * size * 1.5,
                        Vec3::new(1.3, 0.8, 1.3) * (size + 1.5) * share,
                        colour(look.sea.0),
                    );
                }
            }),
            Below::Sea | Below::Dunes => {}
        }
    }
    builder.decorate(model);
}

/// Whether land covers a facet and a margin round it. Drawing it would then cost every pixel of the land twice.
fn is_under_land(view: &View, corners: [Vec2; 3]) -> bool {
    let bounds = Rect::from_corners(corners[0], corners[1]).union_point(corners[2]).inflate(2.0 * PROBE_GAP);
    let probes = (bounds.size() / PROBE_GAP).ceil().as_uvec2();
    let is_land = |x: u32, z: u32| {
        view.context.arena.terrain().ground(bounds.min + UVec2::new(x, z).as_vec2() * PROBE_GAP).is_some()
    };
    probes.max_element() <= MOST_PROBES && (0..=probes.x).all(|x| (0..=probes.y).all(|z| is_land(x, z)))
}

/// Rings of facets that widen toward the horizon. They do not show where the shader draws each pixel of it.
fn expanse(view: &View, is_smooth: bool) -> Model {
    let look = &view.map.look;
    let level = level(view);
    let span = view.span();
    let mut model = if look.below == Below::Dunes { Model::default() } else { Model::glowing() };
    if look.below == Below::Lava {
        model.texture = Texture::Lava;
    }
    let tint = colour(look.sea.0);
    let horizon = SKY_RADIUS + span;
    let radius = |ring: i32| if ring == 0 { 0.0 } else { (span * 0.07 * 1.17f32.powi(ring)).min(horizon) };
    let point = |ring: i32, side: i32| {
        let flat = around(((side % SIDES) as f32 + ring as f32 / 2.0) / SIDES as f32, radius(ring), level);
        flat + Vec3::Y
            * if look.below == Below::Dunes { (noise(flat) * radius(ring) * 0.03).clamp(-9.0, 9.0) } else { 0.0 }
    };
    for (ring, side) in
        (0..).take_while(|&ring| radius(ring) < horizon).flat_map(|ring| (0..SIDES).map(move |side| (ring, side)))
    {
        for corners in [
            [point(ring, side), point(ring, side + 1), point(ring + 1, side)],
            [point(ring, side + 1), point(ring + 1, side + 1), point(ring + 1, side)],
        ] {
            if is_under_land(view, corners.map(Vec3::xz)) {
                continue;
            }
            let random = if is_smooth { 0.0 } else { noise(corners[0] + corners[2]) };
            let shallow = |corner: Vec3| (1.5 - corner.xz().length() / span * 1.3).clamp(0.0, 1.0);
            let colour_at = |corner: Vec3| match look.below {
                Below::Sea | Below::Floes => shade(tint.mix(&hex(0x5fdcd8), shallow(corner) * 0.5), random * 0.08),
                Below::Lava => tint.mix(&hex(if random > 0.0 { 0xffd23f } else { 0xb82410 }), random * random * 0.9),
                Below::Clouds => tint.mix(&colour(look.sky.0), 0.3 + random * 0.05),
                Below::Dunes => shade(tint, random * 0.03 - 0.08),
            };
            model.triangle(corners, corners.map(colour_at));
        }
    }
    model
}

fn stacks(model: &mut Model, look: &Look, level: f32, span: f32) {
    for stack in 0..22 {
        let random = |salt: f32| noise(Vec3::new(stack as f32, salt, 7.0));
        let far = random(2.0) + 1.0;
        let foot =
            around((stack as f32 + random(1.0) * 0.5) / 22.0, span * 0.75 + 55.0 + far * far * 95.0, level - 6.0);
        let radius = 5.0 + far * 9.0 + random(3.0) * 3.0;
        let height = 17.0 + far * 10.0 + random(4.0) * 9.0;
        // Each tier's height and width at its top, as shares.
        let tiers = [(0.0, 1.5), (0.4, 1.05), (0.55, 1.0 + random(5.0) * 0.15), (0.8, 0.82), (1.0, 0.78f32)];
        for (tier, pair) in tiers.windows(2).enumerate() {
            let [from, to] = [pair[0].0, pair[1].0].map(|share| foot + Vec3::Y * height * share);
            model.rod(
                from,
                to,
                [pair[0].1 * radius, pair[1].1 * radius],
                5 + stack % 3,
                shade(colour(look.rock.0), (tier % 2) as f32 * 0.25 + random(7.0) * 0.1),
            );
        }
        let top = foot + Vec3::Y * height;
        model.rod(
            top,
            top + Vec3::Y * radius * 0.2,
            [radius * 0.84, radius * 0.5],
            5 + stack % 3,
            colour(look.crown.0),
        );
    }
}
