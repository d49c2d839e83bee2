//! Who is in a game and what they want, as every guest is shown it.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::files::Diagnostic;
use crate::files::text::{clipped, printable, same_name, suggestion};

/// Somebody else's words. However it was made or sent, it is one short line that is safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(String);

impl Text {
    /// In characters.
    pub const LONGEST: usize = 200;
}

impl<T: AsRef<str>> From<T> for Text {
    fn from(text: T) -> Self {
        Self(clipped(&printable(&clipped(text.as_ref(), Self::LONGEST)), Self::LONGEST))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a guest asks for. A class or a team counts from the next match that starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub spectate: bool,
    pub class: Option<Text>,
    pub team: Option<Text>,
    pub ready: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Gathering,
    Playing,
    Results,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub title: Text,
    /// Of the match that is being played, or else the next.
    pub map: Text,
    pub mode: Text,
    pub stage: Stage,
    pub classes: Vec<Text>,
    pub teams: Vec<Text>,
    /// By tank.
    pub places: Vec<Place>,
    pub spectators: Vec<Text>,
}

impl Lobby {
    /// Refuses a class or a team that the match does not have. With no teams, one may be meant for a later match.
    pub(super) fn check(&self, preferences: &Preferences) -> Result<(), Diagnostic> {
        for (what, wanted, known) in
            [("class", &preferences.class, &self.classes), ("team", &preferences.team, &self.teams)]
        {
            let is_unknown = |wanted: &&Text| !known.is_empty() && !known.iter().any(|name| same_name(name, wanted));
            if let Some(wanted) = wanted.as_ref().filter(is_unknown) {
                let fault = Diagnostic::new(format!("the host's match has no {what} called `{wanted}`"));
                return Err(fault.with_help(suggestion(wanted, known.iter().map(|name| &**name))));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: Text,
    pub driver: Text,
    pub class: Text,
    pub team: Option<Text>,
    /// Whether a guest has it, and if so whether they are ready.
    pub ready: Option<bool>,
    /// Whether it is meant for a person, and nobody has it.
    pub is_open: bool,
}

/// A line of chat. One that is from nobody is the game's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub from: Option<Text>,
    pub text: Text,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.from {
            Some(from) => write!(f, "<{from}> {}", self.text),
            None => self.text.fmt(f),
        }
    }
}
