//! The pages of settings.

use bevy::prelude::{GamepadButton, KeyCode};

use super::form::Form;
use super::page::Page;
use super::stack::{Menu, PageContext};
use crate::client::settings::{
    ACTIONS, Action, Binding, Bindings, FIELD_OF_VIEW, KeyNames, Preset, SENSITIVITY, SHAKE, Settings, Swap, UI_SCALE,
    VOLUME,
};

pub fn options(form: &mut Form, menu: &mut Menu, settings: &mut Settings) {
    form.row_height = 25.0;
    form.heading("Controls");
    if form.button("Keys and buttons") {
        menu.go(Page::Bindings(None));
    }
    form.share("Mouse sensitivity", &mut settings.mouse_sensitivity, SENSITIVITY);
    form.share("Stick sensitivity", &mut settings.stick_sensitivity, SENSITIVITY);
    form.switch("Invert aim", &mut settings.invert_aim);
    form.switch("Swap sticks", &mut settings.swap_sticks);
    form.switch("Pause on lost focus", &mut settings.pause_when_away);
    form.heading("Display");
    let presets = [None, Some(Preset::Low), Some(Preset::Medium), Some(Preset::High)];
    form.choice("Graphics", &mut settings.graphics, &presets, |preset| {
        preset.map_or("Automatic".to_owned(), |preset| format!("{preset:?}"))
    });
    form.choice("Window", &mut settings.fullscreen, &[false, true], |&full| {
        if full { "Full screen" } else { "Windowed" }.to_owned()
    });
    form.switch("Vsync", &mut settings.vsync);
    form.share("Interface size", &mut settings.ui_scale, UI_SCALE);
    form.degrees("Field of view", &mut settings.field_of_view, FIELD_OF_VIEW);
    form.share("Camera shake", &mut settings.camera_shake, SHAKE);
    form.switch("Reduce flashing", &mut settings.reduce_flashing);
    form.switch("Reduce motion", &mut settings.reduce_motion);
    form.heading("Volume");
    let volumes = &mut settings.volumes;
    for (label, volume) in [
        ("All", &mut volumes.master),
        ("Music", &mut volumes.music),
        ("Weapons and hits", &mut volumes.effects),
        ("Engines", &mut volumes.engines),
        ("Menus", &mut volumes.menus),
    ] {
        form.share(label, volume, VOLUME);
    }
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
}

/// What a new binding did to the action that had it.
pub fn swap_news(Swap { action, lost, got }: Swap, names: &KeyNames) -> String {
    let (_, label, _) = ACTIONS[action as usize];
    match got {
        Some(got) => format!("Swapped: {label} had {}, and now has {}.", names.of(lost), names.of(got)),
        None => format!("{label} no longer has {}.", names.of(lost)),
    }
}

pub fn bindings(
    form: &mut Form,
    menu: &mut Menu,
    context: &PageContext,
    settings: &mut Settings,
    waiting: Option<Action>,
) {
    form.row_height = 25.0;
    let mut next = waiting;
    if let Some((action, &press)) = waiting.zip(context.actions.presses.first()) {
        if press.has_name() && ![Binding::Key(KeyCode::Escape), Binding::Pad(GamepadButton::Start)].contains(&press) {
            menu.swap = settings.bindings.bind(action, press);
        }
        next = None;
    }
    // While it waits, a click is a binding and chooses no row.
    form.is_live = waiting.is_none();
    for (action, label, _) in ACTIONS {
        let bound: Vec<String> =
            settings.bindings.of(action).iter().map(|&binding| context.names.of(binding)).collect();
        if form.link(label, &if waiting == Some(action) { "Press one, or Esc".to_owned() } else { bound.join(",  ") }) {
            next = Some(action);
        }
    }
    if let Some((page, _)) = menu.pages.last_mut() {
        *page = Page::Bindings(next);
    }
    form.ui.add_space(8.0);
    if form.button("Put all back as they were") {
        settings.bindings = Bindings::default();
        menu.swap = None;
    }
    if form.button("Back") {
        menu.back();
    }
}
