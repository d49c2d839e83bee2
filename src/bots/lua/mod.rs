//! Tank scripts. The only user of mlua, and the only `unsafe` in the project.
//!
//! Each tank has its own Lua state, with no way out of it but the API. Whatever a script does, it
//! costs a bounded amount of work and hurts only its own tank. It does the same in every process,
//! unless it goes out of its way not to: `docs/scripting.md` says how.

mod api;
mod brain;
mod data;
mod fault;
mod iteration;
mod loader;
mod meter;
mod record;
mod script;
mod slips;
mod stdlib;
mod vm;
mod words;

pub use data::Data;
pub use loader::ScriptLoader;
pub use script::Script;
