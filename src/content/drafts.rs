//! Scripts that are run from other text than their files hold: an editor's unsaved work, or an earlier version.

use std::collections::HashMap;
use std::sync::Arc;

use crate::files::{Origin, Source};

/// What stands in for each of some files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texts(HashMap<Origin, Arc<str>>);

#[derive(Clone, Debug, Default)]
pub struct Drafts {
    pub latest: Texts,
    /// An entry of the match file's `tanks`, and what its tanks run instead.
    pub earlier: Option<(usize, Texts)>,
}

impl Texts {
    pub fn insert(&mut self, origin: &Origin, text: Arc<str>) {
        self.0.insert(origin.identity(), text);
    }

    pub fn get(&self, origin: &Origin) -> Option<&Arc<str>> {
        if self.0.is_empty() { None } else { self.0.get(&origin.identity()) }
    }

    /// `source`, or what stands in for it.
    pub fn over(&self, source: Source) -> Source {
        Source { text: self.get(&source.origin).unwrap_or(&source.text).clone(), ..source }
    }
}
