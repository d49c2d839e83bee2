//! What is drawn flat over a match. Sizes are in points of a window 720 points high.

mod canvas;
mod cards;
mod feed;
mod network;
mod notices;
mod objectives;
mod radar;
mod reticle;
mod scoreboard;
mod scores;
mod status;
mod tags;
pub mod theme;
mod timings;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::egui::StrokeKind;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

pub use canvas::{Canvas, Screen};
pub use cards::{card, controls};
pub use scoreboard::{scoreboard, verdict};

use super::camera::{Rig, Shot};
use super::inspector::Inspector;
use super::menu::Menu;
use super::panes::in_turn;
use super::view::View;

/// The HUD, which the menus and the inspector are drawn after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hud;

/// While this is there, the HUD is not.
#[derive(Resource)]
pub struct Hidden;

pub fn plugin(app: &mut App) {
    let (no_inspector, no_menu) = (|inspector: Res<Inspector>| !inspector.open, |menu: Res<Menu>| !menu.is_open());
    let on_a_tank = |rig: Res<Rig>, view: Res<View>| rig.shot != Shot::Free || view.is_driving();
    let of_a_pane = || {
        let battle = (reticle::draw, objectives::draw, status::draw, radar::draw, scores::draw, feed::draw);
        let battle = (battle.chain().run_if(on_a_tank), cards::draw).chain().run_if(no_inspector);
        (border, (tags::draw, battle).chain().run_if(no_menu)).chain()
    };
    let hud = (in_turn(of_a_pane), network::draw.run_if(no_menu), notices::draw, timings::draw).chain().in_set(Hud);
    let shown = theme::is_ready.and_then(not(resource_exists::<Hidden>));
    // Or a glyph would be missing from the first frame that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_plugins(EguiPlugin::default())
        .add_systems(EguiPrimaryContextPass, (theme::apply, hud.run_if(shown)).chain());
}

fn border(mut screen: Screen) -> Result {
    let canvas = screen.canvas()?;
    if screen.panes.is_split() {
        canvas.painter.rect_stroke(canvas.area, 0.0, (2.0, theme::PANEL), StrokeKind::Inside);
    }
    Ok(())
}
