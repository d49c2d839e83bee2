//! Where a player's camera is, and what it remembers. The `camera` part moves it.

use bevy::prelude::*;

use crate::sim::{Aim, TankId};

/// The height of the picture, in radians, where the player's setting does not count.
pub const FIELD_OF_VIEW: f32 = 0.96;

/// How far a spectator starts from the tank, in metres.
pub const SPECTATOR_DISTANCE: f32 = 19.0;

/// What a spectator sees.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CameraMode {
    #[default]
    Follow,
    Overview,
    Free,
}

#[derive(Component)]
pub struct Rig {
    pub mode: CameraMode,
    /// Where the camera is, and the height of its picture in radians.
    pub eye: Transform,
    pub field_of_view: f32,
    /// What the driver's reticle is on.
    pub aim_point: Option<Vec3>,
    /// A driver's line of aim, and a spectator's line of sight.
    pub aim: Aim,
    pub orbit: Aim,
    /// How far a spectator is from the tank, in metres.
    pub distance: f32,
    /// How many times the driver's view is narrowed.
    pub zoom: f32,
    /// Whether the spectator has taken over the turning.
    pub steered: bool,
    /// What the camera circles. It trails the tank a little.
    pub pivot: Option<Vec3>,
    /// Where the free camera is. It starts wherever the camera was.
    pub flight: Option<Vec3>,
    /// Who destroyed the tank in focus, and the seconds since.
    pub killer: Option<(TankId, f32)>,
    /// What nothing may hide: the tank that it follows, or the place that it watches.
    pub subject: Option<Vec3>,
    /// The share of its distance that the ground leaves it.
    pub room: f32,
    /// How hard it is shaking, from 0 to 1.
    pub shake: f32,
}

impl Default for Rig {
    fn default() -> Self {
        let aim = Aim::default();
        let orbit = Aim { yaw: 0.0, pitch: -0.38 };
        Self {
            mode: CameraMode::Follow,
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
            subject: None,
            room: 1.0,
            shake: 0.0,
        }
    }
}

impl Rig {
    pub fn lens(&self, aspect_ratio: f32) -> PerspectiveProjection {
        PerspectiveProjection { fov: self.field_of_view, aspect_ratio, near: 0.3, far: 6000.0, ..default() }
    }
}
