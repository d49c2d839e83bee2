//! The clock, and the leaders beside it.

use bevy::prelude::Result;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::ui::ranked;
use crate::client::ui::theme::{self, ACCENT, BAD, DIM, TEXT, bold, plain, rgb};
use crate::files::text::clipped;
use crate::sim::TICK_RATE;

/// How many tanks are listed, beside the one in focus.
const LEADERS: usize = 7;
const LEADERS_IN_A_PANE: usize = 2;

pub fn draw(mut panes: HudPanes) -> Result {
    for pane in panes.on_a_tank()? {
        draw_pane(pane);
    }
    Ok(())
}

fn draw_pane(HudPane { canvas, view, is_split, .. }: HudPane) {
    let left = view.now.end.0.saturating_sub(view.now.tick.0).div_ceil(TICK_RATE);
    let clock = Align2::CENTER_TOP.anchor_size(
        canvas.area.center_top() + vec2(0.0, 14.0),
        vec2(104.0, if view.score_limit.is_some() { 52.0 } else { 38.0 }),
    );
    canvas.glass(clock);
    canvas.text(
        clock.center_top() + vec2(0.0, 19.0),
        Align2::CENTER_CENTER,
        theme::clock(left),
        bold(23.0),
        if left <= 10 { BAD } else { TEXT },
    );
    if let Some(limit) = view.score_limit {
        canvas.text(
            clock.center_top() + vec2(0.0, 40.0),
            Align2::CENTER_CENTER,
            format!("first to {limit}"),
            plain(11.0),
            DIM,
        );
    }

    let teams = view.now.team_scores().into_iter().zip(&view.teams).take(LEADERS);
    let teams =
        teams.map(|(score, team)| (format!("Team {}", team.name), team.colour, score.to_string(), bold(14.0), TEXT));
    let listed = if is_split { LEADERS_IN_A_PANE } else { LEADERS };
    let leaders =
        ranked(&view).into_iter().enumerate().filter(|(place, tank)| *place < listed || tank.id == view.focus).map(
            |(_, tank)| {
                let seat = view.seat(tank.id);
                let standing = match view.now.lives(tank, &view.context.rules) {
                    Some(0) => "out".to_owned(),
                    Some(lives @ ..=5) => "♥".repeat(lives as usize),
                    Some(lives) => format!("{lives} ♥"),
                    None => tank.stats.score.to_string(),
                };
                (
                    seat.name.clone(),
                    seat.colour,
                    standing,
                    plain(13.0),
                    if tank.id == view.focus {
                        ACCENT
                    } else if tank.is_out() {
                        DIM
                    } else {
                        TEXT
                    },
                )
            },
        );
    let rows: Vec<_> = teams.chain(leaders).collect();
    let panel = Rect::from_min_size(canvas.area.min + vec2(16.0, 14.0), vec2(176.0, rows.len() as f32 * 20.0 + 12.0));
    canvas.glass(panel);
    for (row, (name, colour, score, font, ink)) in rows.into_iter().enumerate() {
        let y = 16.0 + row as f32 * 20.0;
        canvas.painter.circle_filled(panel.min + vec2(15.0, y), 4.0, rgb(colour));
        canvas.text(panel.min + vec2(27.0, y), Align2::LEFT_CENTER, clipped(&name, 14), font, ink);
        canvas.text(panel.right_top() + vec2(-12.0, y), Align2::RIGHT_CENTER, score, bold(13.0), ink);
    }
}
