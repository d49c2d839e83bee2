//! A script's text, in egui's text editor.

use std::ops::Range;

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::text_edit::{TextEditOutput, TextEditState};
use bevy_egui::egui::{self, Event, Key};

use super::colours::{FONT, coloured};
use super::completer::Completer;
use super::live::Live;
use super::margin;
use super::search::Search;
use crate::client::editors::saving::undo_by_keys;
use crate::client::editors::widgets::take_shortcut;
use crate::client::ui::theme::ACCENT;
use crate::files::Diagnostic;
use crate::files::list_edit::{Splice, indent_at, line_start, spliced};

use crate::workshop::Document;
use crate::workshop::script::{Completions, ScriptFile, Skills};

const INDENT: &str = "  ";

/// Of the matches of a search.
const MOST_MARKED: usize = 500;

/// Typing is undone in runs, which a pause of this many seconds ends.
const RUN_PAUSE: f64 = 0.8;

pub struct CodeView {
    /// Whether the text is to take the keyboard.
    pub wants_focus: bool,
    search: Option<Search>,
    completer: Option<Completer>,
    /// The bytes that are selected, and those that are to be, and scrolled to.
    selection: Range<usize>,
    to_select: Option<Range<usize>>,
    /// When the latest run of typing began and ended.
    run: [f64; 2],
    /// The colours of the text that was last laid out.
    colours: LayoutJob,
}

/// The text field that has the keyboard, if that is not the code.
pub fn other_field(context: &egui::Context) -> Option<egui::Id> {
    let focused = context.memory(|memory| memory.focused())?;
    (focused != id() && egui::TextEdit::load_state(context, focused).is_some()).then_some(focused)
}

impl Default for CodeView {
    fn default() -> Self {
        Self {
            wants_focus: true,
            search: None,
            completer: None,
            selection: 0..0,
            to_select: Some(0..0),
            run: [0.0; 2],
            colours: coloured(""),
        }
    }
}

fn id() -> egui::Id {
    egui::Id::new("code")
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(byte)].chars().count())
}

fn byte_at(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.into()).map_or(text.len(), |(byte, _)| byte)
}

impl CodeView {
    pub fn select(&mut self, bytes: Range<usize>) {
        self.to_select = Some(bytes);
    }

    /// Puts the cursor at the end of what has changed.
    pub fn show_change(&mut self, before: &str, after: &str) {
        let start = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
        let same_end = before.bytes().rev().zip(after.bytes().rev()).take_while(|(a, b)| a == b).count();
        let end = (after.len() - same_end).max(start);
        if before != after {
            self.select(end..end);
        }
    }

    pub fn open_search(&mut self, text: &str) {
        let selected = text.get(self.selection.clone()).filter(|selected| !selected.contains('\n'));
        self.search = Some(Search::from(self.selection.start, selected.unwrap_or_default()));
    }

    /// Closes the list or the search, and says whether either was open.
    pub fn close_something(&mut self) -> bool {
        self.wants_focus = true;
        self.completer.take().is_some() || self.search.take().is_some()
    }

    /// Drops what is being typed or pasted, if `document` has no room for it.
    pub fn limit_input(&self, context: &egui::Context, document: &Document) -> Result<(), Diagnostic> {
        let mut fits = Ok(());
        context.input_mut(|input| {
            for event in &mut input.events {
                let (Event::Text(typed) | Event::Paste(typed)) = event else { continue };

                if let Err(fault) = document.has_room_for(typed.len().saturating_sub(self.selection.len())) {
                    typed.clear();
                    fits = Err(fault);
                }
            }
        });
        fits
    }

    /// Says whether the text was changed. `index` is that of the file.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        file: &mut ScriptFile,
        index: usize,
        skills: &Skills,
        live: &Live,
    ) -> bool {
        let before = file.document.text().clone();
        if other_field(ui.ctx()).is_none() && undo_by_keys(ui.ctx(), &mut file.document) {
            self.show_change(&before, file.document.text());
        }
        let mut text = file.document.text().to_string();
        if take_shortcut(ui.ctx(), Key::F) {
            self.open_search(&text);
        }
        if let Some(search) = &mut self.search {
            self.to_select = ui.horizontal(|ui| search.bar(ui, &text)).inner.or(self.to_select.take());
        }
        if self.wants_focus && ui.is_enabled() {
            self.wants_focus = false;
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        let mut asks_for_help = false;
        if ui.memory(|memory| memory.has_focus(id())) {
            asks_for_help = self.take_keys(ui.ctx(), &mut text);
        }

        let area = egui::ScrollArea::vertical().id_salt(("code", index)).auto_shrink(false).animated(false);
        let output = area.show(ui, |ui| self.text_box(ui, &mut text, index, live)).inner;

        if asks_for_help {
            self.completer = Completer::of(Completions::at(&text, self.selection.end, &file.parsed.syntax, skills));
        }
        self.completer.take_if(|completer| self.selection != (completer.cursor()..completer.cursor()));
        let under_cursor = output.galley.pos_from_cursor(cursor_at(&text, self.selection.end)).left_bottom();
        let at = output.galley_pos + under_cursor.to_vec2();
        if let Some(accepted) = self.completer.as_ref().and_then(|completer| completer.show(ui.ctx(), at)) {
            self.accept(accepted, &mut text);
        }

        if *text != **file.document.text() {
            let now = ui.input(|input| input.time);
            self.run = [if now - self.run[1] > RUN_PAUSE { now } else { self.run[0] }, now];
            file.document.edit(&text, Some(self.run[0].to_bits()));
        }
        file.check();
        before != *file.document.text()
    }

    fn accept(&mut self, word: Splice, text: &mut String) {
        self.completer = None;
        if text.get(word.span.clone()).is_some() {
            let end = word.span.start + word.text.len();
            *text = spliced(text, vec![word]);
            self.select(end..end);
            self.wants_focus = true;
        }
    }

    /// Makes Tab and Enter indent. Says whether completions are wanted after this frame's keys.
    fn take_keys(&mut self, context: &egui::Context, text: &mut String) -> bool {
        let is_typing = context.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_))));
        // With letters in the same frame, the list is out of date.
        if let Some(accepted) = self.completer.as_mut().filter(|_| !is_typing).and_then(|list| list.take_keys(context))
        {
            self.accept(accepted, text);
        }
        let at = text.floor_char_boundary(self.selection.start);
        let mut line = text[line_start(text, at)..at].to_owned();
        context.input_mut(|input| {
            for event in &mut input.events {
                match event {
                    Event::Text(typed) => line += typed,
                    Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.is_none() => {
                        *event = Event::Paste(if text.contains("\n\t") { "\t" } else { INDENT }.to_owned());
                    }
                    Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none() => {
                        line = indent_at(&line, line.len()).to_owned();
                        *event = Event::Paste(format!("\n{line}"));
                    }
                    Event::Key { key: Key::Home | Key::ArrowUp | Key::ArrowDown, pressed: true, .. } => line.clear(),
                    _ => {}
                }
            }
        });
        let is_erasing = self.completer.is_some() && context.input(|input| input.key_pressed(Key::Backspace));
        is_typing || is_erasing || take_shortcut(context, Key::Space)
    }

    fn text_box(&mut self, ui: &mut egui::Ui, text: &mut String, index: usize, live: &Live) -> TextEditOutput {
        let selected = self.to_select.take_if(|_| !ui.is_sizing_pass());
        if let Some(bytes) = &selected {
            let mut state = TextEditState::load(ui.ctx(), id()).unwrap_or_default();
            state
                .cursor
                .set_char_range(Some(CCursorRange::two(cursor_at(text, bytes.start), cursor_at(text, bytes.end))));
            state.store(ui.ctx(), id());
            self.selection = bytes.clone();
        }
        let colours = &mut self.colours;
        let mut layouter = |ui: &egui::Ui, text: &dyn egui::TextBuffer, width: f32| {
            if colours.text != text.as_str() {
                *colours = coloured(text.as_str());
            }
            colours.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(colours.clone()))
        };
        let margin = egui::Margin { left: margin::WIDTH as i8, right: 10, top: 4, bottom: 4 };
        let output = egui::TextEdit::multiline(text)
            .id(id())
            .font(FONT)
            .lock_focus(true)
            .frame(egui::Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(margin))
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .layouter(&mut layouter)
            .show(ui);
        if let Some(range) = output.cursor_range {
            let [start, end] = range.sorted_cursors().map(|cursor| byte_at(text, cursor));
            self.selection = start..end;
        }

        let rect_of = |bytes: &Range<usize>| {
            let [start, end] =
                [bytes.start, bytes.end].map(|byte| output.galley.pos_from_cursor(cursor_at(text, byte)));
            start.union(end).translate(output.galley_pos.to_vec2())
        };
        if let Some(bytes) = &selected {
            ui.scroll_to_rect(rect_of(bytes).expand2(egui::vec2(0.0, 90.0)), None);
        }
        for found in self.search.iter().flat_map(|search| search.matches(text)).take(MOST_MARKED) {
            let strength = if found == self.selection { 0.5 } else { 0.2 };
            ui.painter().rect_filled(rect_of(&found), 2.0, ACCENT.gamma_multiply(strength));
        }
        let line = text[..text.floor_char_boundary(self.selection.end)].matches('\n').count() + 1;
        margin::paint(ui, &output.galley, output.galley_pos, live, index, line);
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Origin;
    use crate::workshop::Store;

    #[test]
    fn a_paste_that_is_too_long_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let origin = Origin::Disk(folder.path().join("bot.lua"));
        std::fs::write(origin.path(), "").unwrap();
        let document = Document::open(&origin, &origin, Store { folder: folder.path().to_owned() }).unwrap();
        for (pasted, kept) in [("a".to_owned(), "a"), (" ".repeat(600_000), "")] {
            let context = egui::Context::default();
            context.input_mut(|input| input.events.push(Event::Paste(pasted)));
            assert_eq!(CodeView::default().limit_input(&context, &document).is_err(), kept.is_empty());
            assert_eq!(context.input(|input| input.events.clone()), [Event::Paste(kept.into())]);
        }
    }
}
