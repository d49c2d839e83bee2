//! Bonus boxes, each with a sign of what it gives turning above it, and the pads where they appear.

use bevy::prelude::*;

use super::Model;
use super::builder::{SceneBuilder, shown};
use super::model::shade;
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};
use crate::content::{BonusKind, Sign};
use crate::sim::MOST_PLACED_BOXES;

#[derive(Component)]
pub struct Shown {
    spot: u16,
    is_sign: bool,
}

/// The meshes of a box that a referee places, which may be of any kind.
#[derive(Component)]
pub struct ByKind(Vec<Mesh3d>);

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let rules = &view.context.rules;
    let models: Vec<_> = rules
        .bonuses
        .iter()
        .map(|kind| (builder.solid(crate_model(kind, rules.boxes.size)), builder.solid(sign(kind))))
        .collect();
    let mut pads = Model::default();
    for (spot, &(kind, at)) in (0..).zip(view.context.arena.bonus_spots()) {
        let (body, sign) = models[usize::from(kind)].clone();
        builder.spawn((Shown { spot, is_sign: false }, body));
        builder.spawn((Shown { spot, is_sign: true }, sign));
        let up = view.context.arena.terrain().ground(at.xz()).map_or(Vec3::Y, |ground| ground.normal);
        pads.rod(at - up * 0.5, at + up * 0.07, [2.0, 1.8], 8, colour(rules.bonuses[usize::from(kind)].colour.0));
        pads.rod(at, at + up * 0.09, [1.5; 2], 8, hex(0x4a4e59));
    }
    builder.place(pads);
    let mut spots = view.context.arena.bonus_spots().len() as u16..;
    if let Some(kind) = rules.dropped_bonus() {
        for spot in spots.by_ref().take(view.now.tanks.len()) {
            let (body, sign) = models[usize::from(kind)].clone();
            builder.spawn((Shown { spot, is_sign: false }, body));
            builder.spawn((Shown { spot, is_sign: true }, sign));
        }
    }
    let Some((body, sign)) = models.first().filter(|_| view.mission.is_some()) else { return };
    for spot in spots.take(MOST_PLACED_BOXES) {
        let (bodies, signs) = models.iter().map(|(body, sign)| (body.0.clone(), sign.0.clone())).unzip();
        builder.spawn((Shown { spot, is_sign: false }, body.clone(), ByKind(bodies)));
        builder.spawn((Shown { spot, is_sign: true }, sign.clone(), ByKind(signs)));
    }
}

pub fn update(
    view: Res<View>,
    mut boxes: Query<(&Shown, Option<&ByKind>, &mut Mesh3d, &mut Transform, &mut Visibility)>,
) {
    let time = view.clock;
    for (part, by_kind, mut mesh, mut transform, mut visibility) in &mut boxes {
        let found =
            view.now.bonuses.binary_search_by_key(&part.spot, |bonus| bonus.spot).map(|index| view.now.bonuses[index]);
        visibility.set_if_neq(shown(found.is_ok()));
        let Ok(bonus) = found else { continue };
        if let Some(ByKind(meshes)) = by_kind {
            mesh.set_if_neq(meshes[usize::from(bonus.kind)].clone());
        }
        if part.is_sign {
            let height = view.context.rules.boxes.size + 0.5 + (time * 2.5).sin() * 0.15;
            transform.translation = bonus.position + Vec3::Y * height;
            transform.rotation = Quat::from_rotation_y(time * 1.8 + f32::from(part.spot));
        } else {
            transform.translation = bonus.position;
            transform.rotation = bonus.rotation;
        }
    }
}

fn crate_model(kind: &BonusKind, size: f32) -> Model {
    let mut model = Model::default();
    // What lasts comes in a capsule, and what is simply added comes in a crate.
    if kind.lasts > 0.0 {
        model.shine(|model| {
            model.rod(Vec3::Y * size * -0.35, Vec3::Y * size * 0.35, [size * 0.46; 2], 8, colour(kind.colour.0))
        });
        for end in [-1.0, 1.0] {
            model.rod(
                Vec3::Y * size * end * 0.25,
                Vec3::Y * size * end * 0.5,
                [size * 0.58, size * 0.44],
                8,
                hex(0x3a3e4a),
            )
        }
        return model;
    }
    model.cuboid(Vec3::ZERO, Vec3::splat(size * 0.94), colour(kind.colour.0));
    for strap in [Vec3::new(1.0, 1.0, 0.22), Vec3::new(0.22, 0.99, 0.99)] {
        model.cuboid(Vec3::ZERO, strap * size, hex(0xf8f6ee));
    }
    model
}

fn sign(kind: &BonusKind) -> Model {
    let mut model = Model::default();
    let tint = shade(colour(kind.colour.0), 0.3);
    let spoke = |turns: f32, radius: f32| {
        (Vec2::from_angle(turns * std::f32::consts::TAU + std::f32::consts::FRAC_PI_2) * radius).into()
    };
    let mirrored = |half: &[(f32, f32)]| vec![half.to_vec(), half.iter().map(|&(z, y)| (-z, y)).collect()];
    // Convex pieces, each an outline of `(z, y)` points.
    let pieces: Vec<Vec<(f32, f32)>> = match kind.sign {
        Sign::Cross => [(0.22, 0.65), (0.65, 0.22)].map(|(z, y)| vec![(-z, -y), (z, -y), (z, y), (-z, y)]).into(),
        Sign::Shells => [-0.44, 0.0, 0.44]
            .map(|z| vec![(z - 0.16, -0.55), (z + 0.16, -0.55), (z + 0.16, 0.25), (z, 0.65), (z - 0.16, 0.25)])
            .into(),
        Sign::Plate => mirrored(&[(0.0, -0.7), (0.52, -0.2), (0.58, 0.5), (0.0, 0.68)]),
        Sign::Arrows => [-0.1, 0.5]
            .into_iter()
            .flat_map(|y| mirrored(&[(0.0, y + 0.2), (0.6, y - 0.3), (0.6, y - 0.62), (0.0, y - 0.12)]))
            .collect(),
        Sign::Ring => (0..8)
            .map(|side| side as f32 / 8.0)
            .map(|turns| {
                vec![spoke(turns, 0.42), spoke(turns, 0.72), spoke(turns + 0.125, 0.72), spoke(turns + 0.125, 0.42)]
            })
            .collect(),
        Sign::Star => (0..5)
            .map(|point| point as f32 / 5.0)
            .map(|turns| vec![(0.0, 0.0), spoke(turns - 0.1, 0.34), spoke(turns, 0.8), spoke(turns + 0.1, 0.34)])
            .collect(),
        Sign::Bolt => [1.0, -1.0]
            .map(|way| [(0.3, 0.85), (-0.5, -0.14), (0.08, -0.14)].map(|(z, y)| (z * way, y * way)).into())
            .into(),
        Sign::Heart => mirrored(&[(0.0, -0.65), (0.62, 0.05), (0.64, 0.4), (0.42, 0.6), (0.16, 0.56), (0.0, 0.34)]),
        Sign::Cog => (0..6)
            .map(|tooth| tooth as f32 / 6.0)
            .flat_map(|turns| {
                let piece = |from: f32, to: f32, out: f32| {
                    vec![
                        spoke(turns + from, 0.22),
                        spoke(turns + from, out),
                        spoke(turns + to, out),
                        spoke(turns + to, 0.22),
                    ]
                };
                [piece(0.0, 1.0 / 12.0, 0.7), piece(1.0 / 12.0, 1.0 / 6.0, 0.48)]
            })
            .collect(),
        Sign::Crown => [
            mirrored(&[(0.0, -0.5), (0.62, -0.5), (0.85, 0.55), (0.0, -0.2)]),
            vec![vec![(-0.42, -0.3), (0.42, -0.3), (0.0, 0.8)]],
        ]
        .concat(),
        Sign::Ghost => [
            mirrored(&[(0.0, 0.7), (0.36, 0.56), (0.52, 0.2), (0.52, -0.3), (0.0, -0.3)]),
            [-0.35, 0.0, 0.35].map(|z| vec![(z - 0.17, -0.3), (z, -0.65), (z + 0.17, -0.3)]).into(),
        ]
        .concat(),
    };
    for piece in pieces.iter() {
        model.slab(piece, [-0.14, 0.14], tint);
    }
    if kind.sign == Sign::Ghost {
        for z in [-0.2, 0.2] {
            model.cuboid(Vec3::new(0.0, 0.2, z), Vec3::new(0.32, 0.22, 0.14), hex(0x2a2d3a));
        }
    }
    model
}
