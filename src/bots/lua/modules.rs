//! Running a script, and `require`.

use mlua::{IntoLuaMulti, Lua, Value};

use super::chunks::{Files, State};
use super::loader::{Module, Scope, missing_module, module_path};
use super::sandbox::Sandbox;
use super::{api, luau, meter, stdlib};
use crate::content::Modules;
use crate::files::{Diagnostic, Origin, Source, copies};

/// The steps charged for finding and reading a module.
const REQUIRE_STEPS: u64 = 5000;

/// The work of finding one that is loaded already.
const LOOKUP_WORK: u64 = 600;

/// The most paths that one script's `require` may try.
const MOST_PROBES: usize = 2000;

/// The standard libraries, which some modules require by name.
const LIBRARIES: [&str; 6] = ["bit32", "coroutine", "math", "string", "table", "utf8"];

/// Runs the tank's own script, and returns what it returns.
pub fn run_script(sandbox: &Sandbox, source: Source) -> mlua::Result<Value> {
    let path = source.origin.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let index = sandbox.files().index_of(&Module { path, source, scope: Scope::Own }, &sandbox.loader);
    run(sandbox, index, ())
}

fn run(sandbox: &Sandbox, index: usize, arguments: impl IntoLuaMulti) -> mlua::Result<Value> {
    let (name, code) = {
        let chunk = &mut sandbox.files().chunks[index];
        chunk.state = State::Running;
        (chunk.name.clone(), chunk.code.clone())
    };
    let value = sandbox.heap.chunk(&name, &code, &sandbox.environment).and_then(|chunk| chunk.call::<Value>(arguments));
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
            (Err(_), _) if LIBRARIES.contains(&name.as_str()) => {
                return sandbox.environment.globals.raw_get(name.as_str());
            }
            (Err(_), Some(absence)) => return Err(mlua::Error::runtime(format!("require: {absence}"))),
            (Err(fault), None) => return Err(mlua::Error::runtime(fault.summary())),
        };
        let index = sandbox.files().index_of(&module, &sandbox.loader);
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
    let asker = asker.map(|asker| asker.source.origin.clone()).filter(|_| sandbox.loader.modules.is_some());
    let Files { chunks, probes, found } = files;
    if !found.contains_key(&key) && probes.len() >= MOST_PROBES {
        return Err(missing_module(&key.1, key.0));
    }
    let search = |(scope, path): &(Scope, String)| {
        meter::spend(REQUIRE_STEPS);
        sandbox.loader.find_module(path, *scope, &chunks[0].source.origin, probes)
    };
    let module = found.entry(key).or_insert_with_key(search).clone()?;
    if let Some(allowed) = &sandbox.loader.modules {
        meter::spend(REQUIRE_STEPS / 10);
        check_allowed(&module, asker.filter(|asker| *asker != chunks[0].source.origin), allowed)?;
    }
    Ok(module)
}

/// Refuses a shipped module, or what stands in its place, that the match does not allow. `asker` is the module that
/// requires it, if that is not the script itself.
fn check_allowed(module: &Module, asker: Option<Origin>, allowed: &Modules) -> Result<(), Diagnostic> {
    let Some(name) = copies::shipped_path(&module.source.origin).as_deref().and_then(Modules::name_of) else {
        return Ok(());
    };
    if allowed.allows(&name, asker.as_ref()) {
        return Ok(());
    }
    let help = match &allowed.0[..] {
        [] => "it allows none of the game's modules".to_owned(),
        names => format!("it allows {}", names.join(", ")),
    };
    Err(Diagnostic::new(format!("require: this match does not allow `{name}`")).with_help(help))
}
