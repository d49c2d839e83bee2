//! Opening and closing the menus, and doing what they ask for.

use std::path::PathBuf;

use bevy::prelude::*;

use super::steps::{Step, Steps};
use super::{Menu, Page};
use crate::client::actions::Actions;
use crate::client::bindings::{Action, Binding};
use crate::client::camera::{Rig, Shot};
use crate::client::feed::Feed;
use crate::client::game::Game;
use crate::client::inspector::Inspector;
use crate::client::settings::{Settings, SettingsFile};
use crate::client::view::View;
use crate::content::{Diagnostic, Library, Origin, Overrides, Setup};
use crate::replay::{Playback, Replay};
use crate::session::{Options, Session};

const QUICK_MATCH: &str = "quick";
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

#[derive(Clone, PartialEq, Eq)]
pub enum Order {
    QuickBattle,
    Champion,
    Watch(PathBuf),
    StartDraft,
    Rematch,
    Inspect,
    Title,
    Quit,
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
        (None, _) => steps.queue.retain(|&step| step == Step::Escape),
        (Some(Page::Bindings(Some(_))), _) | (_, None) => {}
        (_, Some(Step::Back | Step::Escape)) => menu.back(),
        (_, step) => menu.step = step,
    }
    // A button that works the menu is no shortcut in it, whatever it is bound to.
    let shortcut = |action| {
        actions.pressed(action) && step.is_none() && !actions.presses.contains(&Binding::Mouse(MouseButton::Left))
    };
    match menu.page() {
        Some(Page::Results) if !view.now.over => menu.pages.clear(),
        Some(Page::Pause | Page::Results) if shortcut(Action::Rematch) => menu.order = Some(Order::Rematch),
        Some(Page::Pause | Page::Results) if shortcut(Action::Inspector) => menu.order = Some(Order::Inspect),
        Some(_) if view.now.over && game.backdrop => menu.fault = game.rematch(&mut view).err(),
        None if view.now.over && !inspector.open && game.feed.live().is_some() => menu.go(Page::Results),
        _ => {}
    }
    game.paused = menu.is_open() && !game.backdrop;
}

pub fn carry_out(
    mut menu: ResMut<Menu>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut inspector: ResMut<Inspector>,
    mut rig: ResMut<Rig>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(order) = menu.order.take() else { return };
    let live = |setup| Session::start(setup, Options { player: true, hot_reload: true }).map(Feed::from);
    let mut begin = |feed: Result<Feed, Diagnostic>| {
        game.begin(feed?, &mut view);
        rig.shot = Shot::Follow;
        Ok(())
    };
    let done = match (&order, &menu.draft) {
        (Order::QuickBattle, _) | (Order::StartDraft, None) => {
            begin(Setup::load(QUICK_MATCH, &fresh_seed(), &Library::standard()).and_then(live))
        }
        (Order::StartDraft, Some(draft)) => begin(draft.setup().and_then(live)),
        (Order::Champion, _) => begin(Setup::load(CHAMPION_MATCH, &fresh_seed(), &Library::standard()).and_then(live)),
        (Order::Watch(path), _) => begin(Replay::open(path).and_then(Playback::new).map(Feed::from)),
        (Order::Title, _) => begin(title_battle().map(Feed::from)),
        (Order::Rematch, _) => game.rematch(&mut view),
        (Order::Inspect, _) => {
            inspector.toggle(&mut game, &mut view);
            Ok(())
        }
        (Order::Quit, _) => {
            exit.write(AppExit::Success);
            Ok(())
        }
    };
    match done {
        Ok(()) if order == Order::Title => menu.show_title(&mut game),
        Ok(()) => menu.pages.clear(),
        Err(fault) => menu.fault = Some(fault),
    }
}

pub fn save_settings(settings: Res<Settings>, file: Option<ResMut<SettingsFile>>, mut menu: ResMut<Menu>) {
    if let Some(Err(fault)) = file.filter(|_| settings.is_changed()).map(|mut file| file.save(&settings)) {
        menu.fault = Some(fault);
    }
}
