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
mod league;
mod legs;
mod long_runs;
mod manual;
mod maps;
mod modes;
mod moving_ai;
mod network;
mod party;
mod reload;
mod replay;
mod sandbox;
mod search;
mod senses;
mod serving;
mod tactician;
mod trials;
mod weapons;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
