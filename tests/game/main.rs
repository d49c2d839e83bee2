//! The integration tests. They are one binary, because each binary must link the whole engine.

mod folder;
mod scene;

mod api;
mod bonuses;
mod boosts;
mod brains;
mod classes;
mod command_line;
mod deathmatch;
mod determinism;
mod driving;
mod files;
mod layers;
mod legs;
mod manual;
mod maps;
mod modes;
mod moving_ai;
mod reload;
mod sandbox;
mod search;
mod senses;
mod weapons;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
