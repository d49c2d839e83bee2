//! What makes a mission a lesson.

use serde::{Deserialize, Serialize};

use super::check::{At, Checked};

/// In characters.
const LONGEST_BRIEF: usize = 2000;
const LONGEST_HINT: usize = 1000;

const MOST_HINTS: usize = 10;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Blank lines part its paragraphs, and one that is indented is code.
    pub brief: String,
    #[serde(default)]
    pub hints: Vec<String>,
    /// The script that a learner starts from.
    pub start: String,
}

impl Lesson {
    pub(super) fn check(&self, at: &At) -> Checked {
        at.field("brief").text(&self.brief, LONGEST_BRIEF)?;
        at.field("hints").each(&self.hints, 0..=MOST_HINTS, |at, hint| at.text(hint, LONGEST_HINT))
    }
}
