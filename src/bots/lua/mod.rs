//! Tanks' and referees' scripts. The only user of mlua.
//!
//! Each tank has a sandbox, with no way out of it but the API. Whatever a script does, it takes a bounded time,
//! hurts only its own tank, and does the same in every process. `luau/` has the changes to Luau that this rests on.

mod api;
mod assignments;
mod bot_state;
mod brain;
mod callback;
mod chunks;
mod compile;
mod data;
mod debt;
mod fault;
mod handle;
mod heap;
mod heap_pool;
mod inherit;
mod learning;
mod loader;
mod luau;
pub mod meter;
mod modules;
mod record;
mod referee;
mod sandbox;
mod script;
mod slips;
mod stdlib;
mod unasked;

pub use assignments::is_name;
pub use compile::syntax_error;
pub use handle::Handle;
pub use heap_pool::HeapPool;
pub use loader::{Asked, ScriptLoader};
pub use referee::RefereeScript;
pub use script::Script;
