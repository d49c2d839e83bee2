//! Cards of text over the battle, and when each is shown.

use bevy::prelude::{Local, Res, ResMut, Result, Time, Vec2};
use bevy_egui::egui::{self, Align2, Pos2, RichText, vec2};

use super::scoreboard::scoreboard;
use super::theme::{ACCENT, PANEL, TEXT, bold};
use super::{Canvas, Screen};
use crate::client::actions::Actions;
use crate::client::bindings::Action;
use crate::client::input::Controls;
use crate::client::key_names::KeyNames;
use crate::client::photo::Sitting;
use crate::client::settings::Settings;
use crate::client::view::View;

/// On first play the controls stay until the player has driven for this many seconds. A spectator's stay this many.
const LEARNING_TIME: f32 = 5.0;

pub fn card(canvas: &Canvas, at: Pos2, pivot: Align2, id: &str, contents: impl FnOnce(&mut egui::Ui)) {
    egui::Area::new(egui::Id::new((id, canvas.area.min.x as i32, canvas.area.min.y as i32)))
        .pivot(pivot)
        .fixed_pos(at)
        .interactable(false)
        .fade_in(false)
        .show(canvas.context(), |ui| {
            egui::Frame::new().fill(PANEL).corner_radius(12).inner_margin(18).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
                contents(ui);
            });
        });
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn draw(
    time: Res<Time>,
    view: Res<View>,
    actions: Res<Actions>,
    names: Res<KeyNames>,
    hands: Res<Controls>,
    photo: Option<Res<Sitting>>,
    mut settings: ResMut<Settings>,
    mut screen: Screen,
    mut practised: Local<f32>,
) -> Result {
    let canvas = screen.canvas()?;
    *practised += if view.player.is_none() || actions.drive != Vec2::ZERO { time.delta_secs() } else { 0.0 };
    if *practised > LEARNING_TIME && view.player.is_some() && !settings.seen_controls {
        settings.seen_controls = true;
    }
    if actions.held(Action::Scores) {
        card(&canvas, canvas.area.center(), Align2::CENTER_CENTER, "scores", |ui| scoreboard(ui, &view));
    } else if screen.panes.is_split() {
        if view.player.is_none() {
            let words = [("Connect a gamepad to take over from the bot", ACCENT)];
            canvas.pill(canvas.free.center_top() + vec2(0.0, 72.0), Align2::CENTER_TOP, &words, 15.0);
        }
    } else if photo.is_none() && *practised <= LEARNING_TIME && !(settings.seen_controls && view.player.is_some()) {
        card(&canvas, canvas.free.left_bottom() + vec2(16.0, -150.0), Align2::LEFT_BOTTOM, "first controls", |ui| {
            controls(ui, &view, &settings, &names, actions.on_pad)
        });
    }
    if hands.away && view.is_driving() {
        canvas.pill(
            canvas.free.center_bottom() - vec2(0.0, 84.0),
            Align2::CENTER_BOTTOM,
            &[("Click here to take the controls again", TEXT)],
            13.0,
        );
    }
    Ok(())
}

/// The controls as they are bound, for the device that was used last.
pub fn controls(ui: &mut egui::Ui, view: &View, settings: &Settings, names: &KeyNames, on_pad: bool) {
    use Action::*;
    let keys = |actions: &[Action]| {
        actions
            .iter()
            .filter_map(|&action| names.first(settings.bindings.of(action), on_pad))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let either = |desk: String, pad: &str| if on_pad { pad.to_owned() } else { desk };
    let [driving, aiming] =
        if settings.swap_sticks { ["Right stick", "Left stick"] } else { ["Left stick", "Right stick"] };
    let steering = either(keys(&[Forward, Left, Reverse, Right]), driving);
    let own = if view.is_driving() {
        let weapons = either(
            format!("{}, wheel", keys(&[Weapon1, Weapon2, Weapon3, Weapon4])),
            &keys(&[PreviousWeapon, NextWeapon]),
        );
        [
            (steering, "Drive"),
            (either("Mouse".into(), aiming), "Aim"),
            (keys(&[Fire]), "Fire"),
            (keys(&[Zoom]), "Zoom"),
            (weapons, "Weapon"),
        ]
    } else {
        let (next, look) =
            (either("← →".into(), &keys(&[PreviousWeapon, NextWeapon])), either("Drag, wheel".into(), aiming));
        [
            (next, "Another tank"),
            (look, "Look"),
            (keys(&[Overview]), "Whole map"),
            (keys(&[FreeCamera]), "Free camera"),
            (steering, "Fly it"),
        ]
    };
    let local = |action| if view.is_remote { String::new() } else { keys(&[action]) };
    let shared = [
        (local(Paths), "Bots' paths"),
        (local(Inspector), "Inspect, edit"),
        (keys(&[Scores]), "Scores"),
        (either("Esc".into(), "Start"), if view.is_remote { "Menu" } else { "Pause" }),
    ];
    egui::Grid::new("controls").spacing([18.0, 3.0]).show(ui, |ui| {
        for (key, does) in own.into_iter().chain(shared).filter(|(key, _)| !key.is_empty()) {
            ui.label(RichText::new(key).font(bold(13.0)).color(ACCENT));
            ui.label(RichText::new(does).size(13.0));
            ui.end_row();
        }
    });
}
