//! An expression as the diagram shows it: its text, with the numbers that can be dragged picked out.

use std::ops::Range;

use super::names::{definition_of, followed};
use crate::files::list_edit::line_start;
use crate::files::lua_syntax::{Expr, Form, Syntax};
use crate::files::text::{clipped, printable};

/// In characters, of the text between two numbers.
const LONGEST_PART: usize = 70;
const MOST_NUMBERS: usize = 12;

#[derive(Clone, Debug)]
pub struct Value {
    pub span: Range<usize>,
    pub parts: Vec<Part>,
    /// What it says, if it is a string.
    pub text: Option<String>,
    /// Whether it is worked out by code, which only the text can change.
    pub is_computed: bool,
    /// If it is the name of a local, that local's value.
    pub definition: Option<Box<Value>>,
}

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    Number(Number),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub span: Range<usize>,
    pub value: f64,
    /// From a `@tune` mark on its line.
    pub range: Option<[f64; 2]>,
}

impl Number {
    pub(super) fn of(text: &str, expr: &Expr) -> Option<Self> {
        let Form::Number(value) = expr.form else { return None };
        let line = text[line_start(text, expr.span.start)..].lines().next().unwrap_or_default();
        Some(Self { span: expr.span.clone(), value, range: crate::content::Tunable::range_in(line) })
    }
}

impl Value {
    pub(super) fn of(text: &str, syntax: &Syntax, expr: &Expr) -> Self {
        let value = definition_of(syntax, expr).and_then(|definition| definition.value.as_ref());
        let definition = value.map(|value| Box::new(Self::alone(text, value)));
        let is_computed = matches!(followed(syntax, expr).form, Form::Function { .. } | Form::Code);
        Self { definition, is_computed, ..Self::alone(text, expr) }
    }

    fn alone(text: &str, expr: &Expr) -> Self {
        let words = |span: Range<usize>| {
            let lines: Vec<&str> = text[span].split('\n').map(str::trim).collect();
            Part::Text(clipped(&printable(&lines.join(" ")), LONGEST_PART))
        };
        let mut parts = Vec::new();
        let mut done = expr.span.start;
        for number in numbers_in(expr).into_iter().filter_map(|number| Number::of(text, number)).take(MOST_NUMBERS) {
            parts.extend((done < number.span.start).then(|| words(done..number.span.start)));
            done = number.span.end;
            parts.push(Part::Number(number));
        }
        match &expr.form {
            Form::Function { parameters, .. } => parts.push(Part::Text(format!("function({})", parameters.join(", ")))),
            _ => parts.extend((done < expr.span.end).then(|| words(done..expr.span.end))),
        }
        let is_computed = matches!(expr.form, Form::Function { .. } | Form::Code);
        let text = if let Form::Text(text) = &expr.form { Some(text.clone()) } else { None };
        Self { span: expr.span.clone(), parts, text, is_computed, definition: None }
    }
}

/// Those that are an argument or a field by themselves, in the order of the text.
fn numbers_in(expr: &Expr) -> Vec<&Expr> {
    match &expr.form {
        Form::Number(_) => vec![expr],
        Form::Call { callee, arguments } => [&**callee].into_iter().chain(arguments).flat_map(numbers_in).collect(),
        Form::Table(table) => table.fields.iter().flat_map(|field| numbers_in(&field.value)).collect(),
        _ => Vec::new(),
    }
}
