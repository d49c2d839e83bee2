//! The numbers and words of the piece that is selected.

use bevy_egui::egui::{self, RichText};

use super::work::MapWork;
use crate::client::editors::widgets::{note, number_field};
use crate::client::ui::theme::{DIM, bold};
use crate::content::Rules;
use crate::files::text::printable;
use crate::workshop::map::{Edit, Field, Piece, PieceId, Scalar};

/// In these lists, a later entry acts on the ones before it or comes after them.
const ORDERED: [&str; 3] = ["terrain", "surfaces", "zones"];

pub fn show(ui: &mut egui::Ui, work: &mut MapWork, rules: &Rules) {
    let Some(before) = work.selected.and_then(|id| work.plan.piece(id)) else {
        return note(ui, "Click a piece to select it, and again for the one beneath.");
    };
    let mut piece = before.clone();
    ui.label(RichText::new(printable(&piece.title())).font(bold(16.0)));
    egui::Grid::new(piece.id).num_columns(2).show(ui, |ui| {
        for field in &mut piece.fields {
            ui.label(RichText::new(if field.name.is_empty() { "at" } else { &field.name }).color(DIM));
            ui.horizontal(|ui| value(ui, field, rules));
            ui.end_row();
        }
    });
    if piece != *before {
        let drag = ui.input(|input| input.pointer.press_start_time()).filter(|_| ui.ctx().dragged_id().is_some());
        work.apply(&Edit::Change(piece.clone()), drag.map(f64::to_bits));
    }
    if work.plan.entry(piece.id).is_some() {
        ui.horizontal_wrapped(|ui| buttons(ui, work, &piece));
    }
}

fn value(ui: &mut egui::Ui, field: &mut Field, rules: &Rules) {
    let speed = if field.name == "turn" { 1.0 } else { 0.05 };
    let number = |ui: &mut egui::Ui, number: &mut f32| {
        let mut value = *number;
        let field = egui::DragValue::new(&mut value)
            .speed(speed)
            .max_decimals(1)
            .custom_formatter(|value, _| (value as f32).to_string());
        let (_, is_changed) = number_field(ui, field);
        if is_changed {
            *number = value;
        }
    };
    match &mut field.value {
        Scalar::Number(value) => number(ui, value),
        Scalar::Pair(pair) => {
            number(ui, &mut pair.x);
            number(ui, &mut pair.y);
        }
        Scalar::Word(word) => match egui::Color32::from_hex(word) {
            Ok(colour) => {
                let mut rgb = [colour.r(), colour.g(), colour.b()];
                if ui.color_edit_button_srgb(&mut rgb).changed() {
                    *word = format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]);
                }
            }
            Err(_) if field.name == "kind" => choose(ui, "kind", word, rules.bonus_names()),
            Err(_) => choose(ui, "own surface", word, rules.surface_names()),
        },
    }
}

pub fn choose<'a>(ui: &mut egui::Ui, id: &str, word: &mut String, choices: impl Iterator<Item = &'a str>) {
    egui::ComboBox::from_id_salt(id).selected_text(printable(word)).show_ui(ui, |ui| {
        for choice in choices {
            ui.selectable_value(word, choice.to_owned(), printable(choice));
        }
    });
}

fn buttons(ui: &mut egui::Ui, work: &mut MapWork, piece: &Piece) {
    if ui.button("Copy").on_hover_text("Ctrl+D: the next click places another").clicked() {
        work.copy_selected();
    }
    if ui.button("Delete").on_hover_text("Delete").clicked() {
        work.remove_selected();
    }
    for (label, index) in [("Earlier", piece.id.index.checked_sub(1)), ("Later", Some(piece.id.index + 1))] {
        if let Some(index) =
            index.filter(|&index| ORDERED.contains(&piece.id.list) && index < work.plan.count(piece.id.list))
            && ui.button(label).on_hover_text("Each acts on those before it in the list").clicked()
            && work.apply(&Edit::Reorder(piece.id, index), None)
        {
            work.selected = Some(PieceId { index, ..piece.id });
        }
    }
}
