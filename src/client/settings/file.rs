//! The file of settings. One with a fault is set aside, never overwritten, and all that is sound in it is kept.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;

use super::Settings;
use super::salvage::{Salvaged, salvage};
use crate::content::check::Checked;
use crate::files::{Diagnostic, Origin, save};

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
        let source = path.clone().and_then(|path| Origin::Disk(path).read().ok());
        let salvaged = source.and_then(|source| salvage(&source.text));
        let in_use = match &salvaged {
            Some(Salvaged { lost, .. }) if lost.is_empty() => "the settings that could be read are in use".to_owned(),
            Some(Salvaged { lost, .. }) => format!("all your settings but {} are in use", lost.join(", ")),
            None => "the usual settings are in use".to_owned(),
        };
        let settings = salvaged.map(|salvaged| salvaged.settings).unwrap_or_default();
        let aside = path.as_deref().and_then(set_aside);
        let mut file = Self { path: aside.as_ref().and(path), saved: Settings::default() };
        let outcome = match (aside, file.save(&settings)) {
            (Some(aside), Ok(())) => format!("the file is kept as {}", aside.display()),
            (Some(aside), Err(_)) => format!("the file is kept as {}, and no new one could be saved", aside.display()),
            (None, _) => "the file is left as it is, and changes will not be saved".to_owned(),
        };
        file.saved = settings;
        (file, Some(fault.with_help(format!("{in_use}; {outcome}"))))
    }

    pub fn settings(&self) -> Settings {
        self.saved.clone()
    }

    /// Writes the file, if anything has changed.
    pub fn save(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        let Some(path) = self.path.as_ref().filter(|_| self.saved != *settings) else { return Ok(()) };
        let text = ron::ser::to_string_pretty(settings, ron::ser::PrettyConfig::new().compact_arrays(true));
        save::replace(path, text.map_err(|error| Diagnostic::new(error.to_string()))?.as_bytes())?;
        self.saved = settings.clone();
        Ok(())
    }
}

fn read(path: &Path) -> Checked<Settings> {
    Settings::parse(&Origin::Disk(path.to_owned()).read()?)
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
    use crate::client::settings::Preset;
    use crate::client::settings::{Action, Binding};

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
    fn a_file_of_version_1_is_read_whole_however_it_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let text = include_str!("../../../tests/samples/version-1/settings.ron");
        let open = |bytes: Vec<u8>| {
            std::fs::write(folder.path().join("settings.ron"), bytes).unwrap();
            read(&folder.path().join("settings.ron")).unwrap()
        };
        let settings = open(text.into());
        let written =
            ron::ser::to_string_pretty(&settings, ron::ser::PrettyConfig::new().compact_arrays(true)).unwrap();
        assert_eq!(text.lines().find(|line| !written.contains(line)), None);
        assert_eq!(open(format!("\u{feff}{text}").replace('\n', "\r\n").replace("High", "high").into()), settings);
        assert_eq!(open(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()), settings);
    }

    #[test]
    fn one_bad_value_loses_only_itself_then_and_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let sound =
            r#"invert_aim: true, volumes: (master: 0.3, MUSIC), bindings: {Fire: ["KeyJ"], ZOOM}, name: "Ann, (A)""#;
        let faults = [
            ("ui_scale: 9", "music: 0.7", "", "`ui_scale`"),
            ("vsync: maybe", "music: 0.7", "", "`vsync`"),
            ("vsink: true, paint: \"blue\"", "music: 0.7", "", "`vsink`, `paint`"),
            ("vsync: true", "music: loud", "", "`volumes.music`"),
            ("vsync: true", "music: 0.7", "Zoom: [\"Spice\"]", "`bindings.Zoom`"),
        ];
        std::fs::write(&path, format!("({})", sound.replace("MUSIC", "").replace("ZOOM", ""))).unwrap();
        let wanted = read(&path).unwrap();
        for (field, music, zoom, lost) in faults {
            std::fs::write(&path, format!("({field}, {})", sound.replace("MUSIC", music).replace("ZOOM", zoom)))
                .unwrap();
            let (file, fault) = SettingsFile::open(Some(path.clone()));
            let told = fault.unwrap().summary();
            assert!(told.contains(&format!("all your settings but {lost} are in use")), "{told}");
            assert_eq!((file.settings(), read(&path)), (wanted.clone(), Ok(wanted.clone())));
        }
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
            let told = fault.unwrap().summary();
            let aside = format!("settings.damaged-{number}.ron");
            assert!(told.contains("settings.ron:2") && told.contains(cause) && told.contains(&aside), "{told}");
            file.save(&Settings { vsync: false, ..file.settings() }).unwrap();
            assert_eq!(std::fs::read_to_string(folder.path().join(aside)).unwrap(), text);
        }
    }
}
