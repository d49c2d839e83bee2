//! What a player is shown unasked or on a key: the controls at first, the scoreboard, the free camera's keys,
//! and how to take their tank back.

use bevy::prelude::{Local, Query, Res, ResMut, Result, Time, Vec2};
use bevy_egui::egui::{Align2, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::playback::{Ceremony, Part};
use crate::client::players::{Actions, CameraMode, MouseHold};
use crate::client::settings::{Action, KeyNames, Settings};
use crate::client::state::{Showing, TakingScreenshot};
use crate::client::ui::theme::{ACCENT, TEXT};
use crate::client::ui::{Canvas, card, list_controls, scoreboard, sheer_card};

/// On first play the controls stay until the player has driven for this many seconds. A spectator's stay this many.
const LEARNING_TIME: f32 = 5.0;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn draw(
    time: Res<Time>,
    showing: Showing,
    ceremony: Res<Ceremony>,
    names: Res<KeyNames>,
    screenshot: Option<Res<TakingScreenshot>>,
    players: Query<(&Actions, &MouseHold)>,
    mut settings: ResMut<Settings>,
    mut panes: HudPanes,
    mut practised: Local<f32>,
) -> Result {
    for HudPane { player, canvas, view, rig, is_split } in panes.all()? {
        let (actions, hold) = players.get(player)?;
        let is_playing = view.player.is_some();
        if actions.drive != Vec2::ZERO || !(is_playing || is_split) {
            *practised += time.delta_secs();
        }
        if *practised > LEARNING_TIME && is_playing && !settings.seen_controls {
            settings.seen_controls = true;
        }
        // The game's own missions teach the controls as they are needed.
        let is_taught = view.mission.as_ref().is_some_and(|mission| mission.listed.is_some());
        let is_learning = !is_taught && *practised <= LEARNING_TIME && !(settings.seen_controls && is_playing);

        if actions.held(Action::Scores) {
            card(&canvas, canvas.area.center(), Align2::CENTER_CENTER, "scores", |ui| {
                scoreboard(ui, &view, canvas.area.size() - vec2(60.0, 120.0), None);
            });
        } else if rig.mode == CameraMode::Free && !view.is_driving() {
            list_flying_keys(&canvas, &settings, &names, actions.on_pad);
        } else if is_split && !is_playing && ceremony.part == Part::Fight {
            let words = [("Connect a gamepad to take over from the bot", ACCENT)];
            canvas.pill(canvas.free.center_bottom() - vec2(0.0, 96.0), Align2::CENTER_BOTTOM, &words, 15.0);
        } else if is_learning && !is_split && screenshot.is_none() {
            sheer_card(
                &canvas,
                canvas.free.left_bottom() + vec2(16.0, if canvas.is_small() { -16.0 } else { -180.0 }),
                Align2::LEFT_BOTTOM,
                "first controls",
                |ui| list_controls(ui, view, showing.is_remote(), &settings, &names, actions.on_pad),
            );
        }
        if hold.away && view.is_driving() {
            let words = [("Click here to take the controls again", TEXT)];
            canvas.pill(canvas.free.center_bottom() - vec2(0.0, 96.0), Align2::CENTER_BOTTOM, &words, 13.0);
        }
    }
    Ok(())
}

fn list_flying_keys(canvas: &Canvas, settings: &Settings, names: &KeyNames, on_pad: bool) {
    let keys = |actions: &[Action]| {
        let names = actions.iter().filter_map(|&action| names.first(settings.bindings.of(action), on_pad));
        names.collect::<Vec<_>>().join(" ")
    };
    let [flying, looking] = match (on_pad, settings.swap_sticks) {
        (false, _) => [keys(&[Action::Forward, Action::Left, Action::Reverse, Action::Right]), "Drag".to_owned()],
        (true, false) => ["Left stick", "Right stick"].map(str::to_owned),
        (true, true) => ["Right stick", "Left stick"].map(str::to_owned),
    };
    let rising = keys(&[Action::PreviousWeapon, Action::NextWeapon]);
    let back = keys(&[Action::FreeCamera]);
    let uses =
        [(&flying, " fly    "), (&looking, " look    "), (&rising, " sink, rise    "), (&back, " back to a tank")];
    let runs: Vec<_> = uses.into_iter().flat_map(|(key, does)| [(key.as_str(), ACCENT), (does, TEXT)]).collect();
    canvas.pill(canvas.free.center_bottom() - vec2(0.0, 16.0), Align2::CENTER_BOTTOM, &runs, 13.0);
}
