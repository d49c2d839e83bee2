//! What every menu is made of: a column of rows, one of which is lit. The mouse lights the row that
//! it moves over, and keys and gamepads step through them, so all three can do everything.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Shape, Stroke, vec2};

use super::steps::Step;
use crate::client::sound::Sound;
use crate::client::ui::theme::{ACCENT, DIM, PANEL, RAISED, TEXT, bold, plain};
use crate::files::text::{clipped, printable};

/// The share of a row that its value has, between its arrows.
const VALUE_SHARE: f32 = 0.45;

/// How many of the last characters of a typed line are shown.
const TYPED_SHOWN: usize = 30;

/// Which row of a page is lit, and how many it had in the last frame, in a window of what height.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    row: usize,
    rows: usize,
    height: f32,
}

impl Cursor {
    pub fn is_laid_out(self) -> bool {
        self.rows > 0
    }
}

pub struct Form<'a> {
    pub ui: &'a mut egui::Ui,
    pub row_height: f32,
    pub sound: Option<Sound>,
    pub cursor: Cursor,
    /// Whether its rows can be chosen.
    pub is_live: bool,
    is_new: bool,
    step: Option<Step>,
    scrolls_to_cursor: bool,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut egui::Ui, Cursor { row, rows, height }: Cursor, step: Option<Step>) -> Self {
        let by = isize::from(step == Some(Step::Down)) - isize::from(step == Some(Step::Up));
        let row = (row.min(rows.saturating_sub(1)) as isize + by).rem_euclid(rows.max(1) as isize) as usize;
        ui.spacing_mut().item_spacing.y = 3.0;
        let new_height = ui.ctx().viewport_rect().height();
        Self {
            scrolls_to_cursor: step.is_some() || new_height != height,
            ui,
            row_height: 30.0,
            sound: (by != 0).then_some(Sound::MenuMove),
            cursor: Cursor { row, rows: 0, height: new_height },
            is_live: true,
            is_new: rows == 0,
            step,
        }
    }

    /// Lights this row when the page opens. Call it before any row is drawn.
    pub fn open_on(&mut self, row: usize) {
        if self.is_new {
            self.cursor.row = row;
            // So that it is scrolled to in the next frame, which is the first that is seen.
            self.cursor.height = 0.0;
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.ui.add_space(8.0);
        self.ui.label(RichText::new(text.to_uppercase()).font(bold(10.5)).color(DIM));
    }

    pub fn note(&mut self, text: &str) {
        self.ui.label(RichText::new(printable(text)).size(12.5).color(DIM));
    }

    /// Words that are there to be read.
    pub fn paragraph(&mut self, text: &str) {
        self.ui.label(RichText::new(printable(text)).size(15.0));
        self.ui.add_space(8.0);
    }

    /// A row for something that cannot be chosen yet, and what would open it. It is never lit.
    pub fn locked(&mut self, label: &str, why: &str) {
        let (rect, _) = self.ui.allocate_exact_size(vec2(self.ui.available_width(), self.row_height), Sense::hover());
        let painter = self.ui.painter();
        painter.rect_filled(rect, 6.0, RAISED.gamma_multiply(0.4));
        let font = bold(self.row_height * 0.47);
        painter.text(rect.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER, label, font, DIM.gamma_multiply(0.5));
        painter.text(rect.right_center() - vec2(14.0, 0.0), Align2::RIGHT_CENTER, why, plain(12.0), DIM);
    }

    /// Draws a row. Returns 1 if it was chosen or stepped on, -1 if it was stepped back, and else 0.
    fn row(&mut self, label: &str, value: &str, arrows: bool) -> i32 {
        self.row_with(label, value, arrows, "")
    }

    /// The same, with a few words under its label.
    fn row_with(&mut self, label: &str, value: &str, arrows: bool, about: &str) -> i32 {
        let width = self.ui.available_width();
        let about = (!about.is_empty())
            .then(|| self.ui.painter().layout(printable(about), plain(12.0), Color32::PLACEHOLDER, width - 28.0));
        let height = self.row_height + about.as_ref().map_or(0.0, |about| about.size().y + 3.0);
        let (whole, response) = self.ui.allocate_exact_size(vec2(width, height), Sense::CLICK);
        let rect = whole.with_max_y(whole.top() + self.row_height);
        // On the way down, so that the release of a click that was a binding chooses nothing.
        let clicked = response.contains_pointer() && self.ui.input(|input| input.pointer.primary_pressed());
        let index = self.cursor.rows;
        self.cursor.rows += 1;
        if response.contains_pointer()
            && (self.ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) || clicked)
            && self.cursor.row != index
        {
            self.cursor.row = index;
            self.sound = Some(Sound::MenuMove);
        }
        let lit = self.cursor.row == index;
        if lit && self.scrolls_to_cursor {
            self.ui.scroll_to_rect_animation(whole.expand(24.0), None, egui::style::ScrollAnimation::none());
        }
        let painter = self.ui.painter();
        let size = self.row_height * 0.47;
        let ink = if lit { PANEL } else { TEXT };
        painter.rect_filled(whole, 6.0, if lit { ACCENT } else { RAISED });
        if let Some(about) = about {
            painter.galley(rect.left_bottom() + vec2(14.0, -4.0), about, if lit { RAISED } else { DIM });
        }
        painter.text(
            rect.left_center() + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            clipped(&printable(label), 30),
            bold(size),
            ink,
        );
        let field = rect.with_min_x(rect.right() - width * VALUE_SHARE - 20.0).with_max_x(rect.right() - 20.0);
        let (anchor, at) = if arrows {
            (Align2::CENTER_CENTER, field.center())
        } else {
            (Align2::RIGHT_CENTER, rect.right_center() - vec2(14.0, 0.0))
        };
        painter.text(
            at,
            anchor,
            clipped(&printable(value), if arrows { 22 } else { 34 }),
            plain(size),
            if lit { PANEL } else { Color32::from_rgb(0xd5, 0xdd, 0xee) },
        );
        for (tip, way) in [(field.left_center(), -1.0), (field.right_center(), 1.0)].into_iter().filter(|_| arrows) {
            painter.add(Shape::convex_polygon(
                vec![tip + vec2(4.0 * way, 0.0), tip + vec2(-3.0 * way, 5.0), tip + vec2(-3.0 * way, -5.0)],
                if lit { PANEL } else { DIM },
                Stroke::NONE,
            ));
        }
        let on_left_arrow =
            self.ui.input(|input| input.pointer.interact_pos()).is_some_and(|at| (at.x - field.left()).abs() < 40.0);
        let change = match self.step.filter(|_| lit) {
            _ if !self.is_live => 0,
            _ if clicked => 1 - 2 * i32::from(arrows && on_left_arrow),
            Some(Step::Accept) => 1,
            Some(Step::Right) => i32::from(arrows),
            Some(Step::Left) => -i32::from(arrows),
            _ => 0,
        };
        if change != 0 {
            self.sound = Some(if arrows { Sound::MenuMove } else { Sound::MenuAccept });
        }
        change
    }

    pub fn button(&mut self, label: &str) -> bool {
        self.link(label, "")
    }

    /// A button that also shows a value.
    pub fn link(&mut self, label: &str, value: &str) -> bool {
        self.row(label, value, false) != 0
    }

    /// A link with a few words under it.
    pub fn described(&mut self, label: &str, value: &str, about: &str) -> bool {
        self.row_with(label, value, false, about) != 0
    }

    /// Whether the row that was just drawn is the lit one.
    pub fn was_lit(&self) -> bool {
        self.cursor.row + 1 == self.cursor.rows
    }

    /// Steps round `options`, and says whether it did. A value that is not among them is shown all the same.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) -> bool {
        let change = self.row(label, &name(value), true);
        let index = options.iter().position(|option| option == value).map_or(0, |index| index as i32 + change);
        let next = options.get(index.rem_euclid(options.len().max(1) as i32) as usize).filter(|_| change != 0);
        next.map(|next| *value = next.clone()).is_some()
    }

    /// A line that is typed into while it is lit, of up to `most` characters. Says whether Enter was pressed on it.
    pub fn text(&mut self, label: &str, value: &mut String, most: usize, show: impl Fn(&str) -> String) -> bool {
        let is_lit = self.cursor.row == self.cursor.rows;
        for event in self.ui.input(|input| input.events.clone()).into_iter().filter(|_| is_lit) {
            match event {
                egui::Event::Text(typed) | egui::Event::Paste(typed) => {
                    let room = most.saturating_sub(value.chars().count());
                    value.extend(typed.chars().filter(|letter| !letter.is_control()).take(room));
                }
                egui::Event::Key { key: egui::Key::Backspace, pressed: true, .. } => drop(value.pop()),
                _ => {}
            }
        }
        let shown: Vec<char> = show(value).chars().chain(is_lit.then_some('_')).collect();
        let end: String = shown[shown.len().saturating_sub(TYPED_SHOWN)..].iter().collect();
        self.row(label, &end, false) != 0 && self.step == Some(Step::Accept)
    }

    pub fn switch(&mut self, label: &str, value: &mut bool) {
        self.choice(label, value, &[false, true], |&on| if on { "On" } else { "Off" }.to_owned());
    }

    /// An angle, in steps of five degrees.
    pub fn degrees(&mut self, label: &str, value: &mut u32, range: RangeInclusive<u32>) {
        let change = self.row(label, &format!("{value}°"), true);
        *value = value.saturating_add_signed(change * 5).clamp(*range.start(), *range.end());
    }

    /// A number shown as a percentage, in steps of ten.
    pub fn share(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>) {
        let change = self.row(label, &format!("{:.0}%", *value * 100.0), true);
        if change != 0 {
            *value = (((*value * 10.0).round() + change as f32) / 10.0).clamp(*range.start(), *range.end());
        }
    }
}
