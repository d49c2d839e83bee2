//! News of scripts and files: a line for each reload, and a card for each fault until it is fixed.

use std::path::Path;

use bevy::prelude::{Local, Res, Result, Time};
use bevy_egui::egui::{self, Align2, Color32, RichText, vec2};

use crate::bots::{EntryKind, Journal};
use crate::client::Game;
use crate::client::state::{Alert, Overlay, Showing};
use crate::client::ui::Canvases;
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, TEXT, bold};
use crate::files::text::{clipped, printable};
use crate::files::{Diagnostic, Library};
use crate::replay::Playback;
use crate::session::Notice;
use crate::workshop::can_be_put_back;

/// How long a reload is confirmed for, in seconds.
const SHOWN_FOR: f32 = 4.0;

/// An error in a think is shown until it has not happened for this many seconds.
const RECENT: f32 = 8.0;

const MOST_CARDS: usize = 2;
const CARD_WIDTH: f32 = 560.0;

pub fn draw(
    time: Res<Time>,
    game: Res<Game>,
    showing: Showing,
    alert: Res<Alert>,
    mut canvases: Canvases,
    mut lines: Local<Vec<(String, f32)>>,
    mut in_files: Local<Vec<(Diagnostic, String)>>,
) -> Result {
    let canvas = canvases.window()?;
    let now = time.elapsed_secs();
    // The editor marks them in the text.
    if showing.overlay() == Overlay::BotEditor {
        in_files.clear();
    } else if !game.feed.is_in_background() {
        *in_files = faults(&game);
    }
    let faults: Vec<_> = alert.0.iter().map(|fault| (fault.clone(), String::new())).chain(in_files.clone()).collect();
    lines.retain(|&(_, since)| now - since < SHOWN_FOR && faults.is_empty());
    lines.extend(game.notices.iter().filter_map(|notice| match notice {
        Notice::Reloaded { tanks, .. } => {
            Some((clipped(&format!("New brain: {}", printable(&tanks.join(", "))), 80), now))
        }
        Notice::NewRules | Notice::Restarted => Some((notice.to_string(), now)),
        _ => None,
    }));
    let mut top = if showing.overlay() == Overlay::MapEditor {
        canvas.area.center_top() + vec2(0.0, 48.0)
    } else if showing.has_tools() {
        canvas.area.lerp_inside(vec2(0.25, 0.02))
    } else if showing.has_menu() {
        canvas.area.right_top() + vec2(-310.0, 14.0)
    } else {
        // With little room, a fault covers the clock rather than the aim.
        canvas.area.center_top() + vec2(0.0, if canvas.is_small() && !faults.is_empty() { 4.0 } else { 104.0 })
    };
    for (line, _) in lines.iter().rev().take(3) {
        top.y += canvas.pill(top, Align2::CENTER_TOP, &[("✓  ", GOOD), (line, TEXT)], 15.0).height() + 5.0;
    }
    if faults.is_empty() {
        return Ok(());
    }
    let room = canvas.area.width() * if showing.has_tools() { 0.5 } else { 1.0 };
    let area = egui::Area::new("faults".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(top)
        .interactable(false)
        .fade_in(false)
        .order(egui::Order::Foreground);
    area.show(canvas.context(), |ui| {
        for (fault, outcome) in faults.iter().take(MOST_CARDS) {
            card(ui, fault, outcome, CARD_WIDTH.min(room - 40.0));
        }
    });
    Ok(())
}

/// Each fault, and what became of it.
fn faults(game: &Game) -> Vec<(Diagnostic, String)> {
    let Some(session) = game.feed.live().filter(|_| game.fault.is_none()) else {
        let unreadable = game.fault.as_ref().or(game.feed.playback().and_then(Playback::fault));
        return unreadable.map(|fault| (fault.clone(), String::new())).into_iter().collect();
    };
    let outcome = |fault: &Diagnostic| {
        let mut scripts = session.tank_ids().filter_map(|tank| session.script(tank));
        match scripts.any(|script| script.problem() == Some(fault) && !script.is_running()) {
            true if is_an_own_copy(fault) => {
                "Not loaded. Its tank stands still until you mend it, or put it back, in the Workshop."
            }
            true => "Not loaded. Its tank stands still until you save a fix.",
            false => "Not loaded. What was running runs on until you save a fix.",
        }
    };
    let unloaded = session.problems().into_iter().map(|fault| (fault.clone(), outcome(fault).to_owned()));
    let mut faults: Vec<(Diagnostic, String)> = unloaded.collect();
    let mut add_errors = |name: &str, journal: &Journal| {
        for entry in journal.faults.iter().filter(|entry| session.snapshot().tick.since(entry.tick) < RECENT) {
            if let EntryKind::Error(fault) = &entry.kind
                && faults.iter().all(|(known, _)| known.location() != fault.location())
            {
                let outcome = format!("{} failed here while thinking. Times so far: {}.", printable(name), entry.count);
                faults.push((fault.clone(), outcome));
            }
        }
    };
    if let Some(referee) = session.referee() {
        referee.script.journal(|journal| add_errors("The referee", journal));
    }
    for (tank, script) in session.tank_ids().filter_map(|tank| Some((tank, session.script(tank)?))) {
        script.journal(|journal| add_errors(session.name(tank), journal));
    }
    faults
}

/// Whether a fault is in a copy of a shipped file that the workshop lists.
fn is_an_own_copy(fault: &Diagnostic) -> bool {
    let (Some(file), Some(data)) = (&fault.file, Library::data_folder()) else { return false };
    Path::new(file).strip_prefix(data).is_ok_and(can_be_put_back)
}

fn card(ui: &mut egui::Ui, fault: &Diagnostic, outcome: &str, width: f32) {
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(46, 16, 22, 238))
        .stroke((1.5, BAD))
        .corner_radius(8)
        .inner_margin(12);
    frame.show(ui, |ui| {
        ui.set_width(width);
        if let Some(location) = fault.location() {
            ui.label(RichText::new(location).font(bold(13.0)).color(BAD));
        }
        ui.label(RichText::new(&fault.message).size(15.0));
        if let Some(place) = &fault.place {
            ui.label(
                RichText::new(format!("{} | {}", place.line, clipped(place.text.trim(), 120)))
                    .monospace()
                    .color(ACCENT),
            );
        }
        for line in fault.help.as_deref().into_iter().chain([outcome]).filter(|line| !line.is_empty()) {
            ui.label(RichText::new(line).size(12.0).color(DIM));
        }
    });
}
