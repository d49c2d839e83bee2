//! A card of text over the battle.

use bevy_egui::egui::{self, Align2, Pos2, vec2};

use super::Canvas;
use super::theme::PANEL;

pub fn card(canvas: &Canvas, at: Pos2, pivot: Align2, id: &str, contents: impl FnOnce(&mut egui::Ui)) {
    egui::Area::new(egui::Id::new((id, canvas.area.min.x as i32, canvas.area.min.y as i32)))
        .pivot(pivot)
        .fixed_pos(at)
        .interactable(false)
        .fade_in(false)
        .show(canvas.context(), |ui| {
            egui::Frame::new().fill(PANEL).corner_radius(12).inner_margin(18).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
                contents(ui);
            });
        });
}
