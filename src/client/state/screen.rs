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
    /// A bot's script, beside the inspector.
    BotEditor,
    MapEditor,
}

/// The inspector is open, alone or beside a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inspecting;

impl ComputedStates for Inspecting {
    type SourceStates = Overlay;

    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(overlay: Overlay) -> Option<Self> {
        matches!(overlay, Overlay::Inspector | Overlay::BotEditor).then_some(Self)
    }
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

impl Overlay {
    pub fn is_an_editor(self) -> bool {
        matches!(self, Self::BotEditor | Self::MapEditor)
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

    /// Whether the inspector or an editor has the window, over a match that goes on.
    pub fn has_tools(&self) -> bool {
        self.overlay() == Overlay::Inspector || self.is_editing()
    }

    /// Whether keys are for typing and editing, and do nothing in the match.
    pub fn is_editing(&self) -> bool {
        self.overlay().is_an_editor()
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
