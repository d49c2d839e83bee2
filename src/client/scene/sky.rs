//! All that surrounds the map: sun, sky, haze, clouds, and the sea below the drop.

use std::f32::consts::TAU;

use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use super::Workshop;
use super::model::{Model, noise, shade};
use crate::client::palette::{colour, hex};
use crate::client::photo::Sitting;
use crate::client::platform::is_software;
use crate::client::view::View;

const SKY_RADIUS: f32 = 4000.0;

/// The height of the sea. A tank is lost just after it goes under.
pub fn sea_level(view: &View) -> f32 {
    view.field.arena.fall_line() + 1.0
}

pub fn build(view: Res<View>, adapter: Res<RenderAdapterInfo>, photo: Option<Res<Sitting>>, camera: Single<Entity, With<Camera3d>>, mut workshop: Workshop) {
    let (look, span) = (&view.look, view.field.arena.terrain().size().max_element());
    let (haze, frugal) = (colour(look.haze.0), is_software(&adapter) && photo.is_none());
    let fog = DistanceFog { color: haze, falloff: FogFalloff::Linear { start: 70.0 + span / 2.0, end: 750.0 + span * 2.0 }, ..default() };
    workshop.commands.entity(*camera).insert((fog, if frugal { Msaa::Off } else { Msaa::Sample4 }));
    workshop.commands.insert_resource(ClearColor(haze));
    workshop.commands.insert_resource(GlobalAmbientLight { color: haze, brightness: 560.0, ..default() });
    workshop.commands.insert_resource(DirectionalLightShadowMap { size: if frugal { 1024 } else { 2048 } });
    workshop.spawn((
        DirectionalLight { color: colour(look.sun.0), illuminance: 2900.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(Vec3::new(0.55, -0.72, -0.42), Vec3::Y),
        CascadeShadowConfigBuilder { num_cascades: if frugal { 1 } else { 3 }, first_cascade_far_bound: 32.0, maximum_distance: if frugal { 80.0 } else { 220.0 }, ..default() }.build(),
    ));

    let above = workshop.materials.add(StandardMaterial { unlit: true, fog_enabled: false, cull_mode: None, ..default() });
    let (dome, _) = workshop.glowing(heavens(haze, colour(look.sky.0), span));
    workshop.spawn((dome, MeshMaterial3d(above), NotShadowCaster, NotShadowReceiver));
    let sea = workshop.glowing(sea(colour(look.sea.0), sea_level(&view), span));
    workshop.spawn((sea, NotShadowCaster, NotShadowReceiver));
    let islets = workshop.lit(islets(colour(look.rock.0), sea_level(&view), span));
    workshop.spawn((islets, NotShadowCaster, NotShadowReceiver));
}

fn around(share: f32, radius: f32, y: f32) -> Vec3 {
    let spoke = Vec2::from_angle(share * TAU) * radius;
    Vec3::new(spoke.x, y, spoke.y)
}

/// The dome of the sky, and its clouds.
fn heavens(haze: Color, sky: Color, span: f32) -> Model {
    let mut model = Model::default();
    // Each band's height on the dome, and how much of the sky's colour it has.
    let bands = [(-0.02, 0.0), (0.015, 0.0), (0.09, 0.45), (0.3, 0.9), (1.0, 1.0f32)];
    for (band, side) in bands.windows(2).flat_map(|band| (0..24).map(move |side| (band, side as f32))) {
        let point = |side: f32, (rise, _): (f32, f32)| around(side / 24.0, (1.0 - rise * rise).sqrt(), rise) * SKY_RADIUS;
        let [low, high] = [band[0], band[1]].map(|(_, share)| haze.mix(&sky, share));
        model.triangle([point(side, band[0]), point(side + 1.0, band[0]), point(side, band[1])], [low, low, high]);
        model.triangle([point(side + 1.0, band[0]), point(side + 1.0, band[1]), point(side, band[1])], [low, high, high]);
    }
    for cloud in 0..22 {
        let random = |salt: f32| noise(Vec3::new(cloud as f32, salt, 0.0));
        let middle = around((cloud as f32 + random(1.0) * 0.4) / 22.0, span + 900.0 + random(2.0) * 250.0, 135.0 + random(3.0) * 75.0);
        for puff in [-1.6, -0.7, 0.2, 1.2f32] {
            let size = (38.0 - puff.abs() * 11.0) * (1.0 + random(puff) * 0.25);
            let across = middle.cross(Vec3::Y).normalize() * puff * 38.0;
            model.lump(middle + across + Vec3::Y * size * 0.3, Vec3::new(1.5, 0.55, 1.5) * size, Color::WHITE.mix(&haze, 0.2));
        }
    }
    model
}

/// Rings of facets that widen toward the horizon, and pale in the shallows.
fn sea(water: Color, level: f32, span: f32) -> Model {
    let mut model = Model::default();
    let radius = |ring: i32| if ring == 0 { 0.0 } else { (span * 0.35 * 1.16f32.powi(ring)).min(SKY_RADIUS) };
    let point = |ring: i32, side: i32| around((side as f32 + ring as f32 / 2.0) / 40.0, radius(ring), level);
    for (ring, side) in (0..).take_while(|&ring| radius(ring) < SKY_RADIUS).flat_map(|ring| (0..40).map(move |side| (ring, side))) {
        for corners in [[point(ring, side), point(ring, side + 1), point(ring + 1, side)], [point(ring, side + 1), point(ring + 1, side + 1), point(ring + 1, side)]] {
            let shallows = water.mix(&hex(0x6fe0dc), (1.0 - ring as f32 / 7.0).max(0.0));
            model.triangle(corners, [shade(shallows, noise(corners[0] + corners[2]) * 0.07); 3]);
        }
    }
    model
}

fn islets(rock: Color, level: f32, span: f32) -> Model {
    let mut model = Model::default();
    for islet in 0..26 {
        let random = |salt: f32| noise(Vec3::new(islet as f32, salt, 7.0));
        let far = random(2.0) + 1.0;
        let foot = around((islet as f32 + random(1.0) * 0.5) / 26.0, span * 0.75 + 45.0 + far * far * 95.0, level - 1.0);
        let (radius, height) = (5.0 + far * 9.0 + random(3.0) * 3.0, 13.0 + far * 9.0 + random(4.0) * 8.0);
        let top = foot + Vec3::new(random(5.0), height, random(6.0));
        model.rod(foot, top, [radius * 1.25, radius * 0.8], 6, shade(rock, random(7.0) * 0.15));
        model.rod(top, top + Vec3::Y * radius * 0.22, [radius * 0.86, radius * 0.5], 6, hex(0x6fae48));
    }
    model
}
