//! Matches that are learnt from: by agents in another program, and by scripts that keep a store.

use std::sync::Arc;

use super::{Options, Session};
use crate::bots::{Controller, Data, Facts, Orders, Script};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::sim::{Arena, TankId};

impl Session {
    /// Starts a match in which these `tanks` have no bot, and are given orders.
    pub fn for_agents(arena: Arc<Arena>, setup: Setup, tanks: &[TankId]) -> Result<Self, Diagnostic> {
        let mut session = Self::unloaded(arena, setup, Options::default(), |tank| !tanks.contains(&tank))
            .loaded(|_, script| script.load())?;
        for &tank in tanks {
            session.control(tank, Controller::Orders(Orders::default()));
        }
        Ok(session)
    }

    /// Has `read` look at what one of those tanks knows now. Each event is in one such look.
    pub fn look<T>(&mut self, tank: TankId, read: impl FnOnce(Facts) -> T) -> T {
        self.drivers.look(tank, self.battle.context(), self.battle.snapshot(), self.battle.events(), read)
    }

    /// What it knew at the last of those.
    pub fn facts(&self, tank: TankId) -> Facts<'_> {
        self.drivers.facts(tank, self.context())
    }

    pub fn script_mut(&mut self, tank: TankId) -> Option<&mut Script> {
        self.drivers.script_mut(tank)
    }

    /// Starts a match in which each script's `bjs.store` is as [`Self::take_stores`] gave it after another.
    pub fn with_stores(arena: Arc<Arena>, setup: Setup, mut stores: Vec<Data>) -> Result<Self, Diagnostic> {
        if stores.is_empty() {
            return Self::start_in(arena, setup, Options::default());
        }
        Self::unloaded(arena, setup, Options::default(), |_| true).loaded(|tank, script| {
            script.load_with(std::mem::take(&mut stores[tank.index()]));
            Ok(())
        })
    }

    /// By tank.
    pub fn take_stores(&mut self) -> Vec<Data> {
        self.tank_ids().map(|tank| self.script_mut(tank).map(Script::take_store).unwrap_or_default()).collect()
    }
}
