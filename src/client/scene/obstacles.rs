//! Obstacles. Each is drawn on the corners that its collider has.

use std::collections::BTreeMap;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;

use super::Model;
use super::builder::{SceneBuilder, chunk_of};
use super::decals::{contact_shadow, on_ground};
use super::fading::{Fading, Ghost, Outline};
use super::house::{facade, roof};
use super::model::{around, noise, shade};
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};
use crate::client::settings::Preset;
use crate::sim::{ROOF, Solid, SolidKind};

/// On a map with more solids than this, walls are drawn with less detail.
const MANY: usize = 1500;

/// A contact shadow follows the ground in pieces of at most this many metres.
const SKIRT_PIECE: f32 = 3.0;

/// What one square of the map is drawn with.
struct Chunk {
    solids: Model,
    skirts: Model,
    ghost: Entity,
}

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let solids = view.context.arena.solids();
    let mut chunks = BTreeMap::<[i32; 2], Chunk>::new();
    let mut fading = Fading::default();
    for (index, solid) in solids.iter().enumerate() {
        let chunk = chunks.entry(chunk_of(&view, solid.bottom[0])).or_insert_with(|| Chunk {
            solids: Model::default(),
            skirts: Model::default(),
            ghost: builder.spawn((Ghost, Visibility::Hidden, NotShadowCaster)),
        });
        let model = &mut chunk.solids;
        let first = model.points().len();
        let tint = colour(solid.paint());
        model.obstacle = Some(index);
        if solid.kind == SolidKind::Wall && solids.len() > MANY {
            model.loft(&solid.bottom, &solid.top, shade(tint, noise(solid.bottom[0]) * 0.06));
        } else {
            draw(model, solid, tint, &|at| on_ground(&view, at.xz()).map(|ground| ground.y));
            if *builder.preset != Preset::Low {
                contact_shadow(&mut chunk.skirts, &footprint(solid), 1.1, 0.42, |at| on_ground(&view, at));
            }
        }
        let drawn = model.points()[first..].iter().chain(&solid.bottom).copied();
        fading
            .outlines
            .push(Outline { bounds: Aabb3d::from_point_cloud(Isometry3d::IDENTITY, drawn), ghost: chunk.ghost });
    }
    for Chunk { solids, skirts, ghost } in chunks.into_values() {
        let (mesh, paint) = builder.solid(solids);
        let ghostly = MeshMaterial3d(builder.paints.ghost.clone());
        builder.commands.entity(ghost).insert((mesh.clone(), ghostly));
        builder.spawn((mesh, paint));
        let drawn = builder.translucent(skirts);
        builder.spawn((drawn, NotShadowCaster));
    }
    // So that the first thing to fade does not wait for a shader.
    let nothing = (builder.mesh(Model::default()), MeshMaterial3d(builder.paints.ghost.clone()));
    builder.spawn((nothing, NoFrustumCulling));
    builder.commands.insert_resource(fading);
}

/// Its outline on the ground, with corners put in along its longer sides.
fn footprint(solid: &Solid) -> Vec<Vec2> {
    let sides = solid.bottom.iter().zip(solid.bottom.iter().cycle().skip(1));
    let pieces = sides.flat_map(|(from, to)| {
        let count = (from.distance(*to) / SKIRT_PIECE).ceil().clamp(1.0, 40.0);
        (0..count as u32).map(move |piece| from.lerp(*to, piece as f32 / count).xz())
    });
    pieces.collect()
}

/// Points whose outline is that of the obstacle as it is drawn.
pub fn outline_points(solid: &Solid) -> Vec<Vec3> {
    if matches!(solid.kind, SolidKind::Wall | SolidKind::Block | SolidKind::Pillar | SolidKind::Cactus) {
        return [&solid.bottom[..], &solid.top].concat();
    }
    let mut model = Model::default();
    draw(&mut model, solid, Color::WHITE, &|_| None);
    model.points().to_vec()
}

/// `ground` gives the height of the ground under a point.
fn draw(model: &mut Model, solid: &Solid, tint: Color, ground: &dyn Fn(Vec3) -> Option<f32>) {
    let middle = |ring: &[Vec3]| ring.iter().sum::<Vec3>() / ring.len() as f32;
    let foot = middle(&solid.bottom);
    let top = middle(&solid.top);
    let height = top.y - foot.y;
    // The ring `metres` above the foot, with each corner moved `out` metres outward.
    let ring = |metres: f32, out: f32| -> Vec<Vec3> {
        let corners = solid.bottom.iter().zip(&solid.top).map(|(&low, &high)| low.lerp(high, metres / height));
        let corners: Vec<Vec3> = corners.collect();
        let neighbours =
            |index: usize| [corners[(index + 1) % corners.len()], corners[(index + corners.len() - 1) % corners.len()]];
        let outward = |index: usize| {
            neighbours(index)
                .map(|other| (corners[index] - other).normalize_or_zero())
                .into_iter()
                .sum::<Vec3>()
                .normalize_or_zero()
        };
        (0..corners.len()).map(|index| corners[index] + outward(index) * out).collect()
    };
    let mut band = |from: f32, to: f32, out: f32, tint: Color| model.loft(&ring(from, out), &ring(to, out), tint);
    match solid.kind {
        SolidKind::Wall | SolidKind::Pillar => {
            let courses = (height / 0.9).clamp(1.0, 5.0).round();
            for course in (0..courses as u32).map(|course| course as f32) {
                band(
                    height * course / courses,
                    height * (course + 1.0) / courses,
                    0.0,
                    shade(tint, (course % 2.0 - 1.0) * 0.1),
                );
            }
            band(0.0, height.min(1.2), 0.14, shade(tint, -0.3));
            band((height - 0.3).max(0.0), height + 0.03, 0.18, shade(tint, 0.1));
        }
        SolidKind::Block => {
            band(0.0, height, 0.0, tint);
            for rib in [0.3, 0.62, 0.96] {
                band(height * (rib - 0.04), height * (rib + 0.035), 0.1, shade(tint, -0.35));
            }
        }
        SolidKind::Rock => {
            let rough = |ring: Vec<Vec3>| -> Vec<Vec3> {
                ring.into_iter().map(|corner| corner + Vec3::Y * noise(corner) * height * 0.07).collect()
            };
            let shoulder = rough(ring(height * 0.62, 0.15));
            model.loft(&solid.bottom, &shoulder, shade(tint, -0.12));
            model.loft(&shoulder, &rough(ring(height * 1.03, -0.3)), tint);
        }
        SolidKind::House => {
            band(0.0, height - ROOF, 0.0, tint);
            band(0.0, 1.3, 0.08, shade(tint, -0.4));
            roof(model, &ring(height - ROOF, 0.6), hex(if noise(foot) > -0.4 { 0xc8563c } else { 0x5f7494 }));
            let eaves = ring(height - ROOF, 0.0);
            for side in 0..eaves.len() {
                facade(model, [eaves[side], eaves[(side + 1) % eaves.len()]], height - ROOF - 0.6, ground);
            }
        }
        SolidKind::Crystal => {
            band(0.0, height * 0.8, 0.0, tint);
            let girth = foot.distance(solid.bottom[0]);
            model.glow(|model| {
                model.loft(&ring(height * 0.8, 0.0), &[top + Vec3::Y * girth * 0.6; 6], shade(tint, 0.2))
            });
            for corner in solid.bottom.iter().step_by(2) {
                let root = foot.lerp(*corner, 0.6);
                model.rod(
                    root,
                    root + (root - foot) * 0.9 + Vec3::Y * height * (0.45 + noise(root) * 0.12),
                    [girth * 0.5, 0.0],
                    5,
                    shade(tint, 0.25),
                );
            }
        }
        SolidKind::Oak => {
            band(0.0, height * 0.7, 0.0, hex(0x7a5433));
            for (share, out, up, size) in
                [(0.0, 0.0, 0.88, 0.3), (0.0, 0.2, 0.7, 0.21), (0.36, 0.2, 0.72, 0.23), (0.7, 0.2, 0.68, 0.2)]
            {
                model.lump(
                    foot + around(share + noise(foot), out, up) * height,
                    Vec3::splat(size * height),
                    shade(tint, up - 0.72),
                );
            }
        }
        SolidKind::Cactus => {
            band(0.0, height, -0.05, tint);
            let girth = foot.distance(solid.top[0].with_y(foot.y));
            model.lump(top, Vec3::splat(girth), tint);
            for (share, from, to) in [(0.0, 0.42, 0.8), (0.5, 0.55, 0.88)] {
                let root = foot.lerp(top, from);
                let out = around(share + noise(foot), girth * 2.3, 0.15);
                model.rod(root, root + out * 1.15, [girth * 0.55; 2], 6, tint);
                model.rod(root + out, foot.lerp(top, to) + out, [girth * 0.62, girth * 0.45], 6, shade(tint, 0.1));
            }
        }
        SolidKind::Tree => {
            band(0.0, height * 0.6, 0.0, hex(0x7a5433));
            for (from, to, radius) in [(0.4, 0.78, 0.33), (0.6, 0.95, 0.26), (0.8, 1.15, 0.18)] {
                model.rod(
                    foot.lerp(top, from),
                    foot.lerp(top, to),
                    [height * radius, 0.0],
                    7,
                    shade(tint, from - 0.6 + noise(foot) * 0.2),
                );
            }
        }
    }
}
