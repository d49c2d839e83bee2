//! Playing many matches, and saying what they show.

mod standings;
mod tournament;

pub use standings::standings;
pub use tournament::{Round, play_rounds};
