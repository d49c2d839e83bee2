//! How hard a mission is played.

use serde::{Deserialize, Serialize};

use super::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// What referees and the command line call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// What it multiplies the toughness of the players' side by.
    pub(super) fn toughness(self, rules: &Rules) -> f32 {
        match self {
            Self::Easy => rules.missions.easy,
            Self::Normal => 1.0,
            Self::Hard => rules.missions.hard,
        }
    }
}
