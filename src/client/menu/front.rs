//! The title screen, the menu of a match that is paused or over, and the list of replays.

use bevy_egui::egui::{self, RichText};

use super::form::Form;
use super::own_choices;
use super::page::Page;
use super::stack::{Menu, PageContext};
use crate::client::playback::Network;
use crate::client::playback::names::titled;
use crate::client::settings::{Action, Settings};
use crate::client::state::{Overlay, Request};
use crate::client::ui::theme::{ACCENT, DIM, bold};
use crate::files::QUICK_MATCH;
use crate::net;

const TALL_ROWS: f32 = 40.0;

const CHAMPION_MATCH: &str = "champion";

pub fn logo(ui: &mut egui::Ui) {
    if ui.available_height() < 620.0 {
        ui.label(RichText::new("BJS ARENA").font(bold(22.0)).color(ACCENT).italics());
        return;
    }
    let size = 76.0;
    ui.label(RichText::new("BJS").font(bold(size)).color(ACCENT).line_height(Some(size * 0.85)).italics());
    ui.label(RichText::new("ARENA").font(bold(size)).line_height(Some(size)).italics());
    ui.label(RichText::new("Fight the bots. Then read their minds.").size(14.5).color(DIM));
    ui.add_space(size * 0.25);
}

pub fn title(form: &mut Form, menu: &mut Menu, settings: &mut Settings) {
    let is_cramped = form.ui.available_height() < 440.0;
    let height = |usual: f32| if is_cramped { 22.0 } else { usual };
    form.row_height = height(46.0);
    if form.button("Quick battle") {
        menu.request_or_fail(own_choices::play(QUICK_MATCH, settings));
    }
    form.row_height = height(30.0);
    form.choice("Difficulty", &mut settings.difficulty, &own_choices::DIFFICULTIES, |level| format!("{level:?}"));
    form.note(own_choices::about(settings.difficulty));
    if form.link("Your tank", &settings.class.as_deref().map_or("Class and paint".to_owned(), titled)) {
        menu.go(Page::Garage);
    }
    form.ui.add_space(if is_cramped { 0.0 } else { 12.0 });
    form.row_height = height(30.0);
    for (label, about, page) in [
        ("Campaign", "Missions", Page::Campaign),
        ("School", "Write a bot", Page::School),
        ("Workshop", "Bots and maps", Page::Workshop),
    ] {
        if form.link(label, about) {
            menu.go(page);
        }
    }
    if form.button("More battles") {
        menu.go(Page::Battles);
    }
    if form.link("Face the tactician", "Hardest") {
        menu.request_or_fail(own_choices::play(CHAMPION_MATCH, settings));
    }
    if form.button("Play with friends") {
        menu.go(Page::Friends);
    }
    pages(form, menu);
    if form.button("Quit") {
        menu.request = Some(Request::Quit);
    }
}

fn pages(form: &mut Form, menu: &mut Menu) {
    for (label, page) in [("Set up a battle", Page::SetUp), ("Settings", Page::Options), ("Replays", Page::Replays)] {
        if form.button(label) {
            if menu.page() == Some(Page::Title) {
                menu.players = 1;
            }
            menu.go(page);
        }
    }
}

pub fn in_match(form: &mut Form, menu: &mut Menu, context: &PageContext, settings: &Settings) {
    form.row_height = if form.ui.available_width() < 250.0 { 30.0 } else { TALL_ROWS };
    let is_live = context.game.feed.is_live();
    if (!is_live || !context.view.now.is_over()) && form.link("Resume", if context.actions.on_pad { "" } else { "Esc" })
    {
        menu.back();
    }
    for (label, action, request) in [
        (if is_live { "Rematch" } else { "From the start" }, Action::Rematch, Request::Rematch),
        ("Inspect a bot", Action::Inspector, Request::Overlay(Overlay::Inspector)),
    ] {
        if form
            .link(label, &context.names.first(settings.bindings.of(action), context.actions.on_pad).unwrap_or_default())
        {
            menu.request = Some(request);
        }
    }
    if context.view.now.is_over() && form.button("More battles") {
        menu.go(Page::Battles);
    }
    pages(form, menu);
    for (label, request) in [("Title screen", Request::Title), ("Quit", Request::Quit)] {
        if form.button(label) {
            menu.request = Some(request);
        }
    }
}

pub fn in_remote_match(form: &mut Form, menu: &mut Menu, context: &PageContext, network: &Network) {
    form.row_height = TALL_ROWS;
    let is_over = context.view.now.is_over();
    let is_host = network.port().is_some();
    if !is_over && form.link("Resume", if context.actions.on_pad { "" } else { "Esc" }) {
        menu.back();
    }
    if is_over && is_host && form.button("Rematch") {
        network.command(net::HostCommand::Start);
    }
    for (label, page) in [("Lobby and chat", Page::Lobby), ("Settings", Page::Options)] {
        if form.button(label) {
            menu.go(page);
        }
    }
    for (label, request) in
        [(if is_host { "Close the game" } else { "Leave" }, Request::Title), ("Quit", Request::Quit)]
    {
        if form.button(label) {
            menu.request = Some(request);
        }
    }
    if is_over {
        form.ui.add_space(8.0);
        form.note("The next match gathers in a moment.");
    }
}

pub fn replays(form: &mut Form, menu: &mut Menu) {
    for replay in &mut menu.replays {
        let summary = replay.summary();
        if form.described(&format!("{}.  {}", replay.number, replay.title), &replay.age, &summary) {
            menu.request = Some(Request::Watch(replay.path.clone()));
        }
    }
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
    form.ui.add_space(8.0);
    form.note("Your last ten matches are kept here.");
}
