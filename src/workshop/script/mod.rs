//! Editing a bot: its brain as a diagram of its text, the palette, completion, and trying a change.

mod annotations;
mod bot_files;
mod completion;
mod edits;
mod names;
mod offers;
mod outline;
mod skills;
mod snippet;
mod tryout;
mod value;

pub use bot_files::{BotFiles, Parsed, ScriptFile};
pub use completion::{Completions, Suggestion};
pub use edits::Edit;
pub use offers::{Combination, Offer};
pub use outline::{Node, Outline, Setting};
pub use skills::{Role, Skills};
pub use snippet::Snippet;
pub use tryout::{Tryout, sparring};
pub use value::{Number, Part, Value};
