//! The battle: tanks, weapons, bonuses and scoring. The only user of Rapier.
//!
//! One [`TankCommand`] per tank goes in each tick, and a [`Snapshot`] and its [`Event`]s come out.
//! There is no clock, file or drawing here. Tanks are spawned in id order, share one archetype and
//! are never despawned, so every query visits them in id order.

mod arena;
mod ballistics;
mod blend;
mod bonus;
mod boost;
mod capture;
mod command;
mod damage;
mod event;
mod flags;
mod gun;
mod hash;
mod input;
mod physics;
mod ram;
mod random;
mod referee;
mod righting;
mod shot;
mod sight;
mod snapshot;
mod solo;
mod spatial;
mod spawn;
mod storm;
mod suspension;
mod tank;
mod tracks;
mod units;

use std::sync::Arc;

use bevy_ecs::prelude::*;

pub use arena::{Arena, Ground, Hit, NavMap, ROOF, Solid, SolidKind, Terrain};
pub use ballistics::{aim_at, intercept, predict_impact};
pub use boost::Boosts;
pub use command::{TankCommand, TankCommands};
pub use event::{Cause, Event, Events};
pub use flags::{Flag, FlagNews};
pub use hash::state_hash;
pub use input::{Input, Inputs};
pub use random::{Rng, Stream};
pub use snapshot::{BonusState, ShotState, Snapshot, Stats, TankState};
pub use solo::Solo;
pub use storm::Storm;
pub use suspension::{eye_height, ride_height};
pub use units::{Aim, DT, FASTEST, FURTHEST, TICK_RATE, TankId, Tick, direction, heading_of, ticks, turn_between};

use crate::content::{Rules, Setup};

/// What stays the same from tick to tick. Cheap to clone, and safe to read from anywhere.
#[derive(Resource, Clone)]
pub struct Field {
    pub rules: Arc<Rules>,
    pub arena: Arc<Arena>,
}

/// The parts of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Sense,
    Think,
    Navigate,
    Command,
    Weapons,
    Physics,
    Rules,
}

impl Phase {
    pub const ALL: [Self; 7] =
        [Self::Sense, Self::Think, Self::Navigate, Self::Command, Self::Weapons, Self::Physics, Self::Rules];

    pub fn order(schedule: &mut Schedule) {
        for pair in Self::ALL.windows(2) {
            schedule.configure_sets(pair[0].before(pair[1]));
        }
    }
}

/// Puts a match's first state into `world`, and the systems that advance it into `schedule`.
pub fn install(world: &mut World, schedule: &mut Schedule, setup: &Setup, arena: Arc<Arena>) {
    let field = Field { rules: setup.rules.clone(), arena };
    world.insert_resource(physics::Physics::new(&field));
    world.insert_resource(storm::Weather::new(setup, &field));
    let bases = field.arena.bases().iter().filter(|_| setup.mode.traits().has_flags);
    world.insert_resource(flags::Flags(bases.map(|&base| Flag::at_home(field.arena.on_ground(base))).collect()));
    world.insert_resource(field);
    world.insert_resource(referee::Clock::new(setup));
    world.insert_resource(TankCommands(vec![TankCommand::default(); setup.seats.len()]));
    world.insert_resource(spawn::Spawner::new(setup.seed));
    world.init_resource::<Events>();
    world.init_resource::<Inputs>();
    world.init_resource::<Snapshot>();
    world.init_resource::<shot::Shots>();
    world.init_resource::<damage::Blows>();
    tank::create_all(world, setup);
    bonus::create_all(world);

    let mut first_state = Schedule::default();
    first_state.set_executor(bevy_ecs::schedule::SingleThreadedExecutor::new());
    first_state.add_systems((spawn::spawn_tanks, bonus::restock, capture::capture).chain());
    first_state.run(world);

    Phase::order(schedule);
    schedule.add_systems((
        (referee::begin_tick, input::apply, gun::work_guns, shot::fly).chain().in_set(Phase::Weapons),
        (tracks::drive, physics::step).chain().in_set(Phase::Physics),
        (
            righting::right_tanks,
            ram::shove,
            damage::deal,
            storm::close_in,
            referee::settle_deaths,
            flags::contest,
            boost::heal_and_wear_off,
            bonus::collect,
            bonus::restock,
            spawn::spawn_tanks,
            capture::capture,
        )
            .chain()
            .in_set(Phase::Rules),
    ));
}
