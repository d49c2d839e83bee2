//! What is drawn beside and over the lines of a script: their numbers, what runs, and what is wrong.

use bevy_egui::egui::{self, Align2, Color32, Galley, Pos2, Rect, Shape, Stroke, pos2};

use super::colours::FONT;
use super::live::Live;
use crate::client::ui::theme::{ACCENT, BAD, DIM};

pub const WIDTH: f32 = 40.0;

/// What stands beside a line that runs.
const RUNNING: &str = "▶";

/// `corner` is where the text starts, and `file` is its index.
pub fn paint(ui: &egui::Ui, galley: &Galley, corner: Pos2, live: &Live, file: usize, cursors_line: usize) {
    let painter = ui.painter();
    let mut line = 1;
    let mut is_first_row = true;
    for row in &galley.rows {
        let words = row.rect().translate(corner.to_vec2());
        let whole = Rect::from_x_y_ranges(corner.x - WIDTH..=ui.max_rect().right(), words.y_range());
        if ui.is_rect_visible(whole) {
            let problem = live.problems.iter().find(|problem| problem.spot == Some((file, line)));
            let mark = problem.map(|problem| if problem.is_error { BAD } else { ACCENT });
            let is_running = live.running.contains(&(file, line));
            let wash = mark.or(is_running.then_some(ACCENT)).or((cursors_line == line).then_some(Color32::GRAY));
            if let Some(colour) = wash {
                painter.rect_filled(whole, 0.0, colour.gamma_multiply(0.13));
            }
            if let Some((problem, colour)) = problem.zip(mark) {
                painter.add(wavy_line(words, colour));
                ui.interact(whole.with_max_x(corner.x), ui.id().with(line), egui::Sense::hover())
                    .on_hover_text(&problem.text);
            }
            if is_first_row {
                let colour = mark.unwrap_or(if is_running { ACCENT } else { DIM.gamma_multiply(0.6) });
                painter.text(pos2(corner.x - 13.0, words.top()), Align2::RIGHT_TOP, line, FONT, colour);
            }
            if is_first_row && is_running {
                painter.text(
                    pos2(corner.x - 6.0, words.center().y),
                    Align2::CENTER_CENTER,
                    RUNNING,
                    egui::FontId::proportional(8.0),
                    ACCENT,
                );
            }
        }
        is_first_row = row.ends_with_newline;
        line += usize::from(row.ends_with_newline);
    }
}

fn wavy_line(under: Rect, colour: Color32) -> Shape {
    let steps = (under.width().max(12.0) / 3.0) as usize;
    let point = |step: usize| pos2(under.left() + 3.0 * step as f32, under.bottom() - (step % 2) as f32 * 2.0);
    Shape::line((0..=steps).map(point).collect(), Stroke::new(1.0, colour))
}
