//! The list of what could come next, under the cursor.

use bevy_egui::egui::{self, Key, Pos2, RichText};

use super::colours::FONT;
use crate::client::editors::widgets::{coloured, note, take_key};
use crate::client::ui::theme::{DIM, TEXT};
use crate::files::list_edit::Splice;
use crate::files::text::{clipped, printable};
use crate::workshop::script::Completions;

const ROWS: usize = 8;
const WIDTH: f32 = 380.0;

pub struct Completer {
    completions: Completions,
    chosen: usize,
    /// Enter starts a new line, unless the arrows have been used in the list.
    has_moved: bool,
}

impl Completer {
    pub fn of(completions: Completions) -> Option<Self> {
        (!completions.suggestions.is_empty()).then_some(Self { completions, chosen: 0, has_moved: false })
    }

    /// Where the cursor must be for it to apply.
    pub fn cursor(&self) -> usize {
        self.completions.span.end
    }

    fn accepted(&self, index: usize) -> Splice {
        Splice::new(self.completions.span.clone(), &self.completions.suggestions[index].name)
    }

    /// Takes the keys that work the list, and gives what they accept.
    pub fn take_keys(&mut self, context: &egui::Context) -> Option<Splice> {
        let count = self.completions.suggestions.len();
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
            if take_key(context, key) {
                self.chosen = (self.chosen + step) % count;
                self.has_moved = true;
            }
        }
        (take_key(context, Key::Tab) || (self.has_moved && take_key(context, Key::Enter)))
            .then(|| self.accepted(self.chosen))
    }

    /// Gives what is clicked.
    pub fn show(&self, context: &egui::Context, at: Pos2) -> Option<Splice> {
        let mut clicked = None;
        let is_low = at.y > context.viewport_rect().height() - 280.0;
        let (pivot, at) =
            if is_low { (egui::Align2::LEFT_BOTTOM, at - egui::vec2(0.0, 18.0)) } else { (egui::Align2::LEFT_TOP, at) };
        let area = egui::Area::new("completer".into())
            .order(egui::Order::Foreground)
            .pivot(pivot)
            .fixed_pos(at)
            .fade_in(false);
        area.show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 1.0;
                let suggestions = self.completions.suggestions.iter().enumerate();
                for (index, suggestion) in suggestions.skip((self.chosen + 1).saturating_sub(ROWS)).take(ROWS) {
                    let name = RichText::new(&suggestion.name).font(FONT);
                    let detail = RichText::new(clipped(&printable(&suggestion.detail), 34)).font(FONT).color(DIM);
                    if ui.selectable_label(index == self.chosen, (name, detail)).is_pointer_button_down_on() {
                        clicked = Some(self.accepted(index));
                    }
                }
                ui.separator();
                let help = &self.completions.suggestions[self.chosen].help;
                if !help.is_empty() {
                    coloured(ui, clipped(&printable(help), 400), TEXT);
                }
                note(ui, "Tab takes it");
            });
        });
        clicked
    }
}
