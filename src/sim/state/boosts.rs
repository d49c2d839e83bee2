//! The boosts that a tank has.

use super::field::Coding;
use super::{Coder, StateField, Table};
use crate::content::{Boost, Rules};
use crate::sim::Tick;

/// However many boosts a tank has, it goes at most this many times its speed, so that physics holds.
const MOST_SPEED: f32 = 2.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boosts {
    /// Each kind of bonus that is in effect, in the order of the rules, and when it ends.
    pub timed: Vec<(u8, Tick)>,
    /// One for each kill and assist of this life, up to the rules' limit.
    pub stars: u16,
}

/// No rules allow this many stars.
const STAR_BOUND: u32 = 10;

impl Boosts {
    /// Taking a kind again starts its time again.
    pub(in crate::sim) fn add(&mut self, kind: u8, until: Tick) {
        match self.timed.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => self.timed[index].1 = until,
            Err(index) => self.timed.insert(index, (kind, until)),
        }
    }

    /// The kind that has the longest to run. It is the one that shows on the tank.
    pub fn longest(&self) -> Option<u8> {
        self.timed.iter().max_by_key(|&&(_, until)| until).map(|&(kind, _)| kind)
    }

    /// What they all come to.
    pub fn total(&self, rules: &Rules) -> Boost {
        let stars = i32::from(self.stars);
        let earned = Boost {
            damage: rules.stars.damage.powi(stars),
            reload: rules.stars.reload.powi(stars),
            damage_taken: rules.stars.damage_taken.powi(stars),
            ..Boost::default()
        };
        let total = self.timed.iter().map(|&(kind, _)| rules.bonuses[usize::from(kind)].boost).fold(earned, Boost::and);
        Boost { speed: total.speed.min(MOST_SPEED), ..total }
    }
}

impl StateField for Boosts {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        self.stars.write_bits(bytes);
        (self.timed.len() as u8).write_bits(bytes);
        for (kind, until) in &self.timed {
            kind.write_bits(bytes);
            until.write_bits(bytes);
        }
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        self.stars.code(coder, Coding::Below(STAR_BOUND));
        coder.list(&mut self.timed, |coder, (kind, until)| {
            kind.code(coder, Coding::Index(Table::Bonuses));
            until.code(coder, Coding::Exact);
        });
    }
}
