//! `--screenshot`: skip to a moment of the match, save one frame, and exit.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::FramePhase;
use super::game::Game;
use crate::content::{Diagnostic, save};
use crate::sim::{TankCommand, ticks};

/// The last ticks are played on screen, a few to a frame, so that smoke and fire are in the picture.
const SHOWN_TICKS: u32 = 60;
const TICKS_PER_FRAME: u32 = 4;

/// Frames that are then drawn of the still scene, while its meshes and text reach the screen.
const SETTLING_FRAMES: u32 = 4;

pub struct Photo {
    pub file: PathBuf,
    /// Match seconds.
    pub at: f64,
}

/// Present only while a screenshot is being taken.
#[derive(Resource)]
pub struct Sitting {
    file: PathBuf,
    tick: u32,
    settled: u32,
    failures: Sender<Diagnostic>,
}

pub(super) fn prepare(app: &mut App, game: &mut Game, photo: Photo, failures: Sender<Diagnostic>) {
    let tick = ticks(photo.at);
    while game.feed.snapshot().tick.0.saturating_add(SHOWN_TICKS) < tick
        && !game.feed.has_ended()
        && game.fault.is_none()
    {
        game.step(TankCommand::default());
    }
    game.frozen = true;
    app.insert_resource(Sitting { file: photo.file, tick, settled: 0, failures })
        .add_systems(Update, pose.in_set(FramePhase::Input));
}

fn pose(mut commands: Commands, mut sitting: ResMut<Sitting>, mut game: ResMut<Game>) {
    game.steps = sitting.tick.saturating_sub(game.feed.snapshot().tick.0).min(TICKS_PER_FRAME);
    if let Some(fault) = game.fault.clone() {
        let _ = sitting.failures.send(fault);
        commands.write_message(AppExit::Success);
    } else if game.steps == 0 || game.feed.has_ended() {
        sitting.settled += 1;
        if sitting.settled == SETTLING_FRAMES {
            commands.spawn(Screenshot::primary_window()).observe(develop);
        }
    }
}

fn develop(captured: On<ScreenshotCaptured>, sitting: Res<Sitting>, mut exit: MessageWriter<AppExit>) {
    let unreadable = |error: String| Diagnostic::new(format!("the frame could not be read: {error}"));
    let frame = captured.image.clone().try_into_dynamic().map_err(|error| unreadable(error.to_string()));
    if let Err(fault) = frame.and_then(|frame| save::picture(&sitting.file, frame.width(), &frame.to_rgb8())) {
        // The other end is held until the window has closed.
        let _ = sitting.failures.send(fault);
    }
    exit.write(AppExit::Success);
}
