//! Tank scripts. The only user of mlua.
//!
//! Each tank has a sandbox, with no way out of it but the API. Whatever a script does, it takes a bounded time,
//! hurts only its own tank, and does the same in every process. `luau/` has the changes to Luau that this rests on.

mod api;
mod brain;
mod callback;
mod data;
mod debt;
mod fault;
mod heap;
mod inherit;
mod loader;
mod luau;
mod meter;
mod modules;
mod record;
mod sandbox;
mod script;
mod slips;
mod stdlib;
mod unasked;

pub use data::Data;
pub use loader::{Asked, ScriptLoader};
pub use script::Script;
