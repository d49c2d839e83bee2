//! Where the match comes from, and how time passes in it: the feed, the view, time control, recording and the network.

mod advance;
mod feed;
mod game;
mod network;
pub mod palette;
mod recording;
mod tank_controls;
mod time_control;
mod view;

use bevy::prelude::*;

pub use feed::{Feed, fresh_seed};
pub use game::{Ending, Game, Log};
pub use network::Network;
pub use recording::Recording;
pub use tank_controls::TankControls;
pub use view::View;

pub fn plugin(app: &mut App) {
    app.add_plugins((advance::plugin, network::plugin));
}
