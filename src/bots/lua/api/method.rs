//! Adding a method to `tank` or `battle`, and what a call of one costs.

use crate::bots::lua::bot_state::BotState;
use mlua::{IntoLuaMulti, Lua, Table, Value};

use super::Argument;
use crate::bots::Oversight;
use crate::bots::lua::sandbox::Sandbox;
use crate::bots::lua::{callback, meter};
use crate::sim::MatchContext;
use crate::sync::lock;

/// The steps charged for any call of a method, beside what it allocates.
pub const CALL_STEPS: u64 = 10;

/// Does `task` with the state of the script that is running.
pub fn with_bot<T>(task: impl FnOnce(&mut BotState) -> mlua::Result<T>) -> mlua::Result<T> {
    Sandbox::running(|sandbox| task(&mut lock(&sandbox.bot)))
}

/// Adds methods to that table.
pub struct Methods<'a> {
    pub(super) lua: &'a Lua,
    pub(super) table: &'a Table,
    /// What scripts call the table.
    pub(super) owner: &'static str,
}

impl Methods<'_> {
    /// Adds `owner:name(...)`. Its body gets one [`Argument`] for each of `parameters`.
    pub(super) fn add<const N: usize, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn(&Lua, &mut BotState, [Argument; N]) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        let owner = self.owner;
        let method = move |lua: &Lua, (tank, a, b, c, d, e): (Value, Value, Value, Value, Value, Value)| {
            if !tank.is_table() {
                return Err(mlua::Error::runtime(format!("write `{owner}:{name}(...)` with a colon, not a dot")));
            }
            meter::spend(CALL_STEPS);
            let values = [a, b, c, d, e];
            let arguments = std::array::from_fn(|index| Argument::new(name, parameters[index], &values[index]));
            with_bot(|bot| body(lua, bot, arguments))
        };
        self.table.raw_set(name, callback::function(self.lua, method)?)
    }

    /// The same for a method of `battle`, whose body works on what the referee has been lent.
    pub(super) fn add_for_referee<const N: usize, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn(&Lua, &mut Oversight, &MatchContext, [Argument; N]) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        self.add(name, parameters, move |lua, bot, arguments| {
            let oversight = bot.oversight.as_mut().ok_or(mlua::Error::CallbackDestructed)?;
            body(lua, oversight, &bot.context, arguments)
        })
    }
}

/// The steps charged for a ray.
pub const RAY_STEPS: u64 = 100;

/// The work of finding the ground, or the nearest open cell, at a place.
pub const PLACE_WORK: u64 = 280;
