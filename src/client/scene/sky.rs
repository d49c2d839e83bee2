//! The sun, the sky and its clouds.

use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster};
use bevy::prelude::*;

use super::Model;
use super::builder::SceneBuilder;
use super::model::{around, noise};
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::playback::palette::colour;
use crate::client::settings::Preset;
use crate::content::Look;

pub const SKY_RADIUS: f32 = 4000.0;

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let look = &view.map.look;
    let preset = *builder.preset;
    let high = preset == Preset::High;
    builder.commands.insert_resource(ClearColor(colour(look.haze.0)));
    builder.commands.insert_resource(DirectionalLightShadowMap { size: if high { 2048 } else { 1024 } });
    let (num_cascades, maximum_distance) = if high { (3, 240.0) } else { (1, 62.0) };
    // It only casts the shadows. The paint has the light's colour and direction.
    builder.spawn((
        DirectionalLight { shadow_maps_enabled: preset != Preset::Low, ..default() },
        Transform::default().looking_to(-look.sunward(), Vec3::Y),
        CascadeShadowConfigBuilder { num_cascades, maximum_distance, first_cascade_far_bound: 32.0, ..default() }
            .build(),
    ));
    let dome = (builder.mesh(sky_dome(look)), MeshMaterial3d(builder.paints.sky.clone()));
    builder.spawn((Dome, dome, NotShadowCaster));
}

#[derive(Component)]
pub struct Dome;

/// The sky goes with the camera, so that no map is too large for it.
pub fn update(cameras: Res<CameraPoses>, mut dome: Single<&mut Transform, With<Dome>>) {
    dome.translation = cameras.0.iter().map(|eye| eye.translation).sum::<Vec3>() / cameras.0.len() as f32;
}

fn sky_dome(look: &Look) -> Model {
    let mut model = Model::glowing();
    let haze = colour(look.haze.0);
    let sky = colour(look.sky.0);
    let sun = colour(look.sun.0);
    // Each band's height on the dome, and how much of the sky's colour it has.
    let bands = [(0.0, 0.0), (0.02, 0.05), (0.09, 0.5), (0.3, 0.9), (1.0, 1.0f32)];
    for (band, side) in bands.windows(2).flat_map(|band| (0..24).map(move |side| (band, side as f32))) {
        let point =
            |side: f32, (rise, _): (f32, f32)| around(side / 24.0, (1.0 - rise * rise).sqrt(), rise) * SKY_RADIUS;
        let [low, high] = [band[0], band[1]].map(|(_, share)| haze.mix(&sky, share));
        model.triangle([point(side, band[0]), point(side + 1.0, band[0]), point(side, band[1])], [low, low, high]);
        model.triangle(
            [point(side + 1.0, band[0]), point(side + 1.0, band[1]), point(side, band[1])],
            [low, high, high],
        );
    }
    let disc = look.sunward() * SKY_RADIUS * 0.9;
    model.shine(|model| model.rod(disc, disc * 1.001, [150.0; 2], 24, sun.mix(&Color::WHITE, 0.6)));
    for cloud in 0..22 {
        let random = |salt: f32| noise(Vec3::new(cloud as f32, salt, 0.0));
        let middle =
            around((cloud as f32 + random(1.0) * 0.4) / 22.0, 1050.0 + random(2.0) * 250.0, 125.0 + random(3.0) * 70.0);
        for puff in [-1.6, -0.7, 0.2, 1.2f32] {
            let size = (38.0 - puff.abs() * 11.0) * (1.0 + random(puff) * 0.25);
            let across = middle.cross(Vec3::Y).normalize() * puff * 38.0;
            model.lump(
                middle + across + Vec3::Y * size * 0.3,
                Vec3::new(1.5, 0.55, 1.5) * size,
                Color::WHITE.mix(&sun, 0.5).mix(&haze, 0.3),
            );
        }
    }
    model
}
