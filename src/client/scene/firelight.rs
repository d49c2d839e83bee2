//! The light that blasts, muzzles and burning wrecks throw on what is round them.

use bevy::prelude::*;

use crate::client::camera::CameraPoses;
use crate::client::settings::Preset;

/// As many as the shader has room for.
pub const MOST_FIRES: usize = 8;

pub const FIRE_COLOUR: Vec3 = Vec3::new(0.8, 0.24, 0.02);

/// With reduced flashing, a flash has this share of its light.
const REDUCED: f32 = 0.15;

#[derive(Clone, Copy)]
pub struct Light {
    pub at: Vec3,
    /// In metres.
    pub reach: f32,
    /// Linear, where 1 is about as bright as the sun.
    pub colour: Vec3,
}

struct Flash {
    light: Light,
    /// In seconds.
    life: f32,
    age: f32,
}

#[derive(Resource, Default)]
pub struct Fires {
    flashes: Vec<Flash>,
    /// Those that burn on, which are given again in each frame.
    steady: Vec<Light>,
}

impl Fires {
    pub fn begin_frame(&mut self, seconds: f32) {
        self.steady.clear();
        for flash in &mut self.flashes {
            flash.age += seconds;
        }
        self.flashes.retain(|flash| flash.age < flash.life);
    }

    pub fn flash(&mut self, light: Light, life: f32) {
        self.flashes.push(Flash { light, life, age: 0.0 });
    }

    pub fn burn(&mut self, light: Light) {
        self.steady.push(light);
    }

    /// Those that show most. Each costs every corner of the scene, so a lower preset's shader reads fewer.
    pub fn brightest(&self, cameras: &CameraPoses, preset: Preset, reduces_flashing: bool) -> Vec<Light> {
        let dimmed = |flash: &Flash| {
            let left = (1.0 - flash.age / flash.life).powi(2) * if reduces_flashing { REDUCED } else { 1.0 };
            Light { colour: flash.light.colour * left, ..flash.light }
        };
        let worth = |light: &Light| light.colour.max_element() * light.reach / (cameras.distance(light.at) + 10.0);
        let mut lights: Vec<Light> = self.flashes.iter().map(dimmed).chain(self.steady.iter().copied()).collect();
        lights.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        lights.truncate(match preset {
            Preset::Low => 2,
            Preset::Medium => 3,
            Preset::High => MOST_FIRES,
        });
        lights
    }
}
