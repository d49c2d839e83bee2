//! The player's settings and key bindings, and keeping them in a file.

mod bindings;
mod file;
mod key_names;
mod salvage;
mod values;

use bevy::prelude::*;

pub use bindings::{ACTIONS, Action, Binding, Bindings, Swap};
pub use file::SettingsFile;
pub use key_names::KeyNames;
pub use values::{FIELD_OF_VIEW, Preset, QuickLevel, SENSITIVITY, SHAKE, Settings, UI_SCALE, VOLUME, Volumes};

use super::state::{Alert, FramePhase};

pub fn plugin(app: &mut App) {
    let is_due = resource_exists::<SettingsFile>.and_then(resource_changed::<Settings>);
    app.add_plugins(key_names::plugin).add_systems(Update, save.in_set(FramePhase::Requests).run_if(is_due));
}

fn save(settings: Res<Settings>, mut file: ResMut<SettingsFile>, mut alert: ResMut<Alert>) {
    if let Err(fault) = file.save(&settings) {
        alert.0 = Some(fault);
    }
}
