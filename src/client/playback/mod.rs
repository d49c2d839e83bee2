//! Where the match comes from, and how time passes in it: the feed, the view, time control, recording and the
//! network. Also what is told of it: its ceremony, calls and standings.

mod advance;
mod awards;
mod background;
mod career;
mod ceremony;
mod commentary;
mod feed;
mod game;
mod highlight;
mod mission_view;
pub mod names;
mod network;
pub mod palette;
mod recording;
mod stand;
mod standings;
mod tank_controls;
mod time_control;
mod view;

use bevy::prelude::*;

pub use awards::{Award, awards, podium};
pub use career::Career;
pub use ceremony::{Ceremony, INTRO_TIME, Part};
pub use commentary::{CALL_TIME, Call, Commentary};
pub use feed::{Feed, fresh_seed};
pub use game::{Ending, Game};
pub use highlight::{Highlight, Moment};
pub use mission_view::MissionView;
pub use network::Network;
pub use recording::Recording;
pub use stand::podium_step;
pub use standings::{Contender, Standing};
pub use tank_controls::TankControls;
pub use view::{HEARTBEAT, View};

pub fn plugin(app: &mut App) {
    app.add_plugins((advance::plugin, career::plugin, network::plugin));
}
