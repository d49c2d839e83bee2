//! What the editors do, without their window: files that are being edited, and the changes that can be made to them.
//!
//! A file's text is all that there is of it. A diagram or a map is read from the text, and an edit is new text for a
//! few of its bytes.

mod document;
pub mod map;
mod own_content;
pub mod script;
mod store;

pub use document::Document;
pub use own_content::{
    BOT_KINDS, BotKind, LONGEST_NAME, can_be_put_back, create_bot, create_map, edited_copies, put_back, way_back_to,
};
pub use store::{Store, Unsaved, Version};
