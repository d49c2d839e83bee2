//! The flags of capture the flag, and their bases.

use bevy::prelude::*;

use super::Model;
use super::builder::SceneBuilder;
use super::model::shade;
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};

/// The index of its team.
#[derive(Component)]
pub struct Banner(u16);

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    for flag in view.now.objectives.flags() {
        let mut banner = Model::default();
        let mut base = Model::default();
        let tint = colour(view.teams[usize::from(flag.team)].colour);
        banner.rod(Vec3::ZERO, Vec3::Y * 5.2, [0.1, 0.07], 6, hex(0xf1efe6));
        banner.lump(Vec3::Y * 5.3, Vec3::splat(0.22), hex(0xffd23f));
        let fold = |step: i32| {
            [(3.4, -0.03), (5.0, -0.03), (5.0, 0.03), (3.4, 0.03)]
                .map(|(y, x)| Vec3::new(x + (step % 2) as f32 * 0.25, y - step as f32 * 0.06, step as f32 * 0.65))
        };
        banner.glow(|banner| {
            for step in 0..4 {
                banner.loft(&fold(step), &fold(step + 1), shade(tint, (step % 2) as f32 * -0.25));
            }
        });
        let drawn = builder.solid(banner);
        builder.spawn((Banner(flag.team), drawn));
        for (radius, height, tint) in [(3.8, 0.12, tint), (3.1, 0.14, hex(0xf1efe6)), (2.3, 0.16, tint)] {
            base.rod(flag.home - Vec3::Y, flag.home + Vec3::Y * height, [radius + 0.3, radius], 12, tint);
        }
        builder.place(base);
    }
}

pub fn update(view: Res<View>, mut banners: Query<(&Banner, &mut Transform)>) {
    let flutter = Quat::from_rotation_y((view.clock * 3.0).sin() * 0.25);
    for (&Banner(team), mut transform) in &mut banners {
        let Some(flag) = view.now.objectives.flag_of(team) else { continue };
        *transform = match flag.carrier.map(|carrier| view.now.tank(carrier)) {
            Some(tank) => Transform {
                translation: tank.position + tank.rotation * Vec3::new(0.6, -0.2, 1.3),
                rotation: tank.rotation * flutter,
                scale: Vec3::splat(0.7),
            },
            None => Transform::from_translation(flag.position).with_rotation(flutter),
        };
    }
}
