//! A Lua value that belongs to no state: what a message carries, and what the inspector shows.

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
