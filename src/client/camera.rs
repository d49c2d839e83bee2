//! The camera. It chases the tank in focus: a driver turns it with the mouse, and a spectator's
//! swings round behind the action by itself.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::Stage;
use super::input::{Controls, notches};
use super::inspector::Inspector;
use super::photo::Sitting;
use super::view::View;
use crate::sim::{Aim, Event, turn_between};

/// Radians of turn for each count of the mouse.
const SENSITIVITY: f32 = 0.0024;

/// A driver's line of aim passes this far above the hull, and the camera sits this far back along it.
const CHASE_HEIGHT: f32 = 3.6;
const CHASE_DISTANCE: f32 = 11.5;

/// The camera looks this far below the line of aim, in radians, which keeps the tank in the frame.
const CHASE_DIP: f32 = 0.13;

/// The pitch that each life starts with, and its limits.
const CHASE_PITCH: f32 = -0.15;
const PITCH_LIMITS: (f32, f32) = (-1.2, 0.35);

/// How far away the aim is taken to be when it meets nothing, in metres.
const AIM_REACH: f32 = 110.0;

/// How quickly the camera catches up with its tank: the share left after a second is e to minus this.
const FOLLOW_RATE: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rig>().add_systems(Startup, spawn).add_systems(Update, (turn, place).chain().in_set(Stage::Camera));
}

#[derive(Resource)]
pub struct Rig {
    /// Whether a spectator sees the whole map.
    pub overview: bool,
    /// What the driver's reticle is on.
    pub aim_point: Option<Vec3>,
    /// A driver's line of aim, and a spectator's line of sight.
    aim: Aim,
    orbit: Aim,
    /// How far a spectator is from the tank, in metres.
    zoom: f32,
    /// Whether the spectator has taken over the turning.
    steered: bool,
    /// What the camera circles. It trails the tank a little.
    pivot: Option<Vec3>,
    /// The share of its distance that walls leave it.
    room: f32,
    generation: u32,
}

impl Default for Rig {
    fn default() -> Self {
        let orbit = Aim { yaw: 0.0, pitch: -0.42 };
        Self { overview: false, aim_point: None, aim: Aim::default(), orbit, zoom: 21.0, steered: false, pivot: None, room: 1.0, generation: 0 }
    }
}

fn spawn(mut commands: Commands) {
    let lens = PerspectiveProjection { fov: 55f32.to_radians(), near: 0.3, far: 6000.0, ..default() };
    // Colours are chosen as they should appear, so no film curve is laid over them.
    commands.spawn((Camera3d::default(), Projection::Perspective(lens), Tonemapping::None, DebandDither::Disabled));
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
fn turn(
    time: Res<Time>,
    motion: Res<AccumulatedMouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
    mouse: Res<ButtonInput<MouseButton>>,
    panels: Res<EguiWantsInput>,
    controls: Res<Controls>,
    view: Res<View>,
    mut rig: ResMut<Rig>,
) {
    let tank = view.focused();
    let restarted = std::mem::replace(&mut rig.generation, view.generation) != view.generation;
    if restarted || view.events.contains(&Event::Spawned { tank: tank.id }) {
        (rig.aim, rig.pivot) = (Aim { yaw: tank.heading(), pitch: CHASE_PITCH }, None);
        if !rig.steered && !rig.overview {
            rig.orbit.yaw = tank.aim.yaw;
        }
    }
    let turned = |aim: Aim, by: Vec2| Aim { yaw: aim.yaw + by.x, pitch: (aim.pitch - by.y).clamp(PITCH_LIMITS.0, PITCH_LIMITS.1) };
    if controls.captured {
        rig.aim = turned(rig.aim, motion.delta * SENSITIVITY);
    } else if !panels.wants_any_pointer_input() {
        if mouse.pressed(MouseButton::Left) && !mouse.just_pressed(MouseButton::Left) && motion.delta != Vec2::ZERO {
            (rig.orbit, rig.steered) = (turned(rig.orbit, motion.delta * SENSITIVITY * 2.0), true);
        }
        rig.zoom = (rig.zoom * 0.88f32.powf(notches(&scroll))).clamp(8.0, 200.0);
    }
    if !rig.steered && !rig.overview && view.passed > 0.0 {
        rig.orbit.yaw += turn_between(rig.orbit.yaw, tank.aim.yaw) * (1.0 - (-0.9 * time.delta_secs().min(view.passed)).exp());
    }
}

fn place(time: Res<Time>, view: Res<View>, inspector: Res<Inspector>, photo: Option<Res<Sitting>>, mut rig: ResMut<Rig>, mut camera: Single<&mut Transform, With<Camera3d>>) {
    let (tank, arena) = (view.focused(), &view.field.arena);
    let chasing = view.is_driving() && !inspector.open;
    // It stays up at the edge, and watches a tank fall.
    let at = tank.position.with_y(tank.position.y.max(arena.terrain().lowest()));
    let (target, line, distance) = if chasing {
        (at + Vec3::Y * CHASE_HEIGHT, rig.aim, CHASE_DISTANCE)
    } else if rig.overview {
        (Vec3::NEG_Y * 8.0, Aim { pitch: rig.orbit.pitch.min(-0.75), ..rig.orbit }, arena.terrain().size().max_element() * rig.zoom / 21.0)
    } else {
        (at + Vec3::Y * 2.5, rig.orbit, rig.zoom)
    };
    let ease = |rate: f32| if photo.is_some() { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
    let pivot = rig.pivot.map_or(target, |pivot| pivot.lerp(target, ease(FOLLOW_RATE)));
    let (forward, wall_gap) = (line.vector(), 0.6);
    let room = arena.cast(pivot, -forward, distance + wall_gap).map_or(1.0, |hit| (hit.distance - wall_gap).max(0.0) / distance);
    // In at once, so that it never shows the inside of a wall, and out gently.
    (rig.pivot, rig.room) = (Some(pivot), room.min(rig.room.lerp(room, ease(4.0))));

    let look = Aim {
        // The inspector covers the right of the window, so the tank is shown left of the middle.
        yaw: line.yaw + if inspector.open { 0.4 } else { 0.0 },
        pitch: line.pitch - if chasing { CHASE_DIP } else { 0.0 },
    };
    let rotation = Transform::default().looking_to(Aim { yaw: line.yaw, ..look }.vector(), Vec3::Y).rotation * Quat::from_rotation_y(line.yaw - look.yaw);
    **camera = Transform::from_translation(pivot - forward * distance * rig.room).with_rotation(rotation);

    rig.aim_point = chasing.then(|| {
        let ray = Ray3d::new(pivot, Dir3::new(forward).unwrap_or(Dir3::NEG_Z));
        let ground = arena.cast(pivot, forward, AIM_REACH).map_or(AIM_REACH, |hit| hit.distance);
        ray.get_point(view.tank_along(ray, view.player).map_or(ground, |(_, distance)| distance.min(ground + 2.0)))
    });
}
