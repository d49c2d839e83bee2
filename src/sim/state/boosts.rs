//! The boosts that a tank has.

use super::field::Coding;
use super::{Coder, StateField, Table};
use crate::content::{Boost, Rules};
use crate::sim::Tick;

/// However many boosts a tank has, it goes at most this many times its speed, so that physics holds.
const MOST_SPEED: f32 = 2.0;

/// Each kind of bonus that is in effect, in the order of the rules, and when it ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boosts(pub Vec<(u8, Tick)>);

impl Boosts {
    /// Taking a kind again starts its time again.
    pub(in crate::sim) fn add(&mut self, kind: u8, until: Tick) {
        match self.0.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => self.0[index].1 = until,
            Err(index) => self.0.insert(index, (kind, until)),
        }
    }

    /// The kind that has the longest to run. It is the one that shows on the tank.
    pub fn longest(&self) -> Option<u8> {
        self.0.iter().max_by_key(|&&(_, until)| until).map(|&(kind, _)| kind)
    }

    /// What they all come to.
    pub fn total(&self, rules: &Rules) -> Boost {
        let total =
            self.0.iter().map(|&(kind, _)| rules.bonuses[usize::from(kind)].boost).fold(Boost::default(), Boost::and);
        Boost { speed: total.speed.min(MOST_SPEED), ..total }
    }
}

impl StateField for Boosts {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        (self.0.len() as u8).write_bits(bytes);
        for (kind, until) in &self.0 {
            kind.write_bits(bytes);
            until.write_bits(bytes);
        }
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        coder.list(&mut self.0, |coder, (kind, until)| {
            kind.code(coder, Coding::Index(Table::Bonuses));
            until.code(coder, Coding::Exact);
        });
    }
}
