//! Opening and closing the menus, and doing what they ask for.

use std::net::SocketAddr;
use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::draft::Draft;
use super::steps::{Step, Steps};
use super::{Menu, Page};
use crate::client::actions::Actions;
use crate::client::bindings::{Action, Binding};
use crate::client::camera::{Rig, Shot};
use crate::client::feed::Feed;
use crate::client::game::Game;
use crate::client::inspector::Inspector;
use crate::client::network::Network;
use crate::client::settings::Settings;
use crate::client::settings_file::SettingsFile;
use crate::client::view::View;
use crate::content::{Diagnostic, Library, Origin, Overrides, QUICK_MATCH, Setup};
use crate::net::{self, Hello};
use crate::replay::{Playback, Replay};
use crate::session::{Options, Session};

const CHAMPION_MATCH: &str = "champion";
const TITLE_MATCH: &str = "title";

/// The maps that the title screen's battle is fought on, one of them each time.
const TITLE_MAPS: [&str; 4] = ["mini_arena", "mesa", "caldera", "ice_field"];

/// A seed that differs from one battle to the next.
fn fresh_seed() -> Overrides {
    Overrides {
        seed: std::time::UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs() % 1_000_000),
        ..Overrides::default()
    }
}

/// It uses built-in content alone, so the title screen opens whatever is broken in the player's folders.
pub fn title_battle() -> Result<Session, Diagnostic> {
    let overrides = fresh_seed();
    let map = Some(TITLE_MAPS[overrides.seed.unwrap_or(0) as usize % TITLE_MAPS.len()].to_owned());
    let source = Origin::BuiltIn(format!("assets/matches/{TITLE_MATCH}.ron").into()).read()?;
    Session::start(
        Setup::from_source(source, &Overrides { map, ..overrides }, &Library::built_in())?,
        Options::default(),
    )
}

pub enum Order {
    QuickBattle,
    Champion,
    Watch(PathBuf),
    StartDraft,
    Rematch,
    Inspect,
    /// It leaves any game that was joined or hosted.
    Title,
    Quit,
    /// With no name in the greeting, the one in the settings is used.
    Host(u16, Hello),
    Join(SocketAddr, Hello),
    /// A host's match has begun, or is over, or the host is gone.
    Show(Feed),
    Lobby,
    Lost(Diagnostic),
}

pub fn open_and_close(
    actions: Res<Actions>,
    mut steps: ResMut<Steps>,
    mut menu: ResMut<Menu>,
    mut inspector: ResMut<Inspector>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
) {
    // A page is laid out unseen in its first frame, and takes no step until it has been.
    let ready = menu.step.is_none() && menu.pages.last().is_none_or(|(_, cursor)| cursor.is_laid_out());
    let step = if ready { steps.queue.pop_front() } else { None };
    if step.is_some() || !actions.presses.is_empty() {
        menu.fault = None;
    }
    match (menu.page(), step) {
        (None, Some(Step::Escape)) if inspector.open => inspector.toggle(&mut game, &mut view),
        (None, Some(Step::Escape)) => menu.pause(),
        (None, Some(Step::Accept)) if view.is_remote && !actions.on_pad => menu.go(Page::Chat),
        (None, _) => steps.queue.retain(|&step| step == Step::Escape),
        (Some(Page::Bindings(Some(_))), _) | (_, None) => {}
        (_, Some(Step::Back | Step::Escape)) => menu.back(),
        (_, step) => menu.step = step,
    }
    // A button that works the menu is no shortcut in it, whatever it is bound to.
    let shortcut = |action| {
        !view.is_remote
            && actions.pressed(action)
            && step.is_none()
            && !actions.presses.contains(&Binding::Mouse(MouseButton::Left))
    };
    match menu.page() {
        Some(Page::Pause) if view.now.over && view.is_remote => menu.pages.clear(),
        Some(Page::Results) if !view.now.over => menu.pages.clear(),
        Some(Page::Pause | Page::Results) if shortcut(Action::Rematch) => menu.order = Some(Order::Rematch),
        Some(Page::Pause | Page::Results) if shortcut(Action::Inspector) => menu.order = Some(Order::Inspect),
        Some(_) if view.now.over && game.backdrop => menu.fault = game.rematch(&mut view).err(),
        None if view.now.over && inspector.open && shortcut(Action::Rematch) => menu.order = Some(Order::Rematch),
        None if view.now.over && !inspector.open && game.feed.playback().is_none() => menu.go(Page::Results),
        _ => {}
    }
    game.paused = menu.is_open() && !game.backdrop;
}

/// All that an order may change.
#[derive(SystemParam)]
pub struct Stagehands<'w> {
    menu: ResMut<'w, Menu>,
    game: ResMut<'w, Game>,
    view: ResMut<'w, View>,
    inspector: ResMut<'w, Inspector>,
    rig: ResMut<'w, Rig>,
    network: ResMut<'w, Network>,
    settings: ResMut<'w, Settings>,
    exit: MessageWriter<'w, AppExit>,
}

pub fn carry_out(mut hands: Stagehands) {
    if let Some(Err(fault)) = hands.menu.order.take().map(|order| hands.carry_out(order)) {
        hands.menu.fault = Some(fault);
    }
}

impl Stagehands<'_> {
    fn carry_out(&mut self, order: Order) -> Result<(), Diagnostic> {
        let live = |setup| Session::start(setup, Options { player: true, hot_reload: true }).map(Feed::from);
        match order {
            Order::QuickBattle => self.show(live(freshly_seeded(QUICK_MATCH)?)?),
            Order::Champion => self.show(live(freshly_seeded(CHAMPION_MATCH)?)?),
            Order::StartDraft if self.network.port().is_some() => {
                self.network.order(net::Order::Play(Box::new(self.drafted()?)));
                self.menu.back();
            }
            Order::StartDraft if self.menu.players > 1 => self.show(Feed::shared(&self.drafted()?, self.menu.players)?),
            Order::StartDraft => self.show(live(self.drafted()?)?),
            Order::Watch(path) => self.show(Playback::new(Replay::open(&path)?)?.into()),
            Order::Show(feed) => self.show(feed),
            Order::Title => {
                self.network.leave();
                self.show_pages(&[Page::Title])?;
            }
            Order::Host(port, hello) => {
                let (setup, hello) = (self.drafted()?, self.named(hello));
                self.network.host(port, setup, hello)?;
                self.menu.players = 1;
                self.show_pages(&[Page::Lobby])?;
            }
            Order::Join(host, hello) => {
                let hello = self.named(hello);
                self.network.join(host, hello)?;
                self.show_pages(&[Page::Lobby])?;
            }
            Order::Lobby => self.show_pages(&[Page::Lobby])?,
            Order::Lost(why) => {
                self.menu.lost = Some(why);
                self.show_pages(&[Page::Title, Page::Lost])?;
            }
            Order::Rematch => {
                self.game.rematch(&mut self.view)?;
                self.menu.pages.clear();
            }
            Order::Inspect => {
                self.inspector.toggle(&mut self.game, &mut self.view);
                self.menu.pages.clear();
            }
            Order::Quit => drop(self.exit.write(AppExit::Success)),
        }
        Ok(())
    }

    fn drafted(&self) -> Result<Setup, Diagnostic> {
        self.menu.draft.as_ref().map_or_else(|| freshly_seeded(QUICK_MATCH), Draft::setup)
    }

    /// A player who has chosen no name gets one that others are unlikely to have.
    fn named(&mut self, hello: Hello) -> Hello {
        if hello.name.is_empty() && self.settings.name.trim().is_empty() {
            let chance = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros();
            self.settings.name = format!("Player {}", 100 + chance % 900);
        }
        if hello.name.is_empty() { Hello { name: self.settings.name.as_str().into(), ..hello } } else { hello }
    }

    fn show(&mut self, feed: Feed) {
        self.game.begin(feed, &mut self.view);
        self.rig.shot = Shot::Follow;
        self.menu.pages.clear();
    }

    /// Opens these, over the title screen's battle.
    fn show_pages(&mut self, pages: &[Page]) -> Result<(), Diagnostic> {
        if !self.game.backdrop {
            self.show(title_battle()?.into());
        }
        self.game.backdrop = true;
        self.menu.pages.clear();
        pages.iter().for_each(|&page| self.menu.go(page));
        Ok(())
    }
}

fn freshly_seeded(name: &str) -> Result<Setup, Diagnostic> {
    Setup::load(name, &fresh_seed(), &Library::standard())
}

pub fn save_settings(settings: Res<Settings>, file: Option<ResMut<SettingsFile>>, mut menu: ResMut<Menu>) {
    if let Some(Err(fault)) = file.filter(|_| settings.is_changed()).map(|mut file| file.save(&settings)) {
        menu.fault = Some(fault);
    }
}
