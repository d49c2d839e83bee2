//! The list of controls, for a new player and for the pause menu.

use bevy_egui::egui::{self, RichText};

use super::theme::{ACCENT, bold};
use crate::client::players::PlayerView;
use crate::client::settings::{Action, KeyNames, Settings};

/// The controls as they are bound, for the device that was used last.
pub fn list_controls(
    ui: &mut egui::Ui,
    view: PlayerView,
    is_remote: bool,
    settings: &Settings,
    names: &KeyNames,
    on_pad: bool,
) {
    use Action::{
        Dash, Editor, Fire, Forward, FreeCamera, Inspector, Left, NextWeapon, Overview, Paths, PreviousWeapon, Reverse,
        Right, Scores, Weapon1, Weapon2, Weapon3, Weapon4, Zoom,
    };
    let keys = |actions: &[Action]| {
        actions
            .iter()
            .filter_map(|&action| names.first(settings.bindings.of(action), on_pad))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let either = |keyboard: String, pad: &str| if on_pad { pad.to_owned() } else { keyboard };
    let [driving, aiming] =
        if settings.swap_sticks { ["Right stick", "Left stick"] } else { ["Left stick", "Right stick"] };
    let steering = either(keys(&[Forward, Left, Reverse, Right]), driving);
    let own = if view.is_driving() {
        let weapons = either(
            format!("{}, wheel", keys(&[Weapon1, Weapon2, Weapon3, Weapon4])),
            &keys(&[PreviousWeapon, NextWeapon]),
        );
        vec![
            (steering, "Drive"),
            (either("Mouse".into(), aiming), "Aim"),
            (keys(&[Fire]), "Fire"),
            (keys(&[Dash]), "Dash"),
            (keys(&[Zoom]), "Zoom"),
            (weapons, "Weapon"),
        ]
    } else {
        let next = either("← →".into(), &keys(&[PreviousWeapon, NextWeapon]));
        let look = either("Drag, wheel".into(), aiming);
        vec![
            (next, "Another tank"),
            (look, "Look"),
            (keys(&[Overview]), "Whole map"),
            (keys(&[FreeCamera]), "Free camera"),
            (steering, "Fly it"),
        ]
    };
    let local = |action| if is_remote { String::new() } else { keys(&[action]) };
    let shared = [
        (local(Paths), "Bots' paths"),
        (local(Inspector), "Inspector"),
        (if view.mission.is_some() && !view.players.is_empty() { String::new() } else { local(Editor) }, "Editor"),
        (keys(&[Scores]), "Scores"),
        (either("Esc".into(), "Start"), if is_remote { "Menu" } else { "Pause" }),
    ];
    egui::Grid::new("controls").spacing([18.0, 3.0]).show(ui, |ui| {
        for (key, does) in own.into_iter().chain(shared).filter(|(key, _)| !key.is_empty()) {
            ui.label(RichText::new(key).font(bold(13.0)).color(ACCENT));
            ui.label(RichText::new(does).size(13.0));
            ui.end_row();
        }
    });
}
