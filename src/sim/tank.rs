//! What a tank is made of.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_rapier3d::prelude::{
    CoefficientCombineRule, Collider, ColliderMassProperties, Damping, Friction, MassProperties, RigidBody, Sleeping,
};
use glam::{Quat, Vec3};

use super::hull::half_extents;
use super::physics::{self, TANK_GROUPS};
use super::{Aim, Boosts, Cause, MindSign, Rng, Stats, Stream, TankId, Tick};
use crate::content::{Class, Setup, Staging};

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

/// Each tank's figures, by id.
#[derive(SystemParam)]
pub struct Scores<'w, 's> {
    roster: Res<'w, Roster>,
    stats: Query<'w, 's, &'static mut Stats>,
}

impl Scores<'_, '_> {
    pub fn of(&mut self, tank: TankId) -> Mut<'_, Stats> {
        self.stats.get_mut(self.roster.0[tank.index()]).expect("no tank is ever despawned")
    }
}

#[derive(Component, Clone, Copy)]
pub struct Identity {
    pub class: u8,
    pub team: Option<u16>,
    pub respawns: bool,
    pub toughness: f32,
}

#[derive(Component, Default)]
pub struct Vitals {
    /// `None` while it lives, and `Tick::NEVER` once it has no lives left.
    pub respawn_at: Option<Tick>,
    pub life: f32,
    pub armour: f32,
    /// What the damage that it takes is divided by.
    pub toughness: f32,
    pub shielded_until: Tick,
    pub boosts: Boosts,
    pub sign: MindSign,
    /// The last enemy to hit or ram it, and when.
    pub pushed_by: Option<(TankId, Tick)>,
    /// The damage that each enemy has done to it in this life.
    pub hurt_by: Vec<(TankId, f32)>,
    /// The blow that took the last of its life, until its death is settled.
    pub death_blow: Option<(Option<TankId>, Cause)>,
}

impl Vitals {
    /// Those of a tank that is not in play.
    pub fn waiting_until(tick: Tick) -> Self {
        Self { respawn_at: Some(tick), ..Self::default() }
    }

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
    /// When its latest dash began.
    pub dashed_at: Option<Tick>,
    /// Ticks spent overturned or beached.
    pub helpless: u32,
    /// Until then, the tank is flipping back onto its tracks.
    pub righting_until: Tick,
}

/// How the tank's next life starts. It is taken then.
#[derive(Component)]
pub struct NextLife(pub Staging);

/// Creates every tank, waiting to spawn.
pub fn create_all(world: &mut World, setup: &Setup) {
    let mut roster = Vec::new();
    for (id, seat) in (0..).map(TankId).zip(&setup.seats) {
        let gun = Gun {
            aim: Aim::default(),
            weapon: 0,
            ammo: vec![0; setup.rules.weapons.len()],
            fired_at: Tick(0),
            ready_at: Tick(0),
            rng: Stream::Gun(id).rng(setup.seed),
        };
        let tank = world.spawn((
            id,
            Identity { class: seat.class, team: seat.team, respawns: seat.respawns, toughness: seat.toughness },
            hull(&setup.rules.classes[usize::from(seat.class)]),
            Vitals::waiting_until(if setup.entry(seat).reserve { Tick::NEVER } else { Tick(0) }),
            gun,
            Footing::default(),
            Stats::default(),
            NextLife(seat.staging.clone()),
        ));
        roster.push(tank.id());
    }
    world.insert_resource(Roster(roster));
    physics::admit_spawned(world);
}

/// A tank's body and collider.
pub fn hull(class: &Class) -> impl Bundle + use<> {
    let half = half_extents(class);
    let squared = half * half;
    let mass = MassProperties {
        mass: class.mass,
        local_center_of_mass: Vec3::NEG_Y * class.height * KEEL,
        // As hard to roll as to pitch, which keeps the suspension stable for any shape of hull.
        principal_inertia: Vec3::splat(class.mass * (squared.x + squared.z) / 3.0),
        principal_inertia_local_frame: Quat::IDENTITY,
    };
    (
        RigidBody::Dynamic,
        Damping { linear_damping: 0.0, angular_damping: 0.6 },
        Sleeping::disabled(),
        Collider::cuboid(half.x, half.y, half.z),
        ColliderMassProperties::MassProperties(mass),
        Friction { coefficient: HULL_FRICTION, combine_rule: CoefficientCombineRule::Min },
        TANK_GROUPS,
    )
}
