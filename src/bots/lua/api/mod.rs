//! The API that scripts call. `ai_scripts/api.lua` and `referee.lua` describe it, and tests hold them to it.

mod argument;
mod battle_board;
mod battle_changes;
mod battle_knowledge;
mod battle_table;
mod controls;
mod events;
mod globals;
mod knowledge;
mod learning;
mod method;
mod objectives;
mod output;
mod print;
mod tank_table;
mod terrain;

use mlua::{Lua, Table};

pub use argument::Argument;
pub use battle_table::BattleTable;
pub use globals::{give_options, install_globals};
pub use learning::{give_store, take_store};
pub use tank_table::TankTable;

use method::Methods;

/// A table of every method that a tank has.
pub fn methods(lua: &Lua) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    let methods = Methods { lua, table: &table, owner: "tank" };
    let parts = [controls::add, events::add, knowledge::add, learning::add, objectives::add, terrain::add, output::add];
    parts.iter().try_for_each(|add| add(&methods))?;
    Ok(table)
}
