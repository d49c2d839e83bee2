//! What users write: rules, matches and maps, and how their files are found and read.
//!
//! Everything that leaves this module has been checked: numbers are finite and in range, and
//! names refer to something. Every refusal is a [`Diagnostic`] that says where and why.

mod area;
mod catalogue;
pub(crate) mod check;
mod colour;
pub(crate) mod copies;
mod diagnostic;
mod grace;
mod growing;
mod key_file;
mod layered;
mod league_file;
mod level_arena;
mod library;
mod locate;
mod look;
pub(crate) mod lua_words;
mod map;
mod match_file;
mod match_text;
mod mode;
mod moving_ai;
mod obstacle;
mod output;
mod overlap;
mod people;
mod probe;
pub(crate) mod ron_file;
mod rules;
pub(crate) mod save;
mod script_trial;
mod setup;
mod source;
mod staging;
mod terrain_shape;
pub(crate) mod text;
mod tunable;

pub use area::Area;
pub use catalogue::{BonusKind, Boost, Class, Cover, Sign, Silhouette, Surface, Weapon, WeaponKind};
pub use colour::Colour;
pub use diagnostic::{Diagnostic, Place};
pub use grace::Grace;
pub use growing::Growing;
pub use key_file::KeyFile;
pub use league_file::LeagueFile;
pub use library::{Kind, Library, QUICK_MATCH};
pub use look::{Below, Look};
pub use map::{MapFile, Point};
pub use match_file::{Driver, Entry, MatchFile, Skill};
pub use mode::Mode;
pub use moving_ai::{Level, Query};
pub use obstacle::{Obstacle, Tiles};
pub use output::Output;
pub use people::Person;
pub use probe::{Probe, Stamp};
pub use ron_file::{RonKind, sniff};
pub use rules::{Rules, SkillLevel};
pub use script_trial::Enemies;
pub use setup::{Overrides, Seat, Setup};
pub use source::{Origin, Source, name_of, read_bytes};
pub use staging::{Ammo, Staging};
pub use terrain_shape::Shape;
pub use tunable::Tunable;
