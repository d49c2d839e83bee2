//! Physics, through `bevy_rapier3d`. Bodies and colliders are components, which may be spawned and despawned at any
//! time, and the plugin's systems run in the match's own schedule.
//!
//! Its systems for transforms are left out: they use a task pool that all matches share, and nothing here has a
//! `Transform`. A body is moved and read through [`Physics`], because a `Velocity` would overwrite impulses.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::time::Time;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_ecs::system::SystemParam;
use bevy_rapier3d::plugin::systems::{init_colliders, init_rigid_bodies, sync_removals};
use bevy_rapier3d::prelude::{
    Collider, CollisionEvent, CollisionGroups, ContactForceEvent, DefaultRapierContext, Friction, Group,
    MassModifiedEvent, NoUserData, PhysicsSet, RapierConfiguration, RapierContextSimulation, RapierPhysicsPlugin,
    RapierRigidBodyHandle, RapierRigidBodySet, TimestepMode,
};
use bevy_rapier3d::rapier::prelude::{BroadPhaseBvh, BvhOptimizationStrategy, Pose, RigidBody};
use glam::Vec3;

use super::{DT, MatchContext};
use crate::content::Rules;

/// Collision groups. Boxes rest on the map, and tanks drive through them to take them.
const MAP: Group = Group::GROUP_1;
const TANKS: Group = Group::GROUP_2;
const BOXES: Group = Group::GROUP_3;
const PROPS: Group = Group::GROUP_4;
pub const WALL_GROUPS: CollisionGroups = CollisionGroups::new(MAP, TANKS.union(BOXES).union(PROPS));
pub const PROP_GROUPS: CollisionGroups = CollisionGroups::new(PROPS, MAP.union(TANKS).union(PROPS));

pub const TANK_GROUPS: CollisionGroups = CollisionGroups::new(TANKS, MAP.union(TANKS).union(PROPS));
pub const BOX_GROUPS: CollisionGroups = CollisionGroups::new(BOXES, MAP.union(BOXES));

/// Each pass is a part of the tick. Nothing is stacked or jointed, so two hold as well as the usual four.
pub const SOLVER_PASSES: usize = 2;

/// An entity's rigid body.
pub type Body = RapierRigidBodyHandle;

/// Every rigid body, by its [`Body`].
#[derive(SystemParam)]
pub struct Physics<'w, 's> {
    world: Single<'w, 's, (&'static mut RapierRigidBodySet, &'static mut RapierConfiguration)>,
}

impl Physics<'_, '_> {
    /// Puts a body at `pose`, at rest, and into play.
    pub fn place(&mut self, body: Body, pose: Pose) {
        let body = &mut self[body];
        body.set_enabled(true);
        body.set_position(pose, true);
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
    }

    /// Lets a body fall asleep as soon as it has nearly stopped. One that is awake costs more than a tank.
    pub fn make_drowsy(&mut self, body: Body) {
        let activation = self[body].activation_mut();
        activation.normalized_linear_threshold = 0.6;
        activation.angular_threshold = 1.0;
        activation.time_until_sleep = 0.25;
    }

    pub fn set_gravity(&mut self, rules: &Rules) {
        self.world.1.gravity = gravity(rules);
    }
}

impl std::ops::Index<Body> for Physics<'_, '_> {
    type Output = RigidBody;

    fn index(&self, body: Body) -> &RigidBody {
        &self.world.0.bodies[body.0]
    }
}

impl std::ops::IndexMut<Body> for Physics<'_, '_> {
    fn index_mut(&mut self, body: Body) -> &mut RigidBody {
        &mut self.world.0.bodies[body.0]
    }
}

fn gravity(rules: &Rules) -> Vec3 {
    Vec3::NEG_Y * rules.handling.gravity
}

/// A schedule that keeps to the thread that runs it, so that many matches can be played at once.
pub fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule
}

/// A world with physics, and the map's colliders, in it.
pub fn world(context: &MatchContext) -> World {
    let mut world = World::new();
    world.insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 });
    // The plugin asks for these, and with a fixed step and no events it uses none.
    world.init_resource::<Time>();
    world.init_resource::<Messages<CollisionEvent>>();
    world.init_resource::<Messages<ContactForceEvent>>();
    world.init_resource::<Messages<MassModifiedEvent>>();

    let mut simulation = RapierContextSimulation::default();
    simulation.integration_parameters.num_solver_iterations = SOLVER_PASSES;
    // Re-sorting the tree a little each tick costs more than it saves.
    simulation.broad_phase = BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None);
    let configuration = RapierConfiguration { gravity: gravity(&context.rules), ..RapierConfiguration::new(1.0) };
    world.spawn((DefaultRapierContext, simulation, configuration));

    for shape in context.arena.colliders() {
        world.spawn((Collider::from(shape), Friction::new(0.9), WALL_GROUPS));
    }
    admit_spawned(&mut world);
    world
}

/// While a match is being built, hands Rapier what has been spawned, and leaves every body out of play until it is
/// placed. The plugin goes in the order of its query, so entities that are alike, and are admitted together, get their
/// bodies in the order in which they were spawned.
pub fn admit_spawned(world: &mut World) {
    let take_out_of_play = |mut physics: Physics, bodies: Query<&Body>| {
        for &body in &bodies {
            physics[body].set_enabled(false);
        }
    };
    schedule().add_systems((init_rigid_bodies, take_out_of_play, init_colliders).chain()).run(world);
}

/// The plugin's systems for one tick.
pub fn step() -> ScheduleConfigs<ScheduleSystem> {
    let simulate = RapierPhysicsPlugin::<NoUserData>::get_systems(PhysicsSet::StepSimulation);
    (sync_removals, init_rigid_bodies, init_colliders, simulate).chain()
}
