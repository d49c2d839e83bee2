//! What one part sets, and parts that cannot import it act on.

use bevy::prelude::Resource;

use super::{Overlay, Request};
use crate::content::Class;
use crate::files::Diagnostic;

/// A fault that is shown until the player does something else.
#[derive(Resource, Default)]
pub struct Alert(pub Option<Diagnostic>);

/// Whether every bot's path and current state is shown, with the inspector open or not.
#[derive(Resource, Default)]
pub struct ShowRoutes(pub bool);

/// The tank that a menu has on show, and its colour.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct Showroom(pub Option<(Class, [u8; 3])>);

/// While this is there, the HUD is not.
#[derive(Resource)]
pub struct HudHidden;

/// Present while the window is open only to save one frame. Nobody is at the keys, and nothing may be left to a later frame.
#[derive(Resource)]
pub struct TakingScreenshot;

/// What the player is asked about before they leave an editor.
#[derive(Resource, Default)]
pub struct UnsavedWork {
    /// The editor that has some.
    pub editor: Option<Overlay>,
    /// What is carried out once that is saved or given up.
    pub waiting: Option<Request>,
}
