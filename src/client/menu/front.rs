//! The title screen, the menu of a match that is paused or over, and the list of replays.

use bevy_egui::egui::{self, RichText};

use super::form::{Form, titled};
use super::page::Page;
use super::stack::{Menu, PageContext};
use crate::client::playback::{Network, fresh_seed};
use crate::client::settings::{Action, Settings};
use crate::client::state::{Overlay, Request};
use crate::client::ui::theme::{ACCENT, DIM, bold};
use crate::content::Setup;
use crate::files::text::printable;
use crate::files::{Library, QUICK_MATCH};
use crate::net;
use crate::replay::Kept;
use crate::session::Session;

const TALL_ROWS: f32 = 40.0;

const CHAMPION_MATCH: &str = "champion";

pub fn logo(ui: &mut egui::Ui) {
    ui.label(RichText::new("BJS").font(bold(82.0)).color(ACCENT).line_height(Some(70.0)).italics());
    ui.label(RichText::new("ARENA").font(bold(82.0)).line_height(Some(82.0)).italics());
    ui.label(RichText::new("Fight the bots. Then read their minds.").size(14.5).color(DIM));
    ui.add_space(26.0);
}

pub fn title(form: &mut Form, menu: &mut Menu) {
    form.row_height = TALL_ROWS;
    if form.button("Quick battle") {
        play(menu, QUICK_MATCH);
    }
    if form.link("Face the tactician", "Hardest") {
        play(menu, CHAMPION_MATCH);
    }
    pages(form, menu);
    if form.button("Play with friends") {
        menu.go(Page::Friends);
    }
    if form.button("Quit") {
        menu.request = Some(Request::Quit);
    }
}

fn play(menu: &mut Menu, name: &str) {
    let setup = Setup::load(name, &fresh_seed(), &Library::standard());
    menu.request_or_fail(setup.map(|setup| Request::Play { setup: Box::new(setup), players: 1 }));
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
    form.row_height = TALL_ROWS;
    let session = context.game.feed.live();
    if (session.is_none() || !context.view.now.is_over())
        && form.link("Resume", if context.actions.on_pad { "" } else { "Esc" })
    {
        menu.back();
    }
    for (label, action, request) in [
        (if session.is_some() { "Rematch" } else { "From the start" }, Action::Rematch, Request::Rematch),
        ("Inspect a bot", Action::Inspector, Request::Overlay(Overlay::Inspector)),
    ] {
        if form
            .link(label, &context.names.first(settings.bindings.of(action), context.actions.on_pad).unwrap_or_default())
        {
            menu.request = Some(request);
        }
    }
    pages(form, menu);
    for (label, request) in [("Title screen", Request::Title), ("Quit", Request::Quit)] {
        if form.button(label) {
            menu.request = Some(request);
        }
    }
    if let Some(folder) = session.and_then(Session::script_folder) {
        form.heading("Watching for saved scripts in");
        form.note(&folder.to_string_lossy());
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
    for replay in &menu.replays {
        if form.link(&format!("{}.  {}", replay.number, titled(&printable(&replay.map))), &replay.age) {
            menu.request = Some(Request::Watch(replay.path.clone()));
        }
    }
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
    form.ui.add_space(8.0);
    form.note("Your last ten matches are kept here. Rename a file to keep it for good.");
    if let Some(kept) = Kept::standard() {
        form.note(&kept.folder.to_string_lossy());
    }
}
