//! What a script learns with: an agent in another program, word of the match's end, and a store that outlives it.

use mlua::{Function, Lua, Table, Value};

use super::method::{CALL_STEPS, Methods};
use crate::bots::Data;
use crate::bots::lua::meter;
use crate::bots::lua::sandbox::Sandbox;
use crate::sync::lock;

/// In keys and values.
const LARGEST_REPORT: usize = 2000;
const LARGEST_STORE: usize = 20_000;

/// For each value of a report.
const VALUE_STEPS: u64 = 10;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("ask_agent", ["report"], |lua, bot, [report]| {
        let copied = Data::copy(report.value, LARGEST_REPORT);
        meter::spend(copied.size as u64 * VALUE_STEPS);
        let data = copied.whole(LARGEST_REPORT).map_err(|cause| report.error(&cause))?;
        bot.link.report =
            data.to_json(copied.size).ok_or_else(|| report.error("is too deep, or holds a table twice"))?;
        bot.link.action.paste(lua)
    })
}

pub(super) fn on_end(_: &Lua, task: Function) -> mlua::Result<()> {
    meter::spend(CALL_STEPS);
    Sandbox::running(|sandbox| {
        *lock(&sandbox.on_end) = Some(task);
        Ok(())
    })
}

/// Sets `bjs.store`, for a script that is about to be loaded.
pub fn give_store(sandbox: &Sandbox, store: &Data) -> mlua::Result<()> {
    let store = match store.paste(sandbox.lua())? {
        Value::Table(table) => table,
        _ => sandbox.lua().create_table()?,
    };
    sandbox.environment.globals.raw_get::<Table>("bjs")?.raw_set("store", store)
}

/// What is in `bjs.store` now, or why that cannot be kept.
pub fn take_store(sandbox: &Sandbox) -> Result<Data, String> {
    let store = sandbox.environment.globals.raw_get::<Table>("bjs").and_then(|host| host.raw_get::<Table>("store"));
    let store = store.map_err(|_| "`bjs.store` must be a table".to_owned())?;
    let copied = Data::copy(&Value::Table(store), LARGEST_STORE);
    copied.whole(LARGEST_STORE).cloned().map_err(|cause| format!("`bjs.store` {cause}"))
}
