//! The one way to look at a match: its state after a tick, as plain data.

use bevy_ecs::prelude::Resource;
use glam::{Quat, Vec2, Vec3};

use super::field::{Coding, state};
use super::field_types::{METRE, RADIAN};
use super::{Board, Coder, Mark, Objectives, Outcome, PropState, Spatial, StateField, Table, TankState};
use crate::content::{Mode, Rules, Weapon};
use crate::sim::{TankId, Tick};

/// About how many bytes are hashed for each tank.
const BYTES_A_TANK: usize = 256;

state! {
    #[derive(Resource, Clone, Debug, Default, PartialEq)]
    pub struct Snapshot {
        pub tick: Tick => Exact;
        /// When time runs out.
        pub end: Tick => Known;
        /// `None` until the match is over.
        pub outcome: Option<Outcome> => Exact;
        pub mode: Mode => Known;
        pub objectives: Objectives => Exact;
        /// Every tank, living or not, by id.
        pub tanks: Vec<TankState> => Columns;
        /// In the order they were fired.
        pub shots: Vec<ShotState> => Exact;
        /// The boxes that are on the map, in the order of their spots.
        pub bonuses: Vec<BonusState> => Exact;
        /// The announced bonuses that are away.
        pub announcements: Vec<Announcement> => Exact;
        /// Those that are on the map, by id.
        pub props: Vec<PropState> => Exact;
        pub board: Board => Exact, since 4;
        tank_index: Spatial => Known;
        bonus_index: Spatial => Known;
    }
}

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct ShotState keyed by id {
        pub id: u32 => Known;
        pub position: Vec3 => Drifting(METRE);
        pub velocity: Vec3 => Rounded(2.0);
        pub owner: TankId => Exact;
        pub weapon: u8 => Index(Table::Weapons);
        /// What its damage is multiplied by.
        pub power: f32 => Rounded(10.0);
        /// Where it was fired.
        pub from: Vec3 => Rounded(10.0);
        pub fired_at: Tick => Exact;
        /// What it is homing on.
        pub target: Option<TankId> => Exact;
        /// The tank that it last glanced off, which it cannot hit again.
        pub bounced_off: Option<TankId> => Exact;
    }
}

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct BonusState keyed by spot {
        /// An index into the map's bonus spots. After those comes one for each tank's dropped box.
        pub spot: u16 => Known;
        pub kind: u8 => Index(Table::Bonuses);
        pub position: Vec3 => Rounded(METRE);
        pub rotation: Quat => Drifting(RADIAN);
    }
}

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Announcement {
        /// An index into the map's bonus spots.
        pub spot: u16 => Exact;
        pub due: Tick => Exact;
    }
}

/// It is made from the other fields, so it adds nothing to them.
impl StateField for Spatial {
    fn write_bits(&self, _: &mut Vec<u8>) {}

    fn code(&mut self, _: &mut impl Coder, _: Coding) {}
}

impl Snapshot {
    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// One number from every bit of every field. Those hold no path or bot's state, so neither does this.
    pub fn hash(&self) -> u64 {
        let mut bytes = Vec::with_capacity(BYTES_A_TANK * self.tanks.len());
        self.write_bits(&mut bytes);
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    pub fn tank(&self, id: TankId) -> &TankState {
        &self.tanks[id.index()]
    }

    /// Where a mark is on the map. `None` for one on a tank that is not in play.
    pub fn place_of(&self, mark: &Mark) -> Option<Vec2> {
        let Some(tank) = mark.tank else { return Some(mark.at) };
        self.tank(tank).is_present().then(|| self.tank(tank).at())
    }

    /// The living tanks whose middles are within `radius` of `point`.
    pub fn tanks_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = &TankState> {
        self.tank_index.near(point, radius).filter_map(|index| self.tanks.get(index))
    }

    pub(in crate::sim) fn bonuses_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = &BonusState> {
        self.bonus_index.near(point, radius).filter_map(|index| self.bonuses.get(index))
    }

    /// Brings the searches by place up to date with the tanks and boxes.
    pub fn reindex(&mut self) {
        let living = self.tanks.iter().filter(|tank| tank.is_present());
        self.tank_index.fill(living.map(|tank| (tank.id.index(), tank.position)));
        self.bonus_index.fill(self.bonuses.iter().map(|bonus| bonus.position).enumerate());
    }

    /// The lives that a tank has left, with the present one. `None` where they do not run out.
    pub fn lives(&self, tank: &TankState, rules: &Rules) -> Option<u32> {
        let has_spares = self.tick < self.objectives.storm()?.closes;
        let spare = if has_spares { tank.stats.lives(rules).saturating_sub(1) } else { 0 };
        Some(if tank.is_out() { 0 } else { spare + 1 })
    }

    /// Each team's total, by team. Empty in a mode without teams.
    pub fn team_scores(&self) -> Vec<i32> {
        let mut scores = Vec::new();
        for (team, tank) in self.tanks.iter().filter_map(|tank| Some((usize::from(tank.team?), tank))) {
            scores.resize(scores.len().max(team + 1), 0);
            scores[team] += tank.stats.score;
        }
        scores
    }
}

impl ShotState {
    /// Its weapon, as its owner's gun fires that.
    pub fn weapon<'r>(&self, snapshot: &Snapshot, rules: &'r Rules) -> &'r Weapon {
        snapshot.tank(self.owner).weapon(self.weapon, rules)
    }
}

impl Announcement {
    /// The seconds until an announced bonus is back at its spot. 0 while it is on the map.
    pub fn wait_for(announcements: &[Self], spot: u16, now: Tick) -> f32 {
        announcements.iter().find(|away| away.spot == spot).map_or(0.0, |away| away.due.since(now))
    }
}
