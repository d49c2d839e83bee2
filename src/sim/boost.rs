//! Boosts: what some bonuses do to a tank for a while. They end with its life.

use bevy_ecs::prelude::*;

use super::clock::Clock;
use super::tank::{Identity, Vitals};
use super::{DT, MatchContext};

pub fn heal_and_wear_off(context: Res<MatchContext>, clock: Res<Clock>, mut tanks: Query<(&Identity, &mut Vitals)>) {
    for (identity, mut vitals) in tanks.iter_mut().filter(|(_, vitals)| !vitals.boosts.timed.is_empty()) {
        let healed = vitals.life + vitals.boosts.total(&context.rules).healing * DT;
        vitals.life = healed.min(context.rules.classes[usize::from(identity.class)].life);
        vitals.boosts.timed.retain(|&(_, until)| clock.now < until);
    }
}
