//! One running match: its world, its drivers and hot reload.
//!
//! A session owns all its state, so any number run at once. Only [`Session::poll_files`] acts on the
//! clock, and a match in which no file changes is the same with or without it.

mod editing;
mod metronome;
mod notice;
mod reload;
mod result;
mod seats;
mod stopwatch;
mod watcher;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;

pub use metronome::Metronome;
pub use notice::Notice;
pub use result::{MatchResult, RESULT_VERSION, SCORE_BOUND, Shift, TankResult};
pub use stopwatch::Stopwatch;

use crate::bots::{self, Bots, Insight, Mind, Route, Script, Turns};
use crate::content::{Diagnostic, Setup, Source};
use crate::sim::{self, Arena, Event, Events, Field, Input, Inputs, Snapshot, TankCommand, TankCommands, TankId};

/// Names what decides how a match goes, beside its files: the engine's source, the compiler and the platform.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("BJS_BUILD"));

/// How a match is run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether a person drives the first `Human` seat. The `hrp` script drives any that is left.
    pub player: bool,
    /// Whether files are watched. If so, a script that cannot load leaves its tank waiting for the
    /// fix. If not, it is an error.
    pub hot_reload: bool,
}

pub struct Session {
    setup: Setup,
    options: Options,
    world: World,
    schedule: Schedule,
    reloader: Option<reload::Reloader>,
    notices: Vec<Notice>,
    /// The bots whose seats are lent to people.
    benched: BTreeMap<TankId, Mind>,
}

impl Session {
    pub fn start(setup: Setup, options: Options) -> Result<Self, Diagnostic> {
        let reloader = options.hot_reload.then(|| reload::Reloader::new(&setup));
        Ok(Self { reloader, ..Self::start_in(Arc::new(Arena::for_match(&setup)?), setup, options)? })
    }

    /// Starts a match on a map that is already built for it. No file is watched.
    pub fn start_in(arena: Arc<Arena>, setup: Setup, options: Options) -> Result<Self, Diagnostic> {
        let mut session = Self::unloaded(arena, setup, options);
        session.has_room()?;
        for tank in session.tank_ids() {
            match session.script_mut(tank, Script::load) {
                Some(Err(fault)) if options.hot_reload => session.notice(Notice::Broken(fault)),
                Some(Err(fault)) => return Err(fault),
                _ => {}
            }
        }
        Ok(session)
    }

    /// Refuses a match that is about to begin, if a tank has found nowhere to stand.
    pub fn has_room(&self) -> Result<(), Diagnostic> {
        let tanks = &self.snapshot().tanks;
        let Some(first) = tanks.iter().position(|tank| !tank.alive()) else { return Ok(()) };
        let seated = tanks.iter().filter(|tank| tank.alive()).count();
        let cause = format!("the map has room for about {seated} of these {} tanks", tanks.len());
        Err(self.setup.seat_fault(&self.setup.seats[first], "count", &cause).with_help("use fewer, or a larger map"))
    }

    /// Runs `source`, which may be a module, as the first tank's script, and says whether it returned a brain.
    pub fn try_module(setup: Setup, source: Source) -> Result<(bool, Vec<Notice>), Diagnostic> {
        let mut session = Self::unloaded(Arc::new(Arena::for_match(&setup)?), setup, Options::default());
        let is_brain = session.script_mut(TankId(0), |script| script.load_module(source)).unwrap_or(Ok(false))?;
        Ok((is_brain, session.take_notices()))
    }

    /// A match in which no bot thinks, for [`Self::step_with`].
    pub fn without_brains(arena: Arc<Arena>, setup: Setup) -> Self {
        Self::build(arena, setup, Options::default(), |_| true)
    }

    fn unloaded(arena: Arc<Arena>, setup: Setup, options: Options) -> Self {
        let player = player(&setup, options);
        Self::build(arena, setup, options, |tank| Some(tank) == player)
    }

    fn build(arena: Arc<Arena>, setup: Setup, options: Options, driven: impl Fn(TankId) -> bool) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        schedule.set_executor(SingleThreadedExecutor::new());
        sim::install(&mut world, &mut schedule, &setup, arena);
        bots::install(&mut world, &mut schedule, &setup, driven);
        Self::of(world, schedule, setup, options)
    }

    fn of(world: World, schedule: Schedule, setup: Setup, options: Options) -> Self {
        Self { setup, options, world, schedule, reloader: None, notices: Vec::new(), benched: BTreeMap::new() }
    }

    /// The same match from the start, with the next seed.
    pub fn rematch(&self) -> Result<Self, Diagnostic> {
        let mut setup = self.setup.clone();
        setup.seed = setup.seed.wrapping_add(1);
        setup.overrides.seed = Some(setup.seed);
        Ok(Self { reloader: self.reloader.clone(), ..Self::start_in(self.field().arena.clone(), setup, self.options)? })
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        if !self.snapshot().over {
            self.schedule.run(&mut self.world);
        }
    }

    /// Plays one tick of a match without brains, with a command for each tank.
    pub fn step_with(&mut self, commands: &[TankCommand]) {
        self.world.resource_mut::<TankCommands>().0.copy_from_slice(commands);
        self.step();
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn field(&self) -> &Field {
        self.world.resource()
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.world.resource()
    }

    pub fn turns(&self) -> &Turns {
        self.world.resource()
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.world.resource::<Events>().0
    }

    /// What each tank was told to do in the latest tick.
    pub fn commands(&self) -> &[TankCommand] {
        &self.world.resource::<TankCommands>().0
    }

    /// The inputs that were applied in the latest tick.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.world.resource::<Inputs>().applied.iter()
    }

    /// Times each phase of every tick from now on.
    pub fn time_phases(&mut self) -> Stopwatch {
        Stopwatch::attach(&mut self.schedule)
    }

    /// The tank that a person drives.
    pub fn player(&self) -> Option<TankId> {
        player(&self.setup, self.options)
    }

    /// Sets the player's controls. They hold until they are set again.
    pub fn control(&mut self, command: TankCommand) {
        if let Some(player) = self.player() {
            self.world.resource_mut::<TankCommands>().0[player.index()] = command;
        }
    }

    /// Changes the match in the next tick.
    pub fn send(&mut self, input: Input) {
        self.world.resource_mut::<Inputs>().waiting.push(input);
    }

    pub fn route(&self, tank: TankId) -> Option<Route> {
        bots::route(&self.world, tank)
    }

    pub fn insight(&self, tank: TankId) -> Option<Insight> {
        bots::insight(&self.world, tank)
    }

    pub fn script(&self, tank: TankId) -> Option<&Script> {
        match self.world.get(self.bot(tank))? {
            Mind::Script(script) => Some(script),
            _ => None,
        }
    }

    fn script_mut<T>(&mut self, tank: TankId, change: impl FnOnce(&mut Script) -> T) -> Option<T> {
        match &mut *self.world.get_mut(self.bot(tank))? {
            Mind::Script(script) => Some(change(script)),
            _ => None,
        }
    }

    fn bot(&self, tank: TankId) -> Entity {
        self.world.resource::<Bots>().0[tank.index()]
    }

    pub fn tank_ids(&self) -> impl Iterator<Item = TankId> + use<> {
        (0..self.setup.seats.len() as u16).map(TankId)
    }

    pub fn name(&self, tank: TankId) -> &str {
        &self.setup.seats[tank.index()].name
    }
}

fn player(setup: &Setup, options: Options) -> Option<TankId> {
    setup.first_human().filter(|_| options.player).map(|seat| TankId(seat as u16))
}
