//! Drawing the page that is on top, and the card beside it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, vec2};

use super::form::Form;
use super::page::Page;
use super::stack::{Menu, PageContext};
use super::{
    battles, campaign, friends, front, garage, lesson_card, lobby, mission_over, options, preview, school, set_up,
    workshop,
};
use crate::client::Game;
use crate::client::playback::{Career, Network};
use crate::client::players::{Actions, FirstPlayer, MainView};
use crate::client::settings::{KeyNames, Settings};
use crate::client::sound::{Sound, Speakers};
use crate::client::state::{Showing, Showroom};
use crate::client::ui::theme::{ACCENT, PANEL, bold};
use crate::client::ui::{CARD_MARGIN, Canvas, Canvases, card, list_controls, scoreboard};
use crate::files::text::clipped;
use crate::missions::Course;
use crate::net::Guest;

/// The height that the pause page needs for both.
const GOALS_AND_CONTROLS: f32 = 560.0;

fn margin(canvas: &Canvas) -> f32 {
    if canvas.is_small() { 14.0 } else { 36.0 }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn draw(
    game: Res<Game>,
    view: MainView,
    showing: Showing,
    actions: Single<&Actions, With<FirstPlayer>>,
    names: Res<KeyNames>,
    speakers: Res<Speakers>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut network: ResMut<Network>,
    mut career: ResMut<Career>,
    mut showroom: ResMut<Showroom>,
    mut canvases: Canvases,
) -> Result {
    let step = menu.step.take();
    if std::mem::take(&mut menu.is_career_stale) {
        career.read_again();
    }
    school::take_in_results(&mut menu, &mut career);
    showroom.set_if_neq(Showroom(menu.on_show.take()));
    let shown = view.get();
    let now = &shown.now;
    menu.said.take_if(|(tick, _)| now.tick < *tick);
    if let Some(speech) = &now.board.speech {
        menu.said = Some((now.tick, speech.clone()));
    }
    let Some(&(page, cursor)) = menu.pages.last() else { return Ok(()) };
    let canvas = canvases.window()?;
    let context = PageContext {
        game: &game,
        view: view.get(),
        is_remote: showing.is_remote(),
        actions: &actions,
        names: &names,
        career: &career,
    };
    let depth = menu.pages.len();
    // A copy, so that the settings count as changed only when they are.
    let mut changed = settings.clone();

    let (cursor, sound) = side_panel(&canvas, page, |ui| {
        heading(ui, page, &context, &network);
        if let Some(swap) = menu.swap.filter(|_| matches!(page, Page::Bindings(_))) {
            ui.label(RichText::new(options::swap_news(swap, &names)).size(13.5).color(ACCENT));
        }
        let scrolled = egui::ScrollArea::vertical().id_salt(std::mem::discriminant(&page)).show(ui, |ui| {
            let mut form = Form::new(ui, cursor, step);
            rows(&mut form, page, &mut menu, &context, &mut changed, &mut network);
            if page == Page::Lobby && !has_room_for(&canvas, page, lobby::CARD_WIDTH) {
                lobby::card(form.ui, &network, changed.paint.0, page.width(canvas.area.width()));
            }
            if matches!(page, Page::Lesson(_)) && !has_room_for(&canvas, page, lesson_card::LEAST_WIDTH) {
                lesson_card::contents(form.ui, &menu.schoolwork);
            }
            (form.cursor, form.sound)
        });
        scrolled.inner
    });
    card_beside(&canvas, page, &mut menu, &context, &changed, &network);

    if let Some((_, kept)) = menu
        .pages
        .get_mut(depth - 1)
        .filter(|(still, _)| std::mem::discriminant(still) == std::mem::discriminant(&page))
    {
        *kept = cursor;
    }
    if let Some(sound) = sound {
        let went_back = menu.pages.len() < depth;
        speakers.play(if went_back { Sound::MenuBack } else { sound }, changed.volumes.of_menus());
    }
    settings.set_if_neq(changed);
    Ok(())
}

fn heading(ui: &mut egui::Ui, page: Page, context: &PageContext, network: &Network) {
    let title = match page {
        Page::Title => return front::logo(ui),
        Page::Garage => "Your tank",
        Page::Campaign => "Campaign",
        Page::Briefing(index) => Course::Campaign.missions()[index].title(),
        Page::School => "School",
        Page::Workshop => "Workshop",
        Page::Lesson(index) => &format!("Lesson {}", index + 1),
        Page::Battles => "More battles",
        Page::SetUp => "Set up a battle",
        Page::Tanks(_) => "Tanks",
        Page::Load => "Load a match",
        Page::Replays => "Replays",
        Page::Options => "Settings",
        Page::Bindings(_) => "Keys and buttons",
        Page::Friends => "Play with friends",
        Page::Host => "Host a game",
        Page::Join => "Join a game",
        Page::Lobby => match network.guest.as_ref().and_then(Guest::lobby) {
            Some(lobby) => &clipped(&lobby.title, 24),
            None => "Lobby",
        },
        Page::Lost => "Not connected",
        Page::Chat => "Chat",
        Page::Pause if context.is_remote => "The battle goes on",
        Page::Pause => "Paused",
        Page::Results => &context.view.verdict(),
    };
    ui.label(RichText::new(title).font(bold(if ui.available_width() < 250.0 { 19.0 } else { 27.0 })));
    ui.add_space(6.0);
}

fn rows(
    form: &mut Form,
    page: Page,
    menu: &mut Menu,
    context: &PageContext,
    settings: &mut Settings,
    network: &mut Network,
) {
    match page {
        Page::Title => front::title(form, menu, settings),
        Page::Garage => garage::page(form, menu, settings),
        Page::Battles => battles::play(form, menu, settings),
        Page::Friends => friends::friends(form, menu, settings),
        Page::Host => friends::host(form, menu),
        Page::Join => friends::join(form, menu, settings),
        Page::Lobby => lobby::lobby(form, menu, network, settings, &context.view.context.rules),
        Page::Lost => friends::lost(form, menu),
        Page::Chat => lobby::chat(form, menu, network),
        Page::Pause | Page::Results if context.is_remote => front::in_remote_match(form, menu, context, network),
        Page::Pause | Page::Results if context.view.mission.is_some() => {
            mission_over::page(form, menu, context, settings)
        }
        Page::Campaign => campaign::list(form, menu, context, settings),
        Page::Briefing(_) => campaign::briefing(form, menu, context, settings),
        Page::School => school::list(form, menu, context),
        Page::Workshop => workshop::page(form, menu),
        Page::Lesson(_) => school::lesson(form, menu, context),
        Page::Pause | Page::Results => front::in_match(form, menu, context, settings),
        Page::SetUp => set_up::battle(form, menu, network, settings),
        Page::Tanks(entry) => set_up::tanks(form, menu, settings, entry),
        Page::Load => battles::load(form, menu),
        Page::Replays => front::replays(form, menu),
        Page::Options => options::options(form, menu, settings),
        Page::Bindings(waiting) => options::bindings(form, menu, context, settings, waiting),
    }
}

fn has_room_for(canvas: &Canvas, page: Page, card_width: f32) -> bool {
    page.width(canvas.area.width()) + 2.0 * margin(canvas) + card_width + 2.0 * CARD_MARGIN <= canvas.area.width()
}

fn card_beside(
    canvas: &Canvas,
    page: Page,
    menu: &mut Menu,
    context: &PageContext,
    settings: &Settings,
    network: &Network,
) {
    let beside = canvas.area.with_min_x(page.width(canvas.area.width()) + 2.0 * margin(canvas));
    let room = beside.size() - egui::Vec2::splat(2.0 * CARD_MARGIN + 16.0);
    let show = |id: &str, contents: &mut dyn FnMut(&mut egui::Ui)| {
        card(canvas, beside.center(), Align2::CENTER_CENTER, id, contents);
    };
    let &PageContext { view, is_remote, actions, names, .. } = context;
    let has_a_lobby = network.guest.as_ref().and_then(Guest::lobby).is_some();
    // A large interface leaves no room for some.
    match (page, &menu.draft) {
        (Page::Results, _) if view.mission.is_some() => {
            show("verdict", &mut |ui| mission_over::card(ui, context, settings, room.x))
        }
        (Page::Lesson(_), _) if has_room_for(canvas, page, lesson_card::LEAST_WIDTH) => {
            show("lesson", &mut |ui| lesson_card::show(ui, &menu.schoolwork, room))
        }
        (Page::Results, _) => show("results", &mut |ui| scoreboard(ui, &view, room, Some(&mut menu.scroll))),
        (Page::Pause, _) => show("controls", &mut |ui| {
            if view.mission.is_some() {
                let said = menu.said.as_ref().map(|(_, speech)| speech);
                ui.scope(|ui| mission_over::goals(ui, context, settings, said, room.x));
            }
            if view.mission.is_none() || room.y >= GOALS_AND_CONTROLS {
                list_controls(ui, view, is_remote, settings, names, actions.on_pad);
            }
        }),
        (Page::SetUp, Some(draft)) if has_room_for(canvas, page, preview::WIDTH) => {
            show("preview", &mut |ui| preview::show(ui, draft, &mut menu.preview))
        }
        (Page::Lobby, _) if has_a_lobby && menu.on_show.is_none() && has_room_for(canvas, page, lobby::CARD_WIDTH) => {
            show("lobby", &mut |ui| lobby::card(ui, network, settings.paint.0, lobby::CARD_WIDTH))
        }
        _ => {}
    }
}

/// The dark column on the left that a page is laid out in.
fn side_panel<T>(canvas: &Canvas, page: Page, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let width = page.width(canvas.area.width());
    let column = canvas.area.with_max_x(width + 2.0 * margin(canvas));
    canvas.painter.rect_filled(column, 0.0, PANEL.gamma_multiply(0.985));
    canvas.painter.rect_filled(column.with_min_x(column.right() - 2.0), 0.0, Color32::from_white_alpha(26));
    let spare = match page {
        Page::Title => canvas.area.height() - 680.0,
        Page::Pause | Page::Results => canvas.area.height() - 440.0,
        _ => 0.0,
    };
    let top = (spare / 2.0).max(20.0);
    let area = egui::Area::new(egui::Id::new(std::mem::discriminant(&page)))
        .fixed_pos((margin(canvas), top))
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
