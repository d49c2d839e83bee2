//! The one way to look at a match: its state after a tick, as plain data.

use bevy_ecs::prelude::*;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::bonus::BonusBox;
use super::physics::{Body, Physics};
use super::referee::Clock;
use super::righting::UPRIGHT;
use super::shot::Shots;
use super::tank::{self, Footing, Gun, Identity, Vitals};
use super::{Aim, TankId, Tick, heading_of};
use crate::content::{Class, Rules};

/// No part of the largest hull that the rules allow is further from its middle, in metres, even
/// after a tick's travel.
pub(super) const HULL_REACH: f32 = 12.0;

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: Tick,
    /// When time runs out.
    pub end: Tick,
    pub over: bool,
    /// Every tank, living or not, by id.
    pub tanks: Vec<TankState>,
    /// In the order they were fired.
    pub shots: Vec<ShotState>,
    /// The boxes that are on the map, in the order of their spots.
    pub bonuses: Vec<BonusState>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TankState {
    pub id: TankId,
    pub class: u8,
    pub team: Option<u16>,
    /// `None` while it lives.
    pub respawn_at: Option<Tick>,
    /// The middle of the hull.
    pub position: Vec3,
    /// The hull faces -z when this is the identity.
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub grounded: bool,
    pub aim: Aim,
    pub life: f32,
    pub armour: f32,
    pub shielded: bool,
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
    /// Metres driven.
    pub distance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShotState {
    pub id: u32,
    pub owner: TankId,
    pub weapon: u8,
    /// Where it was fired.
    pub from: Vec3,
    pub position: Vec3,
    pub velocity: Vec3,
    pub fired_at: Tick,
    /// What it is homing on.
    pub target: Option<TankId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The living tanks whose middles are within `radius` of `point`, in id order.
    pub fn tanks_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = &TankState> {
        self.tanks.iter().filter(move |tank| tank.position.distance_squared(point) <= radius * radius && tank.alive())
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

impl TankState {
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

pub(super) fn capture(
    clock: Res<Clock>,
    physics: Res<Physics>,
    shots: Res<Shots>,
    mut snapshot: ResMut<Snapshot>,
    tanks: Query<(&TankId, &Identity, &Body, &Vitals, &Gun, &Footing, &Stats)>,
    boxes: Query<(&Body, &BonusBox)>,
) {
    (snapshot.tick, snapshot.end) = (clock.now, clock.end);
    snapshot.tanks.resize_with(tanks.iter().len(), TankState::default);
    for (&id, identity, &body, vitals, gun, footing, &stats) in &tanks {
        let (state, body) = (&mut snapshot.tanks[id.index()], &physics[body]);
        let mut ammo = std::mem::take(&mut state.ammo);
        ammo.clone_from(&gun.ammo);
        *state = TankState {
            id,
            class: identity.class,
            team: identity.team,
            respawn_at: vitals.respawn_at,
            position: body.translation(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            spin: body.angvel(),
            grounded: footing.grounded,
            aim: gun.aim,
            life: vitals.life,
            armour: vitals.armour,
            shielded: clock.now < vitals.shielded_until,
            weapon: gun.weapon,
            ammo,
            fired_at: gun.fired_at,
            ready_at: gun.ready_at,
            stats,
        };
    }
    snapshot.shots.clone_from(&shots.flying);
    snapshot.bonuses.clear();
    snapshot.bonuses.extend(boxes.iter().filter(|(_, bonus)| bonus.present()).map(|(&body, bonus)| BonusState {
        spot: bonus.spot,
        kind: bonus.kind,
        position: physics[body].translation(),
        rotation: *physics[body].rotation(),
    }));
    snapshot.over = clock.is_over(&snapshot);
}
