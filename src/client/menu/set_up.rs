//! The pages on which a match is set up.

use super::draft::Draft;
use super::form::Form;
use super::garage;
use super::page::Page;
use super::stack::Menu;
use crate::client::playback::Network;
use crate::client::playback::names::{self, titled};
use crate::client::players::MOST_PLAYERS;
use crate::client::settings::Settings;
use crate::client::state::Request;
use crate::client::ui::theme::clock;
use crate::content::{Driver, Entry, Mode, Skill};
use crate::files::text::clipped;
use crate::files::{Library, QUICK_MATCH};
use crate::net::HostCommand;

const MINUTES: [f64; 7] = [1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 30.0];
const SCORES: [Option<i32>; 10] =
    [None, Some(1), Some(3), Some(5), Some(10), Some(15), Some(20), Some(30), Some(50), Some(100)];
const COUNTS: [u32; 13] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 31, 32];

fn driver_name(driver: &Driver) -> String {
    if *driver == Driver::Human { Entry::YOU.to_owned() } else { names::of_driver(driver.label()) }
}

fn summary(draft: &Draft, entry: &Entry) -> (String, String) {
    let count = entry.count.filter(|&count| count > 1).map_or(String::new(), |count| format!("{count} × "));
    let skill = entry.driver.is_bot().then(|| format!("{:?}", entry.skill).to_lowercase());
    let details: Vec<String> =
        [Some(draft.class_of(entry).name.clone()), skill, entry.team.clone()].into_iter().flatten().collect();
    let who = match (&entry.driver, &entry.name) {
        (Driver::Human, _) => entry.name(),
        (driver, Some(name)) if !name.starts_with(&driver_name(driver)) => {
            format!("{} ({})", clipped(&names::of_tank(name, driver.label()), 10), clipped(&driver_name(driver), 10))
        }
        (_, Some(name)) => name.clone(),
        (driver, None) => driver_name(driver),
    };
    (format!("{count}{who}"), details.join(" · "))
}

/// If the player's own quick match is broken, they are told, and can still set up or load another.
fn first_draft(menu: &mut Menu, class: Option<&str>) -> Option<Draft> {
    for library in [Library::standard(), Library::built_in()] {
        match Draft::load(QUICK_MATCH, &library) {
            Ok(mut draft) => {
                if let Some(class) = class {
                    draft.choose_class(class);
                }
                return Some(draft);
            }
            Err(fault) => menu.fault = Some(fault),
        }
    }
    None
}

pub fn battle(form: &mut Form, menu: &mut Menu, network: &Network, settings: &Settings) {
    let is_hosting = network.port().is_some();
    let Some(mut draft) = menu.draft.take().or_else(|| first_draft(menu, settings.class.as_deref())) else {
        return menu.back();
    };
    form.row_height = 40.0;
    if form.button(if is_hosting { "Use this match" } else { "Start" }) {
        match draft.setup().map(Box::new) {
            Ok(setup) if is_hosting => {
                network.command(HostCommand::Play(setup));
                menu.back();
            }
            Ok(setup) => menu.request = Some(Request::Play { setup, players: menu.players.max(1) }),
            Err(fault) => menu.fault = Some(fault),
        }
    }
    form.row_height = 29.0;
    form.heading("The match");
    if menu.players > 1 {
        form.choice("Players", &mut menu.players, &[2, 3, MOST_PLAYERS], |players| {
            format!("Keyboard, {} gamepad{}", players - 1, if *players > 2 { "s" } else { "" })
        });
    }
    draft.seat_players(menu.players);
    if form.choice("Map", &mut draft.file.map, &draft.maps, |map| names::of_file(map)) {
        draft.map_changed();
    }
    if form.choice("Mode", &mut draft.file.mode, &Mode::ALL, |mode| titled(mode.name())) {
        draft.mode_changed();
    }
    form.choice("Time", &mut draft.file.time_limit, &MINUTES.map(|minutes| minutes * 60.0), |seconds| {
        clock(*seconds as u32)
    });
    if draft.file.mode.traits().usual_score_limit.is_some() {
        form.choice("Score to win", &mut draft.file.score_limit, &SCORES, |limit| {
            limit.map_or("No limit".to_owned(), |limit| limit.to_string())
        });
    }
    form.heading(&format!("{} tanks", draft.file.tank_count()));
    for (index, (who, details)) in draft.file.tanks.iter().map(|entry| summary(&draft, entry)).enumerate() {
        if form.link(&who, &details) {
            menu.go(Page::Tanks(index));
        }
    }
    if form.button("+ Add bots") {
        menu.go(Page::Tanks(draft.add()));
    }
    form.heading("Keep it");
    if form.button("Save") {
        menu.fault = draft.save(&Library::standard()).err();
    }
    if let Some((title, _)) = draft.saved.as_ref().filter(|(_, saved)| *saved == draft.file) {
        form.note(&format!("Saved as “{title}”, among your battles."));
    }
    if form.button("Load") {
        menu.go(Page::Load);
    }
    if form.button("Back") {
        menu.back();
    }
    menu.draft = Some(draft);
}

pub fn tanks(form: &mut Form, menu: &mut Menu, settings: &mut Settings, index: usize) {
    let Some(draft) = &mut menu.draft else { return };
    let seat_is_free =
        draft.file.tanks.iter().enumerate().all(|(other, entry)| other == index || entry.driver != Driver::Human);
    let scripts = draft.scripts.iter().cloned().map(Driver::Script);
    let drivers: Vec<Driver> = seat_is_free
        .then_some(Driver::Human)
        .into_iter()
        .chain(scripts)
        .chain([Driver::Random, Driver::Idle])
        .collect();
    let mut teams: Vec<Option<String>> = draft.teams().into_iter().map(Some).collect();
    let is_last = draft.file.tanks.len() == 1;
    // In an order that choosing one does not change.
    teams.sort();
    let Some(mut class) = draft.file.tanks.get(index).map(|entry| draft.class_of(entry).name.clone()) else { return };
    let entry = &mut draft.file.tanks[index];

    let new_driver = form.choice("Driver", &mut entry.driver, &drivers, driver_name);
    if new_driver {
        entry.name = None;
        entry.count = entry.count.filter(|_| entry.driver != Driver::Human);
    }
    if form.choice("Class", &mut class, &draft.rules.class_names().map(str::to_owned).collect::<Vec<_>>(), |class| {
        titled(class)
    }) {
        entry.class = Some(class);
        entry.life = None;
        entry.armour = None;
    }
    if entry.driver == Driver::Human && entry.team.is_none() {
        garage::paint(form, settings);
    }
    if entry.team.is_some() {
        form.choice("Team", &mut entry.team, &teams, |team| titled(team.as_deref().unwrap_or_default()));
    }
    let mut count = entry.count.unwrap_or(1);
    if entry.driver != Driver::Human {
        form.choice("Skill", &mut entry.skill, &[Skill::Easy, Skill::Normal, Skill::Hard], |skill| {
            format!("{skill:?}")
        });
        if form.choice("How many", &mut count, &COUNTS, u32::to_string) {
            entry.count = Some(count);
            entry.at = None;
        }
    }
    if new_driver {
        draft.tell_apart(index);
    }
    form.ui.add_space(8.0);
    let done = form.button("Done");
    let remove = !is_last && form.button("Remove");
    form.ui.add_space(8.0);
    let entry = &draft.file.tanks[index];
    form.note(names::about_driver(&entry.driver));
    garage::strengths(form.ui, draft.class_of(entry), &draft.rules.classes);
    menu.on_show = Some((draft.class_of(entry).clone(), draft.colour_of(index, settings.paint.0)));
    if remove {
        draft.file.tanks.remove(index);
    }
    if done || remove {
        menu.back();
    }
}
