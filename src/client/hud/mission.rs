//! A mission's board: its goals and medals, what its referee says, and the way to what it marks.

use bevy::prelude::{Query, Res, Result, Vec3};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, vec2};

use super::marker::marker;
use super::panes::{HudPane, HudPanes};
use crate::client::playback::names::capitalised;
use crate::client::playback::{Commentary, MissionView, palette};
use crate::client::players::{Actions, PlayerView};
use crate::client::settings::{KeyNames, Settings};
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, TEXT, bold, clock, plain, rgb};
use crate::client::ui::{Canvas, Icon, Runs, in_one_colour, with_keys};
use crate::files::text::{clipped, short_name};
use crate::sim::{Goal, GoalState, Mark, MarkKind, TICK_RATE};

/// The way is shown to this many marks, nearest first.
const MOST_MARKERS: usize = 3;

const GOAL_HEIGHT: f32 = 23.0;
const MEDAL_HEIGHT: f32 = 16.0;

pub fn draw_marks(mut panes: HudPanes) -> Result {
    for HudPane { canvas, view, .. } in panes.on_a_tank()? {
        let me = view.focused();
        let is_wanted = |mark: &&Mark| mark.kind != MarkKind::Avoid && mark.tank != Some(me.id);
        let marks = view.now.board.marks.iter().filter(is_wanted);
        let mut places: Vec<_> = marks.filter_map(|mark| Some((mark, view.now.place_of(mark)?))).collect();
        places.retain(|(mark, at)| at.distance(me.at()) > mark.radius);
        places.sort_by_key(|(mark, at)| (mark.tank.is_some(), at.distance(me.at()) as u32));
        let mut row = 0;
        for (index, (mark, at)) in places.into_iter().enumerate() {
            let colour = rgb(palette::of_mark(mark.kind));
            let tank = mark.tank.map(|tank| view.now.tank(tank));
            let point = tank.map_or_else(|| view.context.arena.on_ground(at), |tank| tank.position);
            let on_screen = canvas.project(point + Vec3::Y * 3.0).filter(|&at| canvas.area.contains(at));
            match on_screen.filter(|_| tank.is_some_and(|tank| view.senses(tank))) {
                Some(over) => pointer(&canvas, over - vec2(0.0, 44.0), colour),
                None if index < MOST_MARKERS => {
                    marker(&canvas, view, point, &label(mark, view), colour, if on_screen.is_some() { 0 } else { row });
                    row += usize::from(on_screen.is_none());
                }
                None => {}
            }
        }
    }
    Ok(())
}

fn label(mark: &Mark, view: PlayerView) -> String {
    match mark.tank {
        _ if !mark.label.is_empty() => mark.label.to_string(),
        Some(tank) => short_name(&view.seat(tank).name, 16),
        None if mark.kind == MarkKind::Reach => "Go here".to_owned(),
        None => capitalised(mark.kind.name()),
    }
}

/// A small arrow that points down at a tank.
fn pointer(canvas: &Canvas, tip: Pos2, colour: Color32) {
    let corners = vec![tip, tip + vec2(-7.0, -10.0), tip + vec2(7.0, -10.0)];
    canvas.painter.add(Shape::convex_polygon(corners, colour, (1.2, Color32::BLACK)));
}

pub fn draw_board(
    commentary: Res<Commentary>,
    settings: Res<Settings>,
    names: Res<KeyNames>,
    players: Query<&Actions>,
    mut panes: HudPanes,
) -> Result {
    for HudPane { player, canvas, view, .. } in panes.on_a_tank()? {
        let Some(mission) = &view.mission else { continue };
        let on_pad = players.get(player)?.on_pad;
        let with_keys = |text: &str| with_keys(text, &settings, &names, on_pad);
        let lately =
            commentary.goals_done.iter().filter(|(text, _)| view.now.board.goals.iter().all(|goal| goal.text != *text));
        let lately = lately.map(|(text, _)| Goal { text: text.clone(), state: GoalState::Done, ..Goal::default() });
        let goals: Vec<Goal> = lately.chain(view.now.board.goals.iter().cloned()).collect();
        let panel = list_goals(&canvas, view, &goals, with_keys);

        let runs = words(view, mission, with_keys);
        let runs: Vec<(&str, Color32)> = runs.iter().map(|(text, colour)| (text.as_str(), *colour)).collect();
        if !runs.is_empty() {
            // In a narrow pane there is no room beside the goals.
            let is_narrow = canvas.area.width() - 2.0 * (panel.right() - canvas.area.left()) < 420.0;
            let top = if is_narrow { panel.bottom().max(70.0) + 6.0 } else { canvas.area.top() + 76.0 };
            let width = if is_narrow {
                canvas.area.width() - 60.0
            } else {
                (canvas.area.center().x - panel.right() - 18.0) * 2.0
            };
            canvas.wrapped_pill(
                Pos2::new(canvas.area.center().x, top),
                Align2::CENTER_TOP,
                &runs,
                15.5,
                width.min(620.0),
            );
        }
    }
    Ok(())
}

/// What is being said, or in a replay of a failure, why it failed.
fn words(view: PlayerView, mission: &MissionView, with_keys: impl Fn(&str) -> Runs) -> Runs {
    if let Some(verdict) =
        mission.foretold.as_ref().filter(|verdict| view.now.is_over() || (!verdict.passed && mission.is_a_lesson()))
    {
        let when = clock(verdict.moment.0 / TICK_RATE);
        let heading =
            if verdict.passed { ("Passed.  ".to_owned(), GOOD) } else { (format!("Failed at {when}.  "), BAD) };
        return [vec![heading], with_keys(&verdict.reason)].concat();
    }
    let Some(speech) = &view.now.board.speech else {
        let is_at_work = mission.is_a_lesson() && mission.foretold.is_none() && view.players.is_empty();
        return if is_at_work {
            with_keys("Save your script, and it takes over. {Inspector} shows it thinking.")
        } else {
            Vec::new()
        };
    };
    let speaker = (!speech.speaker.is_empty()).then(|| (format!("{}   ", speech.speaker.to_uppercase()), GOOD));
    speaker.into_iter().chain(with_keys(&speech.text)).collect()
}

/// Returns the space that it took.
fn list_goals(canvas: &Canvas, view: PlayerView, goals: &[Goal], with_keys: impl Fn(&str) -> Runs) -> Rect {
    let medals = if canvas.is_small() { &[] } else { &view.now.board.medals[..] };
    let size = if canvas.is_small() { 12.0 } else { 14.0 };
    let lay_out = |goal: &Goal| {
        let words = in_one_colour(with_keys(&goal.text));
        canvas.painter.layout_no_wrap(clipped(&words, 44), bold(size), Color32::PLACEHOLDER)
    };
    let lines: Vec<_> = goals.iter().map(lay_out).collect();
    let room_for = |goal: &Goal| {
        if goal.progress.is_empty() { 46.0 } else { 54.0 + goal.progress.chars().count().max(4) as f32 * 7.5 }
    };
    let width = lines.iter().zip(goals).map(|(line, goal)| line.size().x + room_for(goal)).fold(220.0, f32::max);
    let medals_height = if medals.is_empty() { 0.0 } else { medals.len() as f32 * MEDAL_HEIGHT + 6.0 };
    let height = goals.len() as f32 * GOAL_HEIGHT + medals_height + 12.0;
    let panel = Rect::from_min_size(canvas.area.min + vec2(16.0, 14.0), vec2(width, height));
    if goals.is_empty() && medals.is_empty() {
        return panel;
    }
    canvas.glass(panel);
    let mut left = panel.min + vec2(18.0, 6.0 + GOAL_HEIGHT / 2.0);
    for (goal, line) in goals.iter().zip(lines) {
        let ink = match goal.state {
            GoalState::Open => TEXT,
            GoalState::Done => GOOD,
            GoalState::Failed => BAD,
        };
        match goal.state {
            GoalState::Open => drop(canvas.painter.circle_stroke(left, 5.0, (1.8, ACCENT))),
            GoalState::Done => Icon::Tick.draw(&canvas.painter, left, 13.0, ink),
            GoalState::Failed => Icon::Alarm.draw(&canvas.painter, left, 14.0, ink),
        }
        canvas.painter.galley(left + vec2(15.0, -line.size().y / 2.0), line, ink);
        canvas.label(left + vec2(width - 29.0, 0.0), Align2::RIGHT_CENTER, &*goal.progress, bold(size - 1.0), ACCENT);
        left.y += GOAL_HEIGHT;
    }
    for medal in medals {
        Icon::Star.draw(&canvas.painter, left, 11.0, if medal.holds { ACCENT } else { DIM.gamma_multiply(0.5) });
        let ink = if medal.holds { TEXT } else { DIM };
        canvas.label(left + vec2(15.0, 0.0), Align2::LEFT_CENTER, clipped(&medal.text, 36), plain(10.5), ink);
        left.y += MEDAL_HEIGHT;
    }
    panel
}
