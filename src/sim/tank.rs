//! What a tank is made of.

use bevy_ecs::prelude::*;
use glam::Vec3;
use rapier3d::prelude::*;

use super::physics::{Body, Physics, tank_groups};
use super::{Aim, Boosts, Cause, Rng, Stats, Stream, TankId, Tick};
use crate::content::{Class, Rules, Setup, Staging};

/// How far below the hull's middle its weight sits, as a share of its height. Low, so it seldom rolls.
const KEEL: f32 = 0.3;

/// Hulls are slippery, so that they slide along walls. All grip comes from the tracks.
const HULL_FRICTION: f32 = 0.02;

/// Each tank's entity, by id.
#[derive(Resource)]
pub struct Roster(Vec<Entity>);

impl Roster {
    pub fn get(&self, tank: TankId) -> Option<Entity> {
        self.0.get(tank.index()).copied()
    }
}

#[derive(Component, Clone, Copy)]
pub struct Identity {
    pub class: u8,
    pub team: Option<u16>,
}

/// Whether two different tanks are on one team.
pub fn allied(a: Option<u16>, b: Option<u16>) -> bool {
    a.is_some() && a == b
}

#[derive(Component, Default)]
pub struct Vitals {
    /// `None` while it lives, and `Tick::NEVER` once it has no lives left.
    pub respawn_at: Option<Tick>,
    pub life: f32,
    pub armour: f32,
    pub shielded_until: Tick,
    pub boosts: Boosts,
    /// The last enemy to hit or ram it, and when.
    pub pushed_by: Option<(TankId, Tick)>,
    /// The blow that took the last of its life, until the referee settles it.
    pub death_blow: Option<(Option<TankId>, Cause)>,
}

impl Vitals {
    pub fn alive(&self) -> bool {
        self.respawn_at.is_none()
    }
}

#[derive(Component)]
pub struct Gun {
    pub aim: Aim,
    pub weapon: u8,
    pub ammo: Vec<u16>,
    pub fired_at: Tick,
    pub ready_at: Tick,
    pub rng: Rng,
}

/// How the tracks meet the ground.
#[derive(Component, Default)]
pub struct Footing {
    /// Whether any wheel touches.
    pub grounded: bool,
    /// How hard they are driven, from 0 to 1.
    pub effort: f32,
    /// Until then, the tracks have lost most of their grip.
    pub skid_until: Tick,
    /// Ticks spent overturned or beached.
    pub helpless: u32,
    /// Until then, the tank is flipping back onto its tracks.
    pub righting_until: Tick,
}

/// How the tank's first life starts. It is taken then.
#[derive(Component)]
pub struct FirstLife(pub Staging);

/// Half the size of a class's hull. It faces -z.
pub fn half_extents(class: &Class) -> Vec3 {
    Vec3::new(class.width, class.height, class.length) / 2.0
}

/// No part of any hull is further from its middle, in metres, even after a tick's travel.
pub fn hull_reach(rules: &Rules) -> f32 {
    /// Further than the hardest knock sends a tank in a tick.
    const TRAVEL: f32 = 2.0;
    rules.classes.iter().map(|class| half_extents(class).length_squared()).fold(0.0, f32::max).sqrt() + TRAVEL
}

/// Where the gun pivots, from the middle of the hull. Shots start here, inside the hull, so a
/// barrel that pokes through a wall cannot fire beyond it.
pub fn gun_pivot(class: &Class) -> Vec3 {
    Vec3::Y * class.height * 0.3
}

/// Creates every tank, waiting to spawn.
pub fn create_all(world: &mut World, setup: &Setup) {
    let mut roster = Vec::new();
    for (id, seat) in (0..).map(TankId).zip(&setup.seats) {
        let (body, hull) = parts(&setup.rules.classes[usize::from(seat.class)], id);
        let (body, _) = world.resource_mut::<Physics>().0.insert(body, hull);
        let gun = Gun {
            aim: Aim::default(),
            weapon: 0,
            ammo: vec![0; setup.rules.weapons.len()],
            fired_at: Tick(0),
            ready_at: Tick(0),
            rng: Stream::Gun(id).rng(setup.seed),
        };
        let vitals = Vitals { respawn_at: Some(Tick(0)), ..Vitals::default() };
        let identity = Identity { class: seat.class, team: seat.team };
        let first_life = FirstLife(seat.staging.clone());
        roster.push(
            world.spawn((id, identity, Body(body), vitals, gun, Footing::default(), Stats::default(), first_life)).id(),
        );
    }
    world.insert_resource(Roster(roster));
}

/// The tank that a collider belongs to.
pub fn owner(collider: &Collider) -> Option<TankId> {
    collider.user_data.checked_sub(1).map(|id| TankId(id as u16))
}

pub fn parts(class: &Class, id: TankId) -> (RigidBodyBuilder, ColliderBuilder) {
    let half = half_extents(class);
    let squared = half * half;
    // As hard to roll as to pitch, which keeps the suspension stable for any shape of hull.
    let inertia = Vec3::splat(class.mass * (squared.x + squared.z) / 3.0);
    let hull = ColliderBuilder::cuboid(half.x, half.y, half.z)
        .mass_properties(MassProperties::new(Vec3::NEG_Y * class.height * KEEL, class.mass, inertia))
        .friction(HULL_FRICTION)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .collision_groups(tank_groups())
        .user_data(u128::from(id.0) + 1);
    (RigidBodyBuilder::dynamic().angular_damping(0.6).can_sleep(false).enabled(false), hull)
}
