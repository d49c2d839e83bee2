//! The table that a script is handed on each think: `tank` for a bot, and `battle` for a referee.

use mlua::{Table, Value};

use super::sandbox::Sandbox;
use crate::files::Diagnostic;

pub trait Handle: Sized {
    /// What the script must return, and a line that does so.
    const WANTED: (&str, &str);

    /// The sandbox must be being visited.
    fn new(sandbox: &Sandbox, memory: Table) -> mlua::Result<Self>;

    fn table(&self) -> &Table;

    /// Brings its fields up to date.
    fn refresh(&mut self, sandbox: &Sandbox) -> mlua::Result<()>;

    /// Adds advice to an error that comes of a method or a field that it does not have.
    fn advise(&self, fault: Diagnostic, sandbox: &Sandbox) -> Diagnostic;

    fn memory(&self) -> Value {
        self.table().raw_get("memory").unwrap_or(Value::Nil)
    }
}

/// What to say of an error, if it comes of calling something much like one of `methods`.
pub fn misspelt_method(fault: &Diagnostic, methods: &[String]) -> Option<String> {
    let name = fault.message.strip_prefix("attempt to call missing method '")?.split('\'').next()?;
    crate::files::text::nearest(name, methods).map(|name| format!("did you mean `{name}`?"))
}

/// The keys of a table that holds only methods.
pub fn method_names(table: &Table) -> mlua::Result<Vec<String>> {
    table.pairs::<String, Value>().map(|entry| Ok(entry?.0)).collect()
}
