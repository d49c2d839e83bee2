//! Who has won, and the table of every tank's figures.

use bevy_egui::egui::{self, RichText};

use super::theme::{ACCENT, DIM, TEXT, bold, rgb};
use crate::client::playback::View;
use crate::files::text::{clipped, printable};
use crate::sim::TankState;

/// How many rows the scoreboard has, beside that of the tank in focus.
const ROWS: usize = 14;

/// Who has won.
pub fn verdict(view: &View) -> String {
    let teams = view
        .now
        .team_scores()
        .into_iter()
        .zip(&view.teams)
        .map(|(score, team)| (score, format!("Team {} wins", clipped(&team.name, 12))));
    let wins = |tank| {
        if view.players == [tank] {
            "You win!".to_owned()
        } else {
            format!("{} wins", clipped(&view.seat(tank).name, 16))
        }
    };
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

pub fn scoreboard(ui: &mut egui::Ui, view: &View) {
    ui.horizontal(|ui| {
        for (score, team) in view.now.team_scores().into_iter().zip(&view.teams).take(6) {
            ui.label(
                RichText::new(format!("{} {score}   ", clipped(&team.name, 12)))
                    .font(bold(22.0))
                    .color(rgb(team.colour).lerp_to_gamma(TEXT, 0.2)),
            );
        }
    });
    egui::Grid::new("scoreboard").striped(true).spacing([16.0, 7.0]).min_col_width(10.0).show(ui, |ui| {
        let score = if view.now.objectives.flags().next().is_some() { "FLAGS" } else { "SCORE" };
        for heading in ["", "TANK", "DRIVER", "CLASS", score, "KILLS", "ASSISTS", "DEATHS", "DAMAGE", "HITS", "BOXES"] {
            ui.label(RichText::new(heading).font(bold(10.0)).color(DIM));
        }
        ui.end_row();
        for (place, tank) in ranked(view)
            .into_iter()
            .enumerate()
            .filter(|(place, tank)| *place < ROWS || view.players.contains(&tank.id))
        {
            let seat = view.seat(tank.id);
            let stats = tank.stats;
            let accuracy = (u64::from(stats.hits) * 100)
                .checked_div(stats.shots.into())
                .map_or("-".to_owned(), |share| format!("{share}%"));
            ui.label(
                RichText::new((place + 1).to_string())
                    .font(bold(14.0))
                    .color(rgb(seat.colour).lerp_to_gamma(TEXT, 0.2)),
            );
            let words = [
                clipped(&seat.name, 16),
                clipped(&seat.driver, 12),
                clipped(&printable(&tank.class(&view.context.rules).name), 10),
                stats.score.to_string(),
            ];
            let counts = [stats.kills, stats.assists, stats.deaths].map(|count| count.to_string());
            for cell in words.into_iter().chain(counts).chain([
                format!("{:.0}", stats.damage_dealt),
                accuracy,
                stats.bonuses.to_string(),
            ]) {
                ui.label(RichText::new(cell).size(14.0).color(if view.players.contains(&tank.id) {
                    ACCENT
                } else {
                    TEXT
                }));
            }
            ui.end_row();
        }
    });
}

/// Best first: by score, then by fewest deaths.
pub fn ranked(view: &View) -> Vec<&TankState> {
    let mut tanks: Vec<&TankState> = view.now.tanks.iter().collect();
    tanks.sort_by_key(|tank| (-tank.stats.score, tank.stats.deaths));
    tanks
}
