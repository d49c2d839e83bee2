//! Finding, reading, watching and saving files, and telling of what is wrong in one.
//!
//! It knows no file's schema. Nothing between it and the window touches the disk.

mod append_file;
pub(crate) mod copies;
mod diagnostic;
mod key_file;
mod library;
pub mod list_edit;
pub(crate) mod locate;
pub mod lua_syntax;
pub(crate) mod lua_tokens;
mod output;
mod picture;
mod probe;
mod rewrite;
pub(crate) mod save;
mod shutdown;
mod source;
pub(crate) mod text;
mod watcher;
pub use append_file::AppendFile;
pub use diagnostic::{Diagnostic, Place};
pub use key_file::KeyFile;
pub use library::{CAMPAIGN_FOLDER, Kind, LESSONS_FOLDER, Library, QUICK_MATCH};
pub use output::Output;
pub use picture::{encode_png, save_picture};
pub use probe::{Probe, Stamp};
pub use rewrite::rewritten;
pub use shutdown::ShutdownGuard;
pub use source::{Origin, Source, name_of, read_bytes};
pub use watcher::Watcher;
