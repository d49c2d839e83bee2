//! Carrying `tank.memory` over to a script that has been reloaded.
//!
//! Values are copied. Code is not: each class and function is replaced by the one that the new script has in its place.

use std::collections::{HashMap, VecDeque};
use std::ffi::c_void;

use mlua::{Table, Value};

use super::luau;
use super::sandbox::Sandbox;

type Address = *const c_void;

/// A script that is loaded, and its brain.
pub type Side<'a> = (&'a Sandbox, Value);

pub struct Inherited {
    pub memory: Table,
    /// Whether code was left behind, for want of anything in its place.
    pub is_partial: bool,
}

/// The new sandbox must be being visited.
pub fn inherit(memory: &Table, old: Side, new: Side) -> mlua::Result<Inherited> {
    let mut copier = Copier { to: new.0, heirs: heirs(old, new)?, copies: HashMap::new(), tables: Vec::new() };
    let root = copier.table(memory)?;
    // For each table that is copied: the tables that hold it, and whether it has lost code.
    let mut holders = HashMap::<Address, Vec<usize>>::new();
    let mut broken = Vec::new();
    let mut next = 0;
    while let Some((table, copy)) = copier.tables.get(next).cloned() {
        let mut is_whole = true;
        let mut note = |part: &Option<Value>| match part {
            Some(Value::Table(part)) => holders.entry(part.to_pointer()).or_default().push(next),
            Some(_) => {}
            None => is_whole = false,
        };
        for (key, value) in entries(&table)? {
            let is_class = key.as_string().is_some_and(|key| key == "__index");
            let key = copier.value(&key, false)?;
            let value = copier.value(&value, is_class)?;
            note(&key);
            note(&value);
            key.zip(value).map(|(key, value)| copy.raw_set(key, value)).transpose()?;
        }
        if let Some(metatable) = table.metatable() {
            let metatable = copier.value(&Value::Table(metatable), true)?;
            note(&metatable);
            copy.set_metatable(metatable.and_then(|metatable| metatable.as_table().cloned()))?;
        }
        broken.extend((!is_whole).then_some(next));
        next += 1;
    }
    let is_partial = !broken.is_empty();
    drop_broken_objects(&copier.tables, holders, broken)?;
    Ok(Inherited { memory: root, is_partial })
}

/// An object is a table with a metatable or with functions. One that has lost code anywhere inside it might go wrong in
/// silence, so it is taken out of what holds it.
fn drop_broken_objects(
    tables: &[(Table, Table)],
    mut holders: HashMap<Address, Vec<usize>>,
    mut broken: Vec<usize>,
) -> mlua::Result<()> {
    let mut is_dropped = HashMap::new();
    while let Some(index) = broken.pop() {
        let copy = &tables[index].1;
        if is_dropped.contains_key(&copy.to_pointer()) {
            continue;
        }
        let has_methods = entries(&tables[index].0)?.iter().any(|(_, value)| value.is_function());
        is_dropped.insert(copy.to_pointer(), index > 0 && (has_methods || copy.metatable().is_some()));
        broken.extend(holders.remove(&copy.to_pointer()).unwrap_or_default());
    }
    let goes = |value: &Value| value.is_table() && is_dropped.get(&value.to_pointer()) == Some(&true);
    for (_, copy) in tables.iter().filter(|(_, copy)| is_dropped.contains_key(&copy.to_pointer())) {
        for (key, _) in entries(copy)?.into_iter().filter(|(key, value)| goes(key) || goes(value)) {
            copy.raw_set(key, Value::Nil)?;
        }
    }
    Ok(())
}

struct Copier<'a> {
    to: &'a Sandbox,
    heirs: HashMap<Address, Value>,
    /// Each string and table that has been met, so that it is copied once.
    copies: HashMap<Address, Value>,
    /// Each table, and its copy.
    tables: Vec<(Table, Table)>,
}

impl Copier<'_> {
    /// `None` for code that has no heir. A table's copy is filled later.
    fn value(&mut self, value: &Value, is_class: bool) -> mlua::Result<Option<Value>> {
        let heir = self.heirs.get(&value.to_pointer());
        Ok(match value {
            Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => Some(value.clone()),
            Value::Table(table) if heir.is_some() && (is_class || looks_like_a_class(table)) => heir.cloned(),
            _ if self.copies.contains_key(&value.to_pointer()) => self.copies.get(&value.to_pointer()).cloned(),
            Value::Table(table) => Some(Value::Table(self.table(table)?)),
            Value::String(text) => {
                let copy = Value::String(self.to.lua().create_string(&*text.as_bytes())?);
                Some(self.copies.entry(value.to_pointer()).or_insert(copy).clone())
            }
            _ => heir.cloned(),
        })
    }

    fn table(&mut self, table: &Table) -> mlua::Result<Table> {
        let copy = self.to.lua().create_table()?;
        self.copies.insert(table.to_pointer(), Value::Table(copy.clone()));
        self.tables.push((table.clone(), copy.clone()));
        Ok(copy)
    }
}

/// It has instances, or is called to make them.
fn looks_like_a_class(table: &Table) -> bool {
    let has = |table: &Table, name: &str| table.raw_get::<Value>(name).is_ok_and(|value| !value.is_nil());
    // A class that is its own `__index` gives its `__call` to its instances as well.
    let is_maker = |metatable: Table| has(&metatable, "__call") && metatable.raw_get("__index").ok() != Some(metatable);
    has(table, "__index") || table.metatable().is_some_and(is_maker)
}

fn entries(table: &Table) -> mlua::Result<Vec<(Value, Value)>> {
    table.pairs().collect()
}

/// For the old script's tables and functions, those of the new that are reached by the same names: from its modules,
/// globals and brain, through fields, metatables and captured variables.
fn heirs((old, old_brain): Side, (new, new_brain): Side) -> mlua::Result<HashMap<Address, Value>> {
    let mut pairs = VecDeque::new();
    for chunk in &old.files().chunks {
        let heir = new.files().named(&chunk.name).and_then(|heir| heir.value().cloned());
        pairs.extend(chunk.value().cloned().zip(heir));
    }
    let globals = |sandbox: &Sandbox| Value::Table(sandbox.environment.globals.clone());
    pairs.extend([(globals(old), globals(new)), (old_brain, new_brain)]);
    let mut heirs = HashMap::new();
    while let Some((value, heir)) = pairs.pop_front() {
        if heirs.contains_key(&value.to_pointer()) {
            continue;
        }
        match (&value, &heir) {
            (Value::Table(table), Value::Table(other)) => {
                for (key, field) in
                    entries(table)?.into_iter().filter(|(_, field)| field.is_table() || field.is_function())
                {
                    let key = match key {
                        Value::String(name) => Value::String(new.lua().create_string(&*name.as_bytes())?),
                        Value::Integer(_) | Value::Number(_) => key,
                        _ => continue,
                    };
                    pairs.push_back((field, other.raw_get(key)?));
                }
                pairs.extend(table.metatable().map(Value::Table).zip(other.metatable().map(Value::Table)));
            }
            (Value::Function(function), Value::Function(other)) => {
                let mut theirs: HashMap<String, Value> = luau::upvalues(new.lua(), other).into_iter().collect();
                let ours = luau::upvalues(old.lua(), function).into_iter();
                pairs.extend(ours.filter_map(|(name, variable)| Some((variable, theirs.remove(&name)?))));
            }
            _ => continue,
        }
        heirs.insert(value.to_pointer(), heir);
    }
    Ok(heirs)
}
