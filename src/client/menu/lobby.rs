//! A host's lobby: what the player can choose and say, and the card that shows who is there.

use bevy_egui::egui::{self, RichText};

use super::form::Form;
use super::garage;
use super::page::Page;
use super::stack::Menu;
use crate::client::playback::names::{self, titled};
use crate::client::playback::{Network, palette};
use crate::client::settings::Settings;
use crate::client::state::Request;
use crate::client::ui::theme::{ACCENT, DIM, GOOD, TEXT, bold, rgb};
use crate::content::Rules;
use crate::files::text::{clipped, short_name};
use crate::net::{self, Guest, Stage, Text};

pub const CARD_WIDTH: f32 = 440.0;

/// How many seats the card lists, people first, and how many lines of chat.
const MOST_PLACES: usize = 16;
const MOST_LINES: usize = 6;

/// The host's rules are not known yet, so a class is shown as `rules` have it, if they do.
pub fn lobby(form: &mut Form, menu: &mut Menu, network: &mut Network, settings: &mut Settings, rules: &Rules) {
    let port = network.port();
    let Some((lobby, guest)) = network.guest.as_mut().and_then(|guest| Some((guest.lobby()?.clone(), guest))) else {
        form.note("Connecting…");
        return leave(form, menu, "Cancel");
    };
    let mut preferences = guest.preferences().clone();
    let is_gathering = lobby.stage == Stage::Gathering;
    let mut command = None;
    form.row_height = 40.0;
    match port {
        _ if !is_gathering => {
            if form.link("Back", "Esc") {
                menu.back();
            }
        }
        Some(_) => command = form.button("Start").then_some(net::HostCommand::Start),
        None => preferences.ready ^= form.link("Ready", if preferences.ready { "✓ Yes" } else { "Not yet" }),
    }
    form.row_height = 30.0;
    say(form, menu, guest);

    form.heading(if is_gathering { "Your tank" } else { "Your tank in the next match" });
    let place = guest.seat.map(|seat| &lobby.places[seat]);
    let mut class = preferences.class.clone().or(place.map(|place| place.class.clone())).unwrap_or_default();
    if form.choice("Class", &mut class, &lobby.classes, |class| titled(class)) {
        preferences.class = Some(class.clone());
    }
    let is_choosing = form.was_lit();
    garage::paint(form, settings);
    if is_gathering && (is_choosing || form.was_lit()) {
        let known = rules.classes.iter().find(|known| known.name == *class);
        menu.on_show = known.map(|class| (class.clone(), settings.paint.0));
    }
    let mut team = preferences.team.clone().or(place.and_then(|place| place.team.clone())).unwrap_or_default();
    let team_name = |team: &Text| if lobby.teams.is_empty() { "No teams".to_owned() } else { titled(team) };
    if form.choice("Team", &mut team, &lobby.teams, team_name) {
        preferences.team = Some(team);
    }
    form.switch("Only watch", &mut preferences.spectate);
    let is_elsewhere = is_gathering
        && lobby.teams.len() > 1
        && preferences.team.is_some()
        && place.is_some_and(|place| place.team != preferences.team);
    guest.ask(preferences);

    if port.is_some() {
        form.heading("Your game");
        if is_gathering && form.link("Map, mode and bots", &titled(&lobby.map)) {
            menu.go(Page::SetUp);
        }
        if !is_gathering && form.button("End this match") {
            command = Some(net::HostCommand::Gather);
        }
    }
    form.ui.add_space(8.0);
    leave(form, menu, if port.is_some() { "Close the game" } else { "Leave" });
    form.ui.add_space(8.0);
    if is_elsewhere {
        form.note("That team has no free seat.");
    }
    form.note(&match port {
        Some(port) => format!(
            "Friends on your network see this game in their list, and each takes a bot's seat. It is on UDP port {port}."
        ),
        None if is_gathering => {
            "The match starts when the host says so. A server starts it when its seats are filled, or all are ready."
                .to_owned()
        }
        None => String::new(),
    });
    if let Some(command) = command {
        network.command(command);
    }
}

fn leave(form: &mut Form, menu: &mut Menu, label: &str) {
    if form.button(label) {
        menu.request = Some(Request::Title);
    }
}

/// Says whether Enter was pressed.
fn say(form: &mut Form, menu: &mut Menu, guest: &mut Guest) -> bool {
    let is_entered = form.text("Say", &mut menu.typed, Text::LONGEST, str::to_owned);
    if is_entered && !menu.typed.trim().is_empty() {
        guest.say(std::mem::take(&mut menu.typed).trim());
    }
    is_entered
}

pub fn chat(form: &mut Form, menu: &mut Menu, network: &mut Network) {
    if network.guest.as_mut().is_none_or(|guest| say(form, menu, guest)) {
        menu.back();
    }
    form.ui.add_space(8.0);
    lines(form.ui, network);
}

fn lines(ui: &mut egui::Ui, network: &Network) {
    for (line, _) in network.chat.iter().skip(network.chat.len().saturating_sub(MOST_LINES)) {
        ui.horizontal_wrapped(|ui| {
            if let Some(from) = &line.from {
                ui.label(RichText::new(&**from).font(bold(13.0)).color(ACCENT));
            }
            ui.label(RichText::new(&*line.text).size(13.0).color(if line.from.is_some() { TEXT } else { DIM }));
        });
    }
}

pub fn card(ui: &mut egui::Ui, network: &Network, paint: [u8; 3], width: f32) {
    let Some((guest, lobby)) = network.guest.as_ref().and_then(|guest| Some((guest, guest.lobby()?))) else { return };
    ui.set_width(width);
    ui.label(RichText::new(titled(&clipped(&lobby.map, 30))).font(bold(22.0)));
    ui.label(RichText::new(titled(&clipped(&lobby.mode, 30))).size(13.5).color(ACCENT));
    let mut places: Vec<_> = lobby.places.iter().enumerate().collect();
    places.sort_by_key(|&(seat, place)| (Some(seat) != guest.seat, place.ready.is_none(), !place.is_open));
    let colours = palette::teams(&lobby.teams.iter().map(Text::to_string).collect::<Vec<_>>());
    let paints = palette::tanks(lobby.places.len(), guest.seat.as_slice(), paint);
    egui::Grid::new("places")
        .striped(true)
        .spacing([8.0, 4.0])
        .min_col_width(width / if colours.is_empty() { 3.2 } else { 4.3 })
        .show(ui, |ui| {
            for &(seat, place) in places.iter().take(MOST_PLACES) {
                let team = lobby.teams.iter().position(|team| Some(team) == place.team.as_ref());
                let ink = if Some(seat) == guest.seat {
                    ACCENT
                } else if place.ready.is_some() {
                    TEXT
                } else {
                    DIM
                };
                ui.horizontal(|ui| {
                    let (dot, _) = ui.allocate_exact_size(egui::vec2(10.0, 10.0), egui::Sense::hover());
                    ui.painter().circle_filled(dot.center(), 5.0, rgb(team.map_or(paints[seat], |team| colours[team])));
                    ui.label(
                        RichText::new(short_name(&names::of_tank(&place.name, &place.driver), 19))
                            .font(bold(14.0))
                            .color(ink),
                    );
                });
                for cell in [Some(&place.class), place.team.as_ref()].into_iter().flatten() {
                    ui.label(RichText::new(clipped(&titled(cell), 10)).size(14.0).color(ink));
                }
                let (state, ink) = match place.ready {
                    Some(_) if lobby.stage != Stage::Gathering => ("Playing".to_owned(), TEXT),
                    Some(true) => ("✓ Ready".to_owned(), GOOD),
                    Some(false) => ("Choosing".to_owned(), TEXT),
                    None if place.is_open => ("Free seat".to_owned(), DIM),
                    None => (format!("Bot: {}", clipped(&names::of_driver(&place.driver), 12)), DIM),
                };
                ui.label(RichText::new(state).size(14.0).color(ink));
                ui.end_row();
            }
        });
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    if let Some(more @ 1..) = places.len().checked_sub(MOST_PLACES) {
        ui.label(RichText::new(format!("and {more} more")).size(13.0).color(DIM));
    }
    if !lobby.spectators.is_empty() {
        let names: Vec<&str> = lobby.spectators.iter().map(|name| &**name).collect();
        ui.label(RichText::new(format!("Watching: {}", clipped(&names.join(", "), 120))).size(13.0).color(DIM));
    }
    ui.separator();
    lines(ui, network);
}
