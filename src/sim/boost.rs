//! Boosts: what some bonuses do to a tank for a while. They end with its life.

use bevy_ecs::prelude::*;

use super::referee::Clock;
use super::tank::{Identity, Vitals};
use super::{DT, Field, Tick};
use crate::content::{Boost, Rules};

/// However many boosts a tank has, it goes at most this many times its speed, so that physics holds.
const FASTEST: f32 = 2.0;

/// Each kind of bonus that is in effect, in the order of the rules, and when it ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boosts(pub Vec<(u8, Tick)>);

impl Boosts {
    /// Taking a kind again starts its time again.
    pub(super) fn add(&mut self, kind: u8, until: Tick) {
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
        Boost { speed: total.speed.min(FASTEST), ..total }
    }
}

pub fn heal_and_wear_off(field: Res<Field>, clock: Res<Clock>, mut tanks: Query<(&Identity, &mut Vitals)>) {
    for (identity, mut vitals) in tanks.iter_mut().filter(|(_, vitals)| !vitals.boosts.0.is_empty()) {
        let healed = vitals.life + vitals.boosts.total(&field.rules).healing * DT;
        vitals.life = healed.min(field.rules.classes[usize::from(identity.class)].life);
        vitals.boosts.0.retain(|&(_, until)| clock.now < until);
    }
}
