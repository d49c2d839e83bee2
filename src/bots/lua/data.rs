//! Copying values out of a Lua state, and into one.

use std::collections::HashMap;

use mlua::{Lua, Table, Value};

use super::meter;
use crate::bots::data::{Data, Item};

/// The work of building a table again, and each entry in it.
const ENTRY_WORK: u64 = 200;

/// What became of copying a value.
pub struct Copied {
    pub data: Data,
    /// Whether a function, or a key that is not plain, was left out.
    pub lossy: bool,
    /// If this is over the most that was allowed, it is incomplete.
    pub size: usize,
}

impl Copied {
    /// The data, or what its owner can hold that it is not.
    pub fn whole(&self, most: usize) -> Result<&Data, String> {
        if self.size > most {
            Err(format!("can hold {most} keys and values at most, and 16 bytes of a string count as one"))
        } else if self.lossy {
            Err("can hold only numbers, strings, booleans and tables of them".to_owned())
        } else {
            Ok(&self.data)
        }
    }
}

impl Data {
    /// Copies `value`, up to a size in which an entry, or 16 bytes of a string, counts 1.
    pub fn copy(value: &Value, most: usize) -> Copied {
        let mut found: Vec<Table> = Vec::new();
        let mut indexes = HashMap::new();
        let mut size = 0;
        let mut lossy = false;
        let mut tables = Vec::new();
        let mut item = |value: &Value, found: &mut Vec<Table>| {
            size += 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / 16);
            let item = match value {
                _ if size > most => return None,
                Value::Nil => Item::Nil,
                Value::Boolean(value) => Item::Bool(*value),
                Value::Integer(number) => Item::Number(*number as f64),
                Value::Number(number) => Item::Number(*number),
                Value::String(text) => Item::Text(text.as_bytes().to_vec()),
                Value::Table(table) => Item::Table(*indexes.entry(table.to_pointer()).or_insert_with(|| {
                    found.push(table.clone());
                    found.len() - 1
                })),
                _ => {
                    lossy = true;
                    Item::Nil
                }
            };
            Some(item)
        };
        let root = item(value, &mut found).unwrap_or_default();
        let mut table_keys = false;
        while let Some(table) = found.get(tables.len()).cloned() {
            let mut entries = Vec::new();
            // An error here is ours, and means that the size is used up.
            let _ = table.for_each(|key: Value, value: Value| {
                table_keys |= key.is_table();
                let key = if key.is_table() { Some(Item::Nil) } else { item(&key, &mut found) };
                entries.push(key.zip(item(&value, &mut found)).ok_or(mlua::Error::StackError)?);
                Ok(())
            });
            entries.retain(|(key, value)| *key != Item::Nil && *value != Item::Nil);
            entries.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
            tables.push(entries);
        }
        Copied { data: Self { root, tables }, lossy: lossy || table_keys, size }
    }

    /// Builds the value again in `lua`.
    pub fn paste(&self, lua: &Lua) -> mlua::Result<Value> {
        meter::spend_work(ENTRY_WORK * self.tables.iter().map(|entries| 1 + entries.len() as u64).sum::<u64>());
        let tables: Vec<Table> = self.tables.iter().map(|_| lua.create_table()).collect::<Result<_, _>>()?;
        let value = |item: &Item| {
            Ok::<_, mlua::Error>(match item {
                Item::Nil => Value::Nil,
                Item::Bool(value) => Value::Boolean(*value),
                Item::Number(number) => Value::Number(*number),
                Item::Text(text) => Value::String(lua.create_string(text)?),
                Item::Table(index) => Value::Table(tables[*index].clone()),
            })
        };
        for (table, entries) in tables.iter().zip(&self.tables) {
            entries.iter().try_for_each(|(key, item)| table.raw_set(value(key)?, value(item)?))?;
        }
        value(&self.root)
    }
}
