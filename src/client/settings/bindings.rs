//! What each key and button does. Keys are bound by where they are, so WASD is ZQSD on AZERTY.

use std::collections::BTreeMap;
use std::fmt;

use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use bevy::reflect::{FromReflect, Typed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Action {
    Forward,
    Reverse,
    Left,
    Right,
    Fire,
    Dash,
    Zoom,
    NextWeapon,
    PreviousWeapon,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Scores,
    Rematch,
    Paths,
    Inspector,
    Editor,
    Overview,
    FreeCamera,
    Timings,
}

/// In a file, it is a name such as `"KeyW"`, `"MouseLeft"` or `"PadSouth"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

/// Every action, with its name and its usual bindings.
pub const ACTIONS: [(Action, &str, &[Binding]); 21] = {
    use Binding::{Key, Mouse, Pad};
    [
        (Action::Forward, "Forward", &[Key(KeyCode::KeyW), Key(KeyCode::ArrowUp)]),
        (Action::Reverse, "Reverse", &[Key(KeyCode::KeyS), Key(KeyCode::ArrowDown)]),
        (Action::Left, "Turn left", &[Key(KeyCode::KeyA), Key(KeyCode::ArrowLeft)]),
        (Action::Right, "Turn right", &[Key(KeyCode::KeyD), Key(KeyCode::ArrowRight)]),
        (Action::Fire, "Fire", &[Mouse(MouseButton::Left), Key(KeyCode::Space), Pad(GamepadButton::RightTrigger2)]),
        (Action::Dash, "Dash", &[Key(KeyCode::ShiftLeft), Key(KeyCode::KeyC), Pad(GamepadButton::South)]),
        (Action::Zoom, "Zoom", &[Mouse(MouseButton::Right), Key(KeyCode::KeyZ), Pad(GamepadButton::LeftTrigger2)]),
        (Action::NextWeapon, "Next weapon", &[Key(KeyCode::KeyE), Pad(GamepadButton::RightTrigger)]),
        (Action::PreviousWeapon, "Previous weapon", &[Key(KeyCode::KeyQ), Pad(GamepadButton::LeftTrigger)]),
        (Action::Weapon1, "Weapon 1", &[Key(KeyCode::Digit1)]),
        (Action::Weapon2, "Weapon 2", &[Key(KeyCode::Digit2)]),
        (Action::Weapon3, "Weapon 3", &[Key(KeyCode::Digit3)]),
        (Action::Weapon4, "Weapon 4", &[Key(KeyCode::Digit4)]),
        (Action::Scores, "Scores", &[Key(KeyCode::Tab), Pad(GamepadButton::Select)]),
        (Action::Rematch, "Rematch", &[Key(KeyCode::KeyR)]),
        (Action::Paths, "Bots' paths", &[Key(KeyCode::KeyB), Pad(GamepadButton::West)]),
        (Action::Inspector, "Inspector", &[Key(KeyCode::KeyI), Key(KeyCode::F1)]),
        (Action::Editor, "Editor", &[Key(KeyCode::F2)]),
        (Action::Overview, "Whole map", &[Key(KeyCode::KeyV), Pad(GamepadButton::North)]),
        (Action::FreeCamera, "Free camera", &[Key(KeyCode::KeyF), Pad(GamepadButton::RightThumb)]),
        (Action::Timings, "Frame times", &[Key(KeyCode::F3)]),
    ]
};

/// The actions whose bindings the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Vec<Binding>>);

impl Bindings {
    pub fn of(&self, action: Action) -> &[Binding] {
        self.0.get(&action).map_or(ACTIONS[action as usize].2, Vec::as_slice)
    }

    /// Takes from each action that has its usual bindings those that the player has given to another. A file can have
    /// such a clash if it was saved before the action, or that binding of it, was added.
    pub(super) fn settle_clashes(&mut self) {
        let taken: Vec<Binding> = self.0.values().flatten().copied().collect();
        for (action, _, usual) in ACTIONS {
            if usual.iter().any(|binding| taken.contains(binding)) {
                let free = usual.iter().copied().filter(|binding| !taken.contains(binding));
                self.0.entry(action).or_insert_with(|| free.collect());
            }
        }
    }

    /// Puts `binding` in place of the action's first on that device. Any other action that had it gets that one in
    /// exchange, and is returned.
    pub fn bind(&mut self, action: Action, binding: Binding) -> Option<Swap> {
        let mut own = self.of(action).to_vec();
        let same = own.iter().position(|&old| old == binding);
        let replaced = same.or_else(|| own.iter().position(|old| old.is_pad() == binding.is_pad()));
        let replaced = replaced.map(|index| own.remove(index));
        own.insert(0, binding);

        let mut all = ACTIONS.into_iter().map(|(other, ..)| other);
        let holder = all.find(|&other| other != action && self.of(other).contains(&binding));
        self.0.insert(action, own);
        let holder = holder?;
        let exchanged = self.of(holder).iter().filter_map(|&old| if old == binding { replaced } else { Some(old) });
        self.0.insert(holder, exchanged.collect());
        Some(Swap { action: holder, lost: binding, got: replaced })
    }
}

/// What became of an action whose binding was given to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swap {
    pub action: Action,
    pub lost: Binding,
    /// `None` if the other had none on that device.
    pub got: Option<Binding>,
}

impl Binding {
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// Whether it is a key that does nothing in a text.
    pub fn is_function_key(self) -> bool {
        use KeyCode::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
        matches!(self, Self::Key(F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12))
    }

    /// Whether it can be written to a file and read back. A key that the system cannot name cannot.
    pub fn has_name(self) -> bool {
        Self::try_from(String::from(self)) == Ok(self)
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        match binding {
            Binding::Key(key) => format!("{key:?}"),
            Binding::Mouse(button) => format!("Mouse{button:?}"),
            Binding::Pad(button) => format!("Pad{button:?}"),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct NoSuchButton(String);

impl fmt::Display for NoSuchButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no key or button called `{}`; names are like `KeyW`, `MouseLeft` and `PadSouth`", self.0)
    }
}

impl TryFrom<String> for Binding {
    type Error = NoSuchButton;

    fn try_from(name: String) -> Result<Self, NoSuchButton> {
        let mouse = || name.strip_prefix("Mouse").and_then(variant).map(Self::Mouse);
        let pad = || name.strip_prefix("Pad").and_then(variant).map(Self::Pad);
        variant(&name).map(Self::Key).or_else(mouse).or_else(pad).ok_or(NoSuchButton(name))
    }
}

/// The variant of one of the engine's enums that has this name.
fn variant<T: FromReflect + Typed>(name: &str) -> Option<T> {
    T::type_info().as_enum().ok()?.variant(name)?.as_unit_variant().ok()?;
    T::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_actions_and_every_binding_has_a_name() {
        for (index, (action, _, bindings)) in ACTIONS.into_iter().enumerate() {
            assert!(action as usize == index && bindings.iter().all(|binding| binding.has_name()), "{action:?}");
        }
        assert!(!Binding::Mouse(MouseButton::Other(9)).has_name());
    }

    #[test]
    fn a_key_that_a_file_gives_to_one_action_is_not_another_ones_too() {
        let shift = Binding::Key(KeyCode::ShiftLeft);
        let mut bindings = Bindings([(Action::Zoom, vec![shift])].into());
        bindings.settle_clashes();
        assert_eq!(bindings.of(Action::Zoom), [shift]);
        assert_eq!(bindings.of(Action::Dash), [Binding::Key(KeyCode::KeyC), Binding::Pad(GamepadButton::South)]);
    }

    #[test]
    fn a_key_that_is_in_use_is_swapped_and_the_other_device_is_kept() {
        let mut bindings = Bindings::default();
        let key = Binding::Key(KeyCode::KeyW);
        let old = Binding::Key(KeyCode::KeyE);
        assert_eq!(
            bindings.bind(Action::NextWeapon, key),
            Some(Swap { action: Action::Forward, lost: key, got: Some(old) })
        );
        assert_eq!(bindings.of(Action::NextWeapon), [key, Binding::Pad(GamepadButton::RightTrigger)]);
        assert_eq!(bindings.of(Action::Forward), [old, Binding::Key(KeyCode::ArrowUp)]);
        assert_eq!(bindings.bind(Action::NextWeapon, key), None);
    }
}
