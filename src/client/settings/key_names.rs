//! What to call a key on screen: what the player's own keyboard has printed on it.
//!
//! X11 is asked for its layout at the start. Everywhere, a key's letter is learnt when it is pressed.

use std::collections::HashMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::Binding;
use crate::client::state::FramePhase;

pub fn plugin(app: &mut App) {
    app.insert_resource(KeyNames(layout().unwrap_or_default())).add_systems(Update, learn.in_set(FramePhase::Input));
}

#[derive(Resource, Default)]
pub struct KeyNames(HashMap<KeyCode, String>);

impl KeyNames {
    /// The name of the first of `bindings` that is on a gamepad, or that is not.
    pub fn first(&self, bindings: &[Binding], on_pad: bool) -> Option<String> {
        bindings.iter().find(|binding| binding.is_pad() == on_pad).map(|&binding| self.of(binding))
    }

    pub fn of(&self, binding: Binding) -> String {
        let known = match binding {
            Binding::Key(KeyCode::ArrowUp) | Binding::Pad(GamepadButton::DPadUp) => "↑",
            Binding::Key(KeyCode::ArrowDown) | Binding::Pad(GamepadButton::DPadDown) => "↓",
            Binding::Key(KeyCode::ArrowLeft) | Binding::Pad(GamepadButton::DPadLeft) => "←",
            Binding::Key(KeyCode::ArrowRight) | Binding::Pad(GamepadButton::DPadRight) => "→",
            Binding::Key(KeyCode::ShiftLeft) => "Shift",
            Binding::Key(key) => {
                return self
                    .0
                    .get(&key)
                    .cloned()
                    .unwrap_or_else(|| format!("{key:?}").replace("Key", "").replace("Digit", ""));
            }
            Binding::Mouse(button) => return format!("{button:?} click"),
            Binding::Pad(GamepadButton::South) => "(A)",
            Binding::Pad(GamepadButton::East) => "(B)",
            Binding::Pad(GamepadButton::West) => "(X)",
            Binding::Pad(GamepadButton::North) => "(Y)",
            Binding::Pad(GamepadButton::LeftTrigger) => "LB",
            Binding::Pad(GamepadButton::RightTrigger) => "RB",
            Binding::Pad(GamepadButton::LeftTrigger2) => "LT",
            Binding::Pad(GamepadButton::RightTrigger2) => "RT",
            Binding::Pad(GamepadButton::LeftThumb) => "L3",
            Binding::Pad(GamepadButton::RightThumb) => "R3",
            Binding::Pad(button) => return format!("{button:?}"),
        };
        known.to_owned()
    }
}

fn learn(mut presses: MessageReader<KeyboardInput>, keys: Res<ButtonInput<KeyCode>>, mut names: ResMut<KeyNames>) {
    // The top row shows its digits on every layout, even where they need Shift.
    let plain = !keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltRight]);
    for press in presses.read().filter(|press| {
        plain && !["Digit", "Numpad"].iter().any(|row| format!("{:?}", press.key_code).starts_with(row))
    }) {
        if let Key::Character(text) = &press.logical_key {
            names.0.insert(press.key_code, text.to_uppercase());
        }
    }
}

#[cfg(target_os = "linux")]
fn layout() -> Option<HashMap<KeyCode, String>> {
    use x11rb::protocol::xproto::ConnectionExt;

    let (connection, _) = x11rb::connect(None).ok()?;
    let mut names = HashMap::new();
    // Each row of letters as a US keyboard has it, and the code that X11 gives its first key.
    for (row, first) in [("QWERTYUIOP", 24), ("ASDFGHJKL", 38), ("ZXCVBNM", 52)] {
        let mapping = connection.get_keyboard_mapping(first, row.len() as u8).ok()?.reply().ok()?;
        for (usual, symbols) in row.chars().zip(mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1)))
        {
            // A symbol below 256 is its own Latin letter. Keyboards for other alphabets show the US letters too.
            if let (Ok(Binding::Key(key)), Ok(letter @ 33..)) =
                (Binding::try_from(format!("Key{usual}")), u8::try_from(symbols[0]))
            {
                names.insert(key, char::from(letter).to_uppercase().collect());
            }
        }
    }
    Some(names)
}

#[cfg(not(target_os = "linux"))]
fn layout() -> Option<HashMap<KeyCode, String>> {
    None
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;

    use super::*;

    #[test]
    fn a_key_is_labelled_as_its_keyboard_labels_it() {
        let mut app = App::new();
        app.init_resource::<KeyNames>().init_resource::<ButtonInput<KeyCode>>();
        app.add_message::<KeyboardInput>().add_systems(Update, learn);
        // Two keys of an AZERTY keyboard, and two of a Czech one.
        let keys = [(KeyCode::KeyW, "z"), (KeyCode::KeyA, "q"), (KeyCode::Semicolon, "ů"), (KeyCode::Digit2, "ě")];
        for (key_code, letter) in keys {
            let logical_key = Key::Character(letter.into());
            let state = ButtonState::Pressed;
            let window = Entity::PLACEHOLDER;
            app.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            });
        }
        app.update();
        assert_eq!(keys.map(|(key, _)| app.world().resource::<KeyNames>().of(Binding::Key(key))), ["Z", "Q", "Ů", "2"]);
    }
}
