//! The editor of a bot: its text on the right, and under the fight its diagram, the inspector and its versions.

mod chips;
mod code;
mod colours;
mod completer;
mod diagram;
mod live;
mod margin;
mod outside_editor;
mod palette;
mod panels;
mod search;
mod tryouts;
mod versus;
mod work;

pub use panels::draw;
pub use work::{BotEditor, follow_the_overlay, keep_up};
