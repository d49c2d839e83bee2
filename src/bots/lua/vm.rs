//! One Lua state: a sandbox, with one script and its modules loaded in it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use super::fault::{self, Chunk};
use super::loader::{ScriptLoader, missing_module, module_path};
use super::{api, meter, stdlib};
use crate::content::{Diagnostic, Probe, Source};
use crate::sync::lock;

/// Garbage is collected once the heap has grown by half, and by at least this many bytes.
const LEAST_GARBAGE: usize = 256 << 10;

/// The steps charged for finding and reading a module.
const REQUIRE_STEPS: u64 = 5000;

/// The most paths that one script's `require` may try.
const MOST_PROBES: usize = 2000;

/// The files that a state has read or looked for.
#[derive(Default)]
pub struct Files {
    pub chunks: Vec<Chunk>,
    pub probes: Vec<Probe>,
}

pub struct Vm {
    pub lua: Lua,
    files: Arc<Mutex<Files>>,
    /// The size of the heap after the last collection.
    live: AtomicUsize,
}

/// How a call into a script went.
pub struct Outcome<T> {
    pub result: Result<T, Diagnostic>,
    pub steps: u64,
    /// Whether it ran into a limit.
    pub cut_off: bool,
}

impl Vm {
    pub fn new(loader: &ScriptLoader, context: &api::Shared) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::COROUTINE | StdLib::BIT | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        // Luau paces its collector by the clock, which a script could observe. We run it between thinks instead.
        lua.gc_stop();
        let files = Arc::<Mutex<Files>>::default();
        stdlib::restrict(&lua)?;
        api::install_globals(&lua, context)?;
        let (loader, shared, loaded) = (loader.clone(), files.clone(), lua.create_table()?);
        lua.globals().set(
            "require",
            lua.create_function(move |lua, name: Value| require(lua, &name, &loaded, &loader, &shared))?,
        )?;
        lua.sandbox(true)?;
        // The meter enforces the cap between steps. This only stops a single huge allocation.
        lua.set_memory_limit(3 * meter::MEMORY_CAP)?;
        meter::install(&lua)?;
        Ok(Self { live: meter::heap_size(&lua).into(), lua, files })
    }

    pub fn files(&self) -> MutexGuard<'_, Files> {
        lock(&self.files)
    }

    /// Runs the tank's own script, and returns what it returns.
    pub fn run_script(&self, source: Source, loader: &ScriptLoader) -> mlua::Result<Value> {
        let name = source.origin.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        run_chunk(&self.lua, name, source, loader, &self.files)
    }

    /// Runs `work`, which calls into the script, within `steps`.
    pub fn call<T>(&mut self, steps: u64, work: impl FnOnce(&Self) -> mlua::Result<T>) -> Outcome<T> {
        let (result, steps, stop) = meter::run(&self.lua, steps, || work(self));
        let cut_off = stop.is_some() || matches!(result, Err(mlua::Error::MemoryError(_)));
        let result = match (result, stop) {
            (Ok(value), None) => Ok(value),
            (result, stop) => Err(fault::explain(result.err().as_ref(), stop, &self.files().chunks)),
        };
        self.tidy();
        Outcome { result, steps, cut_off }
    }

    /// Collects garbage, if there is enough. Even reading a state from outside makes some.
    pub fn tidy(&self) {
        let (size, live) = (meter::heap_size(&self.lua), self.live.load(Ordering::Relaxed));
        let headroom = meter::MEMORY_CAP.saturating_sub(live);
        if size > live + (live.min(headroom) / 2).max(LEAST_GARBAGE) && self.lua.gc_collect().is_ok() {
            self.lua.gc_stop();
            self.live.store(meter::heap_size(&self.lua), Ordering::Relaxed);
        }
    }
}

fn run_chunk(
    lua: &Lua,
    name: String,
    source: Source,
    loader: &ScriptLoader,
    files: &Mutex<Files>,
) -> mlua::Result<Value> {
    let bytecode = loader.compile(&source);
    let index = {
        let chunks = &mut lock(files).chunks;
        chunks.retain(|chunk| chunk.name != name || chunk.source.origin != source.origin || chunk.returned);
        chunks.push(Chunk { name: name.clone(), source, returned: false });
        chunks.len() - 1
    };
    let bytecode = bytecode.map_err(|message| mlua::Error::runtime(format!("{name}:{message}")))?;
    let function: Function =
        lua.load(&*bytecode).set_name(format!("={name}")).set_mode(ChunkMode::Binary).into_function()?;
    let value: Value = function.call(())?;
    if let Some(chunk) = lock(files).chunks.get_mut(index) {
        chunk.returned = !value.is_nil();
    }
    Ok(value)
}

fn require(
    lua: &Lua,
    name: &Value,
    loaded: &Table,
    loader: &ScriptLoader,
    files: &Mutex<Files>,
) -> mlua::Result<Value> {
    let name = api::Argument::new("require", "name", name).text(200)?;
    let relative = module_path(&name).ok_or_else(|| {
        mlua::Error::runtime(format!("require: `{name}` is not a module name; write it like \"parts.think\""))
    })?;
    match loaded.raw_get(relative.as_str())? {
        Value::Nil => {}
        Value::LightUserData(_) => {
            return Err(mlua::Error::runtime(format!(
                "require: `{name}` requires itself, directly or through another module"
            )));
        }
        module => return Ok(module),
    }
    meter::spend(REQUIRE_STEPS);
    let found = {
        let Files { chunks, probes } = &mut *lock(files);
        chunks
            .first()
            .filter(|_| probes.len() < MOST_PROBES)
            .map(|script| loader.find_module(&relative, &script.source.origin, probes))
    };
    let source =
        found.unwrap_or_else(|| Err(missing_module(&relative))).map_err(|fault| mlua::Error::runtime(fault.message))?;
    loaded.raw_set(relative.as_str(), Value::NULL)?;
    let module = run_chunk(lua, relative.clone(), source, loader, files)
        .map(|value| if value.is_nil() { Value::Boolean(true) } else { value });
    loaded.raw_set(relative, module.as_ref().unwrap_or(&Value::Nil))?;
    module
}
