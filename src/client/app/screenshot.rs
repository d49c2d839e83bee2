//! `--screenshot`: skip to a moment of the match, save one frame, and exit.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot as Capture, ScreenshotCaptured};

use crate::client::Game;
use crate::client::state::{FramePhase, TakingScreenshot};
use crate::files::{Diagnostic, save_picture};
use crate::sim::ticks;

/// The last ticks are played on screen, a few to a frame, so that smoke and fire are in the picture.
const SHOWN_TICKS: u32 = 60;
const TICKS_PER_FRAME: u32 = 4;

/// Frames that are then drawn of the still scene, while its meshes and text reach the screen.
const SETTLING_FRAMES: u32 = 4;

pub struct Screenshot {
    pub file: PathBuf,
    /// Match seconds.
    pub at: f64,
}

#[derive(Resource)]
struct PendingScreenshot {
    file: PathBuf,
    tick: u32,
    settled: u32,
    failures: Sender<Diagnostic>,
}

pub(super) fn prepare(app: &mut App, game: &mut Game, screenshot: Screenshot, failures: Sender<Diagnostic>) {
    let tick = ticks(screenshot.at);
    while game.feed.snapshot().tick.0.saturating_add(SHOWN_TICKS) < tick
        && !game.feed.has_ended()
        && game.fault.is_none()
    {
        game.step(&[]);
    }
    game.time.frozen = true;
    app.insert_resource(PendingScreenshot { file: screenshot.file, tick, settled: 0, failures })
        .insert_resource(TakingScreenshot)
        .add_systems(Update, skip_ahead.in_set(FramePhase::Input));
}

fn skip_ahead(mut commands: Commands, mut pending: ResMut<PendingScreenshot>, mut game: ResMut<Game>) {
    game.time.steps = pending.tick.saturating_sub(game.feed.snapshot().tick.0).min(TICKS_PER_FRAME);
    if let Some(fault) = game.fault.clone() {
        let _ = pending.failures.send(fault);
        commands.write_message(AppExit::Success);
    } else if game.time.steps == 0 || game.feed.has_ended() {
        pending.settled += 1;
        if pending.settled == SETTLING_FRAMES {
            commands.spawn(Capture::primary_window()).observe(save);
        }
    }
}

pub(super) fn save_frame(image: &Image, file: &Path) -> Result<(), Diagnostic> {
    let frame = image.clone().try_into_dynamic();
    let frame = frame.map_err(|error| Diagnostic::new(format!("the frame could not be read: {error}")))?;
    save_picture(file, frame.width(), &frame.to_rgb8())
}

fn save(captured: On<ScreenshotCaptured>, pending: Res<PendingScreenshot>, mut exit: MessageWriter<AppExit>) {
    if let Err(fault) = save_frame(&captured.image, &pending.file) {
        // The other end is held until the window has closed.
        let _ = pending.failures.send(fault);
    }
    exit.write(AppExit::Success);
}
