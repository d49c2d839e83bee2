//! The integration tests. They are one binary, because each binary must link the whole engine.

mod audit;
mod folder;
mod medley;
mod party;
mod scene;
#[cfg(all(feature = "client", target_os = "linux"))]
mod screen;
#[cfg(all(feature = "client", target_os = "linux"))]
mod windowless;

mod api;
mod bonuses;
mod boosts;
mod brains;
#[cfg(all(feature = "client", target_os = "linux"))]
mod campaign_menus;
#[cfg(all(feature = "client", target_os = "linux"))]
mod ceremony;
mod checking;
mod class_league;
mod classes;
mod command_line;
mod controllers;
mod courses;
mod deathmatch;
mod debugging;
#[cfg(all(feature = "client", target_os = "linux"))]
mod desktops;
mod determinism;
mod disclosure;
mod driving;
mod events_file;
mod fairness;
mod files;
#[cfg(all(feature = "client", target_os = "linux"))]
mod flow;
mod fuzz;
mod imports;
mod layers;
mod league;
mod learning;
mod legs;
#[cfg(target_os = "linux")]
mod limits;
mod long_runs;
mod manual;
mod maps;
mod mission_tests;
mod modes;
mod moving_ai;
mod names;
mod network;
mod ordinary_lua;
mod outputs;
#[cfg(all(feature = "client", target_os = "linux"))]
mod players_words;
mod position;
mod progress;
mod props;
mod referee;
mod reload;
mod replay;
mod rewards;
mod samples;
mod sandbox;
#[cfg(target_os = "linux")]
mod saving;
mod search;
mod secrecy;
mod senses;
mod serving;
mod signs;
mod slips;
mod soak;
mod stepping;
mod tactician;
mod trials;
mod weapons;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
mod workshop_documents;
mod workshop_maps;
#[cfg(all(feature = "client", target_os = "linux"))]
mod workshop_menus;
mod workshop_scripts;
#[cfg(all(feature = "client", target_os = "linux"))]
mod workshop_window;
