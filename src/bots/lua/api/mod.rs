//! The API that scripts call. `ai_scripts/api.lua` describes it, and a test holds the two together.

mod argument;
mod controls;
mod events;
mod globals;
mod knowledge;
mod method;
mod objectives;
mod output;
mod tank_table;
mod terrain;

use mlua::{Lua, Table};

pub use argument::Argument;
pub use globals::install_globals;
pub use tank_table::TankTable;

use method::Methods;

/// A table of every method that a tank has.
pub fn methods(lua: &Lua) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    let methods = Methods { lua, table: &table };
    let parts = [controls::add, events::add, knowledge::add, objectives::add, terrain::add, output::add];
    parts.iter().try_for_each(|add| add(&methods))?;
    Ok(table)
}
