//! How a match has ended for one tank.

use std::collections::HashMap;

use crate::content::Setup;
use crate::sim::{Snapshot, TankState};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    /// That of its team, if it has one, from 1. Equal scores share one.
    pub place: u32,
    pub won: bool,
    pub lost: bool,
}

impl Ending {
    /// By tank. In a mission, the verdict says who has won.
    pub fn of_all(setup: &Setup, snapshot: &Snapshot) -> Vec<Self> {
        let side = |tank: &TankState| tank.team.ok_or(tank.id);
        let mut totals = HashMap::new();
        for tank in &snapshot.tanks {
            *totals.entry(side(tank)).or_insert(0) += i64::from(tank.stats.score);
        }
        let player = snapshot.tanks.iter().zip(&setup.seats).find(|(_, seat)| seat.is_player).map(|(tank, _)| tank);
        let ending = |tank: &TankState| {
            let own = totals[&side(tank)];
            let place = 1 + totals.values().filter(|&&other| other > own).count() as u32;
            let is_alone = totals.values().filter(|&&other| other == own).count() == 1;
            let is_a_player =
                setup.seats[tank.id.index()].is_player || player.is_none_or(|player| side(player) == side(tank));
            match &snapshot.board.verdict {
                Some(verdict) => {
                    Self { place, won: verdict.passed == is_a_player, lost: verdict.passed != is_a_player }
                }
                None => Self { place, won: place == 1 && is_alone, lost: place > 1 },
            }
        };
        snapshot.tanks.iter().map(ending).collect()
    }
}
