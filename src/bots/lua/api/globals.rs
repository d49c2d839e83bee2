//! The globals that the game provides: `print`, a seeded `math.random`, and the `bjs` table.

use mlua::{Function, Lua, LuaString, Table, Value, Variadic};
use rand::{RngExt, SeedableRng};

use super::context::Quota;
use super::{Argument, Shared};
use crate::bots::lua::{brain, meter};
use crate::bots::{EntryKind, Switch};
use crate::content::text::{clipped, printable};
use crate::sim::Rng;
use crate::sync::lock;

/// The longest line of output, in characters.
const LONGEST_LINE: usize = 400;

/// The steps charged for a line of output or a switch.
const LINE_STEPS: u64 = 200;

pub fn install_globals(lua: &Lua, context: &Shared) -> mlua::Result<()> {
    let (globals, shared) = (lua.globals(), context.clone());
    let to_string: Function = globals.get("tostring")?;
    let print = move |lua: &Lua, values: Variadic<Value>| {
        let words = values.iter().take(LONGEST_LINE).map(|value| {
            let word = Value::String(to_string.call::<LuaString>(value)?);
            Argument::new("print", "value", &word).text(LONGEST_LINE)
        });
        let line = words.collect::<mlua::Result<Vec<_>>>()?.join(" ");
        log(lua, &shared, EntryKind::Print(printable(&clipped(&line, LONGEST_LINE))))
    };
    globals.set("print", lua.create_function(print)?)?;
    install_random(lua, &globals.get("math")?, context)?;
    globals.set("bjs", host(lua, context)?)
}

fn log(lua: &Lua, context: &Shared, kind: EntryKind) -> mlua::Result<()> {
    meter::spend(LINE_STEPS);
    let context = &mut *lock(context);
    context.use_one(lua, Quota::Prints)?;
    context.journal.log(context.senses.now, kind);
    Ok(())
}

fn install_random(lua: &Lua, math: &Table, context: &Shared) -> mlua::Result<()> {
    let shared = context.clone();
    let random = move |_: &Lua, (first, second): (Value, Value)| {
        meter::spend(super::CALL_STEPS);
        let whole = |name, value| {
            Argument::new("math.random", name, value)
                .given()
                .map(|number| number.double().map(|number| number.floor() as i32))
                .transpose()
        };
        let range = match (whole("m", &first)?, whole("n", &second)?) {
            (None, _) => return Ok::<_, mlua::Error>(lock(&shared).rng.random::<f64>()),
            (Some(most), None) => 1..=most,
            (Some(least), Some(most)) => least..=most,
        };
        if range.is_empty() {
            return Err(mlua::Error::runtime(format!(
                "math.random: there is no number from {} to {}",
                range.start(),
                range.end()
            )));
        }
        Ok(lock(&shared).rng.random_range(range).into())
    };
    math.set("random", lua.create_function(random)?)?;
    let shared = context.clone();
    let seed = move |_: &Lua, seed: Value| {
        lock(&shared).rng = Rng::seed_from_u64(Argument::new("math.randomseed", "seed", &seed).double()?.to_bits());
        Ok(())
    };
    math.set("randomseed", lua.create_function(seed)?)
}

fn host(lua: &Lua, context: &Shared) -> mlua::Result<Table> {
    let (host, shared) = (lua.create_table()?, context.clone());
    let trace = move |lua: &Lua, (owner, from, to, reason): (Table, Option<Table>, Option<Table>, Value)| {
        meter::spend(LINE_STEPS);
        let reason = printable(&Argument::new("bjs.trace", "reason", &reason).text(LONGEST_LINE)?);
        let context = &mut *lock(&shared);
        context.use_one(lua, Quota::Switches)?;
        let (from, to) = (from.as_ref().map(brain::name), to.as_ref().map(brain::name));
        context.journal.switch(Switch { tick: context.senses.now, owner: brain::name(&owner), from, to, reason });
        Ok(())
    };
    host.set("trace", lua.create_function(trace)?)?;
    let shared = context.clone();
    let warn = move |lua: &Lua, text: Value| {
        log(lua, &shared, EntryKind::Warning(printable(&Argument::new("bjs.warn", "text", &text).text(LONGEST_LINE)?)))
    };
    host.set("warn", lua.create_function(warn)?)?;
    let place = |lua: &Lua, level: u16| {
        meter::spend(super::CALL_STEPS);
        let place = lua.inspect_stack(level.into(), |frame| {
            Some(format!("{}:{}", frame.source().short_src?, frame.current_line()?))
        });
        Ok(place.flatten().unwrap_or_else(|| "?".to_owned()))
    };
    host.set("where", lua.create_function(place)?)?;
    Ok(host)
}
