//! Who has hurt whom: the figures for damage, assists, and the stars that kills and assists earn.

use bevy_ecs::prelude::*;

use super::tank::{Roster, Scores, Vitals};
use super::{Event, Events, Snapshot, TankId};
use crate::content::{Class, Rules};

/// Runs once all of a tick's damage is done. The storm's is nobody's doing, and is left out.
pub fn count_damage(
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    events: Res<Events>,
    mut scores: Scores,
    mut tanks: Query<&mut Vitals>,
) {
    for event in &events.0 {
        let Event::Damaged { tank, by: Some(by), armour, life, .. } = *event else { continue };
        let damage = armour + life;
        scores.of(tank).damage_taken += f64::from(damage);
        if !snapshot.tank(by).is_enemy_of(snapshot.tank(tank)) {
            continue;
        }
        scores.of(by).damage_dealt += f64::from(damage);
        if let Some(mut vitals) = roster.get(tank).and_then(|entity| tanks.get_mut(entity).ok()) {
            match vitals.hurt_by.iter_mut().find(|(enemy, _)| *enemy == by) {
                Some((_, total)) => *total += damage,
                None => vitals.hurt_by.push((by, damage)),
            }
        }
    }
}

/// The enemies, other than `killer`, that did a large share of the damage in a life. The share is of all that enemies
/// did, or of `full_life` if that is more, so that a scratch on a tank that then falls is no assist.
pub fn assists(hurt_by: &[(TankId, f32)], killer: Option<TankId>, full_life: f32, rules: &Rules) -> Vec<TankId> {
    let total: f32 = hurt_by.iter().map(|(_, damage)| damage).sum();
    let needed = total.max(full_life) * rules.scoring.assist_share;
    let helpers = hurt_by.iter().filter(|&&(enemy, damage)| Some(enemy) != killer && damage >= needed);
    helpers.map(|&(enemy, _)| enemy).collect()
}

/// A tank that has been destroyed meanwhile earns nothing.
pub fn award_star(vitals: &mut Vitals, class: &Class, rules: &Rules) {
    if vitals.alive() && rules.stars.most > 0 {
        vitals.armour = (vitals.armour + rules.stars.armour).min(class.max_armour);
        vitals.boosts.stars = (vitals.boosts.stars + 1).min(rules.stars.most);
    }
}
