//! The camera. It chases the tank in focus: a driver turns it, and a spectator's swings round behind
//! the action by itself. A spectator may also see the whole map, or fly free.

mod chase;
mod lenses;
mod placing;
mod set_pieces;
mod shake;
mod steering;

use bevy::prelude::*;

pub use lenses::CameraPoses;

use super::state::FramePhase;

pub fn plugin(app: &mut App) {
    let systems = (
        steering::follow_the_match,
        steering::steer,
        placing::place,
        shake::shake,
        set_pieces::take_over,
        lenses::follow_rigs,
        lenses::grade,
    );
    app.init_resource::<CameraPoses>()
        .add_systems(Startup, lenses::spawn)
        .add_systems(Update, systems.chain().in_set(FramePhase::Camera));
}
