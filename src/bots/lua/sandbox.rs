//! One tank's share of a heap, with one script and its modules loaded in it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};

use mlua::{Function, Lua};

use super::bot_state::Shared;
use super::chunks::Files;
use super::heap::Heap;
use super::luau::{self, Environment};
use super::meter::{self, Spent};
use super::{ScriptLoader, fault};
use crate::files::Diagnostic;
use crate::sync::lock;

pub struct Sandbox {
    pub environment: Environment,
    pub loader: ScriptLoader,
    pub bot: Shared,
    files: Mutex<Files>,
    pub slips: Mutex<Slips>,
    /// What the script has asked to have called when this think ends.
    pub after_think: Mutex<Option<Function>>,
    /// The same for when the match does.
    pub on_end: Mutex<Option<Function>>,
    pub heap: Arc<Heap>,
}

thread_local! {
    /// The API's functions are shared, so this is how they know whom they serve.
    static RUNNING: RefCell<Option<Arc<Sandbox>>> = const { RefCell::new(None) };
}

/// How a call into a script went.
pub struct Outcome<T> {
    pub result: Result<T, Diagnostic>,
    pub spent: Spent,
    /// Whether it ran into a limit.
    pub cut_off: bool,
}

impl Sandbox {
    pub fn new(heap: Arc<Heap>, loader: &ScriptLoader, bot: &Shared) -> mlua::Result<Arc<Self>> {
        let loader = loader.clone();
        let bot = bot.clone();
        let (files, slips, after_think, on_end) = Default::default();
        Ok(Arc::new(Self { environment: heap.admit()?, loader, bot, files, slips, after_think, on_end, heap }))
    }

    /// Does `task` for the script that is running on this thread.
    pub fn running<T>(task: impl FnOnce(&Self) -> mlua::Result<T>) -> mlua::Result<T> {
        RUNNING.with_borrow(|sandbox| task(sandbox.as_ref().ok_or(mlua::Error::CallbackDestructed)?))
    }

    pub fn lua(&self) -> &Lua {
        &self.heap.lua
    }

    pub fn files(&self) -> MutexGuard<'_, Files> {
        lock(&self.files)
    }

    /// The memory that it holds, garbage included.
    pub fn bytes(&self) -> usize {
        luau::bytes_in(self.lua(), self.environment.category)
    }

    /// Runs `script`, which calls into the script, within `steps`.
    pub fn call<T>(self: &Arc<Self>, steps: u64, script: impl FnOnce() -> mlua::Result<T>) -> Outcome<T> {
        RUNNING.set(Some(self.clone()));
        let ran =
            self.heap.visit(&self.environment, || Ok(meter::run(self.lua(), self.environment.category, steps, script)));
        RUNNING.set(None);
        let (result, spent, stop) = ran.unwrap_or_else(|error| (Err(error), Spent::default(), None));
        let cut_off = stop.is_some() || matches!(result, Err(mlua::Error::MemoryError(_)));
        let result = match (result, stop) {
            (Ok(value), None) => Ok(value),
            (result, stop) => Err(fault::explain(result.err().as_ref(), stop, &self.files())),
        };
        self.heap.tidy(self.environment.category);
        Outcome { result, spent, cut_off }
    }
}

/// The slips that a script has been warned of.
#[derive(Default)]
pub struct Slips {
    /// The fields of `tank` that are the game's to write.
    pub tank_fields: HashSet<String>,
    /// Each name that has been warned of.
    pub(super) told: HashSet<String>,
    /// What is not in the journal yet.
    pub untold: Vec<String>,
}
