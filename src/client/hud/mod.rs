//! Everything drawn flat over the scene. Sizes are in points of a window 720 points high.

mod canvas;
mod feed;
mod menus;
mod notices;
mod radar;
mod reticle;
mod scores;
mod status;
mod tags;
pub mod theme;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

pub use canvas::{Canvas, Screen};

use super::inspector::Inspector;

/// The HUD, which the inspector is drawn after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hud;

pub fn plugin(app: &mut App) {
    let closed = |inspector: Res<Inspector>| !inspector.open;
    let battle = (reticle::draw, status::draw, radar::draw, scores::draw, feed::draw, menus::hints).chain().run_if(closed);
    let hud = (tags::draw, battle, notices::draw, menus::draw).chain().in_set(Hud);
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, (theme::apply, hud.run_if(theme::is_ready)).chain());
}
