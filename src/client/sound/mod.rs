//! Sound and music. All of it is synthesised, placed round the camera, and mixed here.

mod clips;
mod cues;
mod device;
mod engine;
mod instruments;
mod mixer;
mod music;
mod output;
mod score;
mod speakers;
mod synth;
mod voice;

use bevy::prelude::*;

pub use clips::Sound;
pub use speakers::Speakers;

use super::Game;
use super::camera::CameraPoses;
use super::playback::View;
use super::settings::{Settings, Volumes};
use super::state::{FramePhase, Showing, TakingScreenshot};

/// The battle behind a menu is this loud.
const BACKGROUND: f32 = 0.3;

pub fn plugin(app: &mut App) {
    let sound = (sound_the_battle, cues::announce, cues::conduct)
        .in_set(FramePhase::Scene)
        .run_if(not(resource_exists::<TakingScreenshot>));
    app.init_resource::<Speakers>().add_systems(Update, sound);
}

/// The sound plays for as long as this lasts.
#[derive(Resource)]
struct Playing {
    _alive: std::sync::mpsc::Sender<()>,
}

/// Sends the mix to the machine's sound device. Without this it goes nowhere.
pub fn open_device(app: &mut App) {
    let output = app.world().resource::<Speakers>().output.clone();
    app.insert_resource(Playing { _alive: device::play(output) });
}

fn sound_the_battle(
    view: Res<View>,
    game: Res<Game>,
    showing: Showing,
    settings: Res<Settings>,
    listeners: Res<CameraPoses>,
    mut speakers: ResMut<Speakers>,
) {
    let level = if showing.screen().is_a_menu() {
        BACKGROUND
    } else if showing.is_paused() || game.time.frozen {
        0.0
    } else {
        1.0
    };
    let engines = if view.now.is_over() && !view.is_looking_back { 0.0 } else { settings.volumes.engines };
    speakers.hear(&view, &listeners, Volumes { master: settings.volumes.master * level, engines, ..settings.volumes });
}
