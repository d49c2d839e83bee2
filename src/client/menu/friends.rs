//! The pages from which a game is hosted or joined, or the screen is split.

use std::net::SocketAddr;
use std::time::Instant;

use bevy_egui::egui::RichText;

use super::form::{Form, capitalised, titled};
use super::orders::Order;
use super::{Menu, Page};
use crate::client::errand::Errand;
use crate::client::hud::theme::ACCENT;
use crate::client::settings::Settings;
use crate::content::Diagnostic;
use crate::content::text::{clipped, printable};
use crate::net::{self, Finder, Hello, USUAL_PORT, Wish};

/// What is typed on these pages, and is not kept in the settings.
pub struct Entries {
    password: String,
    port: String,
    spectate: bool,
    /// Only while the list of games is shown.
    pub finder: Option<Finder>,
    /// A name can take seconds to look up.
    lookup: Option<Errand<Result<SocketAddr, Diagnostic>>>,
}

impl Default for Entries {
    fn default() -> Self {
        Self { password: String::new(), port: USUAL_PORT.to_string(), spectate: false, finder: None, lookup: None }
    }
}

impl Entries {
    fn hello(&self) -> Hello {
        let wish = Wish { spectate: self.spectate, ..Wish::default() };
        Hello { password: self.password.as_str().into(), wish, ..Hello::default() }
    }

    fn password(&mut self, form: &mut Form) {
        form.text("Password", &mut self.password, net::LONGEST_PASSWORD, |typed| "•".repeat(typed.chars().count()));
    }
}

fn back(form: &mut Form, menu: &mut Menu) {
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
}

pub fn friends(form: &mut Form, menu: &mut Menu, settings: &mut Settings) {
    (form.row_height, menu.entries.lookup) = (40.0, None);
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
    form.text("Your name", &mut settings.name, net::LONGEST_NAME, str::to_owned);
    back(form, menu);
}

pub fn host(form: &mut Form, menu: &mut Menu) {
    form.row_height = 40.0;
    if form.button("Open the lobby") {
        match menu.entries.port.trim().parse() {
            Ok(port @ 1..) => {
                menu.order = Some(Order::Host(port, Hello { wish: Wish::default(), ..menu.entries.hello() }))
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
    let mut chosen = menu.entries.lookup.as_mut().and_then(|lookup| lookup.take(false));
    let is_entered = form.text("Address", &mut settings.address, 255, str::to_owned);
    menu.entries.password(form);
    form.switch("Only watch", &mut menu.entries.spectate);
    if form.button("Join that address") || is_entered {
        match settings.address.trim().to_owned() {
            typed if typed.is_empty() => {
                chosen = Some(Err(Diagnostic::new("type the host's address first, or choose a game from the list")));
            }
            typed => menu.entries.lookup = Some(Errand::begin(move || net::resolve(&typed))),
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
        Some(Ok(host)) => menu.order = Some(Order::Join(host, menu.entries.hello())),
        Some(Err(fault)) => menu.fault = Some(fault),
        None => {}
    }
}

/// It is a page, and no passing fault, because the player may still be pressing keys.
pub fn lost(form: &mut Form, menu: &mut Menu) {
    if let Some(why) = &menu.lost {
        let sentence = capitalised(&why.message);
        form.ui.label(RichText::new(format!("{}.", printable(&sentence))).size(16.0).color(ACCENT));
        why.help.iter().for_each(|help| form.note(&titled(help)));
    }
    form.ui.add_space(8.0);
    form.row_height = 40.0;
    if let Some((host, hello)) = menu.joined.clone().filter(|_| form.button("Join again")) {
        menu.order = Some(Order::Join(host, hello));
    }
    if form.button("Games and addresses") {
        menu.back();
        menu.go(Page::Join);
    }
    if form.button("Title screen") {
        menu.back();
    }
}
