//! The window: scene, camera, input, HUD and inspector.
//!
//! The scene, camera and HUD draw from the [`view::View`], which holds only snapshots, events and
//! the map. They never touch the simulation's world.

mod camera;
mod game;
mod hud;
mod input;
mod inspector;
mod palette;
mod photo;
mod platform;
mod scene;
mod view;

use std::sync::mpsc;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

pub use photo::Photo;
pub use platform::obstacle;

use crate::content::Diagnostic;
use crate::session::{MatchResult, Notice, Session};

/// The parts of a frame, in order. The HUD is drawn after them all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Input,
    Advance,
    Camera,
    Scene,
}

/// Shows a match until the window is closed, and returns its result so far. `log` is given each notice.
pub fn open(session: Session, photo: Option<Photo>, log: fn(&Notice)) -> Result<MatchResult, Diagnostic> {
    let window = Window { title: "BJS Arena".into(), name: Some("bjs-arena".into()), resolution: (1280, 720).into(), ..default() };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // A screenshot must not be taken while anything is still waiting for its shader.
        .set(RenderPlugin { synchronous_pipeline_compilation: photo.is_some(), ..default() });
    let mut app = platform::start_engine(engine)?;

    let (results, result) = mpsc::channel();
    let (failures, failure) = mpsc::channel();
    let mut game = game::Game::new(session, log, results);
    if let Some(photo) = photo {
        photo::prepare(&mut app, &mut game, photo, failures);
    }
    app.insert_resource(view::View::new(&game.session))
        .insert_resource(game)
        .configure_sets(Update, (Stage::Input, Stage::Advance, Stage::Camera, Stage::Scene).chain())
        .add_plugins((game::plugin, input::plugin, camera::plugin, scene::plugin, hud::plugin, inspector::plugin));
    let exit = app.run();
    drop(app);
    match (failure.try_recv(), result.try_recv()) {
        (Ok(fault), _) => Err(fault),
        (_, Ok(result)) if exit.is_success() => Ok(result),
        _ => Err(Diagnostic::new("the window closed because of an error in the graphics system")),
    }
}
