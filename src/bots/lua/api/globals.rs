//! The globals that the game provides: `print`, a seeded `math.random`, and the `bjs` table.

use mlua::{Function, Lua, Table, Value, Variadic};
use rand::{RngExt, SeedableRng};

use super::learning::on_end;
use super::method::{CALL_STEPS, with_bot};
use super::output::read_sign;
use super::{Argument, print};
use crate::bots::lua::bot_state::Quota;
use crate::bots::lua::callback::function;
use crate::bots::lua::sandbox::Sandbox;
use crate::bots::lua::{brain, luau, meter};
use crate::bots::{EntryKind, Switch};
use crate::content::ScriptOptions;
use crate::files::text::{clipped, printable};
use crate::sim::Rng;
use crate::sync::lock;

/// The longest line of output, in characters.
const LONGEST_LINE: usize = 400;

/// The steps charged for a line of output or a switch.
const LINE_STEPS: u64 = 200;

/// The work of each call that is looked back through.
const FRAME_WORK: u64 = 300;

pub fn install_globals(lua: &Lua) -> mlua::Result<()> {
    let globals = lua.globals();
    let to_string: Function = globals.get("tostring")?;
    let print = move |lua: &Lua, values: Variadic<Value>| {
        let line = print::line(&values, &to_string, LONGEST_LINE)?;
        log(lua, EntryKind::Print(printable(&clipped(&line, LONGEST_LINE))))
    };
    globals.set("print", function(lua, print)?)?;
    let math: Table = globals.get("math")?;
    math.set("random", function(lua, random)?)?;
    math.set("randomseed", function(lua, seed)?)?;
    let host = lua.create_table()?;
    host.set("trace", function(lua, trace)?)?;
    host.set("sign", function(lua, sign)?)?;
    host.set("warn", function(lua, warn)?)?;
    host.set("where", function(lua, place)?)?;
    host.set("author", function(lua, author)?)?;
    host.set("after_think", function(lua, after_think)?)?;
    host.set("on_end", function(lua, on_end)?)?;
    host.set("budget", function(lua, budget)?)?;
    globals.set("bjs", host)
}

/// Sets `bjs.options`, for a script that is about to be loaded.
pub fn give_options(sandbox: &Sandbox) -> mlua::Result<()> {
    let lua = sandbox.lua();
    let options = match &sandbox.loader.options {
        Some(ScriptOptions(options @ ron::Value::Map(_))) => option(lua, options)?,
        _ => Value::Table(lua.create_table()?),
    };
    sandbox.environment.globals.raw_get::<Table>("bjs")?.raw_set("options", options)
}

fn option(lua: &Lua, value: &ron::Value) -> mlua::Result<Value> {
    Ok(match value {
        ron::Value::Bool(value) => Value::Boolean(*value),
        ron::Value::Number(number) => Value::Number(number.into_f64()),
        ron::Value::String(text) => Value::String(lua.create_string(text)?),
        ron::Value::Seq(items) => {
            let items = items.iter().map(|item| option(lua, item)).collect::<mlua::Result<Vec<_>>>()?;
            Value::Table(lua.create_sequence_from(items)?)
        }
        ron::Value::Map(map) => {
            let table = lua.create_table()?;
            map.iter().try_for_each(|(key, value)| table.raw_set(option(lua, key)?, option(lua, value)?))?;
            Value::Table(table)
        }
        _ => Value::Nil,
    })
}

fn budget(_: &Lua, (): ()) -> mlua::Result<(f64, f64)> {
    meter::spend(CALL_STEPS);
    let (left, whole) = meter::budget();
    Ok((left as f64, whole as f64))
}

fn log(lua: &Lua, kind: EntryKind) -> mlua::Result<()> {
    meter::spend(LINE_STEPS);
    with_bot(|bot| {
        bot.use_one(lua, Quota::Prints)?;
        bot.journal.log(bot.senses.now, kind);
        Ok(())
    })
}

fn random(lua: &Lua, (first, second): (Value, Value)) -> mlua::Result<f64> {
    meter::spend(CALL_STEPS);
    let first = as_number(lua, first)?;
    let second = as_number(lua, second)?;
    let whole = |name, value| {
        let given = Argument::new("math.random", name, value).given();
        given.map(|number| number.double().map(|number| number.floor() as i32)).transpose()
    };
    let range = match (whole("m", &first)?, whole("n", &second)?) {
        (None, _) => return with_bot(|bot| Ok(bot.rng.random::<f64>())),
        (Some(most), None) => 1..=most,
        (Some(least), Some(most)) => least..=most,
    };
    if range.is_empty() {
        let (least, most) = range.into_inner();
        return Err(mlua::Error::runtime(format!("math.random: there is no number from {least} to {most}")));
    }
    with_bot(|bot| Ok(bot.rng.random_range(range).into()))
}

/// Lua's own functions take a string of digits for a number.
fn as_number(lua: &Lua, value: Value) -> mlua::Result<Value> {
    if !value.is_string() {
        return Ok(value);
    }
    Ok(lua.coerce_number(value.clone())?.map_or(value, Value::Number))
}

fn seed(lua: &Lua, seed: Value) -> mlua::Result<()> {
    meter::spend(CALL_STEPS);
    let seed = as_number(lua, seed)?;
    let seed = Argument::new("math.randomseed", "seed", &seed).double()?;
    with_bot(|bot| {
        bot.rng = Rng::seed_from_u64(seed.to_bits());
        Ok(())
    })
}

fn trace(lua: &Lua, (owner, from, to, reason): (Table, Option<Table>, Option<Table>, Value)) -> mlua::Result<()> {
    meter::spend(LINE_STEPS);
    let reason = printable(&Argument::new("bjs.trace", "reason", &reason).text(LONGEST_LINE)?);
    let owner = brain::name(&owner);
    let from = from.as_ref().map(brain::name);
    let to = to.as_ref().map(brain::name);
    with_bot(|bot| {
        bot.use_one(lua, Quota::Switches)?;
        bot.journal.switch(Switch { tick: bot.senses.now, owner, from, to, reason });
        Ok(())
    })
}

fn sign(_: &Lua, text: Value) -> mlua::Result<()> {
    meter::spend(CALL_STEPS);
    let sign = read_sign(Argument::new("bjs.sign", "text", &text))?;
    with_bot(|bot| {
        bot.orders.signs.show_of_node(sign, bot.senses.now);
        Ok(())
    })
}

fn warn(lua: &Lua, text: Value) -> mlua::Result<()> {
    log(lua, EntryKind::Warning(printable(&Argument::new("bjs.warn", "text", &text).text(LONGEST_LINE)?)))
}

fn place(lua: &Lua, level: u16) -> mlua::Result<String> {
    meter::spend(CALL_STEPS);
    meter::spend_work(FRAME_WORK);
    let place = lua.inspect_stack(usize::from(level) + 1, |frame| {
        Some(format!("{}:{}", frame.source().short_src?, frame.current_line()?))
    });
    Ok(place.flatten().unwrap_or_else(|| "?".to_owned()))
}

fn author(lua: &Lua, (): ()) -> mlua::Result<String> {
    meter::spend(CALL_STEPS);
    Sandbox::running(|sandbox| {
        let files = sandbox.files();
        let is_authors = |name: &str| {
            meter::spend_work(FRAME_WORK + 4 * files.chunks.len() as u64);
            files.is_authors(name)
        };
        Ok(luau::caller(lua, is_authors).map_or("?".to_owned(), |(name, line)| format!("{name}:{line}")))
    })
}

fn after_think(_: &Lua, task: Function) -> mlua::Result<bool> {
    meter::spend(CALL_STEPS);
    Sandbox::running(|sandbox| {
        let is_thinking = lock(&sandbox.bot).is_thinking;
        *lock(&sandbox.after_think) = is_thinking.then_some(task);
        Ok(is_thinking)
    })
}
