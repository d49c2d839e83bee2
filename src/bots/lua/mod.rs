//! Tank scripts. The only user of mlua, and the only `unsafe` in the project.
//!
//! Each tank has its own Lua state, with no way out of it but the API. Whatever a script does, it
//! costs a bounded amount of work, hurts only its own tank, and does the same in every process.

mod api;
mod brain;
mod data;
mod fault;
mod iteration;
mod loader;
mod meter;
mod record;
mod script;
mod stdlib;
mod vm;

pub use data::Data;
pub use loader::{Probe, ScriptLoader, Stamp};
pub use script::Script;
pub(super) use vm::lock;
