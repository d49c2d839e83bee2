//! One tank's script through a match: loading it, thinking with it, and swapping it for a new one.

use std::sync::{Arc, Mutex};

use mlua::Value;

use super::Data;
use super::api::{Context, Shared, TankTable};
use super::brain::Brain;
use super::loader::ScriptLoader;
use super::meter::{self, LOAD_STEPS, MEMORY_CAP, THINK_STEPS};
use super::slips::slips;
use super::vm::Vm;
use crate::bots::orders::Orders;
use crate::bots::senses::{Percept, Senses};
use crate::bots::{BrainNode, Entry, EntryKind, Insight, Journal, Switch};
use crate::content::{Diagnostic, Origin, Place, Probe, Source};
use crate::sim::{Field, Rng};
use crate::sync::lock;

/// A think that fails leaves a debt of the steps it used, and each later turn pays off this many.
/// While the debt is over `CREDIT` the script sits out, so a runaway cannot slow the match.
const REPAYMENT: u64 = 1000;
const CREDIT: u64 = 3 * THINK_STEPS;

/// The most of `tank.memory` that the inspector reads, in entries.
const MEMORY_SHOWN: usize = 2000;

/// The most that a reload carries over. Only a long string that is in it many times can make it so large.
const MEMORY_CARRIED: usize = MEMORY_CAP / 2;

pub struct Script {
    /// As the match file names it.
    name: String,
    loader: ScriptLoader,
    context: Shared,
    running: Option<Running>,
    /// The brain before the last reload, until the new one has got through a think.
    fallback: Option<Running>,
    /// What the last attempt to load looked at, if that is not the running brain.
    failed_probes: Option<Vec<Probe>>,
    /// Why the saved script is not the one running.
    problem: Option<Diagnostic>,
    debt: u64,
    last_steps: u64,
    errors: u32,
    reloads: u32,
}

struct Running {
    vm: Vm,
    brain: Brain,
    tank: TankTable,
    /// Whether it has thought yet.
    started: bool,
}

impl Script {
    pub(in crate::bots) fn new(name: &str, loader: ScriptLoader, field: Field, rng: Rng) -> Self {
        let context = Arc::new(Mutex::new(Context::new(field, loader.names.clone(), rng)));
        Self {
            name: name.to_owned(),
            loader,
            context,
            running: None,
            fallback: None,
            failed_probes: None,
            problem: None,
            debt: 0,
            last_steps: 0,
            errors: 0,
            reloads: 0,
        }
    }

    pub fn load(&mut self) -> Result<(), Diagnostic> {
        self.swap_in().map(|()| self.warn_of_slips())
    }

    /// A brain that was running stays in reserve until the new one has got through a think.
    fn swap_in(&mut self) -> Result<(), Diagnostic> {
        let loaded = self.run_file();
        let running = loaded
            .and_then(|(vm, brain)| self.take_over(vm, brain))
            .inspect_err(|fault| self.problem = Some(fault.clone()))?;
        self.fallback = self.running.replace(running).filter(|old| old.started).or(self.fallback.take());
        (self.problem, self.failed_probes, self.debt) = (None, None, 0);
        Ok(())
    }

    /// Loads the script again. If that fails, the old brain runs on.
    pub fn reload(&mut self) -> Result<(), Diagnostic> {
        self.swap_in().inspect_err(|_| self.errors += 1)?;
        self.reloads += 1;
        lock(&self.context).journal.faults.clear();
        self.warn_of_slips();
        Ok(())
    }

    fn warn_of_slips(&self) {
        let Some(Running { vm, .. }) = &self.running else { return };
        let on_disk = self.sources().into_iter().filter(|source| matches!(source.origin, Origin::Disk(_)));
        for slip in on_disk.flat_map(|source| slips(&source, &vm.lua)) {
            let Context { journal, senses, .. } = &mut *lock(&self.context);
            journal.log(senses.now, EntryKind::Warning(slip));
        }
    }

    /// Runs a file that need not return a brain, and says whether it did.
    pub fn load_module(&mut self) -> Result<bool, Diagnostic> {
        Ok(self.run_file()?.1.is_some())
    }

    fn run_file(&mut self) -> Result<(Vm, Option<Brain>), Diagnostic> {
        let probes = self.failed_probes.insert(Vec::new());
        let source = self.loader.find_tank(&self.name, probes)?;
        let mut vm = Vm::new(&self.loader, &self.context).map_err(|error| Diagnostic::new(error.to_string()))?;
        vm.files().probes.clone_from(probes);
        lock(&self.context).begin_load();
        let outcome = vm.call(LOAD_STEPS, |vm| Brain::of(vm.run_script(source, &self.loader)?));
        probes.clone_from(&vm.files().probes);
        Ok((vm, outcome.result?))
    }

    /// Makes a freshly loaded brain ready to run, with the memory of the one before.
    fn take_over(&self, vm: Vm, brain: Option<Brain>) -> Result<Running, Diagnostic> {
        let origin = vm.files().chunks[0].source.origin.clone();
        let brain = brain.ok_or_else(|| {
            let fault = Diagnostic::new("the script must return a brain: a function, or a machine, plan or tree")
                .in_file(&origin);
            let text = vm.files().chunks[0].source.text.clone();
            fault
                .at(Place::of_line(&text, text.trim_end().lines().count().max(1)))
                .with_help("end it with `return function(tank) ... end`")
        })?;
        let mut memory = Data::default();
        if let Some(old) = &self.running {
            // A module saved half way can be valid Lua that lacks only its `return`.
            let was_whole = |name: &str| old.vm.files().chunks.iter().any(|chunk| chunk.name == name && chunk.returned);
            if let Some(chunk) = vm.files().chunks.iter().find(|chunk| !chunk.returned && was_whole(&chunk.name)) {
                return Err(Diagnostic::new("this module no longer returns anything").in_file(&chunk.source.origin));
            }
            let copied = Data::copy(&old.tank.memory(), MEMORY_CARRIED);
            if copied.too_large {
                return Err(Diagnostic::new("`tank.memory` is too large to carry over to the new script")
                    .in_file(origin)
                    .with_help("start the match again"));
            }
            memory = copied.data;
        }
        let tank = TankTable::new(&vm.lua, &self.context, &memory)
            .map_err(|error| Diagnostic::new(error.to_string()).in_file(origin))?;
        Ok(Running { vm, brain, tank, started: false })
    }

    /// One think. Returns the messages that it sent.
    pub(in crate::bots) fn think(&mut self, senses: &mut Senses, orders: &mut Orders, field: &Field) -> Vec<Percept> {
        self.debt = self.debt.saturating_sub(REPAYMENT);
        let Some(running) = self.running.as_mut().filter(|_| self.debt <= CREDIT) else { return Vec::new() };
        let respawned = senses.percepts.iter().any(|percept| matches!(percept, Percept::Death { .. }));
        let (now, before) = (senses.now, orders.clone());
        lock(&self.context).begin_think(senses, &before, field);
        let Running { vm, brain, tank, started } = running;
        let outcome = vm.call(THINK_STEPS, |vm| {
            tank.refresh(&vm.lua, &lock(&self.context))?;
            if respawned && *started {
                brain.reset(tank.table())?;
                let (owner, to, reason) =
                    ("tank".into(), Some("a new life".into()), "it was destroyed, so its brain starts afresh".into());
                lock(&self.context).journal.switch(Switch { tick: now, owner, from: None, to, reason });
            }
            brain.think(tank.table())
        });
        *started = true;
        self.last_steps = outcome.steps;
        let mut context = lock(&self.context);
        let messages = context.end_think(senses, orders);
        let fallback = self.fallback.take();
        if let Err(fault) = outcome.result.map_err(|fault| tank.advise(fault)) {
            self.errors += 1;
            self.debt += if outcome.cut_off { THINK_STEPS } else { outcome.steps };
            context.journal.log(now, EntryKind::Error(fault.clone()));
            // A save that loads and then fails at once is a broken save too.
            if let Some(old) = fallback {
                context.journal.log(now, EntryKind::Warning("so the script as it was before that save runs on".into()));
                self.failed_probes = self.running.replace(old).map(|new| new.vm.files().probes.clone());
                (self.problem, self.reloads, self.debt, *orders) =
                    (Some(fault), self.reloads.saturating_sub(1), 0, before);
            }
        }
        messages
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
            .or_else(|| Some(self.running.as_ref()?.vm.files().probes.clone()))
            .unwrap_or_default()
    }

    /// The running script, then its modules.
    pub fn sources(&self) -> Vec<Source> {
        self.running
            .as_ref()
            .map_or(Vec::new(), |running| running.vm.files().chunks.iter().map(|chunk| chunk.source.clone()).collect())
    }

    pub fn journal<T>(&self, read: impl FnOnce(&Journal) -> T) -> T {
        read(&lock(&self.context).journal)
    }

    /// What it has logged since this was last called.
    pub fn take_unread(&self) -> impl Iterator<Item = Entry> + use<> {
        lock(&self.context).journal.take_unread().into_iter()
    }

    /// Its nodes, with the root first.
    pub fn brain(&self) -> Vec<BrainNode> {
        self.running.as_ref().inspect(|running| running.vm.tidy()).map_or(Vec::new(), |running| running.brain.read())
    }

    pub(in crate::bots) fn insight(&self) -> Insight {
        let memory = self.running.as_ref().map_or(Value::Nil, |running| running.tank.memory());
        let heap = self.running.as_ref().map_or(0, |running| meter::heap_size(&running.vm.lua));
        let context = lock(&self.context);
        Insight {
            brain: self.brain(),
            faults: context.journal.faults.clone(),
            memory: Data::copy(&memory, MEMORY_SHOWN).data.lines(),
            budget_used: self.last_steps as f32 / THINK_STEPS as f32,
            memory_used: heap as f32 / MEMORY_CAP as f32,
            drawings: context.drawings.clone(),
            ..Insight::default()
        }
    }
}
