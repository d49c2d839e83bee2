//! What makes a block a house: its roof, its windows and its doors.

use bevy::prelude::*;

use super::Model;
use super::model::{noise, shade};
use crate::client::playback::palette::hex;
use crate::sim::ROOF;

/// A door's width and height, in metres.
const DOOR: Vec2 = Vec2::new(1.4, 2.3);

/// A hipped roof on four eaves, with a chimney.
pub fn roof(model: &mut Model, eaves: &[Vec3], tiles: Color) {
    let middle = eaves[0].midpoint(eaves[2]);
    let sides = [eaves[1] - eaves[0], eaves[2] - eaves[1]];
    let [along, across] = if sides[0].length() > sides[1].length() { sides } else { [sides[1], sides[0]] };
    let reach = along.normalize_or_zero() * (along.length() - across.length() * 0.7) / 2.0;
    let ridge: Vec<Vec3> = eaves
        .iter()
        .map(|&eave| middle + reach * (eave - middle).dot(along).signum() + Vec3::Y * (ROOF + 0.6))
        .collect();
    model.loft(eaves, &ridge, tiles);
    model.cuboid(middle + reach * 0.6 + across * 0.15 + Vec3::Y * ROOF, Vec3::new(0.9, 1.9, 0.9), hex(0xb9a794));
}

/// Rows of shuttered windows on the wall that hangs `height` metres below two eaves, and a door in
/// the middle, if `doorstep` gives the height of the ground there.
pub fn facade(model: &mut Model, [from, to]: [Vec3; 2], height: f32, doorstep: impl Fn(Vec3) -> Option<f32>) {
    let (along, length) = (to - from).normalize_and_length();
    let out = Vec3::Y.cross(along);
    let bays = (length / 3.2).floor().min(12.0) as u32;
    let storeys = (height / 2.3).floor().min(8.0) as u32;
    let door_bay = bays / 2;
    let above_door = from.lerp(to, (door_bay as f32 + 0.5) / bays.max(1) as f32);
    let sill = doorstep(above_door + out * 0.3).filter(|&ground| length > 2.5 && ground + DOOR.y + 0.3 < from.y);
    if let Some(ground) = sill {
        door(model, above_door.with_y(ground), along, hex(if noise(to) > 0.0 { 0x7a4526 } else { 0x2f6a66 }));
    }
    for (bay, storey) in (0..bays).flat_map(|bay| (0..storeys).map(move |storey| (bay, storey))) {
        let middle = from.lerp(to, (bay as f32 + 0.5) / bays as f32) - Vec3::Y * (1.25 + storey as f32 * 2.2);
        if bay == door_bay && sill.is_some_and(|ground| middle.y - 0.55 < ground + DOOR.y + 0.35) {
            continue;
        }
        for (width, depth, tint) in
            [(0.85, 0.05, hex(if noise(from) > 0.0 { 0x4f8f7a } else { 0x8a5a3c })), (0.42, 0.09, hex(0x35466b))]
        {
            let pane = [(-1.0, -0.55), (-1.0, 0.55), (1.0, 0.55), (1.0, -0.55)]
                .map(|(side, up)| middle + along * side * width + Vec3::Y * up + out * depth);
            model.polygon(&pane, tint);
        }
    }
}

/// A panelled door in a stone frame, with a step and a lintel.
fn door(model: &mut Model, foot: Vec3, along: Vec3, wood: Color) {
    let mut parts = Model::default();
    parts.obstacle = model.obstacle;
    let stone = hex(0xe9e0cd);
    parts.cuboid(Vec3::Y * DOOR.y / 2.0, (DOOR + 0.4).extend(0.26), stone);
    parts.cuboid(Vec3::Y * DOOR.y / 2.0, DOOR.extend(0.32), wood);
    for (x, y) in [(-0.23, 0.28), (0.23, 0.28), (-0.23, 0.72), (0.23, 0.72)] {
        parts.cuboid((DOOR * Vec2::new(x, y)).extend(0.0), (DOOR * 0.32).extend(0.36), shade(wood, -0.4));
    }
    parts.cuboid(Vec3::new(0.0, DOOR.y * 0.5, 0.0), Vec3::new(0.12, 0.12, 0.44), hex(0xffd23f));
    parts.cuboid(Vec3::Y * (DOOR.y + 0.22), Vec3::new(DOOR.x + 0.8, 0.16, 0.7), shade(wood, -0.2));
    parts.cuboid(Vec3::ZERO, Vec3::new(DOOR.x + 0.6, 0.24, 0.9), shade(stone, -0.3));
    model.add(parts, Transform::from_translation(foot).looking_to(along.cross(Vec3::Y), Vec3::Y));
}
