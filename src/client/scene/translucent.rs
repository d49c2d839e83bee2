//! All that is see-through, as one mesh that is made anew each frame: marks and contact shadows on the ground, shields,
//! the glow of a boost, beacons over flags and announced bonuses, the zone, a mission's marks and the storm.

use std::f32::consts::TAU;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::builder::SceneBuilder;
use super::decals::shadow_under;
use super::marks::Marks;
use super::model::around;
use super::{Model, fence, storm};
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::playback::palette::{self, colour};
use crate::client::players::MainView;
use crate::client::settings::{Preset, Settings};
use crate::sim::{MarkKind, TankState, ride_height};

/// A tank that takes less than this share of damage is drawn in a bubble.
const SHIELDING: f32 = 0.5;

/// Beyond this many metres a tank has no contact shadow, and a prop none beyond a share of it.
const SHADOW_RANGE: f32 = 110.0;

#[derive(Component, Default)]
pub struct Translucent(Marks);

pub fn build(mut builder: SceneBuilder) {
    let drawn = builder.translucent(Model::default());
    builder.spawn((Translucent::default(), drawn, NotShadowCaster, NoFrustumCulling));
}

/// A round wall that stands on `foot` and fades as it rises.
fn curtain(model: &mut Model, foot: Vec3, radius: f32, height: f32, sides: u8, tint: Color) {
    for side in 0..sides {
        let [a, b] = [side, side + 1].map(|side| foot + around(f32::from(side) / f32::from(sides), radius, 0.0));
        let low = tint.with_alpha(tint.alpha() * if side % 2 == 0 { 1.0 } else { 0.8 });
        let high = tint.with_alpha(0.0);
        let up = Vec3::Y * height;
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
    let clear = tint.with_alpha(0.0);
    let bright = tint.with_alpha(0.5);
    for side in 0..20 {
        model.triangle([point(side, 0.72), point(side, 1.0), point(side + 1, 1.0)], [clear, bright, bright]);
        model.triangle([point(side, 0.72), point(side + 1, 1.0), point(side + 1, 0.72)], [clear, bright, clear]);
    }
}

fn aura(model: &mut Model, view: &View, tank: &TankState, cameras: &CameraPoses) {
    let rules = &view.context.rules;
    let class = tank.class(&view.context.rules);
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
    if tank.shielded || tank.boost(rules).damage_taken < SHIELDING {
        for eye in &cameras.0 {
            bubble(model, tank.position, class.length * 0.72, eye.translation, Color::srgb(0.55, 0.95, 1.0));
        }
    }
}

pub fn update(
    view: MainView,
    preset: Res<Preset>,
    settings: Res<Settings>,
    cameras: Res<CameraPoses>,
    translucent: Single<(&mut Translucent, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let view = view.get();
    let mut model = Model::default();
    let (mut translucent, mesh) = translucent.into_inner();
    translucent.0.add(&view, &cameras);
    translucent.0.draw(&mut model, &view);
    for tank in view.now.tanks.iter().filter(|tank| view.shows(tank)) {
        let rules = &view.context.rules;
        if cameras.distance(tank.position) < SHADOW_RANGE {
            let pose = Transform::from_translation(tank.position).with_rotation(tank.rotation);
            let darkness = if *preset == Preset::Low { 0.72 } else { 0.55 } * tank.boost(rules).visibility.min(1.0);
            shadow_under(&mut model, &view, pose, tank.half_extents(rules), darkness);
        }
        aura(&mut model, &view, tank, &cameras);
    }
    let prop_range = SHADOW_RANGE / if *preset == Preset::Low { 4.0 } else { 2.0 };
    for prop in view.now.props.iter().filter(|prop| cameras.distance(prop.position) < prop_range) {
        let pose = Transform::from_translation(prop.position).with_rotation(prop.rotation);
        shadow_under(&mut model, &view, pose, prop.half, 0.5);
    }
    for (flag, team) in view.now.objectives.flags().zip(&view.teams) {
        curtain(&mut model, flag.position + Vec3::Y * 5.0, 0.45, 30.0, 6, colour(team.colour).with_alpha(0.4));
    }
    for bonus in &view.now.bonuses {
        let kind = &view.context.rules.bonuses[usize::from(bonus.kind)];
        if kind.announced {
            curtain(&mut model, bonus.position, 0.9, 36.0, 8, colour(kind.colour.0).with_alpha(0.5));
        }
    }
    if let Some(zone) = view.now.objectives.zone() {
        fence::draw(&mut model, &view, zone.middle.xz(), zone.radius, colour(view.zone_colour(&zone)));
    }
    for mark in view.now.board.marks.iter().filter(|mark| mark.tank.is_none()) {
        let tint = colour(palette::of_mark(mark.kind));
        fence::draw(&mut model, &view, mark.at, mark.radius, tint);
        if mark.kind != MarkKind::Avoid {
            curtain(
                &mut model,
                view.context.arena.on_ground(mark.at) + Vec3::Y * 5.0,
                0.4,
                30.0,
                6,
                tint.with_alpha(0.4),
            );
        }
    }
    if let Some(storm) = view.now.objectives.storm().filter(|storm| view.now.tick > storm.starts) {
        storm::draw(&mut model, &view, &storm, settings.reduce_flashing);
    }
    Ok(meshes.insert(&mesh.0, model.into_mesh())?)
}
