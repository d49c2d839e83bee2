//! A Lua value that belongs to no state: what a message carries, and what the inspector shows.

use serde_json::Value as Json;

use crate::files::text::{clipped, printable};

/// The most lines of a value that are shown, and the longest of them.
const MOST_LINES: usize = 200;

const LONGEST_TEXT: usize = 80;

/// Numbers, strings, booleans and tables of them. Tables are kept in a flat list, so shared and
/// circular ones survive, and no depth of nesting can overflow the stack.
#[derive(Clone, Debug, Default)]
pub struct Data {
    pub(super) root: Item,
    pub(super) tables: Vec<Vec<(Item, Item)>>,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd)]
pub enum Item {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Vec<u8>),
    Table(usize),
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

impl Data {
    /// Each plain value in a table with its path, such as `("target.x", "12.5")`.
    pub fn lines(&self) -> Vec<(String, String)> {
        let mut lines = Vec::new();
        let mut seen = vec![false; self.tables.len()];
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

/// Tables are turned into JSON to this depth.
const DEEPEST_JSON: usize = 16;

impl Data {
    pub fn from_json(json: &Json) -> Self {
        let mut data = Self::default();
        data.root = data.add_json(json);
        data
    }

    fn add_json(&mut self, json: &Json) -> Item {
        let text = |text: &str| Item::Text(text.into());
        let entries = match json {
            Json::Null => return Item::Nil,
            Json::Bool(value) => return Item::Bool(*value),
            Json::Number(number) => return number.as_f64().map_or(Item::Nil, Item::Number),
            Json::String(value) => return text(value),
            Json::Array(items) => {
                (1..).zip(items).map(|(key, item)| (Item::Number(key.into()), self.add_json(item))).collect()
            }
            Json::Object(fields) => fields.iter().map(|(key, item)| (text(key), self.add_json(item))).collect(),
        };
        self.tables.push(entries);
        Item::Table(self.tables.len() - 1)
    }

    /// A table whose keys are 1, 2, 3 and so on is an array. `None` if it is too deep, or has over `most` values, as
    /// one that holds itself does.
    pub fn to_json(&self, mut most: usize) -> Option<Json> {
        self.json_of(&self.root, 0, &mut most)
    }

    fn json_of(&self, item: &Item, depth: usize, left: &mut usize) -> Option<Json> {
        *left = left.checked_sub(1).filter(|_| depth <= DEEPEST_JSON)?;
        let entries = match item {
            Item::Nil => return Some(Json::Null),
            Item::Bool(value) => return Some((*value).into()),
            Item::Number(number) => return Some((*number).into()),
            Item::Text(bytes) => return Some(String::from_utf8_lossy(bytes).into()),
            Item::Table(index) => &self.tables[*index],
        };
        let values =
            entries.iter().map(|(_, value)| self.json_of(value, depth + 1, left)).collect::<Option<Vec<_>>>()?;
        if (1..).zip(entries).all(|(index, (key, _))| *key == Item::Number(index.into())) {
            return Some(values.into());
        }
        let name =
            |key: &Item| if let Item::Text(bytes) = key { String::from_utf8_lossy(bytes).into() } else { key.show() };
        Some(Json::Object(entries.iter().map(|(key, _)| name(key)).zip(values).collect()))
    }
}
