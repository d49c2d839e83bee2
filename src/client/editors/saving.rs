//! Saving and undoing, and what the player must decide about a file.

use bevy_egui::egui::{self, Key, Modifiers};

use super::widgets::{coloured, take_shortcut};
use crate::client::ui::theme::{ACCENT, BAD, GOOD};
use crate::files::Diagnostic;
use crate::files::text::{printable, with_its_folder};
use crate::workshop::Document;

/// How often an editor looks at its files and backs up its work, in seconds.
pub const UPKEEP_PERIOD: f32 = 0.2;

/// What came of the last thing that was done.
pub type LastResult = Option<Result<String, Diagnostic>>;

pub fn show_result(ui: &mut egui::Ui, last_result: &LastResult) {
    match last_result {
        Some(Ok(text)) => coloured(ui, text, GOOD),
        Some(Err(fault)) => coloured(ui, fault.summary(), BAD),
        None => {}
    }
}

pub fn save(document: &mut Document) -> Result<String, Diagnostic> {
    document.save()?;
    if !document.path().exists() {
        return Ok("Nothing has changed, so no copy was made".to_owned());
    }
    Ok(format!("Saved {}", printable(&document.path().to_string_lossy())))
}

/// Acts on the keys that undo and redo, and says whether there were any.
pub fn undo_by_keys(context: &egui::Context, document: &mut Document) -> bool {
    let before = document.text().clone();
    let count = |modifiers, key| context.input_mut(|input| input.count_and_consume_key(modifiers, key));
    let redone = count(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) + usize::from(take_shortcut(context, Key::Y));
    for _ in 0..count(Modifiers::COMMAND, Key::Z) {
        document.undo();
    }
    for _ in 0..redone {
        document.redo();
    }
    before != *document.text()
}

/// Says whether Save was clicked.
pub fn buttons(ui: &mut egui::Ui, document: &mut Document, is_unsaved: bool) -> bool {
    let label = egui::RichText::new("Save");
    let save = ui.button(if is_unsaved { label.color(ACCENT) } else { label }).on_hover_text("Ctrl+S");
    if ui.button("Undo").on_hover_text("Ctrl+Z").clicked() {
        document.undo();
    }
    if ui.button("Redo").on_hover_text("Ctrl+Y").clicked() {
        document.redo();
    }
    save.clicked()
}

pub fn questions(ui: &mut egui::Ui, document: &mut Document) {
    let name = printable(with_its_folder(&document.path().to_string_lossy()));
    if document.is_in_conflict() {
        coloured(ui, format!("{name} has changed outside the game, and you have unsaved work on it."), BAD);
        ui.horizontal_wrapped(|ui| {
            if ui.button("Keep mine").on_hover_text("A save keeps the other as an earlier version.").clicked() {
                document.keep_mine();
            }
            if ui.button("Take the file").on_hover_text("Undo brings yours back.").clicked() {
                document.revert();
            }
        });
    } else if document.is_recovered && document.is_unsaved() {
        ui.horizontal_wrapped(|ui| {
            coloured(ui, format!("Your unsaved work on {name} was recovered."), ACCENT);
            if ui.button("Give it up").clicked() {
                document.revert();
            }
        });
    }
}
