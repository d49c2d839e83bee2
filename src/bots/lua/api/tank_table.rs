//! The `tank` table that a brain is handed. It is made once, and its fields are refreshed each think.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use mlua::{Lua, LuaString, Table, Value};

use crate::bots::lua::bot_state::BotState;
use crate::bots::lua::handle::{Handle, method_names, misspelt_method};
use crate::bots::lua::luau::{self, Watch};
use crate::bots::lua::meter;
use crate::bots::lua::record;
use crate::bots::lua::sandbox::Sandbox;
use crate::bots::record::record;
use crate::content::Rules;
use crate::files::lua_tokens::words;
use crate::files::text::{nearest, suggestion};
use crate::files::{Diagnostic, Origin};
use crate::sync::lock;

pub struct TankTable {
    table: Table,
    methods: Vec<String>,
    ammo: Table,
    /// Whether `boosts` may be out of date. It is left alone while there are none.
    boosted: bool,
    /// The rules that the fixed fields were filled from.
    rules: Option<Arc<Rules>>,
    /// Each weapon's name, and the rounds last written under it.
    rounds: Vec<(LuaString, Option<u16>)>,
}

impl Handle for TankTable {
    const WANTED: (&str, &str) = ("a brain: a function, or a machine, plan or tree", "return function(tank) ... end");

    fn new(sandbox: &Sandbox, memory: Table) -> mlua::Result<Self> {
        let lua = sandbox.lua();
        let table = sandbox.heap.copy(&sandbox.heap.methods)?;
        let methods = method_names(&table)?;
        let ammo = lua.create_table()?;
        table.raw_set("memory", memory)?;
        table.raw_set("ammo", &ammo)?;
        luau::watch(lua, &table, Watch::Tank, sandbox.heap.hooks.on_write)?;
        luau::watch(lua, &ammo, Watch::Ammo, sandbox.heap.hooks.on_write)?;
        Ok(Self { table, methods, ammo, boosted: true, rules: None, rounds: Vec::new() })
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn refresh(&mut self, sandbox: &Sandbox) -> mlua::Result<()> {
        let is_first = self.rules.is_none();
        self.fill(sandbox.lua(), &lock(&sandbox.bot))?;
        if is_first {
            let names = self.table.pairs::<String, Value>().flatten().map(|(name, _)| name);
            lock(&sandbox.slips).tank_fields = names.filter(|name| name != "memory").collect();
        }
        Ok(())
    }

    fn advise(&self, fault: Diagnostic, sandbox: &Sandbox) -> Diagnostic {
        if fault.help.is_some() {
            return fault;
        }
        let advice = misspelt_method(&fault, &self.methods).or_else(|| {
            let line = &fault.place.as_ref().filter(|_| fault.message.contains("nil"))?.text;
            let is_a_call = fault.message.contains("attempt to call");
            self.absent(line).or_else(|| {
                if is_a_call { self.called_without_the_tank(line, sandbox) } else { misspelt_field(line, sandbox) }
            })
        });
        advice.into_iter().fold(fault, Diagnostic::with_help)
    }
}

impl TankTable {
    /// What to say of the first `tank.NAME` in a line that is nil.
    fn absent(&self, line: &str) -> Option<String> {
        let words = words(line);
        let mut named =
            words.windows(3).filter(|words| (words[0].1, words[1].1) == ("tank", ".")).map(|words| words[2].1);
        let name = named.find(|&name| matches!(self.table.raw_get(name), Ok(Value::Nil)))?;
        let keys = self.table.pairs::<String, Value>().flatten().map(|(key, _)| key);
        let fields: BTreeSet<String> = keys.filter(|key| !self.methods.contains(key)).collect();
        Some(format!("`tank.{name}` is nil: {}", suggestion(name, fields)))
    }

    /// What to say of a line that has `go_to(...)` for `tank:go_to(...)`.
    fn called_without_the_tank(&self, line: &str, sandbox: &Sandbox) -> Option<String> {
        let undefined = &lock(&sandbox.slips).told;
        let is_meant = |name: &&str| undefined.contains(*name) && self.methods.iter().any(|method| method == name);
        words(line).into_iter().map(|(_, word)| word).find(is_meant).map(|name| format!("did you mean `tank:{name}`?"))
    }

    fn fill(&mut self, lua: &Lua, bot: &BotState) -> mlua::Result<()> {
        if !self.rules.as_ref().is_some_and(|rules| Arc::ptr_eq(rules, &bot.context.rules)) {
            // These grow with the rules, which the script did not choose.
            meter::free_of_charge(|| self.fill_fixed(lua, bot))?;
            meter::waive_memory(lua);
        }
        let me = &bot.senses.me;
        let now = bot.senses.now;
        for ((name, written), &rounds) in self.rounds.iter_mut().zip(&me.ammo) {
            if written.replace(rounds) != Some(rounds) {
                self.ammo.raw_set(&*name, rounds)?;
            }
        }
        if std::mem::replace(&mut self.boosted, !me.boosts.timed.is_empty()) || self.boosted {
            let left =
                me.boosts.timed.iter().map(|&(kind, until)| {
                    (bot.context.rules.bonuses[usize::from(kind)].name.as_str(), until.since(now))
                });
            self.table.raw_set("boosts", lua.create_table_from(left)?)?;
        }
        record::fill(lua, &self.table, &bot.facts().own_state())
    }

    /// Fills the fields that change only with the rules.
    fn fill_fixed(&mut self, lua: &Lua, bot: &BotState) -> mlua::Result<()> {
        let rules = &bot.context.rules;
        record::fill(lua, &self.table, &bot.facts().own_class())?;
        self.table.raw_set("map", map(lua, bot)?)?;
        let kinds = lua.create_table()?;
        for kind in &rules.bonuses {
            let fields = record![
                c"life" => kind.life,
                c"armour" => kind.armour,
                c"ammo" => kind.ammo,
                c"lasts" => kind.lasts,
                c"respawn" => kind.respawn,
                c"dropped" => kind.dropped_for > 0.0,
                c"announced" => kind.announced,
            ];
            kinds.raw_set(kind.name.as_str(), record::one(lua, &fields)?)?;
        }
        self.table.raw_set("bonus_kinds", kinds)?;
        let sides = &rules.sides;
        let sides = record![c"front" => sides.front, c"side" => sides.side, c"rear" => sides.rear, c"top" => sides.top];
        self.table.raw_set("sides", record::one(lua, &sides)?)?;
        self.table.raw_set("weapons", record::list(lua, bot.facts().weapons())?)?;
        self.rounds =
            rules.weapon_names().map(|name| Ok((lua.create_string(name)?, None))).collect::<mlua::Result<_>>()?;
        self.rules = Some(rules.clone());
        Ok(())
    }
}

/// What to say of a field in `line` that is much like one of the API's, as in `enemy.baering`.
fn misspelt_field(line: &str, sandbox: &Sandbox) -> Option<String> {
    static FIELDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let api = Origin::BuiltIn("ai_scripts/api.lua".into()).read().map(|api| api.text).unwrap_or_default();
        let declared = api.lines().filter_map(|line| line.strip_prefix("---@field ")?.split([' ', '?']).next());
        declared.map(str::to_owned).collect()
    });
    let files = sandbox.files();
    let is_the_scripts_own = |name: &str| files.chunks.iter().any(|chunk| chunk.code.given_values.contains(name));
    let words = words(line);
    let mut named = words.windows(2).filter(|words| words[0].1 == ".").map(|words| words[1].1);
    named.find_map(|name| {
        let near =
            nearest(name, &FIELDS).filter(|near| name.len() > 4 && strsim::damerau_levenshtein(name, near) == 1)?;
        (!is_the_scripts_own(name)).then(|| format!("`{name}` may be misspelt: did you mean `{near}`?"))
    })
}

pub fn map(lua: &Lua, bot: &BotState) -> mlua::Result<Table> {
    record::one(lua, &bot.facts().map())
}
