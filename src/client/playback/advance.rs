//! Running the match at its fixed rate, whatever the frame rate.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Ceremony, Commentary, Game, Highlight, Part, TankControls, View, ceremony, commentary};
use crate::client::settings::Settings;
use crate::client::state::{FramePhase, MatchStarted, Repainted, Screen, Showing};
use crate::sim::DT;

/// The most time spent on ticks in one frame. A match that cannot keep up slows down, and stays usable.
const TICK_TIME: Duration = Duration::from_millis(50);

/// However much of the match a frame has played, smoke and water move on by at most this many seconds.
const LONGEST_FRAME: f32 = 1.0;

pub fn plugin(app: &mut App) {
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

    while !game.feed.has_ended() && game.time.take_tick(is_running) {
        let commands: Vec<_> =
            players.iter_mut().filter_map(|mut controls| Some((controls.tank?, controls.next_command()))).collect();
        game.step(&commands);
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
    } else if is_running && ceremony.part == Part::Fight {
        for controls in &players {
            if let (Some(tank), Some(weapon)) = (controls.tank, controls.firing()) {
                view.foresee_shot(tank, weapon);
            }
        }
    }
    let is_still = game.time.frozen || game.feed.has_ended();
    view.blend(if is_still { 1.0 } else { game.time.share_of_tick().min(1.0) }, passed.min(LONGEST_FRAME));
}
