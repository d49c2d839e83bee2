//! The parts of a frame.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

/// Those of `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FramePhase {
    /// The network, the keyboard, the mouse and gamepads are read.
    Devices,
    /// What was pressed becomes controls, and requests.
    Input,
    /// Requests are carried out. The screen and the overlay change here, and nowhere else.
    Requests,
    /// Saved files are taken up, and a replay seeks.
    Reload,
    /// Local players are fitted to the match, which may be a new one.
    Players,
    /// The match's ticks are played.
    Advance,
    Camera,
    Scene,
}

/// Those of drawing flat over the scene, from the back.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiPhase {
    Hud,
    /// Menus, the inspector and the timeline.
    Panels,
}

pub fn order(app: &mut App) {
    use FramePhase::{Advance, Camera, Devices, Input, Players, Reload, Requests, Scene};
    app.configure_sets(Update, (Devices, Input, Requests, Reload, Players, Advance, Camera, Scene).chain());
    app.configure_sets(EguiPrimaryContextPass, (UiPhase::Hud, UiPhase::Panels).chain());
}
