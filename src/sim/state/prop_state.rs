//! One prop in a snapshot: a crate, a barrel, a panel of wall or a wreck. To rays and paths, each is a box.

use glam::{Quat, Vec2, Vec3};

use super::field::{Coding, state};
use super::field_types::{METRE, RADIAN, code_choice};
use super::{Coder, StateField};
use crate::content::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PropKind {
    #[default]
    Crate,
    Barrel,
    Wall,
    Wreck,
}

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct PropState keyed by id {
        /// An index into the map's props. After those comes one for each tank's wreck.
        pub id: u16 => Known;
        pub kind: PropKind => Exact;
        /// Its middle.
        pub position: Vec3 => Rounded(METRE);
        pub rotation: Quat => Rounded(RADIAN);
        /// Half its size.
        pub half: Vec3 => Rounded(METRE);
        /// The damage that would break it. A barrel with none left is about to explode.
        pub life: f32 => Rounded(1.0);
    }
}

impl PropKind {
    pub const ALL: [Self; 4] = [Self::Crate, Self::Barrel, Self::Wall, Self::Wreck];

    pub fn name(self) -> &'static str {
        match self {
            Self::Crate => "crate",
            Self::Barrel => "barrel",
            Self::Wall => "wall",
            Self::Wreck => "wreck",
        }
    }

    /// The life of one that is whole.
    pub fn life(self, rules: &Rules) -> f32 {
        match self {
            Self::Crate => rules.props.crate_life,
            Self::Barrel => rules.props.barrel_life,
            Self::Wall => rules.props.wall_life,
            Self::Wreck => rules.props.wreck_life,
        }
    }
}

impl PropState {
    /// The point of it that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        let local = self.rotation.inverse() * (point - self.position);
        self.position + self.rotation * local.clamp(-self.half, self.half)
    }

    /// How far it is from a place on the map, whatever its height.
    pub fn gap(&self, point: Vec2) -> f32 {
        let level = Vec3::new(point.x, self.position.y, point.y);
        self.nearest_point(level).distance(level)
    }
}

impl StateField for PropKind {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self as u8);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &Self::ALL, coder);
    }
}
