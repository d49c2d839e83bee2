//! Seats that change hands, and a bot whose match is played somewhere else.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;

use super::{Options, Session};
use crate::bots::{self, Mind, Script};
use crate::content::{Diagnostic, Setup};
use crate::sim::{self, Arena, Event, Events, Field, Phase, Snapshot, TankCommand, TankCommands, TankId};

impl Session {
    /// Sets a tank's controls, and benches its bot. `None` gives the bot its seat back.
    pub fn drive(&mut self, tank: TankId, command: Option<TankCommand>) {
        if let Some(command) = command {
            if !self.benched.contains_key(&tank) {
                self.benched.extend(bots::hand_over(&mut self.world, tank, Mind::Person).map(|mind| (tank, mind)));
            }
            self.world.resource_mut::<TankCommands>().0[tank.index()] = command;
        } else if let Some(mind) = self.benched.remove(&tank) {
            bots::hand_over(&mut self.world, tank, mind);
        }
    }

    /// A match with no simulation, in which only the driver of `tank` thinks, for [`Self::react`].
    pub fn of_one_bot(arena: Arc<Arena>, setup: Setup, tank: TankId) -> Result<Self, Diagnostic> {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        sim::install(&mut world, &mut Schedule::default(), &setup, arena);
        Phase::order(schedule.set_executor(SingleThreadedExecutor::new()));
        bots::install(&mut world, &mut schedule, &setup, |other| other != tank);
        let mut session = Self::of(world, schedule, setup, Options::default());
        session.script_mut(tank, Script::load).transpose()?;
        Ok(session)
    }

    /// What the bot of `tank` does in the tick after `snapshot`.
    pub fn react(&mut self, tank: TankId, field: &Field, snapshot: &Snapshot, events: &[Event]) -> TankCommand {
        self.world.resource_mut::<Field>().clone_from(field);
        self.world.resource_mut::<Snapshot>().clone_from(snapshot);
        self.world.resource_mut::<Events>().0 = events.to_vec();
        self.step();
        self.commands()[tank.index()]
    }
}
