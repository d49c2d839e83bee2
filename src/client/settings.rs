//! The player's settings, and their file. A file that cannot be read is set aside, never overwritten.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use crate::content::check::{At, Checked, ranges};
use crate::content::{Diagnostic, Origin, ron_file, save};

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
    pub camera_shake: f32,
    pub pause_when_away: bool,
    pub seen_controls: bool,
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
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
            camera_shake: 1.0,
            pause_when_away: false,
            seen_controls: false,
            name: String::new(),
            address: String::new(),
            bindings: Bindings::default(),
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, engines: 1.0, menus: 1.0 }
    }
}

impl Volumes {
    pub fn of_effects(self) -> f32 {
        self.master * self.effects
    }

    pub fn of_engines(self) -> f32 {
        self.master * self.engines
    }

    pub fn of_menus(self) -> f32 {
        self.master * self.menus
    }
}

/// Where the settings are kept, and what is there.
#[derive(Resource)]
pub struct SettingsFile {
    /// `None` where nothing may be written.
    path: Option<PathBuf>,
    saved: Settings,
}

impl SettingsFile {
    /// In the platform's folder for settings.
    pub fn usual_path() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "bjs-arena")?.config_dir().join("settings.ron"))
    }

    /// Also returns what the player should be told, if the file could not be used.
    pub fn open(path: Option<PathBuf>) -> (Self, Option<Diagnostic>) {
        let fault = match path.as_deref().filter(|path| path.exists()).map(read).transpose() {
            Ok(saved) => return (Self { path, saved: saved.unwrap_or_default() }, None),
            Err(fault) => fault,
        };
        let aside = path.as_deref().and_then(set_aside);
        let outcome = aside.as_ref().map_or("it is left as it is, and changes will not be saved".to_owned(), |aside| {
            format!("it is kept as {}", aside.display())
        });
        (
            Self { path: aside.and(path), saved: Settings::default() },
            Some(fault.with_help(format!("the usual settings are in use; {outcome}"))),
        )
    }

    pub fn settings(&self) -> Settings {
        self.saved.clone()
    }

    /// Writes the file, if anything has changed.
    pub fn save(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        let Some(path) = self.path.as_ref().filter(|_| self.saved != *settings) else { return Ok(()) };
        self.saved = settings.clone();
        let text = ron::ser::to_string_pretty(settings, ron::ser::PrettyConfig::new().compact_arrays(true));
        save::replace(path, text.map_err(|error| Diagnostic::new(error.to_string()))?.as_bytes())
    }
}

fn read(path: &Path) -> Checked<Settings> {
    let source = Origin::Disk(path.to_owned()).read()?;
    let (settings, at): (Settings, _) = (ron_file::parse(&source)?, At::top(&source));
    at.version(Some(settings.version))?;
    ranges!(at, settings, {
        mouse_sensitivity: 0.1..=5.0, stick_sensitivity: 0.1..=5.0, ui_scale: 0.7..=1.3, camera_shake: 0.0..=1.5,
    });
    ranges!(at.field("volumes"), settings.volumes, {
        master: 0.0..=1.0, effects: 0.0..=1.0, engines: 0.0..=1.0, menus: 0.0..=1.0,
    });
    Ok(settings)
}

fn set_aside(path: &Path) -> Option<PathBuf> {
    let aside =
        (1..).map(|number| path.with_extension(format!("damaged-{number}.ron"))).find(|aside| !aside.exists())?;
    std::fs::rename(path, &aside).ok().map(|()| aside)
}

#[cfg(test)]
mod tests {
    use bevy::prelude::{GamepadButton, KeyCode};

    use super::*;
    use crate::client::bindings::{Action, Binding};

    #[test]
    fn what_is_saved_is_read_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = Some(folder.path().join("new/settings.ron"));
        let mut settings =
            Settings { invert_aim: true, graphics: Some(Preset::Low), ui_scale: 1.2, ..Settings::default() };
        settings.bindings.bind(Action::Fire, Binding::Key(KeyCode::KeyJ));
        settings.bindings.bind(Action::Fire, Binding::Pad(GamepadButton::South));
        SettingsFile::open(path.clone()).0.save(&settings).unwrap();
        let (file, fault) = SettingsFile::open(path);
        assert_eq!((file.settings(), fault), (settings, None));
    }

    #[test]
    fn each_damaged_file_is_set_aside_whole_with_its_line_and_cause() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let damaged = [
            ("(\nvsync: tru", "bool"),
            ("(\nui_scale: NaN)", "ui_scale"),
            ("(\nbindings: {Fire: [\"Spice\"]})", "Spice"),
            ("(\nversion: 2)", "version 2"),
        ];
        for (number, (text, cause)) in (1..).zip(damaged) {
            std::fs::write(&path, text).unwrap();
            let (mut file, fault) = SettingsFile::open(Some(path.clone()));
            let (told, aside) = (fault.unwrap().summary(), format!("settings.damaged-{number}.ron"));
            assert!(told.contains("settings.ron:2") && told.contains(cause) && told.contains(&aside), "{told}");
            file.save(&Settings { vsync: false, ..file.settings() }).unwrap();
            assert_eq!(std::fs::read_to_string(folder.path().join(aside)).unwrap(), text);
        }
    }
}
