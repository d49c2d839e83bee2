//! A referee's words, in which an action in braces stands for its key.

use bevy_egui::egui::Color32;

use super::theme::{ACCENT, TEXT};
use crate::client::settings::{ACTIONS, KeyNames, Settings};

/// Words in their colours.
pub type Runs = Vec<(String, Color32)>;

/// `text`, with the player's own key for each action in braces.
pub fn with_keys(text: &str, settings: &Settings, names: &KeyNames, on_pad: bool) -> Runs {
    let key_of = |name: &str| {
        let (action, title, _) =
            ACTIONS.into_iter().find(|(action, ..)| format!("{action:?}").eq_ignore_ascii_case(name))?;
        Some(names.first(settings.bindings.of(action), on_pad).unwrap_or_else(|| title.to_lowercase()))
    };
    let mut parts = text.split('{');
    let mut runs: Runs = parts.next().map(|first| (first.to_owned(), TEXT)).into_iter().collect();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((key_of(name)?, rest))) {
            Some((key, rest)) => runs.extend([(key, ACCENT), (rest.to_owned(), TEXT)]),
            None => runs.push((format!("{{{part}"), TEXT)),
        }
    }
    runs
}

pub fn in_one_colour(runs: Runs) -> String {
    runs.into_iter().map(|(text, _)| text).collect()
}
