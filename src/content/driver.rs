//! Who drives a tank, and how well a bot aims.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Driver {
    Human,
    Script(String),
    #[default]
    Random,
    Idle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Skill {
    pub(super) fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

impl Driver {
    /// Whether it drives and aims by itself, so that its skill counts.
    pub fn is_bot(&self) -> bool {
        !matches!(self, Self::Human | Self::Idle)
    }

    /// What results call it: `human`, `random`, `idle`, or the script as named.
    pub fn label(&self) -> &str {
        match self {
            Self::Human => "human",
            Self::Script(name) => name,
            Self::Random => "random",
            Self::Idle => "idle",
        }
    }
}
