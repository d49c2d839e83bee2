//! The pages, and which is at the bottom of the stack.

use crate::client::settings::Action;
use crate::client::state::{Overlay, Screen, Showing};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Page {
    Title,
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
            (_, Overlay::None | Overlay::Inspector) => None,
        }
    }

    /// Of its column of rows.
    pub fn width(self) -> f32 {
        if matches!(self, Self::Title | Self::Pause | Self::Results) { 290.0 } else { 400.0 }
    }
}
