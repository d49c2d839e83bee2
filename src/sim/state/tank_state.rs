//! One tank in a snapshot.

use bevy_ecs::prelude::Component;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::field::state;
use super::field_types::{METRE, POINT, RADIAN, SPEED};
use super::{Awareness, Boosts, MindSign, Side, Table};
use crate::content::{Boost, Class, Rules, Weapon};
use crate::sim::hull::{gun_pivot, half_extents};
use crate::sim::{Aim, TankId, Tick, heading_of};

/// No score that is read from outside may reach this, so that no team's total can overflow.
pub const SCORE_BOUND: u32 = 1 << 20;

/// Nor may any count reach this.
pub const COUNT_BOUND: u32 = 1 << 30;

/// A hull whose up vector rises less than this is overturned.
pub const UPRIGHT: f32 = 0.5;

state! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct TankState {
        pub id: TankId => Known;
        pub class: u8 => Known;
        pub team: Option<u16> => Known;
        /// How much of the rest is filled in. Only a guest has less than all.
        pub awareness: Awareness => Exact;
        /// The middle of the hull.
        pub position: Vec3 => Drifting(METRE), if Visible;
        /// The hull faces -z when this is the identity.
        pub rotation: Quat => Drifting(RADIAN), if Visible;
        pub velocity: Vec3 => Rounded(SPEED), if Visible;
        pub spin: Vec3 => Rounded(SPEED), if Visible;
        /// How hard its engine is working, from 0 to 1.
        pub effort: f32 => Rounded(10.0), if Visible;
        pub aim: Aim => Drifting(RADIAN), if Visible;
        pub grounded: bool => Exact, if Visible;
        /// When its latest dash of this life began.
        pub dashed_at: Option<Tick> => Exact, if Visible;
        pub life: f32 => Rounded(POINT), if Visible;
        pub armour: f32 => Rounded(POINT), if Visible;
        pub shielded: bool => Exact, if Visible;
        pub boosts: Boosts => Exact, if Visible;
        pub weapon: u8 => Index(Table::Weapons), if Visible;
        /// Rounds left, by weapon.
        pub ammo: Vec<u16> => OneForEach(Table::Weapons), if Full;
        pub fired_at: Tick => Exact, if Full;
        pub ready_at: Tick => Exact, if Full;
        /// `None` while it lives, and `Tick::NEVER` once it has no lives left.
        pub respawn_at: Option<Tick> => Exact;
        pub stats: Stats => Exact;
        /// Read it through `Observation::sign_of`.
        pub sign: MindSign => Exact, if Visible, since 3;
    }
}

state! {
    /// A tank's row of the scoreboard.
    #[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
    pub struct Stats {
        pub score: i32 => Below(SCORE_BOUND);
        pub kills: u32 => Below(COUNT_BOUND);
        /// Deaths to which it gave a large share of the damage, without the last blow.
        pub assists: u32 => Below(COUNT_BOUND);
        pub deaths: u32 => Below(COUNT_BOUND);
        /// Deaths by leaving the map.
        pub falls: u32 => Below(COUNT_BOUND);
        pub shots: u32 => Below(COUNT_BOUND);
        /// Shots that reached at least one enemy.
        pub hits: u32 => Below(COUNT_BOUND);
        pub bonuses: u32 => Below(COUNT_BOUND);
        pub captures: u32 => Below(COUNT_BOUND);
        /// Metres driven.
        pub distance: f64 => Rounded(1.0);
        /// The life and armour that it took from enemies, and that any tank took from it.
        pub damage_dealt: f64 => Rounded(1.0);
        pub damage_taken: f64 => Rounded(1.0);
    }
}

impl TankState {
    /// Whether it has lost its last life, or waits in reserve.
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

    /// Whether it lives, and where it is is known.
    pub fn is_present(&self) -> bool {
        self.alive() && self.awareness != Awareness::Hidden
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.id != other.id && !allied(self.team, other.team)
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
        self.position + self.rotation * gun_pivot(self.class(rules))
    }

    pub fn half_extents(&self, rules: &Rules) -> Vec3 {
        half_extents(self.class(rules))
    }

    /// The side of its hull that faces `point`.
    pub fn side_toward(&self, point: Vec3, rules: &Rules) -> Side {
        Side::toward(self.rotation.inverse() * (point - self.position), self.half_extents(rules))
    }

    /// The seconds until it can dash.
    pub fn dash_wait(&self, now: Tick, rules: &Rules) -> f32 {
        self.dashed_at.map_or(0.0, |at| at.after(rules.dash.wait).since(now))
    }

    /// The point of its hull that is nearest to `point`: `point` itself, if that is inside.
    pub fn nearest_point(&self, point: Vec3, rules: &Rules) -> Vec3 {
        let half = self.half_extents(rules);
        self.position + self.rotation * (self.rotation.inverse() * (point - self.position)).clamp(-half, half)
    }
}

/// Whether two different tanks are on one team.
pub fn allied(a: Option<u16>, b: Option<u16>) -> bool {
    a.is_some() && a == b
}

impl Stats {
    /// The lives that it has left, with any present one, where they run out.
    pub fn lives(&self, rules: &Rules) -> u32 {
        let earned = (self.kills + self.assists).checked_div(rules.survival.kills_for_a_life).unwrap_or(0);
        (rules.survival.lives + earned).saturating_sub(self.deaths)
    }
}
