//! What players' actions do in a match: each tank's controls, the shortcuts, and who has the mouse.

mod driving;
mod mouse;
mod pointer;
mod shortcuts;

use bevy::prelude::*;

use super::state::{FramePhase, TakingScreenshot};

pub fn plugin(app: &mut App) {
    let systems = (
        shortcuts::quit,
        shortcuts::in_match,
        driving::drive,
        driving::choose_weapon,
        shortcuts::skip_ceremony,
        mouse::hold_sticks,
        mouse::hold,
    );
    app.add_systems(Update, systems.chain().in_set(FramePhase::Input).run_if(not(resource_exists::<TakingScreenshot>)));
}
