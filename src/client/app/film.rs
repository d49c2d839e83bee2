//! For looking at the game frame by frame: time moves in even steps however slow the drawing, and each frame is saved.

use std::path::PathBuf;
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot as Capture, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;

use super::screenshot::save_frame;

/// Names the folder that the frames go in.
const KEPT_IN: &str = "BJS_FILM";

const FRAME: Duration = Duration::from_millis(100);

pub fn is_asked_for() -> bool {
    std::env::var_os(KEPT_IN).is_some()
}

pub fn keep_if_asked(app: &mut App) {
    let Some(folder) = std::env::var_os(KEPT_IN).map(PathBuf::from) else { return };
    let shoot = move |mut commands: Commands, frame: Res<FrameCount>| {
        let file = folder.join(format!("{:05}.png", frame.0));
        commands.spawn(Capture::primary_window()).observe(move |captured: On<ScreenshotCaptured>| -> Result {
            Ok(save_frame(&captured.image, &file).map_err(|fault| fault.summary())?)
        });
    };
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).add_systems(Update, shoot);
}
