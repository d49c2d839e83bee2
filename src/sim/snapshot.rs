//! The one way to look at a match: its state after a tick, as plain data.

use bevy_ecs::prelude::{Component, Resource};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::righting::UPRIGHT;
use super::spatial::Spatial;
use super::{Aim, Boosts, Flag, Storm, TankId, Tick, heading_of, tank};
use crate::content::{Boost, Class, Mode, Rules, Weapon};

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: Tick,
    /// When time runs out.
    pub end: Tick,
    pub over: bool,
    pub mode: Mode,
    /// Every tank, living or not, by id.
    pub tanks: Vec<TankState>,
    /// In the order they were fired.
    pub shots: Vec<ShotState>,
    /// The boxes that are on the map, in the order of their spots.
    pub bonuses: Vec<BonusState>,
    /// By team, in capture the flag.
    pub flags: Vec<Flag>,
    /// In last tank standing.
    pub storm: Option<Storm>,
    tank_index: Spatial,
    bonus_index: Spatial,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TankState {
    pub id: TankId,
    pub class: u8,
    pub team: Option<u16>,
    /// `None` while it lives, and `Tick::NEVER` once it has no lives left.
    pub respawn_at: Option<Tick>,
    /// The middle of the hull.
    pub position: Vec3,
    /// The hull faces -z when this is the identity.
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub grounded: bool,
    /// How hard its engine is working, from 0 to 1.
    pub effort: f32,
    pub aim: Aim,
    pub life: f32,
    pub armour: f32,
    pub shielded: bool,
    pub boosts: Boosts,
    pub weapon: u8,
    /// Rounds left, by weapon.
    pub ammo: Vec<u16>,
    pub fired_at: Tick,
    pub ready_at: Tick,
    pub stats: Stats,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub score: i32,
    pub kills: u32,
    pub deaths: u32,
    /// Deaths by leaving the map.
    pub falls: u32,
    pub shots: u32,
    /// Shots that reached at least one enemy.
    pub hits: u32,
    pub bonuses: u32,
    pub captures: u32,
    /// Metres driven.
    pub distance: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShotState {
    pub id: u32,
    pub owner: TankId,
    pub weapon: u8,
    /// What its damage is multiplied by.
    pub power: f32,
    /// Where it was fired.
    pub from: Vec3,
    pub position: Vec3,
    pub velocity: Vec3,
    pub fired_at: Tick,
    /// What it is homing on.
    pub target: Option<TankId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BonusState {
    /// An index into the map's bonus spots.
    pub spot: u16,
    pub kind: u8,
    pub position: Vec3,
    pub rotation: Quat,
}

impl Snapshot {
    pub fn tank(&self, id: TankId) -> &TankState {
        &self.tanks[id.index()]
    }

    /// The living tanks whose middles are within `radius` of `point`.
    pub fn tanks_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = &TankState> {
        self.tank_index.near(point, radius).filter_map(|index| self.tanks.get(index))
    }

    pub(super) fn bonuses_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = &BonusState> {
        self.bonus_index.near(point, radius).filter_map(|index| self.bonuses.get(index))
    }

    /// Brings the searches by place up to date with the tanks and boxes.
    pub fn reindex(&mut self) {
        let living = self.tanks.iter().filter(|tank| tank.alive());
        self.tank_index.fill(living.map(|tank| (tank.id.index(), tank.position)));
        self.bonus_index.fill(self.bonuses.iter().map(|bonus| bonus.position).enumerate());
    }

    /// The lives that a tank has left, with the present one. `None` where they do not run out.
    pub fn lives(&self, tank: &TankState, rules: &Rules) -> Option<u32> {
        let spare =
            if self.tick < self.storm?.closes { rules.survival.lives.saturating_sub(tank.stats.deaths + 1) } else { 0 };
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

impl TankState {
    /// Whether it has lost its last life.
    pub fn is_out(&self) -> bool {
        self.respawn_at == Some(Tick::NEVER)
    }

    pub fn boost(&self, rules: &Rules) -> Boost {
        self.boosts.total(rules)
    }

    /// One of the rules' weapons, as its gun fires that.
    pub fn weapon<'r>(&self, slot: u8, rules: &'r Rules) -> &'r Weapon {
        &self.class(rules).weapons[usize::from(slot)]
    }

    pub fn alive(&self) -> bool {
        self.respawn_at.is_none()
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.id != other.id && !tank::allied(self.team, other.team)
    }

    pub fn class<'r>(&self, rules: &'r Rules) -> &'r Class {
        &rules.classes[usize::from(self.class)]
    }

    /// Its place on the map.
    pub fn at(&self) -> Vec2 {
        self.position.xz()
    }

    /// Its velocity over the map.
    pub fn level_velocity(&self) -> Vec2 {
        self.velocity.xz()
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    pub fn heading(&self) -> f32 {
        heading_of(self.forward().xz())
    }

    /// Metres a second along the hull: negative in reverse.
    pub fn speed(&self) -> f32 {
        self.velocity.dot(self.forward())
    }

    pub fn overturned(&self) -> bool {
        (self.rotation * Vec3::Y).y < UPRIGHT
    }

    /// Where it sees and shoots from.
    pub fn eye(&self, rules: &Rules) -> Vec3 {
        self.position + self.rotation * tank::gun_pivot(self.class(rules))
    }

    pub fn half_extents(&self, rules: &Rules) -> Vec3 {
        tank::half_extents(self.class(rules))
    }

    /// The point of its hull that is nearest to `point`: `point` itself, if that is inside.
    pub fn nearest_point(&self, point: Vec3, rules: &Rules) -> Vec3 {
        let half = self.half_extents(rules);
        self.position + self.rotation * (self.rotation.inverse() * (point - self.position)).clamp(-half, half)
    }
}
