//! The window: scene, camera, input, sound, HUD, menus and inspector.
//!
//! The scene, camera, sound and HUD work from the [`view::View`], which holds only snapshots, events
//! and the map. They never touch the simulation's world.

mod actions;
mod benchmark;
mod bindings;
mod camera;
mod display;
mod errand;
mod feed;
mod game;
mod graphics_fault;
mod hud;
mod input;
mod inspector;
mod key_names;
mod menu;
mod network;
mod palette;
mod panes;
mod photo;
mod platform;
mod pointer;
mod recording;
mod scene;
mod settings;
mod settings_file;
mod sound;
mod timeline;
mod view;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

pub use benchmark::Benchmark;
pub use feed::Feed;
pub use menu::title_battle;
pub use photo::Photo;
pub use platform::{has_display, obstacle};

use crate::content::{Diagnostic, Grace};
use crate::net::{Hello, LOG_FILTER};
use crate::session::MatchResult;
use settings_file::SettingsFile;

/// The parts of a frame, in order. The HUD and the menus are drawn after them all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FramePhase {
    Devices,
    Input,
    Advance,
    Camera,
    Scene,
}

/// What the window does with its first match.
pub enum Opening {
    Play,
    /// Plays it behind the title screen.
    Title,
    /// Shows it under the free camera.
    Survey,
    /// Plays it behind the lobby of this host.
    Join(SocketAddr, Hello),
    Photo(Photo),
    Benchmark(Benchmark),
}

/// Writes a line to the terminal.
type Log = fn(&dyn std::fmt::Display);

/// If a match was being played when the window closed, its result so far.
type Ending = Result<Option<MatchResult>, Diagnostic>;

/// Runs until the window is closed. Its first match is recorded to `record`, if that is given.
pub fn open(feed: Feed, opening: Opening, record: Option<PathBuf>, log: Log) -> Ending {
    let mut recording = recording::Recording::new(record, matches!(opening, Opening::Play));
    feed.live().map_or(Ok(()), |session| recording.begin(session))?;
    let (file, settings_fault) = SettingsFile::open(SettingsFile::usual_path());
    settings_fault.iter().for_each(|fault| log(fault));
    let is_photo = matches!(opening, Opening::Photo(_));
    let settings = match opening {
        Opening::Benchmark(_) => benchmark::settings(),
        _ => settings::Settings { fullscreen: file.settings().fullscreen && !is_photo, ..file.settings() },
    };
    let engine = DefaultPlugins
        .build()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .set(WindowPlugin { primary_window: Some(display::window(&settings)), ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: LOG_FILTER.to_owned(), ..default() })
        // A screenshot must not be taken while anything is still waiting for its shader.
        .set(RenderPlugin { synchronous_pipeline_compilation: is_photo, ..default() });
    let mut app = platform::start_engine(engine)?;

    let (results, result) = mpsc::channel();
    let (failures, failure) = mpsc::channel();
    graphics_fault::watch(&mut app, failures.clone());
    let (mut game, mut menu, mut rig) =
        (game::Game::new(feed, recording, log, results), menu::Menu::default(), camera::Rig::default());
    menu.fault = settings_fault.filter(|_| !is_photo);
    // Only what a player changes is saved.
    if matches!(opening, Opening::Play | Opening::Title | Opening::Survey | Opening::Join(..)) {
        app.insert_resource(file);
    }
    match opening {
        Opening::Play => {}
        Opening::Title => menu.show_title(&mut game),
        Opening::Join(host, hello) => {
            menu.show_title(&mut game);
            menu.join(host, hello);
        }
        Opening::Survey => rig.shot = camera::Shot::Free,
        Opening::Photo(photo) => photo::prepare(&mut app, &mut game, photo, failures),
        Opening::Benchmark(benchmark) => benchmark::prepare(&mut app, benchmark),
    }
    app.insert_resource(view::View::new(&game.feed))
        .insert_resource(game)
        .insert_resource(menu)
        .insert_resource(rig)
        .insert_resource(settings);
    app.configure_sets(
        Update,
        (FramePhase::Devices, FramePhase::Input, FramePhase::Advance, FramePhase::Camera, FramePhase::Scene).chain(),
    );
    app.add_plugins((game::plugin, display::plugin, actions::plugin, key_names::plugin, input::plugin, camera::plugin));
    app.add_plugins((scene::plugin, sound::plugin, hud::plugin, menu::plugin, inspector::plugin, timeline::plugin));
    app.add_plugins((network::plugin, panes::plugin));
    app.add_systems(Last, close.run_if(Grace::is_stopping));
    let exit = app.run();
    drop(app);
    match (failure.try_recv(), result.try_recv()) {
        (Ok(fault), _) => Err(fault),
        (_, Ok(result)) if exit.is_success() => result,
        _ => Err(Diagnostic::new("the window closed because of an error in the graphics system")),
    }
}

fn close(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
