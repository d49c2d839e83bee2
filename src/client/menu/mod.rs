//! The menus: a stack of pages over the battle. They change what is shown only by a `Request`.

mod battles;
mod briefing;
mod campaign;
mod draft;
mod draw;
mod entries;
mod form;
mod friends;
mod front;
mod garage;
mod kept_replay;
mod lesson_card;
mod listed_match;
mod lobby;
mod mission_over;
mod navigation;
mod options;
mod own_choices;
mod page;
mod preview;
mod school;
mod schoolwork;
mod set_up;
mod stack;
mod steps;
mod teams;
mod workshop;
mod workshop_state;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use lesson_card::show_lesson;
pub use stack::Menu;

use super::state::{FramePhase, UiPhase};

pub fn plugin(app: &mut App) {
    let input = (steps::read, navigation::take_step, navigation::send_requests).chain().in_set(FramePhase::Input);
    app.init_resource::<steps::Steps>()
        .init_resource::<stack::Menu>()
        .add_systems(Update, (input, navigation::follow_the_screen.in_set(FramePhase::Reload)))
        .add_systems(EguiPrimaryContextPass, (draw::draw, navigation::send_requests).chain().in_set(UiPhase::Panels));
}
