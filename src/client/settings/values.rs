//! The player's settings.

use std::ops::RangeInclusive;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::Bindings;
use crate::content::check::{At, Checked, ranges};
use crate::content::{self, Colour, ron_file};
use crate::files::Source;

/// What the menu offers, and what a file may hold.
pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
pub const UI_SCALE: RangeInclusive<f32> = 0.7..=2.0;
pub const FIELD_OF_VIEW: RangeInclusive<u32> = 45..=75;
pub const SHAKE: RangeInclusive<f32> = 0.0..=1.5;
pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    pub version: u32,
    /// Multiples of the usual.
    pub mouse_sensitivity: f32,
    pub stick_sensitivity: f32,
    pub invert_aim: bool,
    /// Whether the right stick drives and the left aims.
    pub swap_sticks: bool,
    pub volumes: Volumes,
    pub fullscreen: bool,
    pub vsync: bool,
    /// `None` goes by the graphics adapter.
    pub graphics: Option<Preset>,
    pub ui_scale: f32,
    /// The height of the picture, in degrees.
    pub field_of_view: u32,
    pub camera_shake: f32,
    pub reduce_flashing: bool,
    pub reduce_motion: bool,
    pub pause_when_away: bool,
    pub seen_controls: bool,
    /// Of Quick battle.
    pub difficulty: QuickLevel,
    pub campaign_difficulty: content::Difficulty,
    /// The player's class in the battles that the title screen offers. `None` leaves each as it is.
    pub class: Option<String>,
    pub paint: Colour,
    /// What others call the player, and the host that they last typed.
    pub name: String,
    pub address: String,
    pub bindings: Bindings,
}

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub engines: f32,
    pub menus: f32,
    pub music: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuickLevel {
    Gentle,
    Normal,
    Hard,
    Brutal,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Preset {
    Low,
    Medium,
    High,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            mouse_sensitivity: 1.0,
            stick_sensitivity: 1.0,
            invert_aim: false,
            swap_sticks: false,
            volumes: Volumes::default(),
            fullscreen: false,
            vsync: true,
            graphics: None,
            ui_scale: 1.0,
            field_of_view: 55,
            camera_shake: 1.0,
            reduce_flashing: false,
            reduce_motion: false,
            pause_when_away: false,
            seen_controls: false,
            difficulty: QuickLevel::Gentle,
            campaign_difficulty: content::Difficulty::Normal,
            class: None,
            paint: Colour([0x2f, 0x7f, 0xf0]),
            name: String::new(),
            address: String::new(),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub fn parse(source: &Source) -> Checked<Self> {
        let mut settings: Self = ron_file::parse(source)?;
        settings.bindings.settle_clashes();
        settings.check(&At::top(source))?;
        Ok(settings)
    }

    fn check(&self, at: &At) -> Checked {
        at.version(Some(self.version))?;
        ranges!(at, self, {
            mouse_sensitivity: SENSITIVITY, stick_sensitivity: SENSITIVITY, ui_scale: UI_SCALE, camera_shake: SHAKE,
            field_of_view: FIELD_OF_VIEW,
        });
        ranges!(at.field("volumes"), self.volumes, {
            master: VOLUME, effects: VOLUME, engines: VOLUME, menus: VOLUME, music: VOLUME,
        });
        Ok(())
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, engines: 1.0, menus: 1.0, music: 0.7 }
    }
}

impl Volumes {
    pub fn of_effects(self) -> f32 {
        self.master * self.effects
    }

    pub fn of_engines(self) -> f32 {
        self.master * self.engines
    }

    pub fn of_music(self) -> f32 {
        self.master * self.music
    }

    pub fn of_menus(self) -> f32 {
        self.master * self.menus
    }
}
