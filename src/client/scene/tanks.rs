//! Tanks on screen: a hull on two moving tracks, a turret, and a barrel that recoils. A hit turns one white for a
//! moment, and a cloak turns it to glass.

use std::collections::HashMap;

use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::builder::{SceneBuilder, shown};
use super::tank_model::{self, Frame};
use super::tread::{PHASES, PITCH, tread};
use super::{Paint, Paints};
use crate::client::playback::View;
use crate::client::playback::palette::colour;
use crate::client::players::MainView;
use crate::client::settings::Settings;
use crate::sim::{Aim, Event, TankId};

/// How far a barrel kicks back for each newton-second of recoil, in metres, and how fast it returns.
const KICK: f32 = 0.00018;
const RETURN_RATE: f32 = 9.0;

/// A track is never shown moving more than this share of a cleat in a frame, or it would seem to run backward.
const FASTEST_TREAD: f32 = 0.35;

/// A hit's flash is gone in this many seconds. It is at its whitest from this much damage.
const FLASH_TIME: f32 = 0.2;
const WHITEST_AT: f32 = 14.0;

/// The bit of a mesh's tag that the shader reads as a cloak.
const CLOAKED: u32 = 256;

#[derive(Component)]
#[require(MeshTag)]
pub enum Part {
    Hull,
    Turret,
    Barrel {
        kick: f32,
    },
    /// `run` counts cleats.
    Track {
        phases: [Mesh3d; PHASES],
        run: f32,
    },
}

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let mut bodies = HashMap::new();
    let mut treads = HashMap::new();
    for tank in &view.now.tanks {
        let class = tank.class(&view.context.rules);
        let paint = view.seat(tank.id).colour;
        let frame = Frame::of(class);
        let models = [tank_model::hull, tank_model::turret, tank_model::barrel];
        let [hull, turret, barrel] = bodies
            .entry((tank.class, paint))
            .or_insert_with(|| models.map(|model| builder.solid(model(class, colour(paint)))))
            .clone();
        let phases: &[Mesh3d; PHASES] =
            treads.entry(tank.class).or_insert_with(|| std::array::from_fn(|phase| builder.mesh(tread(frame, phase))));
        let [left, right] = [-1.0, 1.0].map(|side| {
            let place = Transform::from_xyz(side * (frame.x - frame.track_width / 2.0), 0.0, 0.0);
            (tank.id, Part::Track { phases: phases.clone(), run: 0.0 }, phases[0].clone(), hull.1.clone(), place)
        });
        let turret = (
            tank.id,
            Part::Turret,
            turret,
            Transform::from_xyz(0.0, frame.pivot, 0.0),
            children![(tank.id, Part::Barrel { kick: 0.0 }, barrel)],
        );
        builder.spawn((tank.id, Part::Hull, hull, children![turret, left, right]));
    }
}

pub fn update(view: MainView, mut parts: Query<(&TankId, &mut Part, &mut Transform, &mut Visibility, &mut Mesh3d)>) {
    let view = view.get();
    for (&id, mut part, mut transform, mut visibility, mut mesh) in &mut parts {
        let tank = view.now.tank(id);
        // The gun holds its aim in the world, whatever the hull does under it.
        let aim = || Aim::along(tank.rotation.inverse() * tank.aim.vector());
        match &mut *part {
            Part::Hull => {
                transform.translation = tank.position;
                transform.rotation = tank.rotation;
                visibility.set_if_neq(shown(view.shows(tank)));
            }
            Part::Turret => transform.rotation = Quat::from_rotation_y(-aim().yaw),
            Part::Barrel { kick } => {
                *kick =
                    view.events.iter().fold(*kick * (-RETURN_RATE * view.passed).exp(), |kick, event| match *event {
                        Event::Fired { tank, weapon, .. } if tank == id => {
                            (view.context.rules.weapons[usize::from(weapon)].recoil * KICK).min(0.7)
                        }
                        _ => kick,
                    });
                transform.rotation = Quat::from_rotation_x(aim().pitch);
                transform.translation = transform.rotation * Vec3::Z * *kick;
            }
            Part::Track { phases, run } => {
                let speed = tank.speed() + tank.spin.y * transform.translation.x;
                *run = (*run + (speed * view.passed / PITCH).clamp(-FASTEST_TREAD, FASTEST_TREAD)).rem_euclid(1.0);
                mesh.set_if_neq(phases[(*run * PHASES as f32) as usize % PHASES].clone());
            }
        }
    }
}

/// `flashes` is how white each tank is, from 0 to 1.
pub fn tint(
    view: Res<View>,
    paints: Res<Paints>,
    settings: Res<Settings>,
    mut parts: Query<(&TankId, &mut MeshTag, &mut MeshMaterial3d<Paint>), With<Part>>,
    mut flashes: Local<Vec<f32>>,
) {
    flashes.resize(view.now.tanks.len(), 0.0);
    for flash in flashes.iter_mut() {
        *flash = (*flash - view.passed / FLASH_TIME).max(0.0);
    }
    for event in view.events.iter().filter(|_| !settings.reduce_flashing) {
        if let Event::Damaged { tank, by: Some(_), armour, life, .. } = *event {
            flashes[tank.index()] = ((armour + life) / WHITEST_AT).clamp(0.3, 0.9);
        }
    }
    for (&id, mut tag, mut paint) in &mut parts {
        let is_cloaked = view.now.tank(id).boost(&view.context.rules).visibility < 1.0;
        tag.set_if_neq(MeshTag((flashes[id.index()] * 255.0) as u32 | if is_cloaked { CLOAKED } else { 0 }));
        paint.set_if_neq(MeshMaterial3d(if is_cloaked { &paints.ghost } else { &paints.solid }.clone()));
    }
}
