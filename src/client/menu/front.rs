//! The title screen, and the menu of a match that is paused or over.

use bevy_egui::egui::{self, RichText};

use super::form::Form;
use super::orders::Order;
use super::{Menu, Page, Scene};
use crate::client::bindings::Action;
use crate::client::hud::theme::{ACCENT, DIM, bold};
use crate::client::settings::Settings;

const TALL_ROWS: f32 = 40.0;

pub fn logo(ui: &mut egui::Ui) {
    ui.label(RichText::new("BJS").font(bold(82.0)).color(ACCENT).line_height(Some(70.0)).italics());
    ui.label(RichText::new("ARENA").font(bold(82.0)).line_height(Some(82.0)).italics());
    ui.label(RichText::new("Fight the bots. Then read their minds.").size(14.5).color(DIM));
    ui.add_space(26.0);
}

pub fn title(form: &mut Form, menu: &mut Menu) {
    form.row_height = TALL_ROWS;
    if form.button("Quick battle") {
        menu.order = Some(Order::QuickBattle);
    }
    pages(form, menu);
    if form.button("Quit") {
        menu.order = Some(Order::Quit);
    }
}

fn pages(form: &mut Form, menu: &mut Menu) {
    for (label, page) in [("Set up a battle", Page::SetUp), ("Settings", Page::Options)] {
        if form.button(label) {
            menu.go(page);
        }
    }
}

pub fn in_match(form: &mut Form, menu: &mut Menu, scene: &Scene, settings: &Settings) {
    form.row_height = TALL_ROWS;
    if !scene.view.now.over && form.link("Resume", if scene.actions.on_pad { "" } else { "Esc" }) {
        menu.back();
    }
    for (label, action, order) in
        [("Rematch", Action::Rematch, Order::Rematch), ("Inspect a bot", Action::Inspector, Order::Inspect)]
    {
        if form.link(label, &scene.names.first(settings.bindings.of(action), scene.actions.on_pad).unwrap_or_default())
        {
            menu.order = Some(order);
        }
    }
    pages(form, menu);
    for (label, order) in [("Title screen", Order::Title), ("Quit", Order::Quit)] {
        if form.button(label) {
            menu.order = Some(order);
        }
    }
    if let Some(folder) = scene.game.session.script_folder() {
        form.heading("Watching for saved scripts in");
        form.note(&folder.to_string_lossy());
    }
}
