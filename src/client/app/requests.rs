//! Carrying out requests. This alone changes the screen, the overlay and which match is shown.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::title_battle;
use crate::client::playback::{Ceremony, Network, Part, View};
use crate::client::settings::Settings;
use crate::client::state::{
    Alert, Disconnected, FramePhase, MatchStarted, Overlay, Request, Screen, Showing, UnsavedWork,
};
use crate::client::{Feed, Game};
use crate::files::Diagnostic;
use crate::net::Hello;
use crate::replay::{Playback, Replay};
use crate::session::{Options, Session};

pub fn plugin(app: &mut App) {
    // At once, and not in the next frame, so that the rest of this one is of the match and the screen that go together.
    let change_states = |world: &mut World| world.run_schedule(StateTransition);
    app.add_systems(Update, (quit_on_close, carry_out_all, change_states).chain().in_set(FramePhase::Requests));
}

fn quit_on_close(mut closings: MessageReader<WindowCloseRequested>, mut requests: MessageWriter<Request>) {
    requests.write_batch(closings.read().map(|_| Request::Quit));
}

/// Whether a request would close `editor`. A map stays open while it is driven on.
fn closes(request: &Request, editor: Overlay) -> bool {
    match request {
        Request::Overlay(overlay) => editor == Overlay::BotEditor && *overlay != editor,
        Request::EditBot(_) => editor != Overlay::BotEditor,
        Request::EditMap(_) | Request::Rematch | Request::SkipToTheEnd => false,
        _ => true,
    }
}

/// All that a request may change.
#[derive(SystemParam)]
struct Handler<'w> {
    game: ResMut<'w, Game>,
    view: ResMut<'w, View>,
    ceremony: ResMut<'w, Ceremony>,
    network: ResMut<'w, Network>,
    settings: ResMut<'w, Settings>,
    started: MessageWriter<'w, MatchStarted>,
    disconnected: MessageWriter<'w, Disconnected>,
    exit: MessageWriter<'w, AppExit>,
    unsaved: ResMut<'w, UnsavedWork>,
}

/// The states as they are to be.
struct Next {
    screen: Screen,
    overlay: Overlay,
}

fn carry_out_all(
    showing: Showing,
    mut requests: ResMut<Messages<Request>>,
    mut handler: Handler,
    mut alert: ResMut<Alert>,
    mut screen: ResMut<NextState<Screen>>,
    mut overlay: ResMut<NextState<Overlay>>,
) {
    let mut next = Next { screen: showing.screen(), overlay: showing.overlay() };
    for request in requests.drain() {
        if let Err(fault) = handler.carry_out(request, &mut next) {
            alert.0 = Some(fault);
        }
    }
    if handler.view.now.is_over()
        && let Err(fault) = handler.after_the_end(&mut next)
    {
        alert.0 = Some(fault);
    }
    if next.screen != showing.screen() {
        screen.set(next.screen);
    }
    if next.overlay != showing.overlay() {
        overlay.set(next.overlay);
    }
}

impl Handler<'_> {
    fn carry_out(&mut self, request: Request, next: &mut Next) -> Result<(), Diagnostic> {
        if let Some(editor) = self.unsaved.editor.filter(|&editor| closes(&request, editor)) {
            self.unsaved.waiting = Some(request);
            next.overlay = editor;
            return Ok(());
        }
        match request {
            Request::Play { setup, players: 1 } => {
                self.show(Session::start(*setup, Options::PLAY)?.into(), next);
            }
            Request::Play { setup, players } => self.show(Feed::shared(&setup, players)?, next),
            Request::EditBot(setup) => {
                self.show(Session::start(*setup, Options::WATCH)?.into(), next);
                next.overlay = Overlay::BotEditor;
            }
            Request::EditMap(session) => {
                let is_a_change = !next.screen.is_a_menu();
                let overlay = if session.player().is_some() { Overlay::None } else { Overlay::MapEditor };
                *next = Next { screen: Screen::Local, overlay };
                self.game.begin_unrecorded((*session).into());
                self.start_view(next.screen, is_a_change);
                *self.ceremony = Ceremony::default();
            }
            Request::Watch(path) => self.show(Playback::new(Replay::open(&path)?)?.into(), next),
            Request::Show(playback) => self.show((*playback).into(), next),
            Request::ReadMind(tank) => {
                let mut playback = Playback::new(Replay::open(&self.game.replay_file()?)?)?;
                playback.seek_entry_of(tank)?;
                self.show(playback.into(), next);
                self.view.usual_focus = tank;
                next.overlay = Overlay::Inspector;
            }
            Request::Rematch => {
                self.rematch(next.screen)?;
                if !matches!(next.overlay, Overlay::Inspector | Overlay::BotEditor) {
                    next.overlay = Overlay::None;
                }
            }
            Request::SkipToTheEnd if self.view.are_all_players_out() && next.screen == Screen::Local => {
                self.game.time.skip_to_the_end();
            }
            Request::SkipToTheEnd => {}
            Request::Overlay(_) if next.screen.is_a_menu() => {}
            Request::Overlay(overlay) => next.overlay = overlay,
            Request::Title => {
                self.network.leave();
                self.show_menu(Screen::Title, next)?;
            }
            Request::Quit => {
                self.exit.write(AppExit::Success);
            }
            Request::Host { port, setup, hello } => {
                let hello = self.named(hello);
                self.network.host(port, *setup, hello)?;
                self.show_menu(Screen::Lobby, next)?;
            }
            Request::Join { host, hello } => {
                let hello = self.named(hello);
                self.network.join(host, hello)?;
                self.show_menu(Screen::Lobby, next)?;
            }
            Request::ShowHostsMatch => {
                if let Some(remote) = self.network.arrived.take() {
                    self.show(Feed::Remote(Box::new(remote)), next);
                }
            }
            Request::ShowLobby if self.network.guest.is_none() => {}
            Request::ShowLobby => self.show_menu(Screen::Lobby, next)?,
            Request::Disconnect(disconnected) => {
                self.disconnected.write(disconnected);
                self.show_menu(Screen::Title, next)?;
            }
        }
        Ok(())
    }

    /// The battle behind a menu starts again, and any other but a replay's brings up its results after its podium.
    fn after_the_end(&mut self, next: &mut Next) -> Result<(), Diagnostic> {
        match (next.screen, next.overlay) {
            (Screen::Title | Screen::Lobby, _) => self.rematch(next.screen)?,
            (Screen::Local | Screen::Remote, Overlay::None) if self.ceremony.part == Part::Results => {
                next.overlay = Overlay::Results;
            }
            _ => {}
        }
        Ok(())
    }

    fn rematch(&mut self, screen: Screen) -> Result<(), Diagnostic> {
        if self.game.rematch()? {
            self.start_view(screen, true);
        }
        Ok(())
    }

    fn show(&mut self, feed: Feed, next: &mut Next) {
        *next = Next { screen: feed.screen(), overlay: Overlay::None };
        self.game.begin(feed, next.screen);
        self.start_view(next.screen, false);
    }

    fn show_menu(&mut self, screen: Screen, next: &mut Next) -> Result<(), Diagnostic> {
        if !next.screen.is_a_menu() {
            self.game.begin(title_battle()?.into(), screen);
            self.start_view(screen, false);
        }
        *next = Next { screen, overlay: Overlay::None };
        Ok(())
    }

    fn start_view(&mut self, screen: Screen, is_rematch: bool) {
        // A mission is tried again at once.
        let is_retry = is_rematch && self.game.feed.setup().is_mission();
        *self.ceremony = if is_retry { Ceremony::default() } else { Ceremony::opening(screen) };
        *self.view = View::new(&self.game.feed);
        self.started.write(MatchStarted { is_rematch });
    }

    /// A player who has chosen no name gets one that others are unlikely to have.
    fn named(&mut self, hello: Hello) -> Hello {
        if !hello.name.is_empty() {
            return hello;
        }
        if self.settings.name.trim().is_empty() {
            let chance = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros();
            self.settings.name = format!("Player {}", 100 + chance % 900);
        }
        Hello { name: self.settings.name.as_str().into(), ..hello }
    }
}
