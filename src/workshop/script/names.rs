//! What the names in a script stand for.

use crate::files::lua_syntax::{Definition, Expr, Form, Syntax};

/// How many names are followed, one to the next.
const MOST_STEPS: usize = 16;

/// A module, or something that it exports.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// With dots, as in `lib.plan`.
    pub module: String,
    pub member: Option<String>,
}

impl Import {
    pub fn new(module: &str, member: Option<&str>) -> Self {
        Self { module: module.replace('/', "."), member: member.map(str::to_owned) }
    }

    pub fn is(&self, module: &str, member: &str) -> bool {
        self.module == module && self.member.as_deref() == Some(member)
    }
}

/// The local that `expr` is the name of.
pub fn definition_of<'a>(syntax: &'a Syntax, expr: &Expr) -> Option<&'a Definition> {
    let Form::Name(name) = &expr.form else { return None };
    syntax.definition(name, expr.span.start)
}

/// The value that `expr` names, through any number of locals, or else itself.
pub fn followed<'a>(syntax: &'a Syntax, expr: &'a Expr) -> &'a Expr {
    let values = std::iter::successors(Some(expr), |expr| definition_of(syntax, expr)?.value.as_ref());
    values.take(MOST_STEPS).last().unwrap_or(expr)
}

/// What `expr` is, if it comes from another file.
pub fn import_of(syntax: &Syntax, expr: &Expr) -> Option<Import> {
    let expr = followed(syntax, expr);
    let (owner, member) = match &expr.form {
        Form::Name(name) => {
            let (owner, member) = name.split_once('.')?;
            (followed(syntax, syntax.definition(owner, expr.span.start)?.value.as_ref()?), Some(member))
        }
        Form::Call { callee, arguments } => match (&callee.form, &arguments[..]) {
            (Form::Name(name), [owner]) if name.starts_with('.') => (owner, Some(&name[1..])),
            _ => (expr, None),
        },
        _ => return None,
    };
    let Form::Call { callee, arguments } = &owner.form else { return None };
    match (&callee.form, &arguments[..]) {
        (Form::Name(name), [Expr { form: Form::Text(module), .. }]) if name == "require" => {
            Some(Import::new(module, member))
        }
        _ => None,
    }
}

/// What a call such as `rule "a" { }` starts with, and all that it is given.
pub fn flattened(expr: &Expr) -> Option<(&Expr, Vec<&Expr>)> {
    let Form::Call { callee, arguments } = &expr.form else { return None };
    let is_a_value = match &callee.form {
        Form::Call { callee, .. } => {
            matches!(&callee.form, Form::Name(name) if name == "require" || name.starts_with('.'))
        }
        _ => true,
    };
    let (head, mut given) = if is_a_value { (&**callee, Vec::new()) } else { flattened(callee)? };
    given.extend(arguments);
    Some((head, given))
}

/// What a file gives to whoever requires it, inside the calls that only take note of that.
pub fn exported(syntax: &Syntax) -> Option<&Expr> {
    let result = syntax.result.as_ref()?;
    let only_notes = |import: Import| import.is("lib.factory", "register") || import.is("lib.exports", "watch");
    match flattened(result) {
        Some((head, given)) if import_of(syntax, head).is_some_and(only_notes) => given.last().copied(),
        _ => Some(result),
    }
}
