//! One running match: a [`Battle`], its [`Drivers`], any [`Referee`], and hot reload.
//!
//! A session owns all its state, so any number run at once. Only [`Session::poll_files`] acts on the
//! clock, and a match in which no file changes is the same with or without it.

mod editing;
mod learning;
mod notice;
mod reload;
mod result;

use std::sync::Arc;
use std::time::Instant;

use bevy_ecs::prelude::*;

pub use editing::PlayersSeat;
pub use notice::{Log, Notice};
pub use result::{MatchResult, RESULT_VERSION, Shift, TankResult, TeamResult, VerdictResult};

use crate::bots::{Controller, Drivers, Insight, Route, Script, Turns};
use crate::content::Setup;
use crate::files::{Diagnostic, Source};
use crate::missions::Referee;
use crate::sim::{Arena, Battle, Event, Input, MatchContext, MindSign, Phase, Snapshot, TankCommand, TankId};
use notice::{Notices, REFEREE};
use reload::Reloader;

/// Names what decides how a match goes, beside its files: the engine's source, the compiler and the platform.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("BJS_BUILD"));

/// How a match is run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether a person drives the first `Human` seat. The `hrp` script drives any that is left.
    pub player: bool,
    pub scripts: ScriptMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScriptMode {
    /// One that cannot load is an error, and any error of a player or the referee fails a mission.
    #[default]
    Strict,
    /// One that cannot load leaves its tank waiting.
    Lenient,
    /// The same, and files are reloaded as they are saved.
    Watched,
}

impl Options {
    /// For a person at the keys.
    pub const PLAY: Self = Self { player: true, scripts: ScriptMode::Watched };
    /// For a person who looks on.
    pub const WATCH: Self = Self { player: false, scripts: ScriptMode::Watched };

    fn is_strict(self) -> bool {
        self.scripts == ScriptMode::Strict
    }
}

pub struct Session {
    setup: Setup,
    options: Options,
    battle: Battle,
    drivers: Drivers,
    referee: Option<Referee>,
    /// Those for the next tick, and those of the latest.
    waiting_inputs: Vec<Input>,
    applied_inputs: Vec<Input>,
    reloader: Option<Reloader>,
    notices: Notices,
}

impl Session {
    pub fn start(setup: Setup, options: Options) -> Result<Self, Diagnostic> {
        let reloader = (options.scripts == ScriptMode::Watched).then(|| Reloader::new(&setup));
        Self::start_in(Arc::new(Arena::for_match(&setup)?), setup, options).map(|session| session.alone(reloader))
    }

    /// Makes it the one match that the program is playing, which may use every core.
    fn alone(mut self, reloader: Option<Reloader>) -> Self {
        self.drivers.use_every_core();
        Self { reloader, ..self }
    }

    /// Starts a match on a map that is already built for it. No file is watched, and it plays on one thread.
    pub fn start_in(arena: Arc<Arena>, setup: Setup, options: Options) -> Result<Self, Diagnostic> {
        let player = player(&setup, options);
        Self::unloaded(arena, setup, options, |tank| Some(tank) != player).loaded(|_, script| script.load())
    }

    /// `load` is called for each tank's script, in order.
    fn loaded(
        mut self,
        mut load: impl FnMut(TankId, &mut Script) -> Result<(), Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        self.battle.has_room(&self.setup)?;
        let tanks = self.tank_ids();
        let Self { drivers, referee, notices, options, .. } = &mut self;
        let of_tanks = tanks.filter_map(|tank| drivers.script_mut(tank).map(|script| load(tank, script)));
        let of_the_referee = referee.iter_mut().map(|referee| referee.script.load());
        for fault in of_tanks.chain(of_the_referee).filter_map(Result::err) {
            if options.is_strict() {
                return Err(fault);
            }
            notices.add(Notice::Broken(fault));
        }
        Ok(self)
    }

    /// Runs `source`, which may be a module, as the first tank's script, and says whether it returned a brain.
    pub fn try_module(setup: Setup, source: Source) -> Result<(bool, Vec<Notice>), Diagnostic> {
        let mut session = Self::unloaded(Arc::new(Arena::for_match(&setup)?), setup, Options::default(), |_| true);
        let is_brain = match session.drivers.script_mut(TankId(0)) {
            Some(script) => script.load_module(source)?,
            None => false,
        };
        Ok((is_brain, session.take_notices()))
    }

    fn unloaded(arena: Arc<Arena>, setup: Setup, options: Options, has_bot: impl Fn(TankId) -> bool) -> Self {
        let battle = Battle::new(&setup, arena);
        Self {
            drivers: Drivers::new(&setup, battle.context(), has_bot),
            referee: Referee::of(&setup, battle.context(), options.is_strict()),
            battle,
            setup,
            options,
            waiting_inputs: Vec::new(),
            applied_inputs: Vec::new(),
            reloader: None,
            notices: Notices::default(),
        }
    }

    /// The same match from the start, with the next seed.
    pub fn rematch(&self) -> Result<Self, Diagnostic> {
        let mut setup = self.setup.clone();
        setup.seed = setup.seed.wrapping_add(1);
        setup.overrides.seed = Some(setup.seed);
        Ok(Self::start_in(self.context().arena.clone(), setup, self.options)?.alone(self.reloader.clone()))
    }

    /// Says who controls `tank`, from the next tick until this is called again.
    pub fn control(&mut self, tank: TankId, controller: Controller) {
        self.drivers.control(tank, controller);
    }

    /// Has a tank that is controlled from outside show a sign. Give it again in each tick.
    pub fn show_sign(&mut self, tank: TankId, sign: MindSign) {
        self.drivers.show_sign(tank, sign, self.battle.snapshot().tick);
    }

    /// Changes the match in the next tick.
    pub fn send(&mut self, input: Input) {
        self.waiting_inputs.push(input);
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        self.step_in_phases(|_| {});
    }

    /// The same, calling `after` as each phase ends, so that they can be timed.
    pub fn step_in_phases(&mut self, mut after: impl FnMut(Phase)) {
        if self.snapshot().is_over() {
            return;
        }
        let battle = &mut self.battle;
        if let Some(referee) = &mut self.referee {
            self.waiting_inputs.extend(referee.step(
                battle.context(),
                battle.snapshot(),
                battle.events(),
                &self.drivers,
            ));
        }
        self.drivers.step_in_phases(battle.context(), battle.snapshot(), battle.events(), &mut after);
        self.applied_inputs = std::mem::take(&mut self.waiting_inputs);
        for tank in battle.snapshot().tanks.iter().filter(|tank| tank.alive()) {
            let sign = self.drivers.sign(tank.id, battle.snapshot().tick);
            if *sign != tank.sign {
                self.applied_inputs.push(Input::Sign { tank: tank.id, sign: sign.clone() });
            }
        }
        battle.step_in_phases(self.drivers.commands(), &self.applied_inputs, after);
        if battle.snapshot().is_over() {
            self.drivers.tell_of_the_end(&self.setup, battle.context(), battle.snapshot(), battle.events());
        }
    }

    /// Reloads whatever has been saved. Call it often: it limits how often it looks.
    pub fn poll_files(&mut self, now: Instant) {
        let Some(mut reloader) = self.reloader.take() else { return };
        if reloader.is_due(now) {
            reloader.reload_scripts(&self.setup, &mut self.drivers, &mut self.notices, now);
            if let Some(referee) = &mut self.referee {
                reloader.reload_referee(&mut referee.script, &mut self.notices, now);
            }
            if let Some(reread) = reloader.reread(&self.setup, now) {
                let problem = reread.and_then(|setup| self.take_up(setup)).err();
                reloader.set_problem(problem, &mut self.notices);
            }
        }
        self.reloader = Some(reloader);
    }

    /// New numbers in the rules apply at once. Only a change to the match, the map or what bodies are built from starts
    /// the match again.
    fn take_up(&mut self, setup: Setup) -> Result<(), Diagnostic> {
        if !(setup.same_match(&self.setup) && self.setup.rules.can_become(&setup.rules)) {
            *self = Self::start(setup, self.options)?;
            self.notices.add(Notice::Restarted);
            return Ok(());
        }
        if setup.rules != self.setup.rules {
            self.send(Input::Rules(setup.rules.clone()));
            self.notices.add(Notice::NewRules);
        }
        self.setup = setup;
        Ok(())
    }

    /// Why files as they are saved are not what is running. Each stays until it is fixed.
    pub fn problems(&self) -> Vec<&Diagnostic> {
        let of_scripts = self.drivers.scripts().filter_map(|(_, script)| script.problem());
        let of_the_referee = self.referee.iter().filter_map(|referee| referee.script.problem());
        let mut problems = Vec::new();
        for problem in self.reloader.iter().filter_map(Reloader::problem).chain(of_the_referee).chain(of_scripts) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        problems
    }

    /// The notices since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = self.notices.take();
        notices.extend(self.referee.iter().flat_map(|referee| Notice::logged_by(REFEREE, &referee.script)));
        notices.extend(Notice::take_logged(&self.drivers, &self.setup));
        notices
    }

    /// The count of each warning and error that happened more than once.
    pub fn repeats(&self) -> Vec<Notice> {
        Notice::repeats(&self.drivers, &self.setup)
    }

    /// The result so far.
    pub fn result(&self) -> MatchResult {
        MatchResult::of(&self.setup, self.snapshot()).with_drivers(&self.drivers)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn context(&self) -> &MatchContext {
        self.battle.context()
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.battle.snapshot()
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        self.battle.events()
    }

    /// What each tank was told to do in the latest tick.
    pub fn commands(&self) -> &[TankCommand] {
        self.drivers.commands()
    }

    /// The inputs that were applied in the latest tick.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.applied_inputs.iter()
    }

    pub fn turns(&self) -> &Turns {
        self.drivers.turns()
    }

    /// The tank that is left to a person, and has no bot.
    pub fn player(&self) -> Option<TankId> {
        player(&self.setup, self.options)
    }

    pub fn route(&self, tank: TankId) -> Option<Route> {
        self.drivers.route(tank)
    }

    pub fn insight(&self, tank: TankId) -> Option<Insight> {
        self.drivers.insight(tank, self.context(), self.snapshot())
    }

    pub fn script(&self, tank: TankId) -> Option<&Script> {
        self.drivers.script(tank)
    }

    pub fn referee(&self) -> Option<&Referee> {
        self.referee.as_ref()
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
