//! The menus: a stack of pages over the battle. They leave it to [`orders`] to start and end matches.

mod draft;
mod form;
mod friends;
mod front;
mod lobby;
mod options;
mod orders;
mod preview;
mod set_up;
mod steps;

use std::net::SocketAddr;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, RichText, vec2};

pub use orders::title_battle;

use super::FramePhase;
use super::actions::Actions;
use super::bindings::Action;
use super::feed::Feed;
use super::game::Game;
use super::hud::theme::{PANEL, bold};
use super::hud::{self, Canvas, Hud, Screen};
use super::key_names::KeyNames;
use super::network::Network;
use super::settings::Settings;
use super::sound::{Sound, Speakers};
use super::view::View;
use crate::content::Diagnostic;
use crate::content::text::clipped;
use crate::net::{Finder, Guest, Hello};
use form::{Cursor, Form};
use orders::Order;
use steps::{Step, Steps};

pub fn plugin(app: &mut App) {
    app.init_resource::<Steps>()
        .add_systems(
            Update,
            (steps::read, orders::open_and_close, orders::carry_out, orders::save_settings)
                .chain()
                .after(FramePhase::Input)
                .before(FramePhase::Advance),
        )
        .add_systems(EguiPrimaryContextPass, draw.after(Hud).run_if(hud::theme::is_ready));
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Page {
    Title,
    SetUp,
    /// One entry of the draft's tanks.
    Tanks(usize),
    Load,
    Replays,
    Options,
    /// With the action that is waiting for its new key.
    Bindings(Option<Action>),
    Pause,
    Results,
    Friends,
    Host,
    Join,
    Lobby,
    Chat,
    Lost,
}

#[derive(Resource, Default)]
pub struct Menu {
    /// The last is the one shown.
    pages: Vec<(Page, Cursor)>,
    order: Option<Order>,
    /// This frame's step.
    step: Option<Step>,
    draft: Option<draft::Draft>,
    /// The names on the page that loads one.
    matches: Vec<String>,
    /// Those on the page of replays.
    replays: Vec<(u32, String, PathBuf, String)>,
    /// How many share the screen in the draft. 0 is the same as 1.
    players: usize,
    entries: friends::Entries,
    /// The game that was last joined, and why the player is no longer in it.
    joined: Option<(SocketAddr, Hello)>,
    lost: Option<Diagnostic>,
    /// A line of chat that has not been sent.
    typed: String,
    /// Shown until the player does something else.
    pub fault: Option<Diagnostic>,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn show_title(&mut self, game: &mut Game) {
        (self.pages, game.backdrop) = (vec![(Page::Title, Cursor::default())], true);
    }

    pub fn join(&mut self, host: SocketAddr, hello: Hello) {
        self.order = Some(Order::Join(host, hello));
    }

    pub fn show_remote(&mut self, feed: Feed) {
        self.order = Some(Order::Show(feed));
    }

    pub fn show_lobby(&mut self) {
        self.order.get_or_insert(Order::Lobby);
    }

    pub fn lose_host(&mut self, why: Diagnostic, joined: Option<(SocketAddr, Hello)>) {
        (self.order, self.joined) = (Some(Order::Lost(why)), joined);
    }

    pub fn pause(&mut self) {
        if !self.is_open() {
            self.go(Page::Pause);
        }
    }

    fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    fn go(&mut self, page: Page) {
        if let (Page::SetUp, Some(draft)) = (page, &mut self.draft) {
            draft.look_again();
        }
        if page == Page::Replays {
            self.replays = front::kept_replays();
        }
        if page == Page::Join {
            self.entries.finder = Finder::on_the_lan().map_err(|fault| self.fault = Some(fault)).ok();
        }
        self.pages.push((page, Cursor::default()));
    }

    fn back(&mut self) {
        let is_only = self.pages.len() == 1;
        self.pages
            .pop_if(|(page, _)| !(matches!(page, Page::Title | Page::Results) || (is_only && *page == Page::Lobby)));
    }
}

/// What a page may look at.
struct Scene<'a> {
    game: &'a Game,
    view: &'a View,
    actions: &'a Actions,
    names: &'a KeyNames,
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
fn draw(
    game: Res<Game>,
    view: Res<View>,
    actions: Res<Actions>,
    names: Res<KeyNames>,
    speakers: Res<Speakers>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut network: ResMut<Network>,
    mut screen: Screen,
) -> Result {
    let (canvas, menu) = (screen.canvas()?, &mut *menu);
    let step = menu.step.take();
    menu.entries.finder.take_if(|_| menu.pages.iter().all(|&(page, _)| page != Page::Join));
    let Some(&(page, cursor)) = menu.pages.last() else { return Ok(()) };
    let (scene, depth, mut changed) =
        (Scene { game: &game, view: &view, actions: &actions, names: &names }, menu.pages.len(), settings.clone());
    let (title, width) = match page {
        Page::Title => (String::new(), 290.0),
        Page::SetUp => ("Set up a battle".to_owned(), 400.0),
        Page::Tanks(_) => ("Tanks".to_owned(), 400.0),
        Page::Load => ("Load a match".to_owned(), 400.0),
        Page::Replays => ("Replays".to_owned(), 400.0),
        Page::Options => ("Settings".to_owned(), 400.0),
        Page::Bindings(_) => ("Keys and buttons".to_owned(), 400.0),
        Page::Friends => ("Play with friends".to_owned(), 400.0),
        Page::Host => ("Host a game".to_owned(), 400.0),
        Page::Join => ("Join a game".to_owned(), 400.0),
        Page::Lobby => (
            network.guest.as_ref().and_then(Guest::lobby).map_or("Lobby".to_owned(), |lobby| clipped(&lobby.title, 24)),
            400.0,
        ),
        Page::Lost => ("Not connected".to_owned(), 400.0),
        Page::Chat => ("Chat".to_owned(), 400.0),
        Page::Pause if view.is_remote => ("The battle goes on".to_owned(), 290.0),
        Page::Pause => ("Paused".to_owned(), 290.0),
        Page::Results => (hud::verdict(&view), 290.0),
    };
    let (cursor, sound) = side_panel(&canvas, page, width, |ui| {
        if page == Page::Title {
            front::logo(ui);
        } else {
            ui.label(RichText::new(title).font(bold(27.0)));
            ui.add_space(6.0);
        }
        let rows = egui::ScrollArea::vertical().id_salt(std::mem::discriminant(&page)).show(ui, |ui| {
            let form = &mut Form::new(ui, cursor, step);
            match page {
                Page::Title => front::title(form, menu),
                Page::Friends => friends::friends(form, menu, &mut changed),
                Page::Host => friends::host(form, menu),
                Page::Join => friends::join(form, menu, &mut changed),
                Page::Lobby => lobby::lobby(form, menu, &mut network),
                Page::Lost => friends::lost(form, menu),
                Page::Chat => lobby::chat(form, menu, &mut network),
                Page::Pause | Page::Results if view.is_remote => front::in_remote_match(form, menu, &scene, &network),
                Page::Pause | Page::Results => front::in_match(form, menu, &scene, &changed),
                Page::SetUp => set_up::battle(form, menu, network.port().is_some()),
                Page::Tanks(entry) => set_up::tanks(form, menu, entry),
                Page::Load => set_up::load(form, menu),
                Page::Replays => front::replays(form, menu),
                Page::Options => options::options(form, menu, &mut changed),
                Page::Bindings(waiting) => options::bindings(form, menu, &scene, &mut changed, waiting),
            }
            (form.cursor, form.sound)
        });
        rows.inner
    });
    let beside = canvas.area.with_min_x(width + 2.0 * MARGIN);
    match (page, &mut menu.draft) {
        (Page::Results, _) => {
            hud::card(&canvas, beside.center(), Align2::CENTER_CENTER, "results", |ui| hud::scoreboard(ui, &view))
        }
        (Page::Pause, _) => hud::card(&canvas, beside.center(), Align2::CENTER_CENTER, "controls", |ui| {
            hud::controls(ui, &view, &changed, &names, actions.on_pad)
        }),
        (Page::SetUp | Page::Tanks(_), Some(draft)) => {
            hud::card(&canvas, beside.center(), Align2::CENTER_CENTER, "preview", |ui| preview::show(ui, draft, page))
        }
        (Page::Lobby, _) => {
            if let Some((guest, lobby)) = network.guest.as_ref().and_then(|guest| Some((guest, guest.lobby()?))) {
                hud::card(&canvas, beside.center(), Align2::CENTER_CENTER, "lobby", |ui| {
                    lobby::card(ui, &network, guest, lobby)
                });
            }
        }
        _ => {}
    }
    if let Some((_, kept)) = menu.pages.get_mut(depth - 1) {
        *kept = cursor;
    }
    let went_back = menu.pages.len() < depth;
    sound
        .into_iter()
        .for_each(|sound| speakers.play(if went_back { Sound::MenuBack } else { sound }, changed.volumes.of_menus()));
    settings.set_if_neq(changed);
    Ok(())
}

const MARGIN: f32 = 36.0;

/// The dark column on the left that a page is laid out in.
fn side_panel<T>(canvas: &Canvas, page: Page, width: f32, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let column = canvas.area.with_max_x(width + 2.0 * MARGIN);
    canvas.painter.rect_filled(column, 0.0, PANEL.gamma_multiply(0.985));
    canvas.painter.rect_filled(column.with_min_x(column.right() - 2.0), 0.0, Color32::from_white_alpha(26));
    let top = if width < 300.0 { canvas.area.height() * 0.2 } else { 24.0 };
    let area = egui::Area::new(egui::Id::new(std::mem::discriminant(&page)))
        .fixed_pos((MARGIN, top))
        .constrain(false)
        .fade_in(false);
    let laid_out = area.show(canvas.context(), |ui| {
        let size = vec2(width, canvas.area.height() - top - 20.0);
        ui.set_min_size(size);
        ui.set_max_size(size);
        contents(ui)
    });
    laid_out.inner
}
