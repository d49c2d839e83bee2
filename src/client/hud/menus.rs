//! The pause menu, the scoreboard, and the line of hints.

use bevy::prelude::{AppExit, ButtonInput, KeyCode, MessageWriter, Res, ResMut, Result};
use bevy_egui::egui::{self, Align2, Color32, RichText, vec2};

use super::scores::ranked;
use super::theme::{ACCENT, DIM, PANEL, TEXT, bold, rgb};
use super::{Canvas, Screen};
use crate::client::game::Game;
use crate::client::input::Controls;
use crate::client::inspector::Inspector;
use crate::client::photo::Sitting;
use crate::client::view::View;
use crate::content::text::{clipped, printable};

/// The hints stay for this many seconds of a match.
const HINT_TIME: f64 = 20.0;

const DRIVING: [(&str, &str); 8] = [
    ("WASD", "drive"),
    ("Mouse", "aim"),
    ("Click", "fire"),
    ("1-4, wheel", "weapon"),
    ("B", "bots' paths"),
    ("I", "inspect, edit"),
    ("Tab", "scores"),
    ("Esc", "pause"),
];

const SPECTATING: [(&str, &str); 7] =
    [("← →", "next tank"), ("Drag, wheel", "look"), ("V", "whole map"), ("B", "bots' paths"), ("I", "inspect, edit"), ("Tab", "scores"), ("Esc", "pause")];

fn keys(view: &View) -> &'static [(&'static str, &'static str)] {
    if view.player.is_some() { &DRIVING } else { &SPECTATING }
}

pub fn hints(view: Res<View>, game: Res<Game>, controls: Res<Controls>, photo: Option<Res<Sitting>>, mut screen: Screen) -> Result {
    let canvas = screen.canvas()?;
    let at = canvas.area.center_bottom() - vec2(0.0, 84.0);
    if controls.away && view.is_driving() {
        canvas.pill(at, Align2::CENTER_BOTTOM, &[("Click here to take the controls again", TEXT)], 13.0);
    } else if view.now.tick.seconds() < HINT_TIME && photo.is_none() && !game.menu {
        let runs: Vec<_> = keys(&view).iter().flat_map(|&(key, does)| [("   ", DIM), (key, ACCENT), (" ", DIM), (does, TEXT)]).skip(1).collect();
        canvas.pill(at, Align2::CENTER_BOTTOM, &runs, 11.0);
    }
    Ok(())
}

pub fn draw(keys: Res<ButtonInput<KeyCode>>, mut game: ResMut<Game>, mut view: ResMut<View>, mut inspector: ResMut<Inspector>, mut screen: Screen, mut exit: MessageWriter<AppExit>) -> Result {
    let canvas = screen.canvas()?;
    let over = view.now.over && !inspector.open;
    let mut choice = None;
    let mut buttons = |ui: &mut egui::Ui, choices: &[(Choice, &str)]| {
        for &(this, label) in choices {
            if ui.add_sized([176.0, 34.0], egui::Button::new(RichText::new(label).size(15.0)).corner_radius(6)).clicked() {
                choice = Some(this);
            }
        }
    };
    if over {
        dialog(&canvas, &verdict(&view), |ui| {
            scoreboard(ui, &view);
            ui.add_space(12.0);
            ui.horizontal(|ui| buttons(ui, &[(Choice::Rematch, "Rematch (R)"), (Choice::Quit, "Quit")]));
        });
    } else if game.menu {
        dialog(&canvas, "Paused", |ui| {
            ui.horizontal_top(|ui| {
                let choices = [(Choice::Resume, "Resume (Esc)"), (Choice::Rematch, "New match (R)"), (Choice::Inspect, "Inspect a bot (I)"), (Choice::Quit, "Quit")];
                ui.vertical(|ui| buttons(ui, &choices));
                ui.add_space(24.0);
                controls_card(ui, &view);
            });
            if let Some(folder) = game.session.script_folder() {
                ui.add_space(10.0);
                ui.label(RichText::new(format!("Watching {}", printable(&folder.to_string_lossy()))).size(12.0).color(DIM));
            }
        });
    } else if keys.pressed(KeyCode::Tab) && !inspector.open {
        dialog(&canvas, "Scores", |ui| scoreboard(ui, &view));
    }
    match choice {
        Some(Choice::Resume) => game.menu = false,
        Some(Choice::Rematch) => game.rematch(&mut view),
        Some(Choice::Inspect) => inspector.toggle(&mut game, &mut view),
        Some(Choice::Quit) => drop(exit.write(AppExit::Success)),
        None => {}
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Rematch,
    Inspect,
    Quit,
}

fn dialog(canvas: &Canvas, title: &str, contents: impl FnOnce(&mut egui::Ui)) {
    canvas.painter.rect_filled(canvas.area, 0.0, Color32::from_black_alpha(90));
    egui::Area::new(egui::Id::new(title)).anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(canvas.context(), |ui| {
        egui::Frame::new().fill(PANEL).corner_radius(12).inner_margin(24).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
            ui.label(RichText::new(title).font(bold(28.0)));
            ui.add_space(8.0);
            contents(ui);
        });
    });
}

fn controls_card(ui: &mut egui::Ui, view: &View) {
    egui::Grid::new("controls").spacing([16.0, 1.0]).show(ui, |ui| {
        for (key, does) in keys(view) {
            ui.label(RichText::new(*key).color(ACCENT));
            ui.label(*does);
            ui.end_row();
        }
    });
}

fn verdict(view: &View) -> String {
    let teams = view.now.team_scores().into_iter().zip(&view.teams).map(|(score, name)| (score, format!("Team {name} wins")));
    let wins = |tank| if view.player == Some(tank) { "You win!".to_owned() } else { format!("{} wins", clipped(&view.seat(tank).name, 24)) };
    let mut sides: Vec<(i32, String)> = teams.collect();
    if sides.is_empty() {
        sides = view.now.tanks.iter().map(|tank| (tank.stats.score, wins(tank.id))).collect();
    }
    sides.sort_by_key(|(score, _)| -score);
    match &sides[..] {
        [(best, _), (second, _), ..] if best == second => "A draw".to_owned(),
        sides => sides[0].1.clone(),
    }
}

/// How many rows the scoreboard has, beside that of the tank in focus.
const ROWS: usize = 14;

fn scoreboard(ui: &mut egui::Ui, view: &View) {
    egui::Grid::new("scoreboard").striped(true).spacing([26.0, 7.0]).min_col_width(10.0).show(ui, |ui| {
        for heading in ["", "TANK", "DRIVER", "SCORE", "KILLS", "DEATHS", "ACCURACY", "BOXES"] {
            ui.label(RichText::new(heading).font(bold(10.0)).color(DIM));
        }
        ui.end_row();
        for (place, tank) in ranked(view).into_iter().enumerate().filter(|(place, tank)| *place < ROWS || tank.id == view.focus) {
            let (seat, stats) = (view.seat(tank.id), tank.stats);
            let accuracy = (u64::from(stats.hits) * 100).checked_div(stats.shots.into()).map_or("-".to_owned(), |share| format!("{share}%"));
            ui.label(RichText::new((place + 1).to_string()).font(bold(15.0)).color(rgb(seat.colour).lerp_to_gamma(TEXT, 0.2)));
            let words = [clipped(&seat.name, 24), clipped(&seat.driver, 24), stats.score.to_string(), stats.kills.to_string(), stats.deaths.to_string()];
            for cell in words.into_iter().chain([accuracy, stats.bonuses.to_string()]) {
                ui.label(RichText::new(cell).size(15.0).color(if view.player == Some(tank.id) { ACCENT } else { TEXT }));
            }
            ui.end_row();
        }
    });
}
