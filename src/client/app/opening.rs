//! Putting the parts together, and opening the window on its first match.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

use super::{
    Benchmark, Screenshot, benchmark, display, film, graphics_fault, platform, requests, screen_text, screenshot,
};
use crate::client::playback::{self, Ceremony, Ending, Recording, View};
use crate::client::players::{self, CameraMode, FirstPlayer, Rig, new_player};
use crate::client::settings::{self, Settings, SettingsFile};
use crate::client::state::{self, Alert, Overlay, Request, Screen};
use crate::client::{Feed, Game, camera, controls, editors, hud, inspector, menu, scene, sound, timeline, ui};
use crate::files::{Diagnostic, ShutdownGuard};
use crate::net::{Hello, LOG_FILTER};
use crate::session::Log;

/// What the window does with its first match.
pub enum Opening {
    Play,
    /// Plays it behind the title screen.
    Title,
    /// Shows it under the free camera.
    Survey,
    /// Opens the editor on its map.
    EditMap,
    /// Plays it behind the lobby of this host.
    Join(SocketAddr, Hello),
    Screenshot(Screenshot),
    Benchmark(Benchmark),
}

/// All that the client starts from, beside the engine.
struct Launch {
    game: Game,
    screen: Screen,
    opening: Opening,
    settings: Settings,
    settings_file: SettingsFile,
    settings_fault: Option<Diagnostic>,
}

/// Runs until the window is closed. Its first match is recorded to `record`, if that is given.
pub fn open(feed: Feed, opening: Opening, record: Option<PathBuf>, log: Log) -> Ending {
    let (results, result) = mpsc::channel();
    let (failures, failure) = mpsc::channel();
    let launch = Launch::new(feed, opening, record, log, results)?;
    let is_screenshot = matches!(launch.opening, Opening::Screenshot(_));
    let engine = DefaultPlugins
        .build()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .set(WindowPlugin {
            primary_window: Some(display::window(&launch.settings)),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::ERROR, filter: LOG_FILTER.to_owned(), ..default() })
        // A screenshot must not be taken while anything is still waiting for its shader.
        .set(RenderPlugin { synchronous_pipeline_compilation: is_screenshot || film::is_asked_for(), ..default() });
    let mut app = platform::start_engine(engine)?;
    graphics_fault::watch(&mut app, failures.clone());
    launch.install(&mut app, failures);
    screen_text::keep_if_asked(&mut app);
    film::keep_if_asked(&mut app);
    if !is_screenshot {
        sound::open_device(&mut app);
    }
    app.add_systems(Last, close.run_if(ShutdownGuard::is_stopping));

    let exit = app.run();
    drop(app);
    match (failure.try_recv(), result.try_recv()) {
        (Ok(fault), _) => Err(fault),
        (_, Ok(result)) if exit.is_success() => result,
        _ => Err(Diagnostic::new("the window closed because of an error in the graphics system")),
    }
}

/// For tests: the same client with no window, graphics or sound, to be updated a frame at a time.
pub fn without_window(feed: Feed, opening: Opening) -> Result<App, Diagnostic> {
    let launch = Launch::new(feed, opening, None, |line| eprintln!("{line}"), mpsc::channel().0)?;
    let mut app = App::new();
    app.add_plugins(platform::windowless_engine());
    launch.install(&mut app, mpsc::channel().0);
    app.add_plugins(screen_text::plugin);
    app.finish();
    app.cleanup();
    Ok(app)
}

fn close(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

impl Launch {
    fn new(
        feed: Feed,
        opening: Opening,
        record: Option<PathBuf>,
        log: Log,
        results: Sender<Ending>,
    ) -> Result<Self, Diagnostic> {
        let mut recording = Recording::new(record, matches!(opening, Opening::Play));
        if let Some(session) = feed.live() {
            recording.begin(session)?;
        }
        let (settings_file, settings_fault) = SettingsFile::open(SettingsFile::usual_path());
        if let Some(fault) = &settings_fault {
            log(fault);
        }
        let settings = match opening {
            Opening::Benchmark(_) => benchmark::settings(),
            Opening::Screenshot(_) => Settings { fullscreen: false, ..settings_file.settings() },
            _ => settings_file.settings(),
        };
        let screen = if matches!(opening, Opening::Title | Opening::Join(..)) { Screen::Title } else { feed.screen() };
        let game = Game::new(feed, screen, recording, log, results);
        Ok(Self { game, screen, opening, settings, settings_file, settings_fault })
    }

    fn install(mut self, app: &mut App, failures: Sender<Diagnostic>) {
        app.insert_state(self.screen).insert_resource(self.settings);
        app.add_plugins((
            state::plugin,
            settings::plugin,
            playback::plugin,
            players::plugin,
            camera::plugin,
            ui::plugin,
        ));
        app.add_plugins((controls::plugin, scene::plugin, sound::plugin));
        app.add_plugins((hud::plugin, inspector::plugin, timeline::plugin, menu::plugin, editors::plugin));
        app.add_plugins((requests::plugin, display::plugin, platform::run_systems_in_turn));

        let mut rig = Rig::default();
        // Only what a player changes is saved.
        if !matches!(self.opening, Opening::Screenshot(_) | Opening::Benchmark(_)) {
            app.insert_resource(self.settings_file).insert_resource(Alert(self.settings_fault));
        }
        match self.opening {
            Opening::Title => {}
            Opening::Play => {
                app.insert_resource(Ceremony::opening(self.screen));
            }
            Opening::Join(host, hello) => {
                app.world_mut().write_message(Request::Join { host, hello });
            }
            Opening::EditMap => {
                app.world_mut().write_message(Request::Overlay(Overlay::MapEditor));
            }
            Opening::Survey => rig.mode = CameraMode::Free,
            Opening::Screenshot(screenshot) => screenshot::prepare(app, &mut self.game, screenshot, failures),
            Opening::Benchmark(benchmark) => benchmark::prepare(app, benchmark),
        }
        let view = View::new(&self.game.feed);
        app.world_mut().spawn((FirstPlayer, new_player(0, &view))).insert(rig);
        app.insert_resource(view).insert_resource(self.game);
    }
}
