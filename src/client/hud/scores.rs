//! The clock, with the scores that matter on either side of it, and the list of leaders.

use bevy::prelude::Result;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::allegiance;
use super::panes::{HudPane, HudPanes};
use crate::client::playback::{Contender, Standing};
use crate::client::players::PlayerView;
use crate::client::ui::Canvas;
use crate::client::ui::theme::{self, ACCENT, BAD, DIM, TEXT, bold, plain, rgb};
use crate::files::text::short_name;
use crate::sim::TICK_RATE;

/// How many tanks are listed, beside the one in focus.
const LEADERS: usize = 5;
const LEADERS_IN_A_PANE: usize = 2;

/// How many other teams have their score beside the clock.
const RIVAL_TEAMS: usize = 3;

/// From this many seconds up, the clock has room only for hours.
const LONGEST_CLOCK: u32 = 100 * 60;

/// The clock turns red for the last this many seconds.
const LAST_SECONDS: u32 = 30;

const CLOCK_SIZE: bevy_egui::egui::Vec2 = vec2(96.0, 52.0);
const SCORE_WIDTH: f32 = 76.0;

pub fn draw(mut panes: HudPanes) -> Result {
    for HudPane { canvas, view, is_split, .. } in panes.on_a_tank()? {
        let clock = Align2::CENTER_TOP.anchor_size(canvas.area.center_top() + vec2(0.0, 14.0), CLOCK_SIZE);
        draw_clock(&canvas, view, clock);
        if view.mission.is_some() {
            continue;
        }
        if view.survivors().is_none() {
            draw_scores(&canvas, view, clock);
        }
        draw_leaders(&canvas, view, if is_split || canvas.is_small() { LEADERS_IN_A_PANE } else { LEADERS });
    }
    Ok(())
}

fn draw_clock(canvas: &Canvas, view: PlayerView, clock: Rect) {
    let left = view.now.end.0.saturating_sub(view.now.tick.0).div_ceil(TICK_RATE);
    let ink = if left <= LAST_SECONDS { BAD } else { TEXT };
    // A mission's medals go by the time that it takes.
    let counts_up = view.mission.is_some() && left > LAST_SECONDS;
    let seconds = if counts_up { view.now.tick.0 / TICK_RATE } else { left };
    let aim = match (view.survivors(), view.score_limit) {
        _ if counts_up => format!("of {}", theme::clock(view.now.end.0 / TICK_RATE)),
        _ if view.mission.is_some() => "left".to_owned(),
        (Some(1), _) => "1 tank left".to_owned(),
        (Some(tanks), _) => format!("{tanks} tanks left"),
        (None, Some(limit)) => format!("first to {limit}"),
        (None, None) => "most points".to_owned(),
    };
    canvas.glass(clock);
    let time = if seconds < LONGEST_CLOCK { theme::clock(seconds) } else { format!("{} h", seconds.div_ceil(3600)) };
    canvas.label(clock.center_top() + vec2(0.0, 19.0), Align2::CENTER_CENTER, time, bold(23.0), ink);
    canvas.label(clock.center_top() + vec2(0.0, 40.0), Align2::CENTER_CENTER, aim, plain(11.0), DIM);
}

/// Ours is on the left. On the right are the other teams, or the best of the other tanks.
fn draw_scores(canvas: &Canvas, view: PlayerView, clock: Rect) {
    let ours = Contender::of(view.focused());
    let (own, mut rivals): (Vec<Standing>, Vec<Standing>) =
        view.standings().into_iter().partition(|standing| standing.contender == ours);
    rivals.truncate(if view.teams.is_empty() || canvas.is_small() { 1 } else { RIVAL_TEAMS });
    let step = SCORE_WIDTH + 4.0;
    let first = (CLOCK_SIZE.x + SCORE_WIDTH) / 2.0 + 4.0;
    let places = [-first, first, first + step, -first - step];
    for (Standing { contender, score }, across) in own.into_iter().chain(rivals).zip(places) {
        let card = Rect::from_center_size(clock.center() + vec2(across, 0.0), vec2(SCORE_WIDTH, CLOCK_SIZE.y));
        let colour = rgb(view.colour_of(contender));
        let name = view.name_of(contender).trim_start_matches("Team ").to_uppercase();
        let share = view.score_limit.map_or(1.0, |limit| score as f32 / limit as f32);
        canvas.glass(card);
        allegiance::mark(&canvas.painter, card.left_top() + vec2(12.0, 17.0), 4.5, contender != ours, colour);
        canvas.label(card.center_top() + vec2(4.0, 17.0), Align2::CENTER_CENTER, score, bold(23.0), TEXT);
        canvas.label(card.center_top() + vec2(0.0, 35.0), Align2::CENTER_CENTER, short_name(&name, 9), bold(9.5), DIM);
        canvas.bar(
            Rect::from_min_size(card.left_bottom() + vec2(7.0, -9.0), vec2(SCORE_WIDTH - 14.0, 4.0)),
            share,
            colour,
        );
    }
}

fn draw_leaders(canvas: &Canvas, view: PlayerView, listed: usize) {
    let ranked = view.ranked().into_iter().enumerate();
    let rows: Vec<_> = ranked.filter(|(row, (_, tank))| *row < listed || tank.id == view.focus).collect();
    let width = if canvas.is_small() { 156.0 } else { 186.0 };
    let panel = Rect::from_min_size(canvas.area.min + vec2(16.0, 14.0), vec2(width, rows.len() as f32 * 20.0 + 12.0));
    canvas.glass(panel);
    for (row, (_, (place, tank))) in rows.into_iter().enumerate() {
        let standing = match view.now.lives(tank, &view.context.rules) {
            Some(0) => "out".to_owned(),
            Some(lives @ ..=3) => "♥".repeat(lives as usize),
            Some(lives) => format!("{lives} ♥"),
            None => tank.stats.score.to_string(),
        };
        let ink = match tank {
            _ if tank.id == view.focus => ACCENT,
            _ if tank.is_out() => DIM,
            _ => TEXT,
        };
        let y = 16.0 + row as f32 * 20.0;
        let name = short_name(&view.seat(tank.id).name, (width as usize - 82) / 7);
        canvas.label(panel.min + vec2(22.0, y), Align2::RIGHT_CENTER, place, plain(11.0), DIM);
        allegiance::mark_tank(&canvas.painter, panel.min + vec2(33.0, y), 4.5, view, tank);
        canvas.label(panel.min + vec2(44.0, y), Align2::LEFT_CENTER, name, plain(13.0), ink);
        canvas.label(panel.right_top() + vec2(-10.0, y), Align2::RIGHT_CENTER, standing, bold(13.0), ink);
    }
}
