//! Running the match at its fixed rate, whatever the frame rate.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::game::Commands;
use super::{Ceremony, Commentary, Game, Highlight, Part, TankControls, View, ceremony, commentary};
use crate::client::settings::Settings;
use crate::client::state::{FramePhase, MatchStarted, Repainted, Screen, ShowRoutes, Showing};
use crate::sim::DT;

/// The most time spent on ticks in one frame. A match that cannot keep up slows down, and stays usable.
const TICK_TIME: Duration = Duration::from_millis(50);

/// However much of the match a frame has played, smoke and water move on by at most this many seconds.
const LONGEST_FRAME: f32 = 1.0;

/// A match of more tanks than this is played on another thread, a frame ahead of what is shown. A smaller one's ticks
/// are too short to be worth that delay.
const MOST_PLAYED_IN_FRAME: usize = 32;

/// The most ticks that are sent there at once.
const MOST_SENT: usize = 64;

/// The ticks that are to be sent at the end of this frame, and how far past the last of them time had come.
#[derive(Resource, Default)]
struct Due {
    ticks: Vec<Commands>,
    share: f32,
    /// That which the last frame was drawn at.
    shown_share: f32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Due>().add_systems(Last, play_in_background);
    let play = (advance, ceremony::follow, ceremony::show, commentary::update).chain();
    app.init_resource::<Ceremony>().init_resource::<Commentary>().init_resource::<Highlight>();
    app.add_systems(Update, (catch_up.in_set(FramePhase::Reload), play.in_set(FramePhase::Advance)));
}

fn catch_up(
    settings: Res<Settings>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut started: MessageWriter<MatchStarted>,
    mut repainted: MessageWriter<Repainted>,
) {
    game.look_for_ticks();
    view.begin_frame(&game.feed);
    if game.reload() {
        *view = View::new(&game.feed);
        started.write(MatchStarted { is_rematch: true });
    }
    if view.paint_tanks(settings.paint.0) {
        repainted.write(Repainted);
    }
    if game.seek() {
        view.cut_to(&game.feed);
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
fn advance(
    time: Res<Time>,
    ceremony: Res<Ceremony>,
    mut started: MessageReader<MatchStarted>,
    mut highlight: ResMut<Highlight>,
    showing: Showing,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut due: ResMut<Due>,
    mut players: Query<&mut TankControls>,
) {
    let began = Instant::now();
    if started.read().count() > 0 {
        *highlight = Highlight::default();
    }
    let has_an_ending = matches!(showing.screen(), Screen::Local | Screen::Remote);
    let is_paused = (showing.is_paused() || ceremony.part == Part::Intro) && !showing.is_remote();
    let is_at_end_of_replay = showing.screen() == Screen::Replay && game.feed.has_ended();
    let is_running = !(is_paused || game.time.frozen || is_at_end_of_replay);
    let passed = if is_running { game.time.pass(time.delta_secs()) } else { game.time.steps as f32 * DT };

    for played in std::mem::take(&mut game.played) {
        view.record_tick(&played.snapshot, &played.events, &played.context);
        highlight.record(&played.snapshot, &played.events);
    }
    let mut next_commands = || -> Commands {
        players.iter_mut().filter_map(|mut controls| Some((controls.tank?, controls.next_command()))).collect()
    };
    let is_ahead = game.feed.is_in_background() || suits_the_background(&game, &showing);
    let share_behind = due.share;
    if is_ahead && !game.feed.is_in_background() {
        while due.ticks.len() < MOST_SENT && game.time.take_tick(is_running) {
            due.ticks.push(next_commands());
        }
        game.time.fall_behind();
        due.share = game.time.share_of_tick();
    }

    while !is_ahead && !game.feed.has_ended() && game.time.take_tick(is_running) {
        game.step(&next_commands());
        view.record(&game.feed);
        if has_an_ending {
            highlight.record(game.feed.snapshot(), game.feed.events());
        }
        if game.is_at_breakpoint() {
            game.time.stop();
        } else if game.time.steps == 0 && began.elapsed() > TICK_TIME {
            game.time.fall_behind();
        }
    }

    if game.time.is_skipping() {
        view.events.clear();
        view.cut = true;
    }
    if game.feed.has_ended() {
        game.time.clear();
        game.time.end_skipping();
    } else if is_running && ceremony.part == Part::Fight && !game.feed.is_in_background() {
        for controls in &players {
            if let (Some(tank), Some(weapon)) = (controls.tank, controls.firing()) {
                view.foresee_shot(tank, weapon);
            }
        }
    }
    let is_still = game.time.frozen || game.feed.has_ended();
    let share = match (game.feed.is_in_background(), is_ahead) {
        (true, _) => due.shown_share,
        (false, true) => share_behind,
        (false, false) => game.time.share_of_tick().min(1.0),
    };
    due.shown_share = share;
    view.blend(if is_still { 1.0 } else { share }, passed.min(LONGEST_FRAME));
}

/// Stepping and breakpoints need each tick as it is played, and the editor needs the scripts in every frame.
fn suits_the_background(game: &Game, showing: &Showing) -> bool {
    let is_large = game.feed.live().is_some_and(|session| session.setup().seats.len() > MOST_PLAYED_IN_FRAME);
    let is_watched =
        game.time.frozen || game.time.steps > 0 || !game.time.breakpoints.is_empty() || showing.is_editing();
    is_large && !is_watched && !game.feed.has_ended()
}

fn play_in_background(routes: Res<ShowRoutes>, mut due: ResMut<Due>, mut game: ResMut<Game>) {
    if !due.ticks.is_empty() {
        game.play_in_background(std::mem::take(&mut due.ticks), TICK_TIME, routes.0);
    }
}
