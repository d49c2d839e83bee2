//! The card beside a lesson: its brief, and the hint or the solution that has been asked for.

use std::path::Path;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Color32, FontId, RichText, TextFormat, Vec2};

use super::schoolwork::{Help, Schoolwork};
use super::stack::Menu;
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, INK, TEXT, bold, plain};
use crate::files::text::printable;
use crate::lab::Exam;
use crate::missions::Listed;

pub const LEAST_WIDTH: f32 = 400.0;
const WIDTH: f32 = 700.0;

const CODE: Color32 = Color32::from_rgb(0x9f, 0xd8, 0xff);

pub fn show(ui: &mut egui::Ui, work: &Schoolwork, room: Vec2) {
    ui.set_width(WIDTH.min(room.x));
    ui.set_max_height(room.y);
    egui::ScrollArea::vertical().max_height(room.y).show(ui, |ui| contents(ui, work));
}

pub fn contents(ui: &mut egui::Ui, work: &Schoolwork) {
    let listed = work.listed();
    let Some(lesson) = &listed.file.lesson else { return };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    ui.spacing_mut().item_spacing.y = 9.0;
    ui.label(RichText::new(listed.title()).font(bold(24.0)));
    if work.help == Help::Solution {
        return code(ui, &listed.solution().map_or_else(|fault| fault.summary(), |source| source.text.to_string()));
    }
    paragraphs(ui, &lesson.brief);
    if let Help::Hint(index) = work.help {
        ui.label(RichText::new(format!("HINT {}", index + 1)).font(bold(11.5)).color(ACCENT));
        paragraphs(ui, &lesson.hints[index]);
    }
    match &work.script {
        Some(path) => {
            ui.label(RichText::new("Your script is this file:").size(12.5).color(DIM));
            ui.label(RichText::new(printable(path)).size(12.5).color(GOOD))
        }
        None => ui.label(RichText::new("Open my script gives you one to start from.").size(12.5).color(DIM)),
    };
}

/// The card with its hints and its test, for the lesson that `script` is for. Says whether a test is asked for.
pub fn show_lesson(ui: &mut egui::Ui, menu: &mut Menu, listed: &Listed, script: &Path) -> bool {
    let work = &mut menu.schoolwork;
    if work.lesson != listed.index {
        *work = Schoolwork::on(listed.index);
    }
    work.script = Some(script.to_string_lossy().into_owned());
    let row = ui.horizontal(|ui| {
        let label = if work.is_busy() { "Playing…" } else { "Save and test" };
        let test = ui.add_enabled(!work.is_busy(), egui::Button::new(label));
        ui.label(RichText::new("Hint").color(DIM));
        let helps = work.helps();
        for &help in &helps {
            ui.selectable_value(&mut work.help, help, help.title(helps.len()));
        }
        test.clicked()
    });
    egui::ScrollArea::vertical().id_salt("lesson").auto_shrink(false).show(ui, |ui| {
        if let Some(exam) = &work.exam {
            result(ui, exam, listed);
        }
        contents(ui, work);
    });
    row.inner
}

fn result(ui: &mut egui::Ui, exam: &Exam, listed: &Listed) {
    ui.label(RichText::new(exam.summary()).font(bold(15.0)).color(if exam.is_passed() { GOOD } else { BAD }));
    let note = match (exam.failures().next().filter(|_| !exam.is_passed()), listed.next()) {
        (Some(round), _) => {
            paragraphs(ui, &format!("Seed {}: {}", round.seed, printable(&round.verdict.reason)));
            "Test, on this lesson's page of the School, has a replay of each seed that failed.".to_owned()
        }
        (None, Some(next)) => format!("Next in the School is \"{}\".", next.title()),
        (None, None) => return,
    };
    for warning in exam.warnings.iter().filter(|_| !exam.is_passed()) {
        ui.label(RichText::new(warning).size(12.5).color(ACCENT));
    }
    ui.label(RichText::new(note).size(12.5).color(DIM));
}

fn paragraphs(ui: &mut egui::Ui, text: &str) {
    for paragraph in text.split("\n\n") {
        if paragraph.starts_with("    ") {
            let lines: Vec<&str> = paragraph.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)).collect();
            code(ui, &lines.join("\n"));
            continue;
        }
        let mut job = LayoutJob::default();
        // Every other run is between backticks.
        for (index, run) in paragraph.split('`').enumerate() {
            let (font, colour) = if index % 2 == 0 { (plain(14.5), TEXT) } else { (FontId::monospace(13.5), CODE) };
            job.append(run, 0.0, TextFormat { line_height: Some(20.0), ..TextFormat::simple(font, colour) });
        }
        ui.label(job);
    }
}

fn code(ui: &mut egui::Ui, text: &str) {
    egui::Frame::new().fill(INK).corner_radius(6).inner_margin(9).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(text.trim_end()).font(FontId::monospace(12.5)).color(CODE));
    });
}
