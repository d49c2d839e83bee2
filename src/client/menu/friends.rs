//! The pages from which a game is hosted or joined, or the screen is split.

use std::time::Instant;

use bevy_egui::egui::RichText;

use super::form::Form;
use super::page::Page;
use super::stack::Menu;
use crate::client::playback::names::{capitalised, titled};
use crate::client::settings::Settings;
use crate::client::state::{Disconnected, Request};
use crate::client::ui::theme::ACCENT;
use crate::content::{Overrides, Setup};
use crate::files::text::{clipped, printable};
use crate::files::{Diagnostic, Library, QUICK_MATCH};
use crate::net::{self, Hello, LONGEST_NAME, Preferences};

fn back(form: &mut Form, menu: &mut Menu) {
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
}

pub fn friends(form: &mut Form, menu: &mut Menu, settings: &mut Settings) {
    form.row_height = 40.0;
    menu.entries.lookup = None;
    for (label, value, page) in [("Host a game", "On your network", Page::Host), ("Join a game", "", Page::Join)] {
        if form.link(label, value) {
            menu.go(page);
        }
    }
    if form.link("Split screen", "2 to 4 players") {
        menu.players = menu.players.max(2);
        menu.go(Page::SetUp);
    }
    form.row_height = 30.0;
    form.ui.add_space(8.0);
    form.text("Your name", &mut settings.name, LONGEST_NAME, str::to_owned);
    back(form, menu);
}

pub fn host(form: &mut Form, menu: &mut Menu) {
    form.row_height = 40.0;
    if form.button("Open the lobby") {
        match menu.entries.port.trim().parse() {
            Ok(port @ 1..) => {
                let hello = Hello { preferences: Preferences::default(), ..menu.entries.hello() };
                let setup = match &menu.draft {
                    Some(draft) => draft.setup(),
                    None => Setup::load(QUICK_MATCH, &Overrides::default(), &Library::standard()),
                };
                menu.players = 1;
                menu.request_or_fail(setup.map(|setup| Request::Host { port, setup: Box::new(setup), hello }));
            }
            _ => menu.fault = Some(Diagnostic::new("a port is a number from 1 to 65535")),
        }
    }
    form.row_height = 30.0;
    form.ui.add_space(8.0);
    menu.entries.password(form);
    form.text("Port", &mut menu.entries.port, 5, str::to_owned);
    back(form, menu);
    form.ui.add_space(8.0);
    form.note("Anybody who can reach this machine can join, unless you set a password. You choose the map and the bots in the lobby.");
}

pub fn join(form: &mut Form, menu: &mut Menu, settings: &mut Settings) {
    let mut chosen = menu.entries.lookup.take_if(|lookup| lookup.is_finished()).and_then(|lookup| lookup.join().ok());
    let is_entered = form.text("Address", &mut settings.address, 255, str::to_owned);
    menu.entries.password(form);
    form.switch("Only watch", &mut menu.entries.spectate);
    if form.button("Join that address") || is_entered {
        match settings.address.trim().to_owned() {
            typed if typed.is_empty() => {
                chosen = Some(Err(Diagnostic::new("type the host's address first, or choose a game from the list")));
            }
            // It blocks and cannot be stopped, so in a pool it would hold up the next.
            typed => menu.entries.lookup = Some(std::thread::spawn(move || net::resolve(&typed))),
        }
    }
    back(form, menu);
    form.heading("Games on this network");
    form.row_height = 36.0;
    if let Some(finder) = &mut menu.entries.finder {
        finder.poll(Instant::now());
        for (address, advert) in finder.games() {
            let (title, details) = advert.map_or((address.to_string(), "Another version".to_owned()), |game| {
                let lock = if game.needs_password { " · password" } else { "" };
                (clipped(&game.title, 18), format!("{} · {}/{}{lock}", titled(&game.map), game.players, game.seats))
            });
            if form.link(&title, &details) {
                chosen = Some(Ok(address));
            }
        }
        if finder.games().next().is_none() {
            form.note("Looking…");
        }
    }
    match chosen {
        Some(Ok(host)) => menu.request = Some(Request::Join { host, hello: menu.entries.hello() }),
        Some(Err(fault)) => menu.fault = Some(fault),
        None => {}
    }
}

/// It is a page, and no passing fault, because the player may still be pressing keys.
pub fn lost(form: &mut Form, menu: &mut Menu) {
    if let Some(Disconnected { why, .. }) = &menu.lost {
        let sentence = capitalised(&why.message);
        form.ui.label(RichText::new(format!("{}.", printable(&sentence))).size(16.0).color(ACCENT));
        if let Some(help) = &why.help {
            form.note(&titled(help));
        }
    }
    form.ui.add_space(8.0);
    form.row_height = 40.0;
    if let Some((host, hello)) = menu.lost.as_ref().and_then(|lost| lost.visit.clone())
        && form.button("Join again")
    {
        menu.request = Some(Request::Join { host, hello });
    }
    if form.button("Games and addresses") {
        menu.back();
        menu.go(Page::Join);
    }
    if form.button("Title screen") {
        menu.back();
    }
}
