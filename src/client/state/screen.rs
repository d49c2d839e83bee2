//! Which screen is up, and what lies over it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The first menu. The battle behind it is only there to be seen.
    Title,
    /// A host's menu between matches, over the same battle.
    Lobby,
    /// A match that this program plays.
    Local,
    /// One that a host plays.
    Remote,
    Replay,
}

/// What has the keyboard, in place of the match.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overlay {
    #[default]
    None,
    Pause,
    Results,
    Chat,
    Inspector,
}

/// The screen and the overlay together.
#[derive(SystemParam)]
pub struct Showing<'w> {
    screen: Res<'w, State<Screen>>,
    overlay: Res<'w, State<Overlay>>,
}

impl Screen {
    pub fn is_a_menu(self) -> bool {
        matches!(self, Self::Title | Self::Lobby)
    }
}

impl Showing<'_> {
    pub fn screen(&self) -> Screen {
        *self.screen.get()
    }

    pub fn overlay(&self) -> Overlay {
        *self.overlay.get()
    }

    pub fn is_remote(&self) -> bool {
        self.screen() == Screen::Remote
    }

    pub fn is_inspecting(&self) -> bool {
        self.overlay() == Overlay::Inspector
    }

    /// Whether a menu has the controls of a match. That stops time, unless a host keeps it.
    pub fn is_paused(&self) -> bool {
        matches!(self.overlay(), Overlay::Pause | Overlay::Results | Overlay::Chat)
    }

    pub fn has_menu(&self) -> bool {
        self.screen().is_a_menu() || self.is_paused()
    }

    pub fn has_timeline(&self) -> bool {
        self.screen() == Screen::Replay && !self.has_menu()
    }
}
