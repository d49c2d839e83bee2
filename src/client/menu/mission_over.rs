//! The menu of a mission that is paused or over, and the card of its verdict.

use bevy_egui::egui::{self, RichText};

use super::campaign::medal_line;
use super::form::Form;
use super::page::Page;
use super::stack::{Menu, PageContext};
use crate::client::settings::{Action, Settings};
use crate::client::state::{Overlay, Request};
use crate::client::ui::theme::{ACCENT, BAD, DIM, bold, clock};
use crate::client::ui::{in_one_colour, with_keys};
use crate::content::Difficulty;
use crate::files::text::clipped;
use crate::missions::{Course, Listed};
use crate::sim::{GoalState, Speech, TICK_RATE};

const CARD_WIDTH: f32 = 420.0;
const GOALS_WIDTH: f32 = 340.0;

pub fn page(form: &mut Form, menu: &mut Menu, context: &PageContext, settings: &Settings) {
    let view = &context.view;
    let Some(mission) = &view.mission else { return };
    form.row_height = if form.ui.available_width() < 250.0 { 30.0 } else { 40.0 };
    let is_live = context.game.feed.is_live();
    let is_over = is_live && view.now.is_over();
    let in_the_campaign = mission.listed.filter(|listed| listed.course == Course::Campaign);
    let key = |action| context.names.first(settings.bindings.of(action), context.actions.on_pad).unwrap_or_default();
    if !is_over && form.link("Resume", if context.actions.on_pad { "" } else { "Esc" }) {
        menu.back();
    }
    let next = in_the_campaign.and_then(Listed::next).filter(|next| next.index < context.career.progress.unlocked());
    if let Some(next) = next.filter(|_| view.has_passed() || !is_live)
        && form.button("Next mission")
    {
        menu.go(Page::Campaign);
        menu.go(Page::Briefing(next.index));
    }
    let again = match is_live {
        true if view.players.is_empty() => "Run it again",
        true => "Retry",
        false => "From the start",
    };
    if form.link(again, &key(Action::Rematch)) {
        menu.request = Some(Request::Rematch);
    }
    match mission.featured.as_ref().filter(|_| is_over && view.has_passed()) {
        Some((tank, name)) if form.link("Read its mind", &clipped(name, 12)) => {
            menu.request = Some(Request::ReadMind(*tank))
        }
        None if form.link("Inspect a bot", &key(Action::Inspector)) => {
            menu.request = Some(Request::Overlay(Overlay::Inspector))
        }
        _ => {}
    }
    match mission.listed {
        Some(lesson) if mission.is_a_lesson() && form.button("Back to the lesson") => {
            menu.go(Page::School);
            menu.go(Page::Lesson(lesson.index));
        }
        Some(_) if !mission.is_a_lesson() && form.button("All missions") => menu.go(Page::Campaign),
        _ => {}
    }
    if form.button("Settings") {
        menu.go(Page::Options);
    }
    for (label, request) in [("Title screen", Request::Title), ("Quit", Request::Quit)] {
        if form.button(label) {
            menu.request = Some(request);
        }
    }
}

/// What there is to do in a mission that is paused, and what was last `said` in it.
pub fn goals(ui: &mut egui::Ui, context: &PageContext, settings: &Settings, said: Option<&Speech>, room: f32) {
    let worded = |text: &str| in_one_colour(with_keys(text, settings, context.names, context.actions.on_pad));
    let board = &context.view.now.board;
    ui.set_width(GOALS_WIDTH.min(room));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    ui.label(RichText::new(&context.view.title).font(bold(20.0)));
    for goal in board.goals.iter().filter(|goal| goal.state == GoalState::Open) {
        ui.label(RichText::new(format!("{}   {}", worded(&goal.text), &*goal.progress)).size(15.0).color(ACCENT));
    }
    if let Some(speech) = said {
        ui.label(RichText::new(worded(&speech.text)).size(13.5));
    }
    for medal in &board.medals {
        medal_line(ui, &medal.text, medal.holds);
    }
    ui.separator();
}

/// It is no wider than `room`.
pub fn card(ui: &mut egui::Ui, context: &PageContext, settings: &Settings, room: f32) {
    let worded = |text: &str| in_one_colour(with_keys(text, settings, context.names, context.actions.on_pad));
    let view = &context.view;
    let board = &view.now.board;
    let (Some(mission), Some(verdict)) = (&view.mission, &board.verdict) else { return };
    ui.set_width(CARD_WIDTH.min(room));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    ui.label(RichText::new(&view.title).font(bold(24.0)));
    ui.label(RichText::new(worded(&verdict.reason)).size(16.0).color(if verdict.passed { ACCENT } else { BAD }));
    ui.add_space(4.0);
    let note = |ui: &mut egui::Ui, text: &str| drop(ui.label(RichText::new(text).size(13.0).color(DIM)));
    if mission.is_a_lesson() {
        return note(ui, "Save your script, and it runs again. The lesson is passed by its test, on ten seeds.");
    }
    if !verdict.passed {
        if let Some(goal) = board.goals.iter().find(|goal| goal.state == GoalState::Open && !goal.progress.is_empty()) {
            note(ui, &format!("{}: {}", worded(&goal.text), &*goal.progress));
        }
        note(ui, &mission.about);
        if mission.difficulty != Difficulty::Easy && mission.listed.is_some() {
            note(ui, "An easier difficulty is under All missions.");
        }
        return;
    }
    for medal in &board.medals {
        medal_line(ui, &medal.text, medal.holds);
    }
    let best = mission.listed.and_then(|listed| context.career.progress.best(listed, mission.difficulty));
    let best = best.map_or(String::new(), |best| format!("  ·  Your best is {}", clock(best.ticks / TICK_RATE)));
    ui.add_space(4.0);
    note(ui, &format!("It took {}{best}", clock(view.now.tick.0 / TICK_RATE)));
    if mission.listed.is_some_and(|listed| listed.next().is_none()) {
        let words = "You have finished the campaign. There are medals left to win on Hard, and the school shows you how to write an enemy of your own.";
        ui.label(RichText::new(words).size(15.0));
    }
}
