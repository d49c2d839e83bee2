//! Running the match at its fixed rate, whatever the frame rate.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Game, TankControls, View};
use crate::client::state::{FramePhase, MatchStarted, Screen, Showing};
use crate::sim::DT;

/// The most time spent on ticks in one frame. A match that cannot keep up slows down, and stays usable.
const TICK_TIME: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (catch_up.in_set(FramePhase::Reload), advance.in_set(FramePhase::Advance)));
}

fn catch_up(mut game: ResMut<Game>, mut view: ResMut<View>, mut started: MessageWriter<MatchStarted>) {
    view.begin_frame(&game.feed);
    if game.reload() {
        *view = View::new(&game.feed);
        started.write(MatchStarted { is_rematch: true });
    }
    if game.seek() {
        view.cut_to(&game.feed);
    }
}

fn advance(
    time: Res<Time>,
    showing: Showing,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut players: Query<&mut TankControls>,
) {
    let began = Instant::now();
    let is_paused = showing.is_paused() && !showing.is_remote();
    let is_at_end_of_replay = showing.screen() == Screen::Replay && game.feed.has_ended();
    let is_running = !(is_paused || game.time.frozen || is_at_end_of_replay);
    let passed = if is_running { game.time.pass(time.delta_secs()) } else { game.time.steps as f32 * DT };

    while !game.feed.has_ended() && game.time.take_tick(is_running) {
        let commands: Vec<_> =
            players.iter_mut().filter_map(|mut controls| Some((controls.tank?, controls.next_command()))).collect();
        game.step(&commands);
        view.record(&game.feed);
        if game.is_at_breakpoint() {
            game.time.stop();
        } else if game.time.steps == 0 && began.elapsed() > TICK_TIME {
            game.time.fall_behind();
        }
    }

    if game.feed.has_ended() {
        game.time.clear();
    } else if is_running {
        for controls in &players {
            if let (Some(tank), Some(weapon)) = (controls.tank, controls.firing()) {
                view.foresee_shot(tank, weapon);
            }
        }
    }
    let is_still = game.time.frozen || game.feed.has_ended();
    view.blend(if is_still { 1.0 } else { game.time.share_of_tick() }, passed);
}
