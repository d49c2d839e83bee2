//! One Lua state, shared by a few tanks that run the same script and think in the same tick.
//!
//! They share its code, its strings and the API's functions, which is most of what a state holds, and what would
//! otherwise push each other out of the cache. Each has its own globals, libraries and memory category, and can reach
//! nothing of another's. Heaps share nothing, so they are what can think in parallel.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaString, Table, Value};

use super::brain;
use super::compile::Compiled;
use super::luau::{self, Environment, OnWrite, Watch};
use super::meter::{self, MEMORY_CAP};
use crate::sync::lock;

/// The most scripts that are ever loaded into one heap.
const SHARERS: usize = 8;

/// Garbage is collected once a script's memory has grown by half, and by at least this many bytes.
const LEAST_GARBAGE: usize = 96 << 10;

/// One version of a file, and its code in a heap.
type Loaded = (Arc<Compiled>, Function);

pub struct Heap {
    /// How the state is seen between thinks. No script can reach these globals, only copies of them.
    shared: Environment,
    /// The methods of every `tank`.
    pub methods: Table,
    pub hooks: Hooks,
    /// Each file's code, by its name.
    chunks: Mutex<HashMap<String, Vec<Loaded>>>,
    tally: Mutex<Tally>,
    /// Kept alive so that looking at a brain allocates nothing, and so cannot change what its script sees.
    _words: Vec<LuaString>,
    pub lua: Lua,
}

/// How slips in a script are noticed.
pub struct Hooks {
    pub on_write: OnWrite,
    pub globals_metatable: fn(&Lua) -> mlua::Result<Table>,
}

#[derive(Default)]
struct Tally {
    /// For each category after 0, its size after the last collection.
    live: Vec<usize>,
    collections: u64,
}

impl Heap {
    pub fn new(lua: Lua, methods: Table, hooks: Hooks) -> mlua::Result<Self> {
        let words = brain::FIELDS.into_iter().chain(["", "memory"]).map(|word| lua.create_string(word));
        Ok(Self {
            shared: Environment { globals: lua.globals(), strings: lua.create_table()?, category: 0 },
            methods,
            hooks,
            chunks: Mutex::default(),
            tally: Mutex::default(),
            _words: words.collect::<mlua::Result<_>>()?,
            lua,
        })
    }

    pub fn has_room(&self) -> bool {
        lock(&self.tally).live.len() < SHARERS
    }

    /// Gives a script its own globals, with its own copy of each library.
    pub fn admit(&self) -> mlua::Result<Environment> {
        let category = {
            let live = &mut lock(&self.tally).live;
            live.push(0);
            live.len() as u8
        };
        self.visit(&Environment { category, ..self.shared.clone() }, || {
            let lua = &self.lua;
            let globals = self.copy(&self.shared.globals)?;
            globals.raw_set("_G", Value::Nil)?;
            for (name, library) in globals.pairs::<Value, Value>().collect::<mlua::Result<Vec<_>>>()? {
                if let Value::Table(library) = library {
                    let own = self.copy(&library)?;
                    luau::watch(lua, &own, Watch::Builtins, self.hooks.on_write)?;
                    globals.raw_set(name, own)?;
                }
            }
            globals.raw_set("_G", &globals)?;
            globals.set_metatable(Some((self.hooks.globals_metatable)(lua)?))?;
            luau::watch(lua, &globals, Watch::Builtins, self.hooks.on_write)?;
            luau::trust(lua, &globals)?;
            let strings = lua.create_table_from([("__index", globals.raw_get::<Table>("string")?)])?;
            Ok(Environment { globals, strings, category })
        })
    }

    pub fn copy(&self, table: &Table) -> mlua::Result<Table> {
        let copy = self.lua.create_table()?;
        table.for_each(|key: Value, value: Value| copy.raw_set(key, value))?;
        Ok(copy)
    }

    /// Does `task` as the script of `environment`.
    pub fn visit<T>(&self, environment: &Environment, task: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        // The meter enforces the cap. With any limit, mlua guards the calls that may be refused memory. Those
        // guards allocate, so there is none between thinks.
        self.lua.set_memory_limit(3 * MEMORY_CAP * SHARERS)?;
        let result = environment.enter(&self.lua).and_then(|()| task());
        self.lua.set_memory_limit(0)?;
        self.shared.enter(&self.lua).and(result)
    }

    /// The file called `name`, ready to run as the script of `environment`, which is being visited.
    pub fn chunk(&self, name: &str, code: &Arc<Compiled>, environment: &Environment) -> mlua::Result<Function> {
        let mut chunks = lock(&self.chunks);
        let versions = chunks.entry(name.to_owned()).or_default();
        if let Some((_, chunk)) = versions.iter().find(|(loaded, _)| Arc::ptr_eq(loaded, code)) {
            return luau::instance(&self.lua, chunk);
        }
        let bytecode = code.bytecode.as_ref().map_err(|message| mlua::Error::runtime(format!("{name}:{message}")))?;
        let chunk = meter::free_of_charge(|| {
            self.shared.enter(&self.lua)?;
            let chunk =
                self.lua.load(bytecode).set_name(format!("={name}")).set_mode(ChunkMode::Binary).into_function();
            environment.enter(&self.lua).and(chunk)
        })?;
        versions.push((code.clone(), chunk.clone()));
        luau::instance(&self.lua, &chunk)
    }

    /// Collects all garbage, if the script of `category` has made enough. Nothing else decides when, so weak tables
    /// empty at the same moments on every run.
    pub fn tidy(&self, category: u8) {
        let tally = &mut *lock(&self.tally);
        let live = tally.live[usize::from(category) - 1];
        let allowed = (live.min(MEMORY_CAP.saturating_sub(live)) / 2).max(LEAST_GARBAGE);
        if luau::bytes_in(&self.lua, category) > live + allowed && self.lua.gc_collect().is_ok() {
            self.lua.gc_stop();
            for (category, live) in (1..).zip(&mut tally.live) {
                *live = luau::bytes_in(&self.lua, category);
            }
            tally.collections += 1;
        }
    }

    /// How many times garbage has been collected.
    pub fn collections(&self) -> u64 {
        lock(&self.tally).collections
    }
}
