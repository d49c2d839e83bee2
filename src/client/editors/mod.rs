//! The workshop's two editors, over a match that goes on. Only one is open at a time.

mod bot;
mod leaving;
mod map;
mod saving;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::players::{Actions, FirstPlayer};
use super::settings::Action;
use super::state::{Alert, FramePhase, Overlay, Request, Screen, Showing, UiPhase};
use crate::files::Diagnostic;

pub fn plugin(app: &mut App) {
    let draw = (bot::draw.run_if(in_state(Overlay::BotEditor)), map::draw, leaving::ask);
    let upkeep = (map::follow_the_match, map::keep_up, bot::follow_the_overlay, bot::keep_up);
    app.init_resource::<bot::BotEditor>()
        .init_resource::<map::MapEditor>()
        .add_systems(Update, switch.in_set(FramePhase::Input))
        .add_systems(Update, upkeep.chain().in_set(FramePhase::Scene))
        .add_systems(EguiPrimaryContextPass, draw.chain().in_set(UiPhase::Panels));
}

/// One key goes between the fight and the editor: that of the map, if one is open, and else that of a bot.
fn switch(
    showing: Showing,
    actions: Single<&Actions, With<FirstPlayer>>,
    mut map: ResMut<map::MapEditor>,
    mut requests: MessageWriter<Request>,
    mut alert: ResMut<Alert>,
) {
    if !actions.pressed(Action::Editor) || showing.screen().is_a_menu() || showing.overlay() == Overlay::Chat {
        return;
    }
    match (&mut map.0, showing.overlay()) {
        // In a menu, a letter may be being typed or bound.
        (_, Overlay::Pause | Overlay::Results) if !actions.presses.iter().all(|press| press.is_function_key()) => {}
        (Some(work), _) => work.switch_driving(),
        (None, _) if showing.screen() != Screen::Local => {
            alert.0 = Some(Diagnostic::new("only the bots of a match that is played here can be edited"));
        }
        (None, Overlay::BotEditor) => drop(requests.write(Request::Overlay(Overlay::None))),
        (None, _) => drop(requests.write(Request::Overlay(Overlay::BotEditor))),
    }
}
