//! Obstacles, all in one mesh. Each is drawn on the corners that its collider has.

use bevy::prelude::*;

use super::Workshop;
use super::model::{Model, noise, shade};
use crate::client::palette::{colour, hex};
use crate::client::view::View;
use crate::sim::{Solid, SolidKind};

pub fn build(view: Res<View>, mut workshop: Workshop) {
    let mut model = Model::default();
    for solid in view.field.arena.solids() {
        let usual = hex(match solid.kind {
            SolidKind::Block => 0xc8924e,
            SolidKind::Wall => 0xd8c7a8,
            SolidKind::Pillar => 0xe9e1cf,
            SolidKind::Rock => 0x93949c,
            SolidKind::Tree => 0x3f9a4a,
        });
        draw(&mut model, solid, solid.colour.map_or(usual, |own| colour(own.0)));
    }
    workshop.place(model);
}

fn draw(model: &mut Model, solid: &Solid, tint: Color) {
    let middle = |ring: &[Vec3]| ring.iter().sum::<Vec3>() / ring.len() as f32;
    let (foot, top) = (middle(&solid.bottom), middle(&solid.top));
    let height = top.y - foot.y;
    // The ring `metres` above the foot, with each corner moved `out` metres outward.
    let ring = |metres: f32, out: f32| -> Vec<Vec3> {
        let corners = solid.bottom.iter().zip(&solid.top).map(|(&low, &high)| low.lerp(high, metres / height));
        let corners: Vec<Vec3> = corners.collect();
        let neighbours = |index: usize| [corners[(index + 1) % corners.len()], corners[(index + corners.len() - 1) % corners.len()]];
        let outward = |index: usize| neighbours(index).map(|other| (corners[index] - other).normalize_or_zero()).into_iter().sum::<Vec3>().normalize_or_zero();
        (0..corners.len()).map(|index| corners[index] + outward(index) * out).collect()
    };
    let mut band = |from: f32, to: f32, out: f32, tint: Color| model.loft(&ring(from, out), &ring(to, out), tint);
    match solid.kind {
        SolidKind::Wall | SolidKind::Pillar => {
            let courses = (height / 0.9).clamp(1.0, 5.0).round();
            for course in (0..courses as u32).map(|course| course as f32) {
                band(height * course / courses, height * (course + 1.0) / courses, 0.0, shade(tint, (course % 2.0 - 1.0) * 0.1));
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
            let rough = |ring: Vec<Vec3>| -> Vec<Vec3> { ring.into_iter().map(|corner| corner + Vec3::Y * noise(corner) * height * 0.07).collect() };
            let shoulder = rough(ring(height * 0.62, 0.15));
            model.loft(&solid.bottom, &shoulder, shade(tint, -0.12));
            model.loft(&shoulder, &rough(ring(height * 1.03, -0.3)), tint);
        }
        SolidKind::Tree => {
            band(0.0, height * 0.6, 0.0, hex(0x7a5433));
            for (from, to, radius) in [(0.4, 0.78, 0.33), (0.6, 0.95, 0.26), (0.8, 1.15, 0.18)] {
                model.rod(foot.lerp(top, from), foot.lerp(top, to), [height * radius, 0.0], 7, shade(tint, from - 0.6 + noise(foot) * 0.2));
            }
        }
    }
}
