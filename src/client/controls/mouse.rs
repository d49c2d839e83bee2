//! Whether the game holds the mouse, and what happens when the player leaves for another window.

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::pointer::Pointer;
use crate::client::playback::View;
use crate::client::players::{Actions, FirstPlayer, MainView, MouseHold, Viewpoint};
use crate::client::settings::Settings;
use crate::client::state::{Overlay, Request, Showing};

/// A player with only a gamepad has no mouse to take or lose.
pub fn hold_sticks(
    view: Res<View>,
    showing: Showing,
    mut players: Query<(&Viewpoint, &mut MouseHold), Without<FirstPlayer>>,
) {
    for (viewpoint, mut hold) in &mut players {
        hold.captured = viewpoint.on(&view).is_driving() && !showing.has_menu();
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn hold(
    view: MainView,
    showing: Showing,
    settings: Res<Settings>,
    player: Single<(&Actions, &mut MouseHold), With<FirstPlayer>>,
    mut focus: MessageReader<WindowFocused>,
    mut requests: MessageWriter<Request>,
    mut pointer: Pointer,
    mut had_focus: Local<bool>,
) {
    let (actions, mut hold) = player.into_inner();
    let is_in_play = !showing.has_menu() && !showing.has_tools();
    for change in focus.read() {
        // A new window is told that it has no focus. That is not the player leaving.
        hold.away = *had_focus && !change.focused;
        *had_focus = change.focused;
        if hold.away && settings.pause_when_away && is_in_play {
            requests.write(Request::Overlay(Overlay::Pause));
        }
        // A grab can be refused before the window is shown, so it is asked for again.
        pointer.ask_again();
    }
    if actions.has_clicked() {
        hold.away = false;
    }
    hold.captured = is_in_play && !hold.away && view.get().is_driving();
    pointer.hold(hold.captured);
}
