//! The title screen, the menu of a match that is paused or over, and the list of replays.

use std::path::PathBuf;

use bevy_egui::egui::{self, RichText};

use super::form::{Form, titled};
use super::orders::Order;
use super::{Menu, Page, Scene};
use crate::client::bindings::Action;
use crate::client::hud::theme::{ACCENT, DIM, bold};
use crate::client::network::Network;
use crate::client::settings::Settings;
use crate::content::text::printable;
use crate::net;
use crate::replay::Kept;
use crate::session::Session;

const TALL_ROWS: f32 = 40.0;

pub fn logo(ui: &mut egui::Ui) {
    ui.label(RichText::new("BJS").font(bold(82.0)).color(ACCENT).line_height(Some(70.0)).italics());
    ui.label(RichText::new("ARENA").font(bold(82.0)).line_height(Some(82.0)).italics());
    ui.label(RichText::new("Fight the bots. Then read their minds.").size(14.5).color(DIM));
    ui.add_space(26.0);
}

pub fn title(form: &mut Form, menu: &mut Menu) {
    form.row_height = TALL_ROWS;
    if form.button("Quick battle") {
        menu.order = Some(Order::QuickBattle);
    }
    if form.link("Face the tactician", "Hardest") {
        menu.order = Some(Order::Champion);
    }
    pages(form, menu);
    if form.button("Play with friends") {
        menu.go(Page::Friends);
    }
    if form.button("Quit") {
        menu.order = Some(Order::Quit);
    }
}

fn pages(form: &mut Form, menu: &mut Menu) {
    for (label, page) in [("Set up a battle", Page::SetUp), ("Settings", Page::Options), ("Replays", Page::Replays)] {
        if form.button(label) {
            menu.players = if menu.page() == Some(Page::Title) { 1 } else { menu.players };
            menu.go(page);
        }
    }
}

pub fn in_match(form: &mut Form, menu: &mut Menu, scene: &Scene, settings: &Settings) {
    form.row_height = TALL_ROWS;
    let session = scene.game.feed.live();
    if (session.is_none() || !scene.view.now.over) && form.link("Resume", if scene.actions.on_pad { "" } else { "Esc" })
    {
        menu.back();
    }
    for (label, action, order) in [
        (if session.is_some() { "Rematch" } else { "From the start" }, Action::Rematch, Order::Rematch),
        ("Inspect a bot", Action::Inspector, Order::Inspect),
    ] {
        if form.link(label, &scene.names.first(settings.bindings.of(action), scene.actions.on_pad).unwrap_or_default())
        {
            menu.order = Some(order);
        }
    }
    pages(form, menu);
    for (label, order) in [("Title screen", Order::Title), ("Quit", Order::Quit)] {
        if form.button(label) {
            menu.order = Some(order);
        }
    }
    if let Some(folder) = session.and_then(Session::script_folder) {
        form.heading("Watching for saved scripts in");
        form.note(&folder.to_string_lossy());
    }
}

pub fn in_remote_match(form: &mut Form, menu: &mut Menu, scene: &Scene, network: &Network) {
    form.row_height = TALL_ROWS;
    let (is_over, is_host) = (scene.view.now.over, network.port().is_some());
    if !is_over && form.link("Resume", if scene.actions.on_pad { "" } else { "Esc" }) {
        menu.back();
    }
    if is_over && is_host && form.button("Rematch") {
        network.order(net::Order::Start);
    }
    for (label, page) in [("Lobby and chat", Page::Lobby), ("Settings", Page::Options)] {
        if form.button(label) {
            menu.go(page);
        }
    }
    for (label, order) in [(if is_host { "Close the game" } else { "Leave" }, Order::Title), ("Quit", Order::Quit)] {
        if form.button(label) {
            menu.order = Some(order);
        }
    }
    if is_over {
        form.ui.add_space(8.0);
        form.note("The next match gathers in a moment.");
    }
}

/// Each kept replay's number, map and path, and how long ago it was played.
pub fn kept_replays() -> Vec<(u32, String, PathBuf, String)> {
    let age = |path: &PathBuf| {
        Some(match path.metadata().ok()?.modified().ok()?.elapsed().ok()?.as_secs() / 60 {
            0 => "Just now".to_owned(),
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        })
    };
    let kept = Kept::standard().map(|kept| kept.list()).unwrap_or_default();
    kept.into_iter().map(|(number, map, path)| (number, map, path.clone(), age(&path).unwrap_or_default())).collect()
}

pub fn replays(form: &mut Form, menu: &mut Menu) {
    for (number, map, path, age) in &menu.replays {
        if form.link(&format!("{number}.  {}", titled(&printable(map))), age) {
            menu.order = Some(Order::Watch(path.clone()));
        }
    }
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
    form.ui.add_space(8.0);
    form.note("Your last ten matches are kept here. Rename a file to keep it for good.");
    Kept::standard().iter().for_each(|kept| form.note(&kept.folder.to_string_lossy()));
}
