//! What a mind decided. Orders hold until it changes them.

use glam::{Vec2, Vec3};

use super::Risk;
use super::signs::Signs;
use crate::sim::{NavMap, TankId};

/// A tank this near its destination, in metres, has arrived.
const ARRIVAL_RADIUS: f32 = 1.6;

#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub movement: Movement,
    /// What its route should keep out of. They last for one think.
    pub risks: Vec<Risk>,
    pub gun: GunOrders,
    /// It lasts for one think.
    pub dash: bool,
    pub signs: Signs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Movement {
    #[default]
    Halt,
    Tracks {
        throttle: f32,
        steer: f32,
    },
    GoTo(Vec2),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GunOrders {
    pub target: Target,
    pub fire: bool,
    pub weapon: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Target {
    #[default]
    Ahead,
    Point(Vec3),
    Tank(TankId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journey {
    Moving,
    Arrived,
    Unreachable,
}

impl Journey {
    /// How a journey from `from` to `goal` stands. It needs no search.
    pub fn between(nav: &NavMap, from: Vec2, goal: Vec2) -> Self {
        match nav.ends(from, goal).and(nav.open_near(goal)) {
            None => Self::Unreachable,
            Some(end) if end.distance(from) <= ARRIVAL_RADIUS => Self::Arrived,
            Some(_) => Self::Moving,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
        }
    }
}
