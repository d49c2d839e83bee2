//! The Rapier world, stepped once a tick.

use bevy_ecs::prelude::*;
use glam::Vec3;
use rapier3d::prelude::*;

use super::{DT, Field};

/// Collision groups. Boxes rest on the map, and tanks drive through them to take them.
const MAP: Group = Group::GROUP_1;
const TANKS: Group = Group::GROUP_2;
const BOXES: Group = Group::GROUP_3;

/// Each pass is a part of the tick. Nothing is stacked or jointed, so two hold as well as the usual four.
pub const SOLVER_PASSES: usize = 2;

#[derive(Resource)]
pub struct Physics(pub PhysicsWorld);

/// An entity's rigid body.
#[derive(Component, Clone, Copy)]
pub struct Body(pub RigidBodyHandle);

pub fn tank_groups() -> InteractionGroups {
    InteractionGroups::all().with_memberships(TANKS).with_filter(MAP | TANKS)
}

pub fn box_groups() -> InteractionGroups {
    InteractionGroups::all().with_memberships(BOXES).with_filter(MAP | BOXES)
}

impl Physics {
    pub fn new(field: &Field) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec3::NEG_Y * field.rules.handling.gravity;
        world.integration_parameters.dt = DT;
        world.integration_parameters.num_solver_iterations = SOLVER_PASSES;
        // Re-sorting the tree a little each tick costs more than it saves.
        world.broad_phase = BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None);
        for shape in field.arena.colliders() {
            let groups = InteractionGroups::all().with_memberships(MAP).with_filter(TANKS | BOXES);
            world.insert_collider(ColliderBuilder::new(shape).friction(0.9).collision_groups(groups), None);
        }
        Self(world)
    }

    /// Puts a body at `pose`, at rest, and into play.
    pub fn place(&mut self, body: Body, pose: Pose) {
        let body = &mut self[body];
        body.set_enabled(true);
        body.set_position(pose, true);
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
    }
}

impl std::ops::Index<Body> for Physics {
    type Output = RigidBody;

    fn index(&self, body: Body) -> &RigidBody {
        &self.0.bodies[body.0]
    }
}

impl std::ops::IndexMut<Body> for Physics {
    fn index_mut(&mut self, body: Body) -> &mut RigidBody {
        &mut self.0.bodies[body.0]
    }
}

pub fn step(mut physics: ResMut<Physics>) {
    physics.0.step();
}
