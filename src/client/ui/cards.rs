//! A card of text over the battle.

use bevy_egui::egui::{self, Align2, Color32, Pos2, vec2};

use super::Canvas;
use super::theme::PANEL;

/// Between its edge and what it holds.
pub const CARD_MARGIN: f32 = 18.0;

pub fn card(canvas: &Canvas, at: Pos2, pivot: Align2, id: &str, contents: impl FnOnce(&mut egui::Ui)) {
    filled(canvas, at, pivot, id, PANEL, contents);
}

/// One that stays up during a fight, which shows through it.
pub fn sheer_card(canvas: &Canvas, at: Pos2, pivot: Align2, id: &str, contents: impl FnOnce(&mut egui::Ui)) {
    filled(canvas, at, pivot, id, PANEL.gamma_multiply(0.55), contents);
}

fn filled(canvas: &Canvas, at: Pos2, pivot: Align2, id: &str, fill: Color32, contents: impl FnOnce(&mut egui::Ui)) {
    egui::Area::new(egui::Id::new((id, canvas.area.min.x as i32, canvas.area.min.y as i32)))
        .pivot(pivot)
        .fixed_pos(at)
        .movable(false)
        .fade_in(false)
        .show(canvas.context(), |ui| {
            egui::Frame::new().fill(fill).corner_radius(12).inner_margin(CARD_MARGIN).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
                contents(ui);
            });
        });
}
