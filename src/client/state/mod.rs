//! What every part of the client shares: the order of a frame, which screen is up, and the messages between parts.

mod messages;
mod phases;
mod screen;
mod switches;

use bevy::prelude::*;

pub use messages::{Disconnected, MatchStarted, Repainted, Request};
pub use phases::{FramePhase, UiPhase};
pub use screen::{Inspecting, Overlay, Screen, Showing};
pub use switches::{Alert, HudHidden, ShowRoutes, Showroom, TakingScreenshot, UnsavedWork};

/// The first [`Screen`] is for whoever opens the window to insert.
pub fn plugin(app: &mut App) {
    app.init_state::<Overlay>().init_resource::<Alert>().init_resource::<ShowRoutes>().init_resource::<Showroom>();
    app.add_message::<Request>().add_message::<MatchStarted>().add_message::<Repainted>().add_message::<Disconnected>();
    app.add_computed_state::<Inspecting>().init_resource::<UnsavedWork>();
    phases::order(app);
}
