//! Stopping, stepping and speeding up time.

use bevy_egui::egui::{self, Key, RichText};

use super::theme::{ACCENT, DIM};
use crate::bots::Turns;
use crate::client::Game;
use crate::client::players::PlayerView;

pub const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// Whether a key went down, other than in a field that is being typed in.
pub fn pressed(ui: &egui::Ui, key: Key) -> bool {
    !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(key))
}

pub fn show(ui: &mut egui::Ui, game: &mut Game, view: PlayerView) {
    let label = if game.time.frozen { RichText::new("Resume (P)").color(ACCENT) } else { RichText::new("Pause (P)") };
    game.time.frozen ^= ui.add_sized([84.0, 20.0], egui::Button::new(label)).clicked() || pressed(ui, Key::P);
    if ui.button("Step (N)").on_hover_text("Play until this tank has thought once more").clicked()
        || pressed(ui, Key::N)
    {
        let until_think = Turns::new(game.feed.setup()).wait(view.focus, view.now.tick);
        game.time.frozen = true;
        game.time.steps = until_think + 1;
    }
    for speed in SPEEDS {
        ui.selectable_value(&mut game.time.speed, speed, format!("{speed}×"));
    }
    if view.now.is_over() && game.feed.is_live() {
        ui.label(RichText::new("Over: Esc").color(ACCENT)).on_hover_text("Esc shows the results")
    } else {
        ui.label(RichText::new(format!("{:.1} s", view.now.tick.seconds())).color(DIM))
    };
}
