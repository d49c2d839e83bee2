//! What `print` makes of its values. A table is shown by its contents, as it would be typed.

use mlua::{Function, LuaString, Table, Value};

use crate::bots::data::text;
use crate::bots::lua::assignments::is_name;
use crate::bots::lua::meter;

/// The work of each value that is printed, of each that is inside a table, and of each that is only looked at.
const WORD_WORK: u64 = 2000;
const ITEM_WORK: u64 = 600;
const LOOK_WORK: u64 = 100;

/// Tables inside this many others are not opened, and only this many entries of one are looked at.
const DEEPEST: usize = 3;
const MOST_ENTRIES: usize = 100;

/// The values, with spaces between. It stops soon after `most` characters.
pub fn line(values: &[Value], to_string: &Function, most: usize) -> mlua::Result<String> {
    meter::spend_work(values.len() as u64 * 50);
    let mut printer = Printer { to_string, most, line: String::new(), length: 0, open: Vec::new() };
    for (index, value) in values.iter().enumerate() {
        if printer.is_full() {
            break;
        }
        meter::spend_work(WORD_WORK);
        printer.push(if index == 0 { "" } else { " " });
        printer.value(value)?;
    }
    Ok(printer.line)
}

struct Printer<'a> {
    to_string: &'a Function,
    most: usize,
    line: String,
    /// In characters.
    length: usize,
    /// The tables that it is inside.
    open: Vec<Table>,
}

impl Printer<'_> {
    fn is_full(&self) -> bool {
        self.length > self.most
    }

    fn push(&mut self, text: &str) {
        self.length += text.chars().count();
        self.line.push_str(text);
    }

    fn value(&mut self, value: &Value) -> mlua::Result<()> {
        let word = match value {
            Value::Table(table) if !words_itself(table) => return self.table(table),
            Value::String(string) if !self.open.is_empty() => format!("\"{}\"", text(&string.as_bytes(), self.most)),
            Value::Number(number) if !self.open.is_empty() && number.abs() < 1e9 && number.abs() >= 1e-3 => {
                ((number * 1000.0).round() / 1000.0).to_string()
            }
            Value::Function(_) if !self.open.is_empty() => "function".to_owned(),
            _ => text(&self.to_string.call::<LuaString>(value)?.as_bytes(), self.most),
        };
        self.push(&word);
        Ok(())
    }

    fn table(&mut self, table: &Table) -> mlua::Result<()> {
        if self.open.len() == DEEPEST || self.open.contains(table) {
            self.push("{…}");
            return Ok(());
        }
        let mut entries: Vec<(Value, Value)> = table.pairs().take(MOST_ENTRIES + 1).collect::<mlua::Result<_>>()?;
        meter::spend_work(LOOK_WORK * entries.len() as u64);
        let is_whole = entries.len() <= MOST_ENTRIES;
        // Its list first, then its values by name, then its methods.
        entries.sort_by_cached_key(|(key, value)| {
            (
                key.as_string().map(|name| (value.is_function(), text(&name.as_bytes(), 40))),
                key.as_i64().unwrap_or(i64::MAX),
            )
        });
        self.open.push(table.clone());
        self.push("{");
        for (position, (key, value)) in (1..).zip(entries.iter().take(MOST_ENTRIES)) {
            if self.is_full() {
                break;
            }
            meter::spend_work(ITEM_WORK);
            self.push(if position == 1 { "" } else { ", " });
            if key.as_i64() != Some(position) {
                self.key(key)?;
            }
            self.value(value)?;
        }
        self.push(if is_whole { "}" } else { ", …}" });
        self.open.pop();
        Ok(())
    }

    fn key(&mut self, key: &Value) -> mlua::Result<()> {
        let name = key.as_string().map(|name| text(&name.as_bytes(), self.most));
        let is_plain = |name: &String| is_name(name) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if let Some(name) = name.filter(is_plain) {
            self.push(&name);
        } else {
            self.push("[");
            self.value(key)?;
            self.push("]");
        }
        self.push(" = ");
        Ok(())
    }
}

fn words_itself(table: &Table) -> bool {
    table.metatable().is_some_and(|metatable| !matches!(metatable.raw_get("__tostring"), Ok(Value::Nil)))
}
