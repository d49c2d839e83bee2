//! The camera. It chases the tank in focus: a driver turns it, and a spectator's swings round behind
//! the action by itself. A spectator may also see the whole map, or fly free.

mod lenses;
mod shake;
mod steering;

use bevy::prelude::*;

pub use lenses::Eyes;

use super::FramePhase;
use super::game::Game;
use super::inspector::Inspector;
use super::panes::{Panes, in_turn};
use super::photo::Sitting;
use super::view::View;
use crate::sim::{Aim, TankId};

/// The height of the picture, in radians, and how many times the zoom narrows it.
const FIELD_OF_VIEW: f32 = 0.96;
const ZOOM: f32 = 2.4;

/// A pane that is as wide as the window and half as high shows this share of that, or its sides would stretch.
const LOW_PANE: f32 = 0.85;

/// A driver's line of aim passes this far above the hull, and the camera sits this far back along it.
const CHASE_HEIGHT: f32 = 3.6;
const CHASE_DISTANCE: f32 = 11.5;

/// The camera looks this far below the line of aim, in radians, which keeps the tank in the frame.
const CHASE_DIP: f32 = 0.13;

/// How far a spectator starts from the tank, in metres.
const SPECTATOR_DISTANCE: f32 = 19.0;

/// How far away the aim is taken to be when it meets nothing, in metres.
const AIM_REACH: f32 = 110.0;

/// How quickly the camera catches up with its tank: the share left after a second is e to minus this.
const FOLLOW_RATE: f32 = 12.0;

/// It keeps this many metres from a wall.
const WALL_GAP: f32 = 0.6;

/// A driver sees their own wreck for this many seconds, and then their killer.
const MOURNING: f32 = 0.7;

pub fn plugin(app: &mut App) {
    let rigs = in_turn(|| (steering::steer, place, shake::shake).chain());
    app.init_resource::<Eyes>()
        .add_systems(Startup, lenses::spawn)
        .add_systems(Update, (rigs, lenses::follow_rigs).chain().in_set(FramePhase::Camera));
}

/// What a spectator sees.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shot {
    #[default]
    Follow,
    Overview,
    Free,
}

#[derive(Resource)]
pub struct Rig {
    pub shot: Shot,
    /// Where the camera is, and the height of its picture in radians.
    pub eye: Transform,
    field_of_view: f32,
    /// What the driver's reticle is on.
    pub aim_point: Option<Vec3>,
    /// A driver's line of aim, and a spectator's line of sight.
    aim: Aim,
    orbit: Aim,
    /// How far a spectator is from the tank, in metres.
    distance: f32,
    /// How many times the driver's view is narrowed.
    zoom: f32,
    /// Whether the spectator has taken over the turning.
    steered: bool,
    /// What the camera circles. It trails the tank a little.
    pivot: Option<Vec3>,
    /// Where the free camera is. It starts wherever the camera was.
    flight: Option<Vec3>,
    /// Who destroyed the tank in focus, and the seconds since.
    killer: Option<(TankId, f32)>,
    /// The share of its distance that walls leave it.
    room: f32,
    generation: u32,
}

impl Default for Rig {
    fn default() -> Self {
        let (aim, orbit) = (Aim::default(), Aim { yaw: 0.0, pitch: -0.38 });
        Self {
            shot: Shot::Follow,
            eye: Transform::default(),
            field_of_view: FIELD_OF_VIEW,
            aim_point: None,
            aim,
            orbit,
            distance: SPECTATOR_DISTANCE,
            zoom: 1.0,
            steered: false,
            pivot: None,
            flight: None,
            killer: None,
            room: 1.0,
            generation: 0,
        }
    }
}

impl Rig {
    pub fn lens(&self, aspect_ratio: f32) -> PerspectiveProjection {
        PerspectiveProjection { fov: self.field_of_view, aspect_ratio, near: 0.3, far: 6000.0, ..default() }
    }
}

/// The share of `distance` that is clear behind `pivot`. Rays to the corners of the lens keep its edges out of walls too.
fn room_behind(view: &View, pivot: Vec3, forward: Vec3, distance: f32) -> f32 {
    let (across, up) = forward.any_orthonormal_pair();
    let clear = |offset: Vec3| {
        let hit =
            view.field.arena.cast_between(pivot, pivot - forward * (distance + WALL_GAP) + offset * WALL_GAP * 2.0);
        hit.map_or(1.0, |hit| (hit.distance - WALL_GAP).max(0.0) / distance)
    };
    [Vec3::ZERO, across, -across, up, -up].into_iter().map(clear).fold(1.0, f32::min)
}

fn place(
    time: Res<Time>,
    view: Res<View>,
    game: Res<Game>,
    inspector: Res<Inspector>,
    photo: Option<Res<Sitting>>,
    panes: Res<Panes>,
    mut rig: ResMut<Rig>,
) {
    let (tank, arena) = (view.focused(), &view.field.arena);
    let driving = view.is_driving() && !inspector.open;
    let killer = rig
        .killer
        .filter(|&(_, since)| driving && since > MOURNING)
        .map(|(killer, _)| view.now.tank(killer))
        .filter(|killer| killer.alive());
    // It stays up at the edge, and watches a tank fall.
    let above = |position: Vec3, height: f32| position.with_y(position.y.max(arena.terrain().lowest()) + height);
    let (target, line, distance) = match (killer, rig.shot) {
        (Some(killer), _) => (above(killer.position, 2.0), Aim { pitch: -0.3, ..rig.aim }, CHASE_DISTANCE),
        _ if driving => (above(tank.position, CHASE_HEIGHT), rig.aim, CHASE_DISTANCE),
        (_, Shot::Follow) => (above(tank.position, 2.5), rig.orbit, rig.distance),
        (_, Shot::Overview) => (
            Vec3::NEG_Y * 8.0,
            Aim { pitch: rig.orbit.pitch.min(-0.75), ..rig.orbit },
            view.span() * rig.distance / SPECTATOR_DISTANCE,
        ),
        (_, Shot::Free) => (rig.flight.unwrap_or(rig.eye.translation), rig.orbit, 0.0),
    };
    let ease = |rate: f32| if photo.is_some() { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
    let (pivot, forward) = (rig.pivot.map_or(target, |pivot| pivot.lerp(target, ease(FOLLOW_RATE))), line.vector());
    let room = if driving || rig.shot == Shot::Follow { room_behind(&view, pivot, forward, distance) } else { 1.0 };
    // In at once, so that it never shows the inside of a wall, and out gently.
    (rig.pivot, rig.room) = (Some(pivot), room.min(rig.room.lerp(room, ease(4.0))));

    // The tank is shown in the part of the window that a panel leaves free.
    let aside = f32::from(game.backdrop) * 0.26 - f32::from(inspector.open) * 0.46;
    let look = Aim {
        pitch: line.pitch - if driving && killer.is_none() { CHASE_DIP / rig.zoom.powi(2) } else { 0.0 },
        yaw: line.yaw - aside,
    };
    rig.eye = Transform::from_translation(pivot - forward * distance * rig.room).looking_to(look.vector(), Vec3::Y);
    let pane = panes.area_in_hand();
    rig.field_of_view = FIELD_OF_VIEW / rig.zoom * if pane.width() > pane.height() { LOW_PANE } else { 1.0 };

    rig.aim_point = (driving && tank.alive()).then(|| {
        let ray = Ray3d::new(pivot, Dir3::new(forward).unwrap_or(Dir3::NEG_Z));
        let ground = arena.cast(pivot, forward, AIM_REACH).map_or(AIM_REACH, |hit| hit.distance);
        ray.get_point(view.tank_along(ray, view.player).map_or(ground, |(_, distance)| distance.min(ground + 2.0)))
    });
}
