//! Drivers: what bots sense, what they decide, and how that becomes a tank's command.
//!
//! [`Drivers::step`] reads only the map, the snapshot and its events, and gives a `TankCommand` for each seat. A mind
//! thinks ten times a second and leaves [`Orders`]. Legs and gunner carry them out every tick.

mod contacts;
mod data;
mod drivers;
mod ending;
mod facts;
mod gunner;
mod insight;
mod journal;
mod legs;
mod lua;
mod mind;
mod orders;
mod oversight;
mod random_ai;
mod record;
mod risk;
mod seat;
mod senses;
mod signs;
mod stuck;
mod turns;

pub use contacts::Contact;
pub use data::Data;
pub use drivers::{Drivers, STAND_IN};
pub use ending::Ending;
pub use facts::Facts;
pub use insight::{BrainNode, Drawing, Figure, Insight, Route};
pub use journal::{Bookmark, Entry, EntryKind, Journal, KEPT_LINES, Switch};
pub use legs::Feeler;
pub use lua::{Asked, Handle, RefereeScript, Script, ScriptLoader, is_name, syntax_error};
pub use orders::{GunOrders, Journey, Movement, Orders, Target};
pub use oversight::{Happening, Oversight};
pub use record::{Field, Plain};
pub use risk::Risk;
pub use seat::Controller;
pub use senses::Percept;
pub use turns::{THINK_PERIOD, Turns};
