//! The people at this screen. Each is an entity, with a pane, a viewpoint, actions, controls and a camera's rig.
//!
//! The first is always there, even as a spectator, and has the keyboard and the mouse.

mod actions;
mod player;
mod rig;
mod seating;
mod viewpoint;

use bevy::prelude::*;

pub use actions::Actions;
pub use player::{FirstPlayer, LocalPlayer, MOST_PLAYERS, MouseHold, Pane};
pub use rig::{CameraMode, FIELD_OF_VIEW, Rig, SPECTATOR_DISTANCE};
pub use seating::new_player;
pub use viewpoint::{MainView, PlayerView, Viewpoint};

use super::state::{FramePhase, TakingScreenshot};

pub fn plugin(app: &mut App) {
    let read = actions::read.in_set(FramePhase::Devices).run_if(not(resource_exists::<TakingScreenshot>));
    let fit = (seating::spawn_and_despawn, seating::assign_gamepads, seating::follow_the_match)
        .chain()
        .in_set(FramePhase::Players);
    app.add_systems(Update, (read, fit));
}
