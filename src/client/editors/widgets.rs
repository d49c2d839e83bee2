//! What both editors are drawn with.

use std::time::UNIX_EPOCH;

use bevy_egui::egui::{self, Color32, Key, Modifiers, Rect, RichText};

use crate::client::ui::age_in_words;
use crate::client::ui::theme::{DIM, PANEL};
use crate::workshop::Version;

const MARGIN: f32 = 8.0;

const TYPED_IN: &str = "number being typed";

/// A solid panel that fills `rect`.
pub fn panel(context: &egui::Context, id: &str, rect: Rect, contents: impl FnOnce(&mut egui::Ui)) {
    let area = egui::Area::new(egui::Id::new(id)).fixed_pos(rect.min).default_size(rect.size());
    area.constrain(false).fade_in(false).show(context, |ui| {
        ui.painter().rect_filled(rect, 0.0, PANEL);
        ui.set_min_size(rect.size());
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(MARGIN)));
        inside.set_clip_rect(rect);
        contents(&mut inside);
    });
}

pub fn note(ui: &mut egui::Ui, text: impl Into<String>) {
    coloured(ui, text, DIM);
}

pub fn coloured(ui: &mut egui::Ui, text: impl Into<String>, colour: Color32) {
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(colour)).wrap());
}

/// Takes a press of Ctrl and a key, so that no widget sees it.
pub fn take_shortcut(context: &egui::Context, key: Key) -> bool {
    // AltGr is Ctrl and Alt on Windows.
    context.input_mut(|input| !input.modifiers.alt && input.consume_key(Modifiers::COMMAND, key))
}

pub fn take_key(context: &egui::Context, key: Key) -> bool {
    context.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// A number that is dragged, or typed and taken up when the typing ends. Says whether it is to be taken up.
pub fn number_field(ui: &mut egui::Ui, field: egui::DragValue) -> (egui::Response, bool) {
    let response = ui.add(field.update_while_editing(false));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(egui::Id::new(TYPED_IN), response.id));
    }
    let is_changed = !was_given_up(ui.ctx()) && response.changed();
    (response, is_changed)
}

/// The field of a number that is being typed, and so is not in its file's text yet.
pub fn number_being_typed(context: &egui::Context) -> Option<egui::Id> {
    let field = context.data(|data| data.get_temp(egui::Id::new(TYPED_IN)))?;
    context.memory(|memory| memory.has_focus(field)).then_some(field)
}

/// Has that number be taken up when its field is next drawn, which must be in this frame.
pub fn finish_typing(context: &egui::Context) {
    if let Some(field) = number_being_typed(context) {
        context.memory_mut(|memory| memory.surrender_focus(field));
    }
}

/// Whether Esc was pressed just now. A `DragValue` takes up what was typed a frame after Esc has given it up.
fn was_given_up(context: &egui::Context) -> bool {
    let id = egui::Id::new("last escape");
    let now = context.cumulative_pass_nr();
    if context.input(|input| input.key_pressed(Key::Escape)) {
        context.data_mut(|data| data.insert_temp(id, now));
    }
    context.data(|data| data.get_temp::<u64>(id)).is_some_and(|then| now <= then + 1)
}

/// `index` counts from the oldest.
pub fn version_title(index: usize, version: &Version) -> String {
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().saturating_sub(version.time);
    format!("Version {}  ·  replaced {}", index + 1, age_in_words(seconds).to_lowercase())
}
