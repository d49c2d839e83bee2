//! `require`, and the files that a sandbox has run.

use std::collections::HashMap;
use std::sync::Arc;

use mlua::{IntoLuaMulti, Lua, Value};

use super::loader::{Compiled, Module, Scope, missing_module, module_path};
use super::sandbox::Sandbox;
use super::{api, luau, meter, stdlib};
use crate::content::{Diagnostic, Probe, Source};

/// The steps charged for finding and reading a module.
const REQUIRE_STEPS: u64 = 5000;

/// The work of finding one that is loaded already.
const LOOKUP_WORK: u64 = 600;

/// The most paths that one script's `require` may try.
const MOST_PROBES: usize = 2000;

/// The standard libraries, which some modules require by name.
const LIBRARIES: [&str; 6] = ["bit32", "coroutine", "math", "string", "table", "utf8"];

/// The files that a sandbox has read or looked for.
#[derive(Default)]
pub struct Files {
    /// The first is the tank's own script.
    pub chunks: Vec<Chunk>,
    pub probes: Vec<Probe>,
    /// What each name that was required turned out to mean.
    found: HashMap<(Scope, String), Result<Module, Diagnostic>>,
}

pub struct Chunk {
    /// What Lua calls it. It is the same wherever the file was found, so no script can see a path.
    pub name: String,
    pub source: Source,
    pub scope: Scope,
    pub code: Arc<Compiled>,
    pub state: State,
}

#[derive(Clone)]
pub enum State {
    Running,
    Failed,
    Returned(Value),
}

impl Chunk {
    /// What running it gave, if anything.
    pub fn value(&self) -> Option<&Value> {
        match &self.state {
            State::Returned(value) if !value.is_nil() => Some(value),
            _ => None,
        }
    }
}

impl Files {
    pub fn named(&self, name: &str) -> Option<&Chunk> {
        self.chunks.iter().find(|chunk| chunk.name == name)
    }

    /// Whether the chunk called `name` is not the toolkit's or a shared skill's.
    pub fn is_authors(&self, name: &str) -> bool {
        let folder = name.trim_start_matches("ai_scripts/").split('/').next();
        !matches!(folder, Some("lib" | "skills")) || self.named(name).is_some_and(|chunk| chunk.scope == Scope::Own)
    }

    /// Each module that was asked for, and where it was sought.
    pub fn asked(&self) -> impl Iterator<Item = &(Scope, String)> {
        self.found.keys()
    }

    /// The index of a module's chunk, which is added if it is new.
    fn index_of(&mut self, module: &Module, sandbox: &Sandbox) -> usize {
        self.chunks.iter().position(|chunk| chunk.source.origin == module.source.origin).unwrap_or_else(|| {
            let name = match (self.named(&module.path), module.scope) {
                (None, _) => module.path.clone(),
                (Some(_), Scope::Own) => format!("./{}", module.path),
                (Some(_), Scope::Shared) => format!("ai_scripts/{}", module.path),
            };
            let (source, code) = (module.source.clone(), sandbox.loader.compile(&module.source));
            self.chunks.push(Chunk { name, source, scope: module.scope, code, state: State::Failed });
            self.chunks.len() - 1
        })
    }
}

/// Runs the tank's own script, and returns what it returns.
pub fn run_script(sandbox: &Sandbox, source: Source) -> mlua::Result<Value> {
    let path = source.origin.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let index = sandbox.files().index_of(&Module { path, source, scope: Scope::Own }, sandbox);
    run(sandbox, index, ())
}

fn run(sandbox: &Sandbox, index: usize, arguments: impl IntoLuaMulti) -> mlua::Result<Value> {
    let (name, code) = {
        let chunk = &mut sandbox.files().chunks[index];
        chunk.state = State::Running;
        (chunk.name.clone(), chunk.code.clone())
    };
    let value = sandbox.heap.chunk(&name, &code, &sandbox.place).and_then(|chunk| chunk.call::<Value>(arguments));
    sandbox.files().chunks[index].state = value.clone().map_or(State::Failed, State::Returned);
    value
}

pub fn require(lua: &Lua, name: Value) -> mlua::Result<Value> {
    let name = api::Argument::new("require", "name", &name).text(200)?;
    let refuse = |why: &str| mlua::Error::runtime(format!("require: `{name}` {why}"));
    let path = module_path(&name).ok_or_else(|| refuse("is not a module name; write it like \"parts.think\""))?;
    Sandbox::running(|sandbox| {
        let module = match (find(lua, sandbox, path), stdlib::absence(&name)) {
            (Ok(module), _) => module,
            (Err(_), _) if LIBRARIES.contains(&name.as_str()) => return sandbox.place.globals.raw_get(name.as_str()),
            (Err(_), Some(absence)) => return Err(mlua::Error::runtime(format!("require: {absence}"))),
            (Err(fault), None) => return Err(mlua::Error::runtime(fault.summary())),
        };
        let index = sandbox.files().index_of(&module, sandbox);
        let state = sandbox.files().chunks[index].state.clone();
        let value = match state {
            State::Running => return Err(refuse("requires itself, directly or through another module")),
            State::Failed => run(sandbox, index, name.as_str())?,
            State::Returned(value) => value,
        };
        Ok(if value.is_nil() { Value::Boolean(true) } else { value })
    })
}

/// The module at `path`, as the file that is asking for it sees it.
fn find(lua: &Lua, sandbox: &Sandbox, path: String) -> Result<Module, Diagnostic> {
    let files = &mut *sandbox.files();
    meter::spend_work(LOOKUP_WORK + 40 * files.chunks.len() as u64);
    let asker = luau::caller(lua, |_| true).and_then(|(name, _)| files.named(&name));
    let key = (asker.map_or(Scope::Own, |asker| asker.scope), path);
    let Files { chunks, probes, found } = files;
    if !found.contains_key(&key) && probes.len() >= MOST_PROBES {
        return Err(missing_module(&key.1, key.0));
    }
    let search = |(scope, path): &(Scope, String)| {
        meter::spend(REQUIRE_STEPS);
        sandbox.loader.find_module(path, *scope, &chunks[0].source.origin, probes)
    };
    found.entry(key).or_insert_with_key(search).clone()
}
