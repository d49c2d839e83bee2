//! The words of a match's introduction and of its ending: its name, the count, the final kill and the podium.

use bevy::prelude::{Local, Res, Result, Vec3};
use bevy_egui::egui::{self, Align2, Color32, Rect, vec2};

use super::banner::{Banner, Pop, band, pop};
use crate::client::playback::names::capitalised;
use crate::client::playback::{
    Award, Ceremony, Commentary, Highlight, Moment, Part, View, awards, podium, podium_step,
};
use crate::client::settings::Settings;
use crate::client::state::Showing;
use crate::client::ui::theme::{ACCENT, DIM, TEXT, bold, plain, rgb};
use crate::client::ui::{Canvas, Canvases, Icon};
use crate::files::text::{clipped, short_name};
use crate::sim::Outcome;

/// How long the word that starts a match stays, in seconds.
const GO_TIME: f32 = 0.8;

/// The first award is shown after this many seconds, and each of the rest this many later.
const FIRST_AWARD: f32 = 0.9;
const AWARD_GAP: f32 = 0.35;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn draw(
    view: Res<View>,
    ceremony: Res<Ceremony>,
    commentary: Res<Commentary>,
    highlight: Res<Highlight>,
    settings: Res<Settings>,
    showing: Showing,
    mut canvases: Canvases,
    mut was_introduced: Local<bool>,
) -> Result {
    let canvas = canvases.window()?;
    let middle = canvas.area.lerp_inside(vec2(0.5, 0.42));
    *was_introduced = ceremony.part == Part::Intro || (*was_introduced && ceremony.elapsed < GO_TIME);
    match (ceremony.part, &highlight.clip) {
        (Part::Intro, _) => {
            introduce(&canvas, &view);
            if let Some(left) = ceremony.countdown.filter(|&left| left <= 3.0) {
                let pop = pop(left.ceil() - left, 1.0, &settings);
                shout(&canvas, middle, &left.ceil().max(1.0).to_string(), TEXT, pop);
            }
        }
        (Part::Fight, _) if *was_introduced => {
            shout(
                &canvas,
                middle - vec2(0.0, canvas.area.height() * 0.17),
                if view.mission.is_some() { "GO!" } else { "FIGHT!" },
                ACCENT,
                pop(ceremony.elapsed, GO_TIME, &settings),
            );
        }
        (Part::Finish, _) => {
            let words = match view.now.outcome {
                Some(Outcome::TimeUp) => "TIME!",
                Some(Outcome::Verdict) if view.has_passed() => "COMPLETE!",
                Some(Outcome::Verdict) => "FAILED",
                _ => "FINISHED!",
            };
            shout(
                &canvas,
                middle - vec2(0.0, canvas.area.height() * 0.17),
                words,
                TEXT,
                pop(ceremony.elapsed, 9.0, &settings),
            );
        }
        (Part::FinalKill, Some(clip)) => caption_final_kill(&canvas, &view, clip.moment),
        (Part::Podium, _) => {
            caption_podium(&canvas, &view, pop(ceremony.elapsed, f32::MAX, &settings));
            let due = ((ceremony.elapsed - FIRST_AWARD) / AWARD_GAP + 1.0).max(0.0) as usize;
            if view.mission.is_some() {
                give_medals(&canvas, &view, due);
            } else {
                give_awards(&canvas, &view, &awards(&view, &commentary), due);
            }
        }
        _ => {}
    }
    if ceremony.can_be_skipped(&showing) {
        let words = match ceremony.part {
            Part::Podium if view.mission.is_some() => "Any key goes on",
            Part::Podium => "Any key for the scores",
            _ => "Any key skips",
        };
        // The awards may need the whole of the foot.
        let corner =
            if canvas.is_small() && ceremony.part == Part::Podium { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM };
        canvas.pill(corner.pos_in_rect(&canvas.area.shrink2(vec2(16.0, 10.0))), corner, &[(words, DIM)], 12.0);
    }
    Ok(())
}

fn shout(canvas: &Canvas, at: egui::Pos2, word: &str, colour: Color32, Pop { scale, opacity }: Pop) {
    let size = (canvas.area.height() * 0.12).min(86.0) * scale;
    canvas.heavy_text(at, word, bold(size.round()), colour.gamma_multiply(opacity));
}

fn introduce(canvas: &Canvas, view: &View) {
    let mode = view.now.mode.traits();
    let to_win = view.score_limit.map_or(String::new(), |limit| format!("  ·  First to {limit}"));
    let card = Align2::CENTER_TOP.anchor_size(
        canvas.area.center_top() + vec2(0.0, canvas.area.height() * 0.05),
        vec2(canvas.area.width().min(1150.0), 122.0),
    );
    let line = |y: f32, text: String, font, ink| {
        canvas.label(card.center_top() + vec2(0.0, y), Align2::CENTER_CENTER, text, font, ink)
    };
    band(canvas, card, 1.0);
    line(35.0, clipped(&view.title, 30), bold(40.0), TEXT);
    if let Some(mission) = &view.mission {
        let difficulty = capitalised(mission.difficulty.name());
        let which = match mission.listed {
            Some(listed) if mission.is_a_lesson() => format!("Lesson {}", listed.index + 1),
            Some(listed) => format!("Mission {}  ·  {difficulty}", listed.index + 1),
            None => format!("Mission  ·  {difficulty}"),
        };
        line(80.0, which, bold(17.0), ACCENT);
        if !mission.about.is_empty() {
            canvas.pill(
                canvas.area.center_bottom() - vec2(0.0, 44.0),
                Align2::CENTER_BOTTOM,
                &[(&mission.about, TEXT)],
                15.0,
            );
        }
        return;
    }
    line(73.0, capitalised(mode.name) + &to_win, bold(16.0), ACCENT);
    line(100.0, mode.aim.to_owned(), plain(14.0), TEXT);
}

fn caption_final_kill(canvas: &Canvas, view: &View, moment: Moment) {
    let height = canvas.area.height() * 0.11;
    let top = canvas.area.with_max_y(canvas.area.top() + height);
    let bottom = canvas.area.with_min_y(canvas.area.bottom() - height);
    for bar in [top, bottom] {
        canvas.painter.rect_filled(bar, 0.0, Color32::BLACK);
    }
    let name = |tank| short_name(&view.seat(tank).name, 16);
    let ink = |tank| rgb(view.seat(tank).colour).lerp_to_gamma(TEXT, 0.4);
    let heading = if moment.cause.is_some() { "FINAL KILL" } else { "THE WINNING FLAG" };
    canvas.label(top.center(), Align2::CENTER_CENTER, heading, bold(24.0), ACCENT);
    let icon = moment.cause.map_or(Icon::Flag, |cause| Icon::of_cause(cause, &view.context.rules));
    icon.draw(&canvas.painter, bottom.center(), 24.0, TEXT);
    canvas.label(
        bottom.center() + vec2(32.0, 0.0),
        Align2::LEFT_CENTER,
        name(moment.tank),
        bold(22.0),
        ink(moment.tank),
    );
    if let Some(killer) = moment.killer {
        canvas.label(bottom.center() - vec2(32.0, 0.0), Align2::RIGHT_CENTER, name(killer), bold(22.0), ink(killer));
    }
}

fn caption_podium(canvas: &Canvas, view: &View, pop: Pop) {
    let has_won = view.leader().is_some_and(|leader| view.is_ours(leader.contender));
    let size = (canvas.area.height() * 0.066).min(48.0).round();
    let top = canvas.area.lerp_inside(vec2(0.5, 0.1));
    let verdict = Banner {
        icon: has_won.then_some(Icon::Cup),
        text: view.verdict(),
        colour: if has_won { ACCENT } else { TEXT },
        size,
    };
    verdict.draw(canvas, top, pop);
    if let Some(line) = standing_of_the_player(view) {
        canvas.pill(top + vec2(0.0, size * 0.9), Align2::CENTER_TOP, &[(&line, TEXT)], 15.0);
    }
    if view.mission.is_some() {
        return;
    }
    for (index, (tank, place)) in podium(view).into_iter().enumerate() {
        let front = podium_step(index, place).with_y(0.35) + Vec3::Z * 3.3;
        let Some(at) = canvas.project(view.stand() * front) else { continue };
        let name = format!("  {}  ", short_name(&view.seat(tank).name, 16));
        let score = format!("({})", view.now.tank(tank).stats.score);
        let ink = if view.players.contains(&tank) { ACCENT } else { TEXT };
        let size = if canvas.is_small() { 12.0 } else { 18.0 };
        canvas.pill(at, Align2::CENTER_CENTER, &[(&ordinal(place + 1), DIM), (&name, ink), (&score, DIM)], size);
    }
}

/// A mission's last words, the teams' scores or, for a lone player who has not won, their place.
fn standing_of_the_player(view: &View) -> Option<String> {
    if let Some(verdict) = &view.now.board.verdict {
        return Some(verdict.reason.to_string());
    }
    let standings = view.standings();
    if !view.teams.is_empty() {
        let scores: Vec<String> = standings.iter().take(4).map(|standing| standing.score.to_string()).collect();
        return Some(scores.join(" to "));
    }
    let own = standings.iter().find(|standing| view.is_you(standing.contender))?;
    let ahead = standings.iter().filter(|other| other.score > own.score).count();
    let is_shared = standings.iter().filter(|other| other.score == own.score).count() > 1;
    let place = format!("{}{}", if is_shared { "joint " } else { "" }, ordinal(ahead + 1));
    (ahead > 0 || is_shared).then(|| format!("You are {place} of {}, with a score of {}", standings.len(), own.score))
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// The card of one of `count` things, in a row along the foot of the window.
fn card_in_a_row(canvas: &Canvas, index: usize, count: usize) -> Rect {
    let step = ((canvas.area.width() - 24.0) / count.max(1) as f32).min(210.0);
    let (above, height) = if canvas.is_small() { (29.0, 52.0) } else { (72.0, 66.0) };
    let across = (index as f32 - (count - 1) as f32 / 2.0) * step;
    Rect::from_center_size(canvas.area.center_bottom() + vec2(across, -above), vec2(step - 8.0, height))
}

/// The first `due` of them.
fn give_medals(canvas: &Canvas, view: &View, due: usize) {
    let medals = &view.now.board.medals;
    for (index, medal) in medals.iter().enumerate().take(due) {
        let card = card_in_a_row(canvas, index, medals.len());
        let (star, ink) = if medal.holds { (ACCENT, TEXT) } else { (DIM.gamma_multiply(0.25), DIM) };
        let words = canvas.painter.layout(clipped(&medal.text, 44), bold(13.5), ink, card.width() - 62.0);
        canvas.glass(card);
        Icon::Star.draw(&canvas.painter, card.left_center() + vec2(28.0, 0.0), 34.0, star);
        canvas.painter.galley(card.left_center() + vec2(54.0, -words.size().y / 2.0), words, ink);
    }
}

/// The first `due` of them.
fn give_awards(canvas: &Canvas, view: &View, awards: &[Award], due: usize) {
    for (index, award) in awards.iter().enumerate().take(due) {
        let card = card_in_a_row(canvas, index, awards.len());
        let line = |share: f32, text: String, font, ink| {
            canvas.label(card.left_top() + vec2(44.0, share * card.height()), Align2::LEFT_CENTER, text, font, ink)
        };
        let is_ours = view.players.contains(&award.tank);
        canvas.glass(card);
        Icon::Star.draw(&canvas.painter, card.left_center() + vec2(23.0, 0.0), 26.0, rgb(view.seat(award.tank).colour));
        line(0.22, award.title.to_uppercase(), bold(11.0), ACCENT);
        line(0.5, short_name(&view.seat(award.tank).name, 13), bold(16.0), if is_ours { ACCENT } else { TEXT });
        line(0.79, award.reason.clone(), plain(12.0), DIM);
    }
}
