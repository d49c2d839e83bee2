//! The modes, and what a match file and a menu must know of each. How one is played is in `sim/modes/`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Mode {
    #[default]
    Deathmatch,
    TeamDeathmatch,
    CaptureTheFlag,
    LastTankStanding,
    HoldTheZone,
}

pub struct Traits {
    /// What people and scripts call it.
    pub name: &'static str,
    /// How it is won, for the menu.
    pub aim: &'static str,
    pub has_teams: bool,
    /// Whether there are two teams, each with a flag.
    pub has_flags: bool,
    /// Whether lives run out, and a storm closes in.
    pub has_storm: bool,
    /// Whether points come from holding ground.
    pub has_zone: bool,
    /// What the menu starts from. `None` if the mode can have no score limit.
    pub usual_score_limit: Option<i32>,
}

const DEATHMATCH: Traits = Traits {
    name: "deathmatch",
    aim: "Every tank for itself. A kill scores, and so do an assist and a push over the edge.",
    has_teams: false,
    has_flags: false,
    has_storm: false,
    has_zone: false,
    usual_score_limit: Some(15),
};

impl Mode {
    pub const ALL: [Self; 5] =
        [Self::Deathmatch, Self::TeamDeathmatch, Self::CaptureTheFlag, Self::LastTankStanding, Self::HoldTheZone];

    pub fn traits(self) -> Traits {
        match self {
            Self::Deathmatch => DEATHMATCH,
            Self::TeamDeathmatch => Traits {
                name: "team deathmatch",
                aim: "Each kill and assist scores for the team.",
                has_teams: true,
                usual_score_limit: Some(30),
                ..DEATHMATCH
            },
            Self::CaptureTheFlag => Traits {
                name: "capture the flag",
                aim: "Bring their flag to your base while your own is at home.",
                has_teams: true,
                has_flags: true,
                usual_score_limit: Some(3),
                ..DEATHMATCH
            },
            Self::LastTankStanding => Traits {
                name: "last tank standing",
                aim: "Lives run out, and a storm closes in. Outlast everyone.",
                has_storm: true,
                usual_score_limit: None,
                ..DEATHMATCH
            },
            Self::HoldTheZone => Traits {
                name: "hold the zone",
                aim: "Your team scores while it alone has a tank in the zone, which moves on each minute.",
                has_teams: true,
                has_zone: true,
                usual_score_limit: Some(50),
                ..DEATHMATCH
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.traits().name
    }
}
