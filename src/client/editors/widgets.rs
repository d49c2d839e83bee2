//! What both editors are drawn with.

use std::time::UNIX_EPOCH;

use bevy_egui::egui::{self, Color32, Key, Modifiers, Rect, RichText};

use crate::client::ui::age_in_words;
use crate::client::ui::theme::{DIM, PANEL};
use crate::workshop::Version;

const MARGIN: f32 = 8.0;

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

/// Whether Esc was pressed just now. A `DragValue` takes up what was typed a frame after Esc has given it up.
pub fn was_given_up(context: &egui::Context) -> bool {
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
