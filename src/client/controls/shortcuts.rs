//! The keys that open and switch things.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::input::{EguiInputEvent, EguiWantsInput};

use crate::client::playback::{Ceremony, Part, View};
use crate::client::players::{Actions, CameraMode, FirstPlayer, Rig, Viewpoint};
use crate::client::settings::{Action, Binding};
use crate::client::state::{Overlay, Request, ShowRoutes, Showing};

/// Ctrl+Q goes by the letter, as it does in other programs.
pub fn quit(mut typed: MessageReader<EguiInputEvent>, mut requests: MessageWriter<Request>) {
    for input in typed.read() {
        if let egui::Event::Key { key: egui::Key::Q, pressed: true, modifiers, .. } = input.event
            && modifiers.ctrl
            && !modifiers.alt
        {
            requests.write(Request::Quit);
        }
    }
}

/// Any fresh press, but for a click while the fight may still be in the player's fingers. Esc is the menu's.
pub fn skip_ceremony(
    showing: Showing,
    players: Query<&Actions>,
    mut ceremony: ResMut<Ceremony>,
    mut requests: MessageWriter<Request>,
) {
    let skips = |press: &Binding| match press {
        Binding::Key(KeyCode::Escape) | Binding::Pad(GamepadButton::Start) => false,
        Binding::Mouse(_) => ceremony.part != Part::FinalKill,
        _ => true,
    };
    if !ceremony.can_be_skipped(&showing) || !players.iter().flat_map(|actions| &actions.presses).any(skips) {
        return;
    }
    let wants_a_rematch = players.iter().any(|actions| actions.pressed(Action::Rematch));
    if ceremony.part == Part::Podium && wants_a_rematch && !showing.is_remote() {
        requests.write(Request::Rematch);
    } else {
        ceremony.skip();
    }
}

pub fn in_match(
    view: Res<View>,
    showing: Showing,
    typing: Res<EguiWantsInput>,
    player: Single<(&Actions, &mut Viewpoint, &mut Rig), With<FirstPlayer>>,
    mut routes: ResMut<ShowRoutes>,
    mut requests: MessageWriter<Request>,
) {
    if showing.has_menu() || showing.is_editing() || (showing.has_tools() && typing.wants_keyboard_input()) {
        return;
    }
    let (actions, mut viewpoint, mut rig) = player.into_inner();
    if actions.pressed(Action::Inspector) && !showing.is_remote() {
        requests.write(Request::Overlay(if showing.has_tools() { Overlay::None } else { Overlay::Inspector }));
    }
    routes.0 ^= actions.pressed(Action::Paths);
    if viewpoint.on(&view).is_driving() && !showing.has_tools() {
        return;
    }
    if rig.mode != CameraMode::Free {
        let by = actions.shift(Action::Right, Action::Left) + actions.shift(Action::NextWeapon, Action::PreviousWeapon);
        viewpoint.shift_focus(by, &view);
    }
    for (action, mode) in [(Action::Overview, CameraMode::Overview), (Action::FreeCamera, CameraMode::Free)] {
        if actions.pressed(action) {
            rig.mode = if rig.mode == mode { CameraMode::Follow } else { mode };
        }
    }
}
