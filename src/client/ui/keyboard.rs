//! Handing keys to egui, each with the modifiers that were down when it was pressed.
//!
//! `bevy_egui` gives every key of a frame those that are down at its end. In a slow frame, Ctrl+S would type an `s`.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::egui::{self, Event};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};
use bevy_egui::{EguiClipboard, EguiGlobalSettings, EguiInputSet, PrimaryEguiContext};

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(PreUpdate, hand_over.in_set(EguiInputSet::ReadBevyMessages));
}

fn hand_over(
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut clipboard: ResMut<EguiClipboard>,
    mut events: MessageWriter<EguiInputEvent>,
    mut held: Local<ModifierKeysState>,
) {
    let mut send = |event| events.write(EguiInputEvent { context: *context, event });
    if focus_lost.read().count() > 0 {
        *held = ModifierKeysState::default();
    }
    for input in keys.read() {
        let pressed = input.state.is_pressed();
        match input.logical_key {
            Key::Shift => held.shift = pressed,
            Key::Control => held.ctrl = pressed,
            Key::Alt => held.alt = pressed,
            Key::Super | Key::Meta => held.win = pressed,
            _ => {}
        }
        let typed = input.text.as_ref().filter(|text| pressed && !text.contains(char::is_control));
        if let Some(text) = typed.filter(|_| held.text_input_is_allowed()) {
            send(Event::Text(text.to_string()));
        }
        // A layout with no Latin letters has its shortcuts where they are on one that has.
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { continue };
        let modifiers = held.to_egui_modifiers();
        send(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        let of_the_clipboard = match key {
            _ if !pressed || !modifiers.command || modifiers.alt => None,
            egui::Key::C => Some(Event::Copy),
            egui::Key::X => Some(Event::Cut),
            egui::Key::V => {
                clipboard.get_text().map(|text| Event::Paste(crate::files::text::decode(text.as_bytes()).0))
            }
            _ => None,
        };
        if let Some(event) = of_the_clipboard {
            send(event);
        }
    }
}
