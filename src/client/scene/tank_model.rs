//! The shape of a tank, fitted to its class's size. Each part faces -z.

use bevy::prelude::*;

use super::model::{Model, shade};
use crate::client::palette::hex;
use crate::content::Class;
use crate::sim::ride_height;

const TRACK: u32 = 0x2b2d33;
const STEEL: u32 = 0x565b66;

/// The height of the deck, from the middle of the hull, as a share of the class's height.
const DECK: f32 = 0.02;

/// Hull and tracks, about the middle of the body.
pub fn hull(class: &Class, paint: Color) -> Model {
    let mut model = Model::default();
    let (x, z, ground, deck) = (class.width / 2.0, class.length / 2.0, -ride_height(class), class.height * DECK);
    let (track_top, track_width) = (ground + (deck - ground) * 0.68, class.width * 0.24);
    let axle = ground.midpoint(track_top);

    model.slab(&[(-z * 0.72, ground + 0.3), (-z * 0.96, axle + 0.1), (-z * 0.96, track_top), (z * 0.93, track_top), (z * 0.8, ground + 0.3)], [-x * 0.6, x * 0.6], shade(paint, -0.5));
    let ring = |x: f32, front: f32, back: f32, y: f32| [Vec3::new(-x, y, front), Vec3::new(x, y, front), Vec3::new(x, y, back), Vec3::new(-x, y, back)];
    model.loft(&ring(x * 0.86, -z * 0.98, z * 0.95, track_top), &ring(x * 0.7, -z * 0.5, z * 0.86, deck), paint);
    for slat in [0.58, 0.68, 0.78] {
        model.cuboid(Vec3::new(0.0, deck, z * slat), Vec3::new(x * 0.95, 0.07, z * 0.06), hex(TRACK));
    }
    for side in [-1.0, 1.0] {
        let (inner, outer) = (side * (x - track_width), side * x);
        let belt = [(-z * 0.7, ground), (-z, axle), (-z * 0.93, track_top), (z * 0.93, track_top), (z, axle), (z * 0.72, ground)];
        model.slab(&belt, [inner, outer], hex(TRACK));
        let guard = [(-z * 1.03, track_top - 0.14), (-z * 0.9, track_top + 0.1), (z * 0.92, track_top + 0.1), (z * 1.02, track_top - 0.1)];
        model.slab(&guard, [inner, outer + side * 0.06], shade(paint, -0.22));
        let wheels = (class.length / 0.85).round().max(2.0);
        for wheel in 0..wheels as u32 {
            let hub = Vec3::new(outer, axle - 0.08, z * 0.7 * (2.0 * wheel as f32 / (wheels - 1.0) - 1.0));
            let radius = (track_top - ground) * 0.33;
            model.rod(hub, hub + Vec3::X * side * 0.05, [radius; 2], 8, hex(0x7c828e));
            model.rod(hub, hub + Vec3::X * side * 0.1, [radius * 0.45; 2], 6, shade(paint, -0.22));
        }
        model.cuboid(Vec3::new(side * x * 0.52, track_top + 0.17, -z * 0.86), Vec3::new(0.3, 0.17, 0.14), hex(0xfff3b8));
        let exhaust = Vec3::new(side * x * 0.42, deck - 0.22, z * 0.85);
        model.rod(exhaust, exhaust + Vec3::new(0.0, 0.08, z * 0.2), [0.12; 2], 6, hex(STEEL));
    }
    model
}

/// The turret, about the gun's pivot. `pivot` is the height of that above the middle of the body.
pub fn turret(class: &Class, pivot: f32, paint: Color) -> Model {
    let mut model = Model::default();
    let (size, floor) = (class.width * 0.33, class.height * DECK - pivot);
    let roof = class.height / 2.0 - pivot + 0.05;
    let outline = [(-0.5, -1.1), (0.5, -1.1), (1.0, -0.35), (1.0, 0.6), (0.62, 1.3), (-0.62, 1.3), (-1.0, 0.6), (-1.0, -0.35)];
    let ring = |scale: f32, y: f32| outline.map(|(x, z)| Vec3::new(x * size * scale, y, z * size * scale));
    model.rod(Vec3::Y * floor, Vec3::Y * (floor + 0.14), [size * 0.85; 2], 10, hex(TRACK));
    model.loft(&ring(0.9, floor + 0.1), &ring(1.0, floor + 0.3), shade(paint, -0.15));
    model.loft(&ring(1.0, floor + 0.3), &ring(0.76, roof), shade(paint, 0.18));
    let hatch = Vec3::new(size * 0.25, roof, size * 0.3);
    model.rod(hatch, hatch + Vec3::Y * 0.14, [size * 0.36, size * 0.3], 8, hex(0xf1efe6));
    let mast = Vec3::new(-size * 0.5, roof, size * 0.8);
    model.rod(mast, mast + Vec3::new(0.0, 1.1, 0.15), [0.03, 0.015], 4, hex(TRACK));
    model.slab(&[(mast.z + 0.14, roof + 1.1), (mast.z + 0.1, roof + 0.8), (mast.z + 0.7, roof + 0.95)], [mast.x - 0.01, mast.x + 0.01], paint);
    model
}

/// How far the muzzle is from the gun's pivot.
pub fn barrel_length(class: &Class) -> f32 {
    class.length * 0.72
}

pub fn barrel(class: &Class, paint: Color) -> Model {
    let mut model = Model::default();
    let (bore, at) = (class.width * class.width * 0.019, |share: f32| Vec3::NEG_Z * barrel_length(class) * share);
    model.rod(at(0.2), at(0.44), [bore * 2.2, bore * 1.6], 8, shade(paint, -0.22));
    model.rod(at(0.4), at(0.92), [bore * 1.1, bore], 8, hex(STEEL));
    model.rod(at(0.88), at(1.0), [bore * 1.5; 2], 8, hex(TRACK));
    model
}
