//! What a mode is played for, and how a match ended. Whoever reads these need not know which mode it is.

use bevy_ecs::prelude::Resource;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::field::{Coding, state};
use super::field_types::{METRE, code_choice};
use super::{Coder, StateField, Table};
use crate::sim::{TankId, Tick};

/// No tank appears within this many times its radius of a zone.
const ZONE_BERTH: f32 = 4.0;

/// Why a match is over. The scores say who has won it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    TimeUp,
    ScoreLimit,
    OneLeftStanding,
    /// A mission's referee has given one, and that says who has won.
    Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    Flag(Flag),
    Storm(Storm),
    Zone(Zone),
}

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Flag {
        pub team: u16 => Index(Table::Teams);
        /// Its base, on the ground.
        pub home: Vec3 => Rounded(METRE);
        pub position: Vec3 => Rounded(METRE);
        pub carrier: Option<TankId> => Exact;
        /// When it goes home by itself. `None` while it is there.
        pub returns_at: Option<Tick> => Exact;
    }
}

state! {
    /// The circle of calm.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Storm {
        pub eye: Vec2 => Rounded(METRE);
        pub radius: f32 => Rounded(METRE);
        /// When it starts to close, and when nothing is left.
        pub starts: Tick => Exact;
        pub closes: Tick => Exact;
    }
}

state! {
    /// The ground that scores for the team that alone has a tank on it.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Zone {
        /// Its middle, on the ground.
        pub middle: Vec3 => Rounded(METRE);
        pub radius: f32 => Rounded(METRE);
        /// Whether more than one team is in it.
        pub contested: bool => Exact;
        pub holder: Option<u16> => Index(Table::Teams);
        /// When it moves, and where to. `None` on a map with one place for it.
        pub moves_at: Option<Tick> => Exact;
        pub next: Vec3 => Rounded(METRE);
    }
}

state! {
    /// A mode keeps this up to date. The list has the same kinds, in the same order, all through a match.
    #[derive(Resource, Clone, Debug, Default, PartialEq)]
    pub struct Objectives {
        pub all: Vec<Objective> => Exact;
    }
}

impl Flag {
    pub fn at_home(team: u16, home: Vec3) -> Self {
        Self { team, home, position: home, carrier: None, returns_at: None }
    }

    pub fn is_home(&self) -> bool {
        self.returns_at.is_none()
    }
}

impl Storm {
    pub fn covers(&self, point: Vec2) -> bool {
        point.distance(self.eye) >= self.radius
    }
}

impl Zone {
    /// A tank further than this above or below the middle, in metres, is on another storey.
    const HEADROOM: f32 = 4.0;

    pub fn covers(&self, point: Vec3) -> bool {
        point.xz().distance(self.middle.xz()) <= self.radius && (point.y - self.middle.y).abs() <= Self::HEADROOM
    }
}

impl Objectives {
    /// In the order of their teams.
    pub fn flags(&self) -> impl Iterator<Item = Flag> {
        self.all.iter().filter_map(|objective| match objective {
            Objective::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub fn flag_of(&self, team: u16) -> Option<Flag> {
        self.flags().find(|flag| flag.team == team)
    }

    /// The flag of the team that plays against `team`.
    pub fn flag_against(&self, team: u16) -> Option<Flag> {
        self.flags().find(|flag| flag.team != team)
    }

    pub fn storm(&self) -> Option<Storm> {
        self.all.iter().find_map(|objective| match objective {
            Objective::Storm(storm) => Some(*storm),
            _ => None,
        })
    }

    pub fn zone(&self) -> Option<Zone> {
        self.all.iter().find_map(|objective| match objective {
            Objective::Zone(zone) => Some(*zone),
            _ => None,
        })
    }

    pub fn is_carrier(&self, tank: TankId) -> bool {
        self.flags().any(|flag| flag.carrier == Some(tank))
    }

    /// Whether a tank of `team` should appear at `point`: nearest its own base, out of any storm, and a drive from any zone.
    pub fn suit_a_spawn(&self, team: Option<u16>, point: Vec2) -> bool {
        let distance = |flag: &Flag| flag.home.xz().distance(point);
        let nearest = self.flags().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.is_none_or(|flag| team == Some(flag.team))
            && self.storm().is_none_or(|storm| !storm.covers(point))
            && self.zone().is_none_or(|zone| zone.middle.xz().distance(point) > zone.radius * ZONE_BERTH)
    }

    /// Whether these could be `first` at a later moment.
    pub fn could_follow(&self, first: &Self) -> bool {
        let is_the_same = |pair| match pair {
            (&Objective::Flag(now), &Objective::Flag(then)) => now.team == then.team,
            (now, then) => now.kind() == then.kind(),
        };
        self.all.len() == first.all.len() && self.all.iter().zip(&first.all).all(is_the_same)
    }
}

impl Objective {
    /// The number that its kind is stored as.
    fn kind(&self) -> u8 {
        match self {
            Self::Flag(_) => 0,
            Self::Storm(_) => 1,
            Self::Zone(_) => 2,
        }
    }
}

impl Default for Objective {
    fn default() -> Self {
        Self::Flag(Flag::default())
    }
}

impl StateField for Objective {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.kind());
        match self {
            Self::Flag(flag) => flag.write_bits(bytes),
            Self::Storm(storm) => storm.write_bits(bytes),
            Self::Zone(zone) => zone.write_bits(bytes),
        }
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        // The kinds that it could be, with itself in the place of its own.
        let mut kinds = [Self::Flag(Flag::default()), Self::Storm(Storm::default()), Self::Zone(Zone::default())];
        kinds[usize::from(self.kind())] = *self;
        code_choice(self, &kinds, coder);
        match self {
            Self::Flag(flag) => flag.code(coder, coding),
            Self::Storm(storm) => storm.code(coder, coding),
            Self::Zone(zone) => zone.code(coder, coding),
        }
    }
}

impl StateField for Outcome {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self as u8);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &[Self::TimeUp, Self::ScoreLimit, Self::OneLeftStanding, Self::Verdict], coder);
    }
}
