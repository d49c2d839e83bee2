//! What a tank has gained and lost, from which an agent's program makes its reward.

use std::collections::BTreeMap;

use crate::bots::Ending;
use crate::sim::{Snapshot, TankId};

pub const NAMES: [&str; 14] = [
    "score",
    "enemy_score",
    "kills",
    "assists",
    "deaths",
    "falls",
    "damage_dealt",
    "damage_taken",
    "shots",
    "hits",
    "bonuses",
    "captures",
    "won",
    "lost",
];

/// One total for each of those names.
#[derive(Clone, Copy, Default)]
pub struct Totals([f64; NAMES.len()]);

impl Totals {
    pub fn of(tank: TankId, snapshot: &Snapshot, ending: Option<Ending>) -> Self {
        let me = snapshot.tank(tank);
        let enemies = || snapshot.tanks.iter().filter(|other| other.is_enemy_of(me));
        let enemy_score =
            enemies().map(|enemy| f64::from(enemy.stats.score)).sum::<f64>() / enemies().count().max(1) as f64;
        let stats = me.stats;
        Self([
            stats.score.into(),
            enemy_score,
            stats.kills.into(),
            stats.assists.into(),
            stats.deaths.into(),
            stats.falls.into(),
            stats.damage_dealt,
            stats.damage_taken,
            stats.shots.into(),
            stats.hits.into(),
            stats.bonuses.into(),
            stats.captures.into(),
            ending.is_some_and(|ending| ending.won).into(),
            ending.is_some_and(|ending| ending.lost).into(),
        ])
    }

    /// Those that have changed, by how much.
    pub fn since(&self, before: &Self) -> BTreeMap<&'static str, f64> {
        let changes = self.0.iter().zip(before.0).map(|(now, before)| now - before);
        NAMES.into_iter().zip(changes).filter(|(_, change)| *change != 0.0).collect()
    }
}
