//! One tank's share of a heap, with one script and its modules loaded in it.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard};

use mlua::{Function, Lua};

use super::heap::Heap;
use super::loader::ScriptLoader;
use super::luau::{self, Place};
use super::meter::{self, Spent};
use super::modules::Files;
use super::slips::Slips;
use super::{api, fault};
use crate::content::Diagnostic;
use crate::sync::lock;

pub struct Sandbox {
    pub place: Place,
    pub loader: ScriptLoader,
    pub context: api::Shared,
    files: Mutex<Files>,
    pub slips: Mutex<Slips>,
    /// What the script has asked to have called when this think ends.
    pub after_think: Mutex<Option<Function>>,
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
    pub fn new(heap: Arc<Heap>, loader: &ScriptLoader, context: &api::Shared) -> mlua::Result<Arc<Self>> {
        let (loader, context) = (loader.clone(), context.clone());
        let (files, slips, after_think) = Default::default();
        Ok(Arc::new(Self { place: heap.admit()?, loader, context, files, slips, after_think, heap }))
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
        luau::bytes_in(self.lua(), self.place.category)
    }

    /// Runs `script`, which calls into the script, within `steps`.
    pub fn call<T>(self: &Arc<Self>, steps: u64, script: impl FnOnce() -> mlua::Result<T>) -> Outcome<T> {
        RUNNING.set(Some(self.clone()));
        let ran = self.heap.visit(&self.place, || Ok(meter::run(self.lua(), self.place.category, steps, script)));
        RUNNING.set(None);
        let (result, spent, stop) = ran.unwrap_or_else(|error| (Err(error), Spent::default(), None));
        let cut_off = stop.is_some() || matches!(result, Err(mlua::Error::MemoryError(_)));
        let result = match (result, stop) {
            (Ok(value), None) => Ok(value),
            (result, stop) => Err(fault::explain(result.err().as_ref(), stop, &self.files())),
        };
        self.heap.tidy(self.place.category);
        Outcome { result, spent, cut_off }
    }
}
