//! One match's world, and the order of its systems.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::clock::{self, Clock};
use super::command::TankCommands;
use super::input::{self, Inputs};
use super::modes::{self, ModeStage};
use super::{
    Arena, Event, Events, Input, MatchContext, Objectives, Phase, Snapshot, TankCommand, Tick, blow, bonus, boost,
    capture, credit, damage, deaths, gun, physics, prop, ram, remains, righting, shot, spawn, tank, ticks, tracks,
};
use crate::content::Setup;
use crate::files::Diagnostic;

pub struct Battle {
    world: World,
    phases: [(Phase, Schedule); 3],
}

impl Battle {
    /// The match before its first tick, on a map that is built for it.
    pub fn new(setup: &Setup, arena: Arc<Arena>) -> Self {
        let mut world = first_world(setup, MatchContext { rules: setup.rules.clone(), arena, props: Arc::default() });

        let mut weapons = physics::schedule();
        weapons.add_systems((clock::begin_tick, bonus::place_boxes, input::apply, gun::work_guns, shot::fly).chain());
        let mut motion = physics::schedule();
        motion.add_systems((tracks::drive, physics::step()).chain());
        let mut rules = rules();
        modes::install(&mut world, &mut rules, setup);

        let begin = (prop::restock, capture::capture_props, spawn::spawn_tanks, bonus::restock, capture::capture);
        physics::schedule().add_systems(begin.chain()).run(&mut world);
        Self { world, phases: [(Phase::Weapons, weapons), (Phase::Physics, motion), (Phase::Rules, rules)] }
    }

    /// Plays one tick, unless the match is over. There is a command for each tank, and `inputs` are applied first.
    pub fn step(&mut self, commands: &[TankCommand], inputs: &[Input]) {
        self.step_in_phases(commands, inputs, |_| {});
    }

    /// The same, calling `after` as each phase ends, so that they can be timed.
    pub fn step_in_phases(&mut self, commands: &[TankCommand], inputs: &[Input], mut after: impl FnMut(Phase)) {
        if self.snapshot().is_over() {
            return;
        }
        self.world.resource_mut::<TankCommands>().0.copy_from_slice(commands);
        self.world.resource_mut::<Inputs>().0.extend_from_slice(inputs);
        for (phase, schedule) in &mut self.phases {
            schedule.run(&mut self.world);
            after(*phase);
        }
        self.world.clear_trackers();
    }

    pub fn context(&self) -> &MatchContext {
        self.world.resource()
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.world.resource()
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.world.resource::<Events>().0
    }

    /// Refuses a match that is about to begin, if a tank has found nowhere to stand.
    pub fn has_room(&self, setup: &Setup) -> Result<(), Diagnostic> {
        let tanks = &self.snapshot().tanks;
        let Some(first) = tanks.iter().position(|tank| !tank.alive() && !tank.is_out()) else { return Ok(()) };
        let seated = tanks.iter().filter(|tank| tank.alive()).count();
        let cause = format!("the map has room for about {seated} of these {} tanks", tanks.len());
        Err(setup.seat_fault(&setup.seats[first], "count", &cause).with_help("use fewer, or a larger map"))
    }
}

fn first_world(setup: &Setup, context: MatchContext) -> World {
    let mut snapshot = Snapshot::default();
    snapshot.end = Tick(ticks(setup.time_limit).max(1));
    snapshot.mode = setup.mode;

    let mut world = physics::world(&context);
    world.insert_resource(context);
    world.insert_resource(snapshot);
    world.insert_resource(TankCommands(vec![TankCommand::default(); setup.seats.len()]));
    world.insert_resource(spawn::Spawner::new(setup));
    world.init_resource::<Clock>();
    world.init_resource::<Events>();
    world.init_resource::<Inputs>();
    world.init_resource::<Objectives>();
    world.init_resource::<deaths::Deaths>();
    world.init_resource::<shot::Shots>();
    world.init_resource::<blow::Blows>();
    tank::create_all(&mut world, setup);
    bonus::create_all(&mut world, setup);
    prop::create_all(&mut world, setup);
    world
}

/// The systems that every mode has, with room for its own between them.
fn rules() -> Schedule {
    let harm = (righting::right_tanks, ram::shove, ram::crash_into_props, damage::hurt_tanks, damage::knock_things);
    let settle = (credit::count_damage, deaths::settle, deaths::award_stars, prop::clear_away, remains::leave);
    let upkeep = (
        boost::heal_and_wear_off,
        bonus::collect,
        bonus::restock,
        prop::restock,
        capture::capture_props,
        spawn::spawn_tanks,
        capture::capture,
    );
    let mut rules = physics::schedule();
    rules.configure_sets((ModeStage::Hazards, ModeStage::Scoring, ModeStage::Outcome).chain());
    rules.add_systems((
        harm.chain().before(ModeStage::Hazards),
        settle.chain().after(ModeStage::Hazards).before(ModeStage::Scoring),
        upkeep.chain().after(ModeStage::Scoring).before(ModeStage::Outcome),
    ));
    rules
}
