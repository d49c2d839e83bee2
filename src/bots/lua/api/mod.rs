//! The API that scripts call. `ai_scripts/api.lua` describes it, and a test holds the two together.

mod argument;
mod context;
mod controls;
mod events;
mod globals;
mod knowledge;
mod objectives;
mod output;
mod tank_table;
mod terrain;

use mlua::{IntoLuaMulti, Lua, Table, Value};

pub use argument::Argument;
pub use context::{Context, Shared};
pub use globals::install_globals;
pub use tank_table::TankTable;

use super::sandbox::Sandbox;
use super::{callback, meter};
use crate::sync::lock;

/// The steps charged for any call of a method, beside what it allocates.
const CALL_STEPS: u64 = 10;

/// A table of every method that a tank has.
pub fn methods(lua: &Lua) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    let methods = Methods { lua, table: &table };
    let parts = [controls::add, events::add, knowledge::add, objectives::add, terrain::add, output::add];
    parts.iter().try_for_each(|add| add(&methods))?;
    Ok(table)
}

/// Does `task` with the context of the script that is running.
fn with_context<T>(task: impl FnOnce(&mut Context) -> mlua::Result<T>) -> mlua::Result<T> {
    Sandbox::running(|sandbox| task(&mut lock(&sandbox.context)))
}

/// Adds methods to that table.
struct Methods<'a> {
    lua: &'a Lua,
    table: &'a Table,
}

impl Methods<'_> {
    /// Adds `tank:name(...)`. Its body gets one [`Argument`] for each of `parameters`.
    fn add<const N: usize, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn(&Lua, &mut Context, [Argument; N]) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        let method = move |lua: &Lua, (tank, a, b, c, d, e): (Value, Value, Value, Value, Value, Value)| {
            if !tank.is_table() {
                return Err(mlua::Error::runtime(format!("write `tank:{name}(...)` with a colon, not a dot")));
            }
            meter::spend(CALL_STEPS);
            let values = [a, b, c, d, e];
            let arguments = std::array::from_fn(|index| Argument::new(name, parameters[index], &values[index]));
            with_context(|context| body(lua, context, arguments))
        };
        self.table.raw_set(name, callback::function(self.lua, method)?)
    }
}
