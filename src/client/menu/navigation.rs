//! Opening, closing and stepping through the menus, and keeping their stack in line with the screen.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::page::Page;
use super::stack::Menu;
use super::steps::{Step, Steps};
use crate::client::playback::View;
use crate::client::players::{Actions, FirstPlayer};
use crate::client::settings::{Action, Binding};
use crate::client::state::{Alert, Disconnected, Overlay, Request, Screen, Showing};

pub fn take_step(
    view: Res<View>,
    showing: Showing,
    actions: Single<&Actions, With<FirstPlayer>>,
    panels: Res<EguiWantsInput>,
    mut steps: ResMut<Steps>,
    mut menu: ResMut<Menu>,
    mut alert: ResMut<Alert>,
) {
    if showing.is_editing() {
        steps.queue.clear();
    }
    // A page is laid out unseen in its first frame, and takes no step until it has been.
    let is_ready = menu.step.is_none() && menu.pages.last().is_none_or(|(_, cursor)| cursor.is_laid_out());
    let step = if is_ready { steps.queue.pop_front() } else { None };
    if step.is_some() || !actions.presses.is_empty() {
        alert.0 = None;
    }
    let open = |overlay| Some(Request::Overlay(overlay));
    match (menu.page(), step) {
        // A list that is open, or a field that is being typed in, closes itself.
        (None, Some(Step::Escape)) if panels.is_popup_open() || panels.wants_keyboard_input() => {}
        (None, Some(Step::Escape)) if showing.has_tools() => menu.request = open(Overlay::None),
        (None, Some(Step::Escape)) if view.now.is_over() && showing.screen() != Screen::Replay => {
            menu.request = open(Overlay::Results);
        }
        (None, Some(Step::Accept)) if !showing.is_remote() && !showing.has_tools() => {
            menu.request = Some(Request::SkipToTheEnd);
        }
        (None, Some(Step::Escape)) => menu.request = open(Overlay::Pause),
        (None, Some(Step::Accept)) if showing.is_remote() && !actions.on_pad && !view.now.is_over() => {
            menu.request = open(Overlay::Chat)
        }
        (None, _) => steps.queue.retain(|&step| step == Step::Escape),
        (Some(Page::Bindings(Some(_))), _) | (_, None) => {}
        (_, Some(Step::Back | Step::Escape)) => menu.back(),
        (Some(Page::Results), Some(Step::Left)) => menu.scroll.turn_page(-1.0),
        (Some(Page::Results), Some(Step::Right)) => menu.scroll.turn_page(1.0),
        (_, step) => menu.step = step,
    }

    // A button that works the menu is no shortcut in it, whatever it is bound to.
    let works_the_menu = step.is_some() || actions.presses.contains(&Binding::Mouse(MouseButton::Left));
    let shortcut = |action| actions.pressed(action) && !works_the_menu && !showing.is_remote();
    let is_over = view.now.is_over();
    match menu.page() {
        Some(Page::Pause) if is_over && showing.is_remote() => menu.request = open(Overlay::Results),
        Some(Page::Results) if !is_over => menu.request = open(Overlay::None),
        Some(Page::Pause | Page::Results) if shortcut(Action::Rematch) => menu.request = Some(Request::Rematch),
        Some(Page::Pause | Page::Results) if shortcut(Action::Inspector) => menu.request = open(Overlay::Inspector),
        None if is_over && showing.overlay() == Overlay::Inspector && shortcut(Action::Rematch) => {
            menu.request = Some(Request::Rematch)
        }
        _ => {}
    }
}

/// Hands on what a page has asked for, or failed at.
pub fn send_requests(mut menu: ResMut<Menu>, mut requests: MessageWriter<Request>, mut alert: ResMut<Alert>) {
    requests.write_batch(menu.request.take());
    if let Some(fault) = menu.fault.take() {
        alert.0 = Some(fault);
    }
}

pub fn follow_the_screen(showing: Showing, mut disconnections: MessageReader<Disconnected>, mut menu: ResMut<Menu>) {
    let first = Page::first(&showing);
    if menu.pages.first().map(|&(page, _)| page) != first {
        menu.pages.clear();
        menu.step = None;
        if let Some(page) = first {
            menu.go(page);
        }
    }
    if let Some(disconnected) = disconnections.read().last() {
        menu.lost = Some(disconnected.clone());
        menu.go(Page::Lost);
    }
    if menu.pages.iter().all(|&(page, _)| page != Page::Join) {
        menu.entries.finder = None;
    }
}
