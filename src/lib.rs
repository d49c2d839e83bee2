//! BJS Arena: a 3D arcade tank battle, and a place to play against, write and understand game AI.
//!
//! The product is the `bjs` program. This library exists so that its tests can reach inside, and
//! nothing in it but [`main`] is a stable interface. `docs/architecture.md` describes the modules;
//! each imports only from those listed before it there.

pub mod agents;
#[doc(hidden)]
pub mod bots;
mod chart;
mod cli;
#[cfg(feature = "client")]
#[doc(hidden)]
pub mod client;
mod codec;
#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod missions;
#[doc(hidden)]
pub mod nav;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod sim;
mod sync;
#[doc(hidden)]
pub mod workshop;

pub use cli::main;
