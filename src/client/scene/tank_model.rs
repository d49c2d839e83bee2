//! The shape of a tank: its class's silhouette, fitted to its size. Each part faces -z.

use bevy::prelude::*;

use super::Model;
use super::model::shade;
use crate::client::playback::palette::hex;
use crate::content::{Class, Silhouette};
use crate::sim::{eye_height, ride_height};

pub const TRACK: u32 = 0x2f323a;
const STEEL: u32 = 0x6a7080;
const TRIM: u32 = 0xf1efe6;
const GLASS: u32 = 0x22384f;
const CANVAS: u32 = 0xd9cba4;

/// A class's measurements, from the middle of its body.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Half its width and length.
    pub x: f32,
    pub z: f32,
    pub ground: f32,
    pub track_top: f32,
    pub track_width: f32,
    deck: f32,
    /// The height of the gun.
    pub pivot: f32,
}

impl Frame {
    pub fn of(class: &Class) -> Self {
        let ground = -ride_height(class);
        let deck = class.height * 0.02;
        let track_top = ground + (deck - ground) * 0.68;
        let track_width = class.width * 0.24;
        Self {
            x: class.width / 2.0,
            z: class.length / 2.0,
            ground,
            track_top,
            track_width,
            deck,
            pivot: eye_height(class) + ground,
        }
    }
}

/// All but the tracks and the turret, about the middle of the body.
pub fn hull(class: &Class, paint: Color) -> Model {
    let mut model = Model::default();
    let Frame { x, z, ground, track_top, track_width, deck, .. } = Frame::of(class);
    let axle = ground.midpoint(track_top);
    let dark = shade(paint, -0.3);
    model.slab(
        &[
            (-z * 0.72, ground + 0.3),
            (-z * 0.96, axle + 0.1),
            (-z * 0.96, track_top),
            (z * 0.93, track_top),
            (z * 0.8, ground + 0.3),
        ],
        [-x * 0.55, x * 0.55],
        shade(paint, -0.55),
    );
    // How far back the nose slopes, and how wide it is.
    let (slope, nose) = match class.shape {
        Silhouette::Wedge => (-0.1, 0.3),
        Silhouette::Longbow => (-0.15, 0.86),
        Silhouette::Classic => (-0.5, 0.86),
        Silhouette::Fortress | Silhouette::Plough | Silhouette::Truck => (-0.78, 0.9),
    };
    let ring = |front: Vec2, back: Vec2, y: f32| {
        [
            Vec3::new(-front.x, y, front.y),
            Vec3::new(front.x, y, front.y),
            Vec3::new(back.x, y, back.y),
            Vec3::new(-back.x, y, back.y),
        ]
    };
    let size = Vec2::new(x, z);
    model.loft(
        &ring(size * Vec2::new(nose, -1.02), size * Vec2::new(0.86, 0.95), track_top),
        &ring(size * Vec2::new(0.68, slope), size * Vec2::new(0.7, 0.86), deck),
        paint,
    );
    for slat in [0.58, 0.68, 0.78] {
        model.cuboid(Vec3::new(0.0, deck, z * slat), Vec3::new(x * 0.95, 0.07, z * 0.06), hex(TRACK));
    }
    for side in [-1.0, 1.0] {
        let inner = side * (x - track_width);
        let outer = side * (x + 0.06);
        // The guard stops short, so that the moving track shows from the chase camera.
        model.slab(
            &[
                (-z * 0.85, track_top + 0.02),
                (-z * 0.72, track_top + 0.16),
                (z * 0.55, track_top + 0.16),
                (z * 0.64, track_top + 0.02),
            ],
            [inner, outer],
            dark,
        );
        let exhaust = Vec3::new(side * x * 0.32, deck - 0.22, z * 0.85);
        model.rod(exhaust, exhaust + Vec3::new(0.0, 0.08, z * 0.2), [0.12; 2], 6, hex(STEEL));
        model.shine(|model| {
            model.cuboid(
                Vec3::new(side * x * nose * 0.6, track_top + 0.1, -z * 0.92),
                Vec3::new(0.28, 0.15, 0.16),
                hex(0xfff3b8),
            )
        });
        match class.shape {
            Silhouette::Wedge => model.slab(
                &[(z * 0.55, deck), (z * 0.95, deck + 0.6), (z * 1.12, deck + 0.6), (z * 0.9, deck - 0.2)],
                [side * x * 0.6, side * x * 0.67],
                dark,
            ),
            Silhouette::Classic => model.rod(
                Vec3::new(side * x * 0.82, deck - 0.1, z * 0.1),
                Vec3::new(side * x * 0.82, deck - 0.1, z * 0.55),
                [0.19; 2],
                6,
                hex(STEEL),
            ),
            Silhouette::Fortress => [-0.55, -0.05, 0.45].into_iter().for_each(|along| {
                model.cuboid(
                    Vec3::new(outer + side * 0.05, track_top - 0.08, z * along),
                    Vec3::new(0.16, 0.62, z * 0.46),
                    paint,
                )
            }),
            Silhouette::Longbow => model.slab(
                &[(z * 0.85, deck), (z * 1.15, ground + 0.3), (z * 1.05, ground + 0.3), (z * 0.75, deck - 0.1)],
                [side * x * 0.4, side * x * 0.52],
                hex(STEEL),
            ),
            Silhouette::Plough => {
                plough(&mut model, Vec3::new(side * x * 1.08, 0.0, -z * 0.92), z, [ground + 0.14, deck + 0.12])
            }
            Silhouette::Truck => {}
        }
    }
    if class.shape == Silhouette::Truck {
        cab_and_load(&mut model, class, paint);
    }
    if class.shape == Silhouette::Wedge {
        model.cuboid(Vec3::new(0.0, deck + 0.62, z * 1.03), Vec3::new(x * 1.8, 0.07, z * 0.26), hex(TRIM));
    }
    model
}

fn cab_and_load(model: &mut Model, class: &Class, paint: Color) {
    let Frame { x, z, deck, .. } = Frame::of(class);
    let roof = class.height / 2.0;
    let cab = |out: f32| [(-z * 0.8 - out, deck), (-z * 0.68 - out, roof), (-z * 0.32, roof), (-z * 0.32, deck)];
    model.slab(&cab(0.0), [-x * 0.72, x * 0.72], shade(paint, 0.18));
    let eye = deck.lerp(roof, 0.66);
    model.cuboid(Vec3::new(0.0, eye, -z * 0.6), Vec3::new(x * 1.3, (roof - deck) * 0.4, z * 0.34), hex(GLASS));
    model.cuboid(Vec3::new(0.0, eye, -z * 0.52), Vec3::new(x * 1.48, (roof - deck) * 0.4, z * 0.26), hex(GLASS));

    let height = roof - deck + 0.2;
    let middle = Vec3::new(0.0, deck + height / 2.0, z * 0.34);
    model.cuboid(middle, Vec3::new(x * 1.7, height, z * 1.2), hex(CANVAS));
    for along in [-0.5, 0.0, 0.5] {
        model.cuboid(middle + Vec3::Z * z * along, Vec3::new(x * 1.76, height + 0.08, z * 0.12), paint);
    }
}

/// Half of a striped blade, from its point out to `tip`.
fn plough(model: &mut Model, tip: Vec3, z: f32, [low, high]: [f32; 2]) {
    let section = |share: f32| {
        [(low, -0.3), (high, 0.05), (high, 0.25), (low, 0.2)]
            .map(|(y, back)| Vec3::new(0.0, 0.0, -z * 1.2).lerp(tip, share) + Vec3::new(0.0, y, back))
    };
    for stripe in 0..4 {
        model.loft(
            &section(stripe as f32 / 4.0),
            &section((stripe + 1) as f32 / 4.0),
            hex(if stripe % 2 == 0 { 0xffc933 } else { TRACK }),
        );
    }
}

/// The turret, about the gun's pivot.
pub fn turret(class: &Class, paint: Color) -> Model {
    let mut model = Model::default();
    let frame = Frame::of(class);
    let size = class.width * 0.33;
    let floor = frame.deck - frame.pivot;
    let roof = class.height / 2.0 - frame.pivot + 0.05;
    // The right half of its outline from front to back, and how much it narrows to its roof.
    let (half, taper): ([(f32, f32); 4], f32) = match class.shape {
        Silhouette::Wedge => ([(0.2, -1.1), (0.75, -0.2), (0.75, 0.5), (0.4, 0.85)], 0.6),
        Silhouette::Classic => ([(0.5, -1.1), (1.0, -0.35), (1.0, 0.6), (0.62, 1.3)], 0.76),
        Silhouette::Fortress => ([(0.85, -1.1), (1.12, -0.8), (1.12, 1.15), (0.9, 1.4)], 0.9),
        Silhouette::Longbow => ([(0.35, -1.3), (0.75, -0.3), (0.8, 1.6), (0.6, 1.9)], 0.8),
        Silhouette::Plough => ([(0.35, -0.85), (0.85, -0.35), (0.85, 0.35), (0.35, 0.85)], 0.55),
        Silhouette::Truck => {
            // A lamp on the load, which turns as a turret would.
            model.rod(Vec3::Y * roof, Vec3::Y * (roof + 0.45), [0.22, 0.16], 8, hex(0xffc933));
            return model;
        }
    };
    let outline: Vec<(f32, f32)> = half.into_iter().chain(half.into_iter().rev().map(|(x, z)| (-x, z))).collect();
    let ring = |scale: f32, y: f32| -> Vec<Vec3> {
        outline.iter().map(|(x, z)| Vec3::new(x * size * scale, y, z * size * scale)).collect()
    };
    model.rod(Vec3::Y * (floor - 0.3), Vec3::Y * (floor + 0.14), [size * 0.7; 2], 10, hex(TRACK));
    model.loft(&ring(0.9, floor + 0.1), &ring(1.0, floor + 0.3), shade(paint, -0.15));
    model.loft(&ring(1.0, floor + 0.3), &ring(taper, roof), shade(paint, 0.18));
    let hatch = Vec3::new(size * 0.2 * taper, roof, size * 0.25);
    model.rod(hatch, hatch + Vec3::Y * 0.14, [size * 0.34, size * 0.28], 8, hex(TRIM));
    if class.shape == Silhouette::Longbow {
        let sight = Vec3::new(-size * 0.4, roof + 0.14, 0.0);
        model.rod(sight + Vec3::Z * 0.4, sight - Vec3::Z * 0.6, [0.1, 0.17], 6, hex(TRACK));
    }
    let mast = Vec3::new(-size * 0.45 * taper, roof, size * 0.6 * taper);
    model.rod(mast, mast + Vec3::new(0.0, 1.1, 0.15), [0.03, 0.015], 4, hex(TRACK));
    model.slab(
        &[(mast.z + 0.14, roof + 1.1), (mast.z + 0.1, roof + 0.8), (mast.z + 0.7, roof + 0.95)],
        [mast.x - 0.01, mast.x + 0.01],
        paint,
    );
    model
}

/// How far the muzzle is from the gun's pivot.
pub fn barrel_length(class: &Class) -> f32 {
    class.length
        * match class.shape {
            Silhouette::Longbow => 1.05,
            Silhouette::Plough => 0.42,
            Silhouette::Truck => 0.02,
            Silhouette::Wedge | Silhouette::Classic | Silhouette::Fortress => 0.7,
        }
}

pub fn barrel(class: &Class, paint: Color) -> Model {
    let mut model = Model::default();
    let (offsets, bore): (&[f32], f32) = match class.shape {
        Silhouette::Fortress => (&[-0.1, 0.1], 0.045),
        Silhouette::Plough => (&[0.0], 0.07),
        Silhouette::Classic => (&[0.0], 0.05),
        Silhouette::Wedge | Silhouette::Longbow | Silhouette::Truck => (&[0.0], 0.04),
    };
    for offset in offsets {
        let bore = bore * class.width;
        let at = |share: f32| Vec3::new(offset * class.width, 0.0, -barrel_length(class) * share);
        model.rod(at(0.1), at(0.44), [bore * 2.1, bore * 1.6], 8, shade(paint, -0.22));
        model.rod(at(0.4), at(0.92), [bore * 1.1, bore], 8, hex(STEEL));
        model.rod(at(0.88), at(1.0), [bore * 1.55; 2], 8, hex(TRACK));
    }
    model
}
