//! Lua values copied out of their state: for messages, and for show.

use std::collections::HashMap;

use mlua::{Lua, Table, Value};

use super::meter;
use crate::content::text::{clipped, printable};

/// The work of building a table again, and each entry in it.
const ENTRY_WORK: u64 = 200;

/// The most lines of a value that are shown, and the longest of them.
const MOST_LINES: usize = 200;
const LONGEST_TEXT: usize = 80;

/// Numbers, strings, booleans and tables of them. Tables are kept in a flat list, so shared and
/// circular ones survive, and no depth of nesting can overflow the stack.
#[derive(Clone, Debug, Default)]
pub struct Data {
    root: Item,
    tables: Vec<Vec<(Item, Item)>>,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd)]
enum Item {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Vec<u8>),
    Table(usize),
}

/// What became of copying a value.
pub struct Copied {
    pub data: Data,
    /// Whether a function, or a key that is not plain, was left out.
    pub lossy: bool,
    /// Whether it was over its size, and is incomplete.
    pub too_large: bool,
}

impl Data {
    /// Copies `value`, up to a size in which an entry, or 16 bytes of a string, counts 1.
    pub fn copy(value: &Value, most: usize) -> Copied {
        let (mut found, mut indexes): (Vec<Table>, _) = (Vec::new(), HashMap::new());
        let (mut size, mut lossy, mut tables) = (0, false, Vec::new());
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
        Copied { data: Self { root, tables }, lossy: lossy || table_keys, too_large: size > most }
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

    /// Each plain value in a table with its path, such as `("target.x", "12.5")`.
    pub fn lines(&self) -> Vec<(String, String)> {
        let (mut lines, mut seen) = (Vec::new(), vec![false; self.tables.len()]);
        let mut stack = vec![(String::new(), &self.root)];
        while let Some((path, item)) = stack.pop().filter(|_| lines.len() < MOST_LINES) {
            match *item {
                Item::Table(index) if !std::mem::replace(&mut seen[index], true) && !self.tables[index].is_empty() => {
                    let dot = if path.is_empty() { "" } else { "." };
                    let below = |key: &Item| clipped(&format!("{path}{dot}{}", key.show()), LONGEST_TEXT);
                    stack.extend(self.tables[index].iter().rev().map(|(key, value)| (below(key), value)));
                }
                _ if path.is_empty() => {}
                _ => lines.push((path, item.show())),
            }
        }
        lines
    }
}

impl Item {
    fn show(&self) -> String {
        match self {
            Self::Nil => "nil".to_owned(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => ((number * 1000.0).round() / 1000.0).to_string(),
            Self::Text(bytes) => printable(&text(bytes, LONGEST_TEXT)),
            Self::Table(_) => "{…}".to_owned(),
        }
    }
}

/// The first `most` characters of a Lua string. The rest is not even decoded.
pub fn text(bytes: &[u8], most: usize) -> String {
    clipped(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * most + 4)]), most)
}
