//! Looking down on a map from above a place on it.

use bevy::prelude::*;

use crate::client::players::{CameraMode, Rig};
use crate::sim::{Aim, direction};

/// The least and the most that it looks down, in radians.
const PITCH_LIMITS: (f32, f32) = (-1.5, -0.25);

const NEAREST: f32 = 15.0;

pub struct MapCamera {
    pub target: Vec2,
    look: Aim,
    distance: f32,
    /// The length of the map's longer side.
    span: f32,
}

impl MapCamera {
    /// With all of a map of this size in view.
    pub fn over(size: Vec2) -> Self {
        let span = size.max_element();
        Self { target: Vec2::Y * span * 0.07, look: Aim { yaw: 0.0, pitch: -1.05 }, distance: span * 1.12, span }
    }

    /// To the right and ahead, in heights of the picture.
    pub fn pan(&mut self, by: Vec2) {
        let ahead = direction(self.look.yaw);
        self.target += (ahead.perp() * by.x + ahead * by.y) * self.distance;
        self.target = self.target.clamp_length_max(self.span * 2.0);
    }

    /// In radians.
    pub fn turn(&mut self, by: Vec2) {
        self.look =
            Aim { yaw: self.look.yaw + by.x, pitch: (self.look.pitch + by.y).clamp(PITCH_LIMITS.0, PITCH_LIMITS.1) };
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(NEAREST, (self.span * 2.5).max(NEAREST));
    }

    pub fn aim(&self, rig: &mut Rig) {
        rig.mode = CameraMode::Free;
        rig.orbit = self.look;
        rig.flight = Some(Vec3::new(self.target.x, 0.0, self.target.y) - self.look.vector() * self.distance);
    }
}
