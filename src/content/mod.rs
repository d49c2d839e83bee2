//! What users write: the schemas of rules, matches, leagues and maps, and their checks.
//!
//! Everything that leaves this module has been checked: numbers are finite and in range, and
//! names refer to something. Every refusal is a `Diagnostic` that says where and why.

mod ammo;
mod area;
mod catalogue;
pub(crate) mod check;
mod colour;
mod difficulty;
mod drafts;
mod driver;
mod layered;
mod league_file;
mod league_folder;
mod lesson;
mod level_arena;
mod look;
mod map;
mod match_file;
mod match_text;
mod mission;
mod mode;
mod modules;
mod moving_ai;
mod obstacle;
mod options;
mod overlap;
mod people;
mod prop;
pub(crate) mod ron_file;
mod rules;
mod script_trial;
mod setup;
mod staging;
mod terrain_shape;
mod tunable;
mod units;

pub use ammo::Ammo;
pub use area::Area;
pub use catalogue::{BonusKind, Boost, Class, Cover, Sign, Silhouette, Surface, Weapon, WeaponKind};
pub use colour::Colour;
pub use difficulty::Difficulty;
pub use drafts::{Drafts, Texts};
pub use driver::{Driver, Skill};
pub use league_file::LeagueFile;
pub use lesson::Lesson;
pub use look::{Below, Look};
pub use map::MapFile;
pub use match_file::{Entry, MatchFile, USUAL_BUDGET};
pub use mode::Mode;
pub use modules::Modules;
pub use moving_ai::{Level, Query};
pub use obstacle::{Obstacle, Tiles};
pub use options::ScriptOptions;
pub use people::Person;
pub use prop::Prop;
pub use ron_file::{RonKind, sniff};
pub use rules::{Flags, Rules, SkillLevel};
pub use script_trial::Enemies;
pub use setup::{Overrides, Seat, Setup};
pub use staging::Staging;
pub use terrain_shape::Shape;
pub use tunable::Tunable;
pub use units::Point;
