//! The `battle` table that a referee is handed.

use mlua::{Table, Value};

use super::method::Methods;
use super::{battle_board, battle_changes, battle_knowledge, tank_table};
use crate::bots::lua::handle::{Handle, method_names, misspelt_method};
use crate::bots::lua::record;
use crate::bots::lua::sandbox::Sandbox;
use crate::bots::record::record;
use crate::files::Diagnostic;
use crate::sync::lock;

pub struct BattleTable {
    table: Table,
    methods: Vec<String>,
}

impl Handle for BattleTable {
    const WANTED: (&str, &str) = ("a referee: a function, or a mission", "return function(battle) ... end");

    fn new(sandbox: &Sandbox, memory: Table) -> mlua::Result<Self> {
        let lua = sandbox.lua();
        let table = lua.create_table()?;
        let adder = Methods { lua, table: &table, owner: "battle" };
        [battle_knowledge::add, battle_changes::add, battle_board::add].iter().try_for_each(|add| add(&adder))?;
        let methods = method_names(&table)?;
        table.raw_set("memory", memory)?;
        table.raw_set("map", Value::Table(tank_table::map(lua, &lock(&sandbox.bot))?))?;
        Ok(Self { table, methods })
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn refresh(&mut self, sandbox: &Sandbox) -> mlua::Result<()> {
        let bot = lock(&sandbox.bot);
        let Some(oversight) = &bot.oversight else { return Ok(()) };
        let snapshot = &oversight.snapshot;
        let is_last_look = snapshot.tick.0 + 1 == snapshot.end.0;
        let fields = record![
            c"time" => snapshot.tick.seconds(),
            c"time_left" => if is_last_look { 0.0 } else { snapshot.end.seconds() - snapshot.tick.seconds() },
            c"difficulty" => oversight.difficulty.name(),
        ];
        record::fill(sandbox.lua(), &self.table, &fields)
    }

    fn advise(&self, fault: Diagnostic, _: &Sandbox) -> Diagnostic {
        misspelt_method(&fault, &self.methods).into_iter().fold(fault, Diagnostic::with_help)
    }
}
