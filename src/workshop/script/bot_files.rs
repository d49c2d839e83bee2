//! The files of the bot that is being edited, each with what was last understood of it.

use std::sync::Arc;

use super::edits::Edit;
use super::outline::Outline;
use crate::bots::syntax_error;
use crate::content::Texts;
use crate::files::lua_syntax::Syntax;
use crate::files::{Diagnostic, Origin, Source};
use crate::workshop::{Document, Store};

/// A text that has no syntax error.
#[derive(Default)]
pub struct Parsed {
    pub text: Arc<str>,
    pub syntax: Syntax,
    pub outline: Outline,
}

impl Parsed {
    pub fn of(source: &Source) -> Result<Self, Diagnostic> {
        if let Some(fault) = syntax_error(source) {
            return Err(fault);
        }
        let syntax = Syntax::of(&source.text).unwrap_or_default();
        Ok(Self { outline: Outline::of(&source.text, &syntax), syntax, text: source.text.clone() })
    }

    /// Its text, with a change.
    pub fn edited(&self, edit: &Edit) -> Result<String, Diagnostic> {
        edit.made_to(&self.text, &self.syntax, &self.outline)
    }
}

pub struct ScriptFile {
    pub document: Document,
    /// The latest text that had no syntax error.
    pub parsed: Parsed,
    pub error: Option<Diagnostic>,
    /// The text that those two are up to date with.
    checked: Option<Arc<str>>,
}

impl ScriptFile {
    /// Reads the text again, if it has changed.
    pub fn check(&mut self) {
        if self.checked.as_ref() == Some(self.document.text()) {
            return;
        }
        self.checked = Some(self.document.text().clone());
        self.error = Parsed::of(&self.document.source()).map(|parsed| self.parsed = parsed).err();
    }

    /// Makes an edit of the diagram, unless the text has moved on from that.
    pub fn apply(&mut self, edit: &Edit, gesture: Option<u64>) -> Result<(), Diagnostic> {
        if self.parsed.text != *self.document.text() {
            return Err(Diagnostic::new("the diagram can be edited again once the text has no error"));
        }
        let text = self.parsed.edited(edit)?;
        self.parsed = Parsed::of(&Source { origin: self.document.origin(), text: text.into() })?;
        self.document.edit(&self.parsed.text, gesture);
        self.checked = Some(self.parsed.text.clone());
        Ok(())
    }
}

/// The first is the script that the match names.
pub struct BotFiles(pub Vec<ScriptFile>);

impl BotFiles {
    /// `sources` are as `Session::own_files` gives them.
    pub fn open(sources: &[Source]) -> Result<Self, Diagnostic> {
        let mut files = Self(Vec::new());
        files.add_new(sources).map(|()| files)
    }

    /// Opens any of `sources` that is not open yet.
    pub fn add_new(&mut self, sources: &[Source]) -> Result<(), Diagnostic> {
        for Source { origin, .. } in sources {
            if self.position(origin).is_none() {
                let document = Document::open(origin, &sources[0].origin, Store::standard()?)?;
                let mut file = ScriptFile { document, parsed: Parsed::default(), error: None, checked: None };
                file.check();
                self.0.push(file);
            }
        }
        Ok(())
    }

    pub fn position(&self, origin: &Origin) -> Option<usize> {
        let known = self.0.iter().position(|file| file.document.origins().contains(origin));
        known.or_else(|| self.0.iter().position(|file| file.document.is(origin)))
    }

    pub fn is_unsaved(&self) -> bool {
        self.0.iter().any(|file| file.document.is_unsaved())
    }

    /// What tanks are to run of the unsaved work.
    pub fn drafts(&self) -> Texts {
        let is_draft = |file: &ScriptFile| file.document.is_unsaved() && !file.parsed.text.is_empty();
        self.texts(|_, file| is_draft(file).then(|| file.parsed.text.clone()))
    }

    /// Every file as it is in the editor.
    pub fn latest(&self) -> Texts {
        self.texts(|_, file| Some(file.document.text().clone()))
    }

    /// Every file as it was last saved, but for any one that is as an earlier `version` had it.
    pub fn earlier(&self, version: Option<(usize, &str)>) -> Texts {
        self.texts(|index, file| match version {
            Some((of, text)) if of == index => Some(text.into()),
            _ => Some(file.document.saved().clone()),
        })
    }

    fn texts(&self, text_of: impl Fn(usize, &ScriptFile) -> Option<Arc<str>>) -> Texts {
        let mut texts = Texts::default();
        for (index, file) in self.0.iter().enumerate() {
            let Some(text) = text_of(index, file) else { continue };
            for origin in file.document.origins() {
                texts.insert(&origin, text.clone());
            }
        }
        texts
    }
}
