//! The sides of a hull.

use glam::Vec3;

use crate::content::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Front,
    /// Left or right.
    Flank,
    Rear,
    Top,
}

impl Side {
    /// The side of a hull with these `half` extents that faces `offset`. Both are in the hull's own frame.
    pub fn toward(offset: Vec3, half: Vec3) -> Self {
        let out = offset / half;
        if out.y > out.x.abs().max(out.z.abs()) {
            Self::Top
        } else if out.x.abs() > out.z.abs() {
            Self::Flank
        } else if out.z > 0.0 {
            Self::Rear
        } else {
            Self::Front
        }
    }

    /// What the rules, scripts and the events file call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Flank => "side",
            Self::Rear => "rear",
            Self::Top => "top",
        }
    }

    /// What damage to it is multiplied by.
    pub fn weakness(self, rules: &Rules) -> f32 {
        match self {
            Self::Front => rules.sides.front,
            Self::Flank => rules.sides.side,
            Self::Rear => rules.sides.rear,
            Self::Top => rules.sides.top,
        }
    }
}
