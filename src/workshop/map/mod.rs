//! Editing a map: the pieces that its text lists, the changes that can be made to them, and the arena that it makes.

mod edits;
mod mirror;
mod piece;
mod plan;
mod preview;
mod stock;

pub use edits::Edit;
pub use mirror::Mirror;
pub use piece::{Field, Handle, Piece, PieceId, Scalar};
pub use plan::MapPlan;
pub use preview::{Preview, bots_match, open};
pub use stock::{Stock, shelves};
