//! What whoever runs a host gives it, asks of it, and is told by it.

use super::RecordTo;
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::net::{Line, Text};
use crate::session::{MatchResult, Notice};

pub struct HostOptions {
    pub title: Text,
    pub password: Text,
    /// Whether a player is hosting. Then a guest may take a bot's seat, and a match starts only on [`HostCommand::Start`].
    /// Otherwise it starts when its `Human` seats are filled, or all who have one are ready.
    pub is_attended: bool,
    /// Whether each match is played on a seed that no guest can guess, in place of its own.
    pub draws_seeds: bool,
    pub record: RecordTo,
    /// The ticks that are counted down before a match in which a person has a seat.
    pub countdown: u32,
}

/// What whoever runs a host can ask of it. No guest can.
pub enum HostCommand {
    /// Starts the next match, in place of any that is being played.
    Start,
    /// Gives up the match that is being played, and gathers for the next.
    Gather,
    /// Makes this the only match from now on.
    Play(Box<Setup>),
    /// Tells every guest something, at once.
    Announce(Text),
}

pub enum HostEvent {
    Said(Line),
    Notice(Notice),
    Over(MatchResult),
    /// How the host kept up with the match that has just ended.
    Figures(String),
    /// A match could not be started or recorded.
    Fault(Diagnostic),
}
