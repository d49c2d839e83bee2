//! What moves or breaks: crates, barrels, walls of loose blocks, and wrecks. All that can break wears orange and black.

use std::collections::HashMap;

use bevy::prelude::*;

use super::builder::{SceneBuilder, shown};
use super::fading::Fading;
use super::model::{around, noise, shade};
use super::tank_model::{self, Frame};
use super::{Model, Paint, Paints};
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};
use crate::content::Class;
use crate::sim::{PropHome, PropKind, wreck_size};

const WARNING: u32 = 0xffa81e;
const BLACK: u32 = 0x2a2b31;
const CHARRED: u32 = 0x4a4542;
/// A wall looks battered below this share of its life.
const BATTERED: f32 = 0.6;

#[derive(Component)]
pub struct Shown {
    id: u16,
    /// As it looks whole, and battered.
    meshes: [Mesh3d; 2],
}

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let homes = view.context.arena.prop_homes();
    let mut loose = HashMap::new();
    for (id, home) in (0..).zip(homes) {
        let (whole, paint) = match home.kind {
            PropKind::Wall => builder.solid(wall(home, false)),
            PropKind::Barrel => loose.entry(true).or_insert_with(|| builder.solid(barrel(home.half))).clone(),
            _ => loose.entry(false).or_insert_with(|| builder.solid(wooden_crate(home.half))).clone(),
        };
        let battered = if home.kind == PropKind::Wall { builder.mesh(wall(home, true)) } else { whole.clone() };
        builder.spawn((Shown { id, meshes: [whole.clone(), battered] }, whole, paint));
    }
    let mut wrecks = HashMap::new();
    for (id, tank) in (homes.len() as u16..).zip(&view.now.tanks) {
        let class = tank.class(&view.context.rules);
        let (mesh, paint) = wrecks.entry(tank.class).or_insert_with(|| builder.solid(wreck(class))).clone();
        builder.spawn((Shown { id, meshes: [mesh.clone(), mesh.clone()] }, mesh, paint));
    }
}

pub fn update(
    view: Res<View>,
    fading: Res<Fading>,
    paints: Res<Paints>,
    mut props: Query<(&Shown, &mut Transform, &mut Visibility, &mut Mesh3d, &mut MeshMaterial3d<Paint>)>,
) {
    for (part, mut transform, mut visibility, mut mesh, mut paint) in &mut props {
        let found = view.now.props.binary_search_by_key(&part.id, |prop| prop.id).map(|index| view.now.props[index]);
        visibility.set_if_neq(shown(found.is_ok()));
        let Ok(prop) = found else { continue };
        transform.set_if_neq(Transform::from_translation(prop.position).with_rotation(prop.rotation));
        paint.set_if_neq(MeshMaterial3d(
            if fading.props.contains(&part.id) { &paints.ghost } else { &paints.solid }.clone(),
        ));
        let is_battered = prop.life < prop.kind.life(&view.context.rules) * BATTERED;
        mesh.set_if_neq(part.meshes[usize::from(is_battered)].clone());
    }
}

fn wooden_crate(half: Vec3) -> Model {
    let mut model = Model::default();
    let wood = hex(0xc99a5b);
    for plank in 0..4 {
        let y = (plank as f32 - 1.5) * half.y * 0.48;
        model.cuboid(Vec3::Y * y, half * Vec3::new(1.88, 0.46, 1.88), shade(wood, (plank % 2) as f32 * -0.16));
    }
    // A batten along each of the twelve edges.
    for axis in 0..3 {
        let [along, first, second] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        for (a, b) in [(-0.89, -0.89), (-0.89, 0.89), (0.89, -0.89), (0.89, 0.89)] {
            let size = along * (2.0 - axis as f32 * 0.01) + (first + second) * (0.24 - axis as f32 * 0.01);
            model.cuboid((first * a + second * b) * half, size * half, shade(wood, -0.5));
        }
    }
    model.cuboid(Vec3::ZERO, half * Vec3::new(1.92, 0.3, 1.92), hex(WARNING));
    model
}

fn barrel(half: Vec3) -> Model {
    let mut model = Model::default();
    let mut band = |from: f32, to: f32, girth: f32, tint: u32| {
        model.rod(Vec3::Y * half.y * from, Vec3::Y * half.y * to, [half.x * girth; 2], 10, hex(tint));
    };
    band(-0.98, 0.98, 1.0, 0xdc2f28);
    band(-0.2, 0.2, 1.02, WARNING);
    for hoop in [-0.95, -0.26, 0.26, 0.95] {
        band(hoop - 0.05, hoop + 0.05, 1.07, BLACK);
    }
    model
}

/// Courses of blocks under a striped rail. A battered one has lost its rail, and its blocks have shifted.
fn wall(home: &PropHome, is_battered: bool) -> Model {
    const COURSES: u8 = 5;
    let mut model = Model::default();
    let half = home.half;
    let tint = home.colour.map_or(hex(0xb9664a), |own| colour(own.0));
    let blocks = (half.x * 2.0 / 1.2).ceil() as u8;
    let block = Vec2::new(half.x * 2.0 / f32::from(blocks), half.y * 2.0 / f32::from(COURSES));
    model.cuboid(Vec3::NEG_Y * 0.1, half * Vec3::new(1.98, 1.85, 1.1), shade(tint, -0.75));
    for course in 0..COURSES {
        // Every other course starts with half a block.
        let shift = f32::from(course % 2) / 2.0;
        for index in 0..blocks + course % 2 {
            let ends =
                [0.0, 1.0].map(|end| ((f32::from(index) + end - shift) * block.x).clamp(0.0, half.x * 2.0) - half.x);
            let mut middle = Vec3::new(ends[0].midpoint(ends[1]), (f32::from(course) + 0.5) * block.y - half.y, 0.0);
            let luck = noise(middle + home.position);
            if is_battered {
                if luck > 0.9 - f32::from(course) * 0.17 {
                    continue;
                }
                middle.z += luck * 0.22;
            }
            let size = Vec3::new(ends[1] - ends[0] - 0.07, block.y - 0.07, half.z * 2.0);
            model.cuboid(middle, size, shade(tint, luck * 0.2 - if is_battered { 0.25 } else { 0.0 }));
        }
    }
    for stripe in (0..blocks * 2).filter(|_| !is_battered) {
        let middle = Vec3::new((f32::from(stripe) + 0.5) * block.x / 2.0 - half.x, half.y - 0.08, 0.0);
        model.cuboid(
            middle,
            Vec3::new(block.x / 2.0, 0.24, half.z * 2.2),
            hex(if stripe % 2 == 0 { WARNING } else { BLACK }),
        );
    }
    model
}

/// The class's own hull, burnt black, with torn plates standing round the embers where its turret was.
fn wreck(class: &Class) -> Model {
    let frame = Frame::of(class);
    let body = Transform::from_xyz(0.0, -wreck_size(class).y - frame.ground, 0.0);
    let mut model = Model::default();
    model.add(tank_model::hull(class, hex(CHARRED)).burnt(), body);
    for plate in 0..7 {
        let share = plate as f32 / 7.0;
        let rim = |turn: f32, out: f32, y: f32| around(share + turn, frame.x * out, y) * Vec3::new(1.0, 1.0, 1.3);
        let root =
            [rim(-0.08, 0.6, 0.0), rim(0.08, 0.6, 0.0), rim(0.0, 0.45, 0.0)].map(|corner| corner + body.translation);
        let tip = rim(0.02, 0.85, wreck_size(class).y * (0.9 + noise(root[0]) * 0.2));
        model.loft(&root, &[tip; 3], shade(hex(CHARRED), -0.35));
    }
    for side in [-1.0, 1.0] {
        model.add(bare_wheels(&frame, side), body);
    }
    let embers = Vec3::new(frame.x * 0.5, 0.3, frame.x * 0.65);
    model.shine(|model| model.lump(body.translation + Vec3::Y * 0.1, embers, hex(0xff5a14)));
    model
}

/// One side's wheels, knocked askew, on a track that has come off them.
fn bare_wheels(frame: &Frame, side: f32) -> Model {
    let mut model = Model::default();
    let middle = side * (frame.x - frame.track_width / 2.0);
    let radius = (frame.track_top - frame.ground) * 0.46;
    let track = Vec3::new(frame.track_width, 0.14, frame.z * 2.2);
    model.cuboid(Vec3::new(middle, frame.ground + 0.07, side * 0.2), track, hex(0x1e1f23));
    for along in [-0.72, -0.24, 0.24, 0.72] {
        let hub = Vec3::new(middle, frame.ground + radius + 0.1, frame.z * along);
        let axle = Vec3::new(side, noise(hub) * 0.3, 0.0) * frame.track_width / 2.0;
        model.rod(hub - axle, hub + axle, [radius; 2], 8, hex(0x2c2d33));
        model.rod(hub, hub + axle * 1.15, [radius * 0.55; 2], 6, hex(0x7a716a));
    }
    model
}
