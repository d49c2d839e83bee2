//! Finding text in a script.

use std::ops::Range;

use bevy_egui::egui::{self, Key, Modifiers};

use crate::client::editors::widgets::{note, take_key};

pub fn id() -> egui::Id {
    egui::Id::new("search")
}

pub struct Search {
    sought: String,
    /// Whether its field is to take the keyboard.
    wants_focus: bool,
    /// Where the match that is shown starts.
    at: usize,
}

impl Search {
    pub fn from(at: usize, sought: &str) -> Self {
        Self { sought: sought.to_owned(), wants_focus: true, at }
    }

    /// In any letter case.
    pub fn matches(&self, text: &str) -> Vec<Range<usize>> {
        if self.sought.is_empty() {
            return Vec::new();
        }
        let text = text.to_ascii_lowercase();
        text.match_indices(&self.sought.to_ascii_lowercase()).map(|(at, found)| at..at + found.len()).collect()
    }

    /// Gives the match to show, if that has changed.
    pub fn bar(&mut self, ui: &mut egui::Ui, text: &str) -> Option<Range<usize>> {
        let id = id();
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let mut goes_back = has_focus && ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Enter));
        let mut goes_on = has_focus && take_key(ui.ctx(), Key::Enter);
        let field = ui.add(egui::TextEdit::singleline(&mut self.sought).id(id).hint_text("Find").desired_width(180.0));
        goes_back |= ui.button("Previous").on_hover_text("Shift+Enter").clicked();
        goes_on |= ui.button("Next").on_hover_text("Enter").clicked();

        let matches = self.matches(text);
        let from_here = matches.partition_point(|found| found.start < self.at);
        let index = (from_here + matches.len() + usize::from(goes_on)).checked_sub(usize::from(goes_back));
        let Some(index) = index.and_then(|index| index.checked_rem(matches.len())) else {
            note(ui, if self.sought.is_empty() { "" } else { "Not found" });
            return None;
        };
        note(ui, format!("{} of {}", index + 1, matches.len()));
        if !(goes_on || goes_back || field.changed()) {
            return None;
        }
        self.at = matches[index].start;
        Some(matches[index].clone())
    }
}
