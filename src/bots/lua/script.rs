//! One script through a match: loading it, thinking with it, and swapping it for a new one.

use std::sync::{Arc, Mutex};

use mlua::Value;

use super::api::{self, TankTable};
use super::bot_state::{BotState, Shared};
use super::brain::Brain;
use super::debt::Debt;
use super::inherit::{Inherited, inherit};
use super::meter::{LOAD_STEPS, MEMORY_CAP};
use super::sandbox::Sandbox;
use super::unasked::unasked_conditions;
use super::{Asked, Handle, HeapPool, ScriptLoader, modules};
use crate::bots::data::Data;
use crate::bots::senses::{Percept, Senses};
use crate::bots::{BrainNode, Entry, EntryKind, Insight, Journal, Orders, Switch};
use crate::content::Texts;
use crate::files::{Diagnostic, Origin, Place, Probe, Source, Stamp};
use crate::sim::{MatchContext, Rng, Tick};
use crate::sync::lock;

/// The most of `tank.memory` that the inspector reads, in entries.
const MEMORY_SHOWN: usize = 2000;

/// It is a tank's, unless it is handed something else.
pub struct Script<H = TankTable> {
    /// As the match file names it.
    name: String,
    /// Which tick of the six it thinks in.
    turn: u32,
    loader: ScriptLoader,
    heaps: HeapPool,
    pub(super) bot: Shared,
    pub(super) running: Option<Running<H>>,
    /// The brain before the last reload, until the new one has got through a think.
    fallback: Option<Running<H>>,
    /// What the last attempt to load looked at, if that is not the running brain.
    failed_probes: Option<Vec<Probe>>,
    /// The modules that it asked for, if it did not load.
    asked_in_vain: Vec<Asked>,
    /// The files that the last attempt to load ran, with the script first.
    tried: Vec<Source>,
    /// Why the saved script is not the one running.
    problem: Option<Diagnostic>,
    /// What `bjs.store` starts as.
    pub store: Data,
    last_steps: u64,
    errors: u32,
    reloads: u32,
}

pub(super) struct Running<H> {
    brain: Brain,
    pub handle: H,
    /// Whether it has thought yet.
    started: bool,
    /// Whether its memory lacks functions that the script before it had put there.
    has_partial_memory: bool,
    debt: Debt,
    pub sandbox: Arc<Sandbox>,
}

impl<H: Handle> Script<H> {
    pub(in crate::bots) fn new(
        name: &str,
        turn: u32,
        loader: ScriptLoader,
        heaps: HeapPool,
        context: MatchContext,
        rng: Rng,
    ) -> Self {
        let bot = Arc::new(Mutex::new(BotState::new(context, loader.names.clone(), rng)));
        Self {
            name: name.to_owned(),
            turn,
            loader,
            heaps,
            bot,
            running: None,
            fallback: None,
            failed_probes: None,
            asked_in_vain: Vec::new(),
            tried: Vec::new(),
            problem: None,
            store: Data::default(),
            last_steps: 0,
            errors: 0,
            reloads: 0,
        }
    }

    pub fn load(&mut self) -> Result<(), Diagnostic> {
        self.swap_in(true).map(|()| self.warn_of_slips())
    }

    /// A brain that was running stays in reserve until the new one has got through a think.
    fn swap_in(&mut self, keeps_memory: bool) -> Result<(), Diagnostic> {
        let loaded = self.run_file();
        let running = loaded
            .and_then(|(sandbox, brain)| self.take_over(sandbox, brain, keeps_memory))
            .inspect_err(|fault| self.problem = Some(fault.clone()))?;
        self.fallback = self.running.replace(running).filter(|old| old.started).or(self.fallback.take());
        self.problem = None;
        self.failed_probes = None;
        Ok(())
    }

    /// Loads the script again. If that fails, the old brain runs on.
    pub fn reload(&mut self) -> Result<(), Diagnostic> {
        self.swap_in(true).inspect_err(|_| self.errors += 1)?;
        self.reloads += 1;
        lock(&self.bot).journal.faults.clear();
        self.warn_of_slips();
        Ok(())
    }

    /// Runs `drafts` in place of their files from now on. It loads again if they change any of its own.
    pub fn run_drafts(&mut self, drafts: Texts) {
        let before = std::mem::replace(&mut self.loader.drafts, drafts);
        let is_changed = |source: &Source| match self.loader.drafts.get(&source.origin) {
            Some(text) => *text != source.text,
            None => before.get(&source.origin).is_some(),
        };
        // A save is left to hot reload, which tells of it.
        let is_saved = self.probes().iter().any(|probe| Stamp::of(&probe.path) != probe.stamp);
        if !is_saved && self.files().iter().any(is_changed) {
            // What is wrong is kept as its problem.
            let _ = self.reload();
        }
    }

    fn warn_of_slips(&self) {
        let on_disk = self.sources().into_iter().filter(|source| matches!(source.origin, Origin::Disk(_)));
        for slip in on_disk.flat_map(|source| unasked_conditions(&source)) {
            self.warn(slip);
        }
        if let Some(running) = &self.running {
            self.tell_slips(&running.sandbox);
        }
    }

    fn tell_slips(&self, sandbox: &Sandbox) {
        for slip in std::mem::take(&mut lock(&sandbox.slips).untold) {
            self.warn(slip);
        }
    }

    fn warn(&self, text: String) {
        let BotState { journal, senses, .. } = &mut *lock(&self.bot);
        journal.log(senses.now, EntryKind::Warning(text));
    }

    /// Runs a file that need not return a brain, and says whether it did.
    pub fn load_module(&mut self, source: Source) -> Result<bool, Diagnostic> {
        let (sandbox, brain) = self.run_source(source)?;
        self.tell_slips(&sandbox);
        Ok(brain.is_some())
    }

    fn run_file(&mut self) -> Result<(Arc<Sandbox>, Option<Brain>), Diagnostic> {
        let source = self.loader.find_script(&self.name, self.failed_probes.insert(Vec::new()))?;
        self.run_source(source)
    }

    fn run_source(&mut self, source: Source) -> Result<(Arc<Sandbox>, Option<Brain>), Diagnostic> {
        let probes = self.failed_probes.get_or_insert_default();
        let heap = self.heaps.heap(&self.name, self.turn);
        let sandbox = heap.and_then(|heap| Sandbox::new(heap, &self.loader, &self.bot));
        let sandbox = sandbox.map_err(|error| Diagnostic::new(error.to_string()))?;
        sandbox.files().probes.clone_from(probes);
        lock(&self.bot).begin_load();
        let outcome = sandbox.call(LOAD_STEPS, || {
            api::give_options(&sandbox)?;
            api::give_store(&sandbox, &self.store)?;
            Brain::of(modules::run_script(&sandbox, source)?)
        });
        probes.clone_from(&sandbox.files().probes);
        self.tried = sandbox.files().chunks.iter().map(|chunk| chunk.source.clone()).collect();
        self.asked_in_vain = if matches!(outcome.result, Ok(Some(_))) { Vec::new() } else { self.asked_in(&sandbox) };
        Ok((sandbox, outcome.result?))
    }

    fn asked_in(&self, sandbox: &Sandbox) -> Vec<Asked> {
        let asked =
            |(scope, module): &(_, String)| Asked { script: self.name.clone(), module: module.clone(), scope: *scope };
        sandbox.files().asked().map(asked).collect()
    }

    /// Every module that it has asked for, in no order.
    pub fn asked(&self) -> Vec<Asked> {
        self.running.as_ref().map_or_else(|| self.asked_in_vain.clone(), |running| self.asked_in(&running.sandbox))
    }

    /// Makes a freshly loaded brain ready to run, with the memory of the one before.
    fn take_over(
        &self,
        sandbox: Arc<Sandbox>,
        brain: Option<Brain>,
        keeps_memory: bool,
    ) -> Result<Running<H>, Diagnostic> {
        let Source { origin, text } = sandbox.files().chunks[0].source.clone();
        let brain = brain.ok_or_else(|| {
            let (wanted, example) = H::WANTED;
            Diagnostic::new(format!("the script must return {wanted}"))
                .in_file(&origin)
                .at(Place::of_line(&text, text.trim_end().lines().count().max(1)))
                .with_help(format!("end it with `{example}`"))
        })?;
        // A script that has not thought yet has only what it was handed.
        let old = self.running.as_ref().filter(|old| old.started).or(self.fallback.as_ref()).or(self.running.as_ref());
        if let Some(old) = old {
            // A module saved half way can be valid Lua that lacks only its `return`.
            let was_whole = |name: &str| old.sandbox.files().named(name).is_some_and(|chunk| chunk.value().is_some());
            if let Some(chunk) =
                sandbox.files().chunks.iter().find(|chunk| chunk.value().is_none() && was_whole(&chunk.name))
            {
                return Err(Diagnostic::new("this module no longer returns anything").in_file(&chunk.source.origin));
            }
        }
        let made = sandbox.heap.visit(&sandbox.environment, || {
            let Inherited { memory, is_partial } =
                match old.filter(|_| keeps_memory).map(|old| (old, old.handle.memory())) {
                    Some((old, Value::Table(memory))) => {
                        inherit(&memory, (&old.sandbox, old.brain.value()), (&sandbox, brain.value()))?
                    }
                    _ => Inherited { memory: sandbox.lua().create_table()?, is_partial: false },
                };
            Ok((H::new(&sandbox, memory)?, is_partial))
        });
        let (handle, has_partial_memory) = made.map_err(|error| Diagnostic::new(error.to_string()).in_file(&origin))?;
        if has_partial_memory {
            let text =
                "`tank.memory` held functions that the new script does not have, so they and their objects are gone";
            lock(&sandbox.slips).untold.push(text.to_owned());
        }
        Ok(Running { brain, handle, started: false, has_partial_memory, debt: Debt::new(&sandbox), sandbox })
    }

    /// Whether it thinks in this turn. It may have no brain, or be in debt.
    pub(super) fn takes_its_turn(&mut self) -> bool {
        self.running.as_mut().is_some_and(|running| running.debt.may_think(&running.sandbox))
    }

    /// Calls the brain, once its state has been lent what it works on.
    pub(super) fn call_brain(&mut self, now: Tick, respawned: bool) -> Result<(), Diagnostic> {
        let Some(Running { sandbox, brain, handle, started, debt, .. }) = &mut self.running else { return Ok(()) };
        let sandbox = sandbox.clone();
        let outcome = sandbox.call(self.loader.budget, || {
            handle.refresh(&sandbox)?;
            if respawned && *started {
                brain.reset(handle.table())?;
                let owner = "tank".into();
                let to = Some("a new life".into());
                let reason = "it was destroyed, so its brain starts afresh".into();
                lock(&self.bot).journal.switch(Switch { tick: now, owner, from: None, to, reason });
            }
            let thought = brain.think(handle.table());
            let last = lock(&sandbox.after_think).take();
            thought.and_then(|()| last.map_or(Ok(()), |last| last.call(())))
        });
        *started = true;
        debt.note(&outcome);
        self.last_steps = outcome.spent.most();
        let result = outcome.result.map_err(|fault| handle.advise(fault, &sandbox));
        self.tell_slips(&sandbox);
        result
    }

    /// Notes how a think went, once its state has been handed back. Says whether the brain before the last reload has
    /// taken over again.
    pub(super) fn settle(&mut self, now: Tick, result: Result<(), Diagnostic>) -> bool {
        let fallback = self.fallback.take();
        let Err(fault) = result else { return false };
        self.note_error(now, fault.clone());
        fallback.map(|old| self.fall_back(old, fault)).is_some()
    }

    pub(super) fn note_error(&mut self, now: Tick, fault: Diagnostic) {
        self.errors += 1;
        lock(&self.bot).journal.log(now, EntryKind::Error(fault));
    }

    pub(super) fn budget(&self) -> u64 {
        self.loader.budget
    }

    /// A save that loads and then fails at once is a broken save too, unless what it inherited is to blame.
    fn fall_back(&mut self, old: Running<H>, fault: Diagnostic) {
        let Some(new) = self.running.replace(old) else { return };
        if new.has_partial_memory && self.swap_in(false).is_ok() {
            return self.warn("so the script is tried again with an empty `tank.memory`".into());
        }
        self.warn("so the script as it was before that save runs on".into());
        self.failed_probes = Some(new.sandbox.files().probes.clone());
        self.problem = Some(fault);
        self.reloads = self.reloads.saturating_sub(1);
    }

    /// What tells its heap from all others. `None` while it may touch a second, as it does just after a reload.
    pub(in crate::bots) fn heap_key(&self) -> Option<usize> {
        let heap = self.running.as_ref().map_or(0, |running| Arc::as_ptr(&running.sandbox.heap).addr());
        self.fallback.is_none().then_some(heap)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Why the script as saved is not the one running, if so.
    pub fn problem(&self) -> Option<&Diagnostic> {
        self.problem.as_ref()
    }

    /// The thinks and reloads that failed.
    pub fn errors(&self) -> u32 {
        self.errors
    }

    pub fn reloads(&self) -> u32 {
        self.reloads
    }

    /// The paths whose change calls for a reload.
    pub fn probes(&self) -> Vec<Probe> {
        self.failed_probes
            .clone()
            .or_else(|| Some(self.running.as_ref()?.sandbox.files().probes.clone()))
            .unwrap_or_default()
    }

    /// The running script, then its modules.
    pub fn sources(&self) -> Vec<Source> {
        self.running.as_ref().map_or(Vec::new(), |running| {
            running.sandbox.files().chunks.iter().map(|chunk| chunk.source.clone()).collect()
        })
    }

    /// The same, whether or not they load: those that it last tried to run, and then any others that are running.
    pub fn files(&self) -> Vec<Source> {
        let is_other = |source: &Source| self.tried.iter().all(|tried| tried.origin != source.origin);
        self.tried.iter().cloned().chain(self.sources().into_iter().filter(is_other)).collect()
    }

    /// The file and line of a node's `place`.
    pub fn locate(&self, place: &str) -> Option<(Origin, usize)> {
        let (name, line) = place.rsplit_once(':')?;
        let origin = self.running.as_ref()?.sandbox.files().named(name)?.source.origin.clone();
        Some((origin, line.parse().ok()?))
    }

    pub fn journal<T>(&self, read: impl FnOnce(&Journal) -> T) -> T {
        read(&lock(&self.bot).journal)
    }

    /// What it has logged since this was last called.
    pub fn take_unread(&self) -> impl Iterator<Item = Entry> + use<H> {
        lock(&self.bot).journal.take_unread().into_iter()
    }

    /// Its nodes, with the root first.
    pub fn brain(&self) -> Vec<BrainNode> {
        self.running.as_ref().map_or(Vec::new(), |running| running.brain.read())
    }

    /// Whether it returns a plain function, which has no nodes of its own.
    pub fn is_plain_function(&self) -> bool {
        self.running.as_ref().is_some_and(|running| matches!(running.brain, Brain::Function(_)))
    }
}

impl Script {
    /// One think. Returns the messages that it sent.
    pub(in crate::bots) fn think(
        &mut self,
        senses: &mut Senses,
        orders: &mut Orders,
        context: &MatchContext,
    ) -> Vec<Percept> {
        if !self.takes_its_turn() {
            return Vec::new();
        }
        let respawned = senses.percepts.iter().any(|percept| matches!(percept, Percept::Death { .. }));
        let now = senses.now;
        let before = orders.clone();
        lock(&self.bot).begin_think(senses, &before, context);
        let result = self.call_brain(now, respawned);
        let messages = lock(&self.bot).end_think(senses, orders);
        if self.settle(now, result) {
            *orders = before;
        }
        messages
    }

    pub(in crate::bots) fn insight(&self) -> Insight {
        let memory = self.running.as_ref().map_or(Value::Nil, |running| running.handle.memory());
        let heap = self.running.as_ref().map_or(0, |running| running.sandbox.bytes());
        let bot = lock(&self.bot);
        Insight {
            brain: self.brain(),
            faults: bot.journal.faults.clone(),
            memory: Data::copy(&memory, MEMORY_SHOWN).data.lines(),
            budget_used: self.last_steps as f32 / self.loader.budget as f32,
            memory_used: heap as f32 / MEMORY_CAP as f32,
            drawings: bot.drawings.clone(),
            ..Insight::default()
        }
    }
}
