//! The window: scene, camera, input, sound, HUD, menus and inspector.
//!
//! Its parts are in rows. Each imports only from the rows above its own:
//!
//! ```text
//! state
//! settings
//! playback
//! players
//! camera  ui
//! controls  scene  sound
//! hud  inspector  timeline  menu
//! editors
//! app
//! ```
//!
//! A part asks for what it cannot reach with a `Request`. All draw from the `View`, which holds only snapshots, events
//! and the map, and none touches the simulation's world.

mod app;
mod camera;
mod controls;
mod editors;
mod hud;
mod inspector;
mod menu;
mod playback;
mod players;
mod scene;
mod settings;
mod sound;
mod state;
mod timeline;
mod ui;

pub use app::{
    Benchmark, Label, Opening, ScreenText, Screenshot, check_graphics, has_display, open, title_battle, without_window,
};
pub use playback::{Feed, Game};
