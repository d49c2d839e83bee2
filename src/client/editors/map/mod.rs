//! The editor of a map. Its pieces are dragged in the scene itself, which is built again as they change.

mod camera;
mod marks;
mod panels;
mod pointer;
mod properties;
mod work;

pub use panels::draw;
pub use work::{MapEditor, follow_the_match, keep_up};
