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

use super::meter;
use crate::sync::lock;

/// The steps charged for any call of a method, beside what it allocates.
const CALL_STEPS: u64 = 10;

/// Adds methods to a tank's table.
struct Methods<'a> {
    lua: &'a Lua,
    table: &'a Table,
    context: &'a Shared,
}

impl Methods<'_> {
    /// Adds `tank:name(...)`. Its body gets one [`Argument`] for each of `parameters`.
    fn add<const N: usize, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn(&Lua, &mut Context, [Argument; N]) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        let context = self.context.clone();
        let method = move |lua: &Lua, (tank, a, b, c, d, e): (Value, Value, Value, Value, Value, Value)| {
            if !tank.is_table() {
                return Err(mlua::Error::runtime(format!("write `tank:{name}(...)` with a colon, not a dot")));
            }
            meter::spend(CALL_STEPS);
            let values = [a, b, c, d, e];
            body(
                lua,
                &mut lock(&context),
                std::array::from_fn(|index| Argument::new(name, parameters[index], &values[index])),
            )
        };
        self.table.raw_set(name, self.lua.create_function(method)?)
    }
}
