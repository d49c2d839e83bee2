//! What the HUD, the menus and the inspector are all drawn with: the theme, a canvas, and the widgets that they share.

mod canvas;
mod cards;
mod controls_card;
mod icons;
mod key_words;
mod keyboard;
mod scoreboard;
pub mod theme;
pub mod time_bar;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

pub use canvas::{Canvas, Canvases, TIMELINE_HEIGHT};
pub use cards::{CARD_MARGIN, card, sheer_card};
pub use controls_card::list_controls;
pub use icons::Icon;
pub use key_words::{Runs, in_one_colour, with_keys};

pub use scoreboard::{Scroll, scoreboard};
pub use theme::age_in_words;

use super::state::UiPhase;

pub fn plugin(app: &mut App) {
    // Or a glyph would be missing from the first frame that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_plugins((EguiPlugin::default(), keyboard::plugin))
        .configure_sets(EguiPrimaryContextPass, (UiPhase::Hud, UiPhase::Panels).run_if(theme::is_ready))
        .add_systems(EguiPrimaryContextPass, theme::apply.before(UiPhase::Hud));
}
