//! Tanks on screen: a hull, a turret on it, a barrel that recoils, and the spawn shield.

use std::collections::HashMap;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::{Workshop, shown, tank_model};
use crate::client::palette::colour;
use crate::client::view::View;
use crate::sim::{Aim, TankId, eye_height, ride_height};

/// How far a barrel kicks back for each newton-second of recoil, and for how many seconds.
const KICK: f32 = 0.00016;
const KICK_TIME: f32 = 0.35;

#[derive(Component, Clone, Copy)]
pub enum Part {
    Hull,
    Turret,
    Barrel,
    Shield,
}

pub fn build(view: Res<View>, mut workshop: Workshop) {
    let bubble = Mesh3d(workshop.meshes.add(Sphere::new(1.0).mesh().uv(24, 14)));
    let glow = StandardMaterial { base_color: Color::srgba(0.55, 0.9, 1.0, 0.16), unlit: true, alpha_mode: AlphaMode::Blend, ..default() };
    let glow = MeshMaterial3d(workshop.materials.add(glow));
    let mut models = HashMap::new();
    for tank in &view.now.tanks {
        let (class, paint) = (tank.class(&view.field.rules), view.seat(tank.id).colour);
        let pivot = eye_height(class) - ride_height(class);
        let [hull, turret, barrel] = models
            .entry((tank.class, paint))
            .or_insert_with(|| {
                let paint = colour(paint);
                [tank_model::hull(class, paint), tank_model::turret(class, pivot, paint), tank_model::barrel(class, paint)].map(|model| workshop.lit(model))
            })
            .clone();
        let shield = (tank.id, Part::Shield, bubble.clone(), glow.clone(), NotShadowCaster, Transform::from_scale(Vec3::splat(class.length * 0.75)));
        let turret = (tank.id, Part::Turret, turret, Transform::from_xyz(0.0, pivot, 0.0), children![(tank.id, Part::Barrel, barrel)]);
        workshop.spawn((tank.id, Part::Hull, hull, children![turret, shield]));
    }
}

pub fn update(view: Res<View>, mut parts: Query<(&TankId, &Part, &mut Transform, &mut Visibility)>) {
    for (&id, part, mut transform, mut visibility) in &mut parts {
        let tank = view.now.tank(id);
        // The gun holds its aim in the world, whatever the hull does under it.
        let aim = || Aim::along(tank.rotation.inverse() * tank.aim.vector());
        match part {
            Part::Hull => {
                (transform.translation, transform.rotation) = (tank.position, tank.rotation);
                visibility.set_if_neq(shown(tank.alive()));
            }
            Part::Turret => transform.rotation = Quat::from_rotation_y(-aim().yaw),
            Part::Barrel => {
                let left = if tank.ready_at > tank.fired_at { (1.0 - view.now.tick.since(tank.fired_at) / KICK_TIME).max(0.0) } else { 0.0 };
                let kick = (view.field.rules.weapons[usize::from(tank.weapon)].recoil * KICK).min(0.6) * left * left;
                transform.rotation = Quat::from_rotation_x(aim().pitch);
                transform.translation = transform.rotation * Vec3::Z * kick;
            }
            Part::Shield => drop(visibility.set_if_neq(shown(tank.shielded))),
        }
    }
}
