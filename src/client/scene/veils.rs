//! All that is see-through, as one mesh that is made anew each frame: marks on the ground, shields,
//! the glow of a boost, beacons over flags, and the storm.

use std::f32::consts::TAU;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::Workshop;
use super::marks::Marks;
use super::model::{Model, around};
use crate::client::camera::Eyes;
use crate::client::palette::{STORM, colour};
use crate::client::settings::Preset;
use crate::client::view::View;
use crate::sim::{TankState, ride_height};

/// What lies on the ground floats this far over it, in metres, so that the ground does not show through.
const HOVER: f32 = 0.07;

#[derive(Component, Default)]
pub struct Veils(Marks);

pub fn build(mut workshop: Workshop) {
    let drawn = (workshop.mesh(Model::default()), MeshMaterial3d(workshop.paints.veil.clone()));
    workshop.spawn((Veils::default(), drawn, NotShadowCaster, NoFrustumCulling));
}

pub fn on_ground(view: &View, point: Vec2) -> Option<Vec3> {
    view.field.arena.terrain().ground(point).map(|ground| Vec3::new(point.x, ground.height + HOVER, point.y))
}

/// A disc on the ground that fades toward its rim.
pub fn blot(model: &mut Model, view: &View, at: Vec2, radius: f32, tint: Color) {
    let Some(middle) = on_ground(view, at) else { return };
    let rim = |side: u8| {
        on_ground(view, at + Vec2::from_angle(f32::from(side) * TAU / 9.0) * radius)
            .filter(|rim| (rim.y - middle.y).abs() < radius)
    };
    for (from, to) in (0..9).filter_map(|side| rim(side).zip(rim(side + 1))) {
        model.triangle([middle, from, to], [tint, tint.with_alpha(0.0), tint.with_alpha(0.0)]);
    }
}

/// A round wall that stands on `foot` and fades as it rises.
fn curtain(model: &mut Model, foot: Vec3, radius: f32, height: f32, sides: u8, tint: Color) {
    for side in 0..sides {
        let [a, b] = [side, side + 1].map(|side| foot + around(f32::from(side) / f32::from(sides), radius, 0.0));
        let (low, high, up) = (
            tint.with_alpha(tint.alpha() * if side % 2 == 0 { 1.0 } else { 0.8 }),
            tint.with_alpha(0.0),
            Vec3::Y * height,
        );
        model.triangle([a, b, a + up], [low, low, high]);
        model.triangle([b, b + up, a + up], [low, high, high]);
    }
}

/// A ball that is clear in the middle and bright at its outline, as it is seen from `camera`.
fn bubble(model: &mut Model, middle: Vec3, radius: f32, camera: Vec3, tint: Color) {
    let (u, v) = (camera - middle).normalize_or(Vec3::Y).any_orthonormal_pair();
    let point = |side: u8, share: f32| {
        let spoke = Vec2::from_angle(f32::from(side) * TAU / 20.0) * radius * share;
        middle + u * spoke.x + v * spoke.y
    };
    let (clear, bright) = (tint.with_alpha(0.0), tint.with_alpha(0.6));
    for side in 0..20 {
        model.triangle([point(side, 0.72), point(side, 1.0), point(side + 1, 1.0)], [clear, bright, bright]);
        model.triangle([point(side, 0.72), point(side + 1, 1.0), point(side + 1, 0.72)], [clear, bright, clear]);
    }
}

fn aura(model: &mut Model, view: &View, tank: &TankState, eyes: &Eyes) {
    let (rules, class) = (&view.field.rules, tank.class(&view.field.rules));
    let glow = tank.boosts.longest().map(|kind| colour(rules.bonuses[usize::from(kind)].colour.0));
    if let Some(glow) = glow {
        curtain(
            model,
            tank.position - Vec3::Y * ride_height(class),
            class.length * 0.66,
            1.1,
            16,
            glow.with_alpha(0.75),
        );
    }
    if tank.shielded || tank.boost(rules).damage_taken < 1.0 {
        for eye in &eyes.0 {
            bubble(model, tank.position, class.length * 0.72, eye.translation, Color::srgb(0.55, 0.95, 1.0));
        }
    }
}

pub fn update(
    view: Res<View>,
    preset: Res<Preset>,
    eyes: Res<Eyes>,
    veils: Single<(&mut Veils, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (mut model, (mut veils, mesh)) = (Model::default(), veils.into_inner());
    veils.0.add(&view, &eyes);
    veils.0.draw(&mut model, &view);
    for tank in view.now.tanks.iter().filter(|tank| view.shows(tank)) {
        if *preset == Preset::Low {
            blot(
                &mut model,
                &view,
                tank.at(),
                tank.class(&view.field.rules).length * 0.9,
                Color::BLACK.with_alpha(0.95),
            );
        }
        aura(&mut model, &view, tank, &eyes);
    }
    for (flag, team) in view.now.flags.iter().zip(&view.teams) {
        curtain(&mut model, flag.position + Vec3::Y * 5.0, 0.45, 30.0, 6, colour(team.colour).with_alpha(0.4));
    }
    if let Some(storm) = view.now.storm.filter(|storm| view.now.tick > storm.starts) {
        let foot = Vec3::new(storm.eye.x, super::below::level(&view), storm.eye.y);
        curtain(&mut model, foot, storm.radius, 48.0, 64, colour(STORM).with_alpha(0.7));
    }
    Ok(meshes.insert(&mesh.0, model.into_mesh())?)
}
