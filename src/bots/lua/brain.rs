//! What a tank script returns: a function, or a node of the toolkit's contract.

use std::cell::Cell;
use std::collections::HashMap;

use mlua::{Function, ObjectLike, Table, Value};

use crate::bots::BrainNode;
use crate::files::text::printable;

/// The most nodes of a brain that are read, the most items in all their lists, and the longest text on one.
const MOST_NODES: usize = 1000;
const MOST_ITEMS: usize = 10 * MOST_NODES;
const LONGEST_TEXT: usize = 120;

/// Every field of a node that is read from outside.
pub const FIELDS: [&str; 14] = [
    "active", "children", "edges", "flags", "kind", "label", "labels", "name", "priority", "released", "releaser",
    "status", "to", "where",
];

pub enum Brain {
    Function(Function),
    Node(Table),
}

impl Brain {
    /// `None` if `value` is no brain. A node is asked to check its declaration.
    pub fn of(value: Value) -> mlua::Result<Option<Self>> {
        match value {
            Value::Function(function) => Ok(Some(Self::Function(function))),
            Value::Table(node) if node.get::<Value>("tick")?.is_function() => {
                call_if_present(&node, "check", None)?;
                Ok(Some(Self::Node(node)))
            }
            _ => Ok(None),
        }
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Function(function) => Value::Function(function.clone()),
            Self::Node(node) => Value::Table(node.clone()),
        }
    }

    pub fn think(&self, tank: &Table) -> mlua::Result<()> {
        match self {
            Self::Function(function) => function.call(tank),
            Self::Node(node) => node.call_method("tick", tank),
        }
    }

    /// Starts it afresh, for a new life.
    pub fn reset(&self, tank: &Table) -> mlua::Result<()> {
        match self {
            Self::Function(_) => Ok(()),
            Self::Node(node) => call_if_present(node, "reset", Some(tank)),
        }
    }

    /// Its nodes, root first and each before its children. It runs none of the script's code.
    pub fn read(&self) -> Vec<BrainNode> {
        let Self::Node(root) = self else {
            return vec![BrainNode {
                kind: "action".into(),
                name: "think".into(),
                active: true,
                ..BrainNode::default()
            }];
        };
        let left = Cell::new(MOST_ITEMS);
        let items = |table: &Table, name: &str| -> Vec<Value> {
            let list = field(table, name);
            let items = list.as_table().into_iter().flat_map(Table::sequence_values).take(left.get()).flatten();
            items.inspect(|_| left.set(left.get() - 1)).collect()
        };
        let mut tables = Vec::new();
        let mut indexes = HashMap::new();
        let mut stack = vec![root.clone()];
        while let Some(table) = stack.pop().filter(|_| tables.len() < MOST_NODES) {
            if *indexes.entry(table.to_pointer()).or_insert(tables.len()) == tables.len() {
                stack.extend(items(&table, "children").into_iter().rev().filter_map(|child| child.as_table().cloned()));
                tables.push(table);
            }
        }
        let index_of = |node: &Value| indexes.get(&node.to_pointer()).copied();
        let read = |(index, node): (usize, &Table)| {
            let labels = items(node, "labels");
            let children = items(node, "children");
            // Only links that lead down are kept, so that a reader can always walk them to the end.
            let child = |(position, child)| {
                Some((index_of(child).filter(|&child| child > index)?, labels.get(position).and_then(text)))
            };
            let edge = |edge: &Value| {
                Some((
                    index_of(&field(edge.as_table()?, "to"))?,
                    text(&field(edge.as_table()?, "label")).unwrap_or_default(),
                ))
            };
            BrainNode {
                kind: text(&field(node, "kind")).unwrap_or_else(|| "action".into()),
                name: name(node),
                place: text(&field(node, "where")),
                active: field(node, "active").as_boolean().unwrap_or(false),
                status: text(&field(node, "status")),
                releaser: text(&field(node, "releaser")),
                released: field(node, "released").as_boolean(),
                priority: number(&field(node, "priority")),
                flags: items(node, "flags").iter().filter_map(text).collect(),
                children: children.iter().enumerate().filter_map(child).collect(),
                edges: items(node, "edges").iter().filter_map(edge).collect(),
            }
        };
        tables.iter().enumerate().map(read).collect()
    }
}

fn call_if_present(node: &Table, method: &str, tank: Option<&Table>) -> mlua::Result<()> {
    node.get::<Value>(method)?.as_function().map_or(Ok(()), |method| method.call((node, tank)))
}

/// A node's name, fit to show.
pub fn name(node: &Table) -> String {
    text(&field(node, "name")).unwrap_or_default()
}

fn field(table: &Table, name: &str) -> Value {
    debug_assert!(FIELDS.contains(&name));
    table.raw_get(name).unwrap_or(Value::Nil)
}

fn number(value: &Value) -> Option<f64> {
    value.as_number().or(value.as_integer().map(|whole| whole as f64))
}

fn text(value: &Value) -> Option<String> {
    Some(printable(&crate::bots::data::text(&value.as_string()?.as_bytes(), LONGEST_TEXT)))
}
