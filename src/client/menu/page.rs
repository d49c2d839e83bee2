//! The pages, and which is at the bottom of the stack.

use crate::client::settings::Action;
use crate::client::state::{Overlay, Screen, Showing};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Page {
    Title,
    /// The player's class and paint.
    Garage,
    /// The matches that can be played at once.
    Battles,
    Campaign,
    /// Of one of its missions.
    Briefing(usize),
    School,
    Lesson(usize),
    Workshop,
    SetUp,
    /// One entry of the draft's tanks.
    Tanks(usize),
    Load,
    Replays,
    Options,
    /// With the action that is waiting for its new key.
    Bindings(Option<Action>),
    Pause,
    Results,
    Friends,
    Host,
    Join,
    Lobby,
    Chat,
    Lost,
}

impl Page {
    /// The one that a screen or an overlay starts at. `None` while no menu is up.
    pub fn first(showing: &Showing) -> Option<Self> {
        match (showing.screen(), showing.overlay()) {
            (Screen::Title, _) => Some(Self::Title),
            (Screen::Lobby, _) => Some(Self::Lobby),
            (_, Overlay::Pause) => Some(Self::Pause),
            (_, Overlay::Results) => Some(Self::Results),
            (_, Overlay::Chat) => Some(Self::Chat),
            (_, Overlay::None | Overlay::Inspector | Overlay::BotEditor | Overlay::MapEditor) => None,
        }
    }

    /// Of its column of rows, in a window that is `window` points wide.
    pub fn width(self, window: f32) -> f32 {
        match self {
            Self::Results => (window * 0.27).min(290.0),
            Self::Title | Self::Pause => 300.0,
            Self::Garage => 320.0,
            Self::Lesson(_) => 340.0,
            Self::Battles | Self::Load | Self::School => 500.0,
            _ => 400.0,
        }
    }
}
