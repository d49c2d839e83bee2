//! A file that is being edited: its text, undoing, saving, and what happens to it outside.
//!
//! No save replaces text that the user has not seen, and all that a save replaces is kept as a version.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store::{checksum, data_folder};
use super::{Store, Unsaved, Version};
use crate::files::{Diagnostic, Origin, Source, Stamp, rewritten, save, text};

/// The largest file that an editor opens or saves, in bytes.
const LARGEST: usize = 512 << 10;

const MOST_UNDONE: usize = 500;

pub struct Document {
    /// What it was opened as.
    origin: Origin,
    /// Where it is saved. For a built-in file, that is where a copy takes over.
    path: PathBuf,
    /// The file as it was last seen.
    bytes: Vec<u8>,
    saved: Arc<str>,
    stamp: Stamp,
    text: Arc<str>,
    /// The checksum of the saved text that `text` is a change to.
    base: String,
    undoable: Vec<Arc<str>>,
    redoable: Vec<Arc<str>>,
    /// That of the latest edit.
    gesture: Option<u64>,
    store: Store,
    opens: String,
    /// The text that the store has as unsaved work.
    backed_up: Option<Arc<str>>,
    /// Whether its unsaved work is from an earlier run.
    pub is_recovered: bool,
}

impl Document {
    /// `opens` is the script or the map that it is a part of.
    pub fn open(origin: &Origin, opens: &Origin, store: Store) -> Result<Self, Diagnostic> {
        let path = match origin {
            Origin::Disk(path) => path.clone(),
            Origin::BuiltIn(path) => data_folder()?.join(path),
        };
        let stamp = Stamp::of(&path);
        let bytes = if stamp.exists() { Origin::Disk(path.clone()).bytes()? } else { origin.bytes()? };
        check_size(bytes.len(), origin)?;
        let saved = Source::decode(origin.clone(), &bytes)?.text;
        let unsaved = store.unsaved(&path)?;
        let text = unsaved.as_ref().map_or(saved.clone(), |unsaved| unsaved.text.as_str().into());
        let opens = match opens {
            Origin::Disk(_) => opens.identity().to_string(),
            Origin::BuiltIn(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        Ok(Self {
            origin: origin.clone(),
            is_recovered: text != saved,
            undoable: (text != saved).then(|| saved.clone()).into_iter().collect(),
            redoable: Vec::new(),
            gesture: None,
            backed_up: unsaved.as_ref().map(|_| text.clone()),
            base: match unsaved {
                Some(unsaved) if text != saved => unsaved.base,
                _ => checksum(saved.as_bytes()),
            },
            path,
            bytes,
            saved,
            stamp,
            text,
            store,
            opens,
        })
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn saved(&self) -> &Arc<str> {
        &self.saved
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the game finds it now.
    pub fn origin(&self) -> Origin {
        if self.stamp.exists() { Origin::Disk(self.path.clone()) } else { self.origin.clone() }
    }

    /// A built-in file has two: its own, and its copy's.
    pub fn origins(&self) -> [Origin; 2] {
        [self.origin.clone(), Origin::Disk(self.path.clone())]
    }

    pub fn is(&self, origin: &Origin) -> bool {
        self.origins().contains(origin) || Origin::Disk(self.path.clone()).identity() == origin.identity()
    }

    pub fn source(&self) -> Source {
        Source { origin: self.origin(), text: self.text.clone() }
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }

    /// Whether the file has changed outside since the unsaved work began.
    pub fn is_in_conflict(&self) -> bool {
        self.is_unsaved() && self.base != checksum(self.saved.as_bytes())
    }

    /// Whether its text could be this many bytes longer.
    pub fn has_room_for(&self, bytes: usize) -> Result<(), Diagnostic> {
        check_size(self.text.len() + bytes, &self.origin())
    }

    /// Edits in a row with one `gesture`, such as the steps of a drag, are undone as one.
    pub fn edit(&mut self, text: &str, gesture: Option<u64>) {
        if *self.text == *text {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.undoable.push(self.text.clone());
            self.undoable.drain(..self.undoable.len().saturating_sub(MOST_UNDONE));
        }
        self.redoable.clear();
        self.set_text(text.into());
        self.gesture = gesture;
    }

    pub fn undo(&mut self) {
        if let Some(text) = self.undoable.pop() {
            self.redoable.push(self.text.clone());
            self.set_text(text);
        }
    }

    pub fn redo(&mut self) {
        if let Some(text) = self.redoable.pop() {
            self.undoable.push(self.text.clone());
            self.set_text(text);
        }
    }

    fn set_text(&mut self, text: Arc<str>) {
        if !self.is_unsaved() {
            self.keep_mine();
            self.is_recovered = false;
        }
        self.text = text;
        self.gesture = None;
    }

    /// Gives up the unsaved work. That can be undone.
    pub fn revert(&mut self) {
        self.edit(&self.saved.clone(), None);
    }

    /// Lets the next save replace what was written outside.
    pub fn keep_mine(&mut self) {
        self.base = checksum(self.saved.as_bytes());
    }

    /// Takes up a save from outside, unless there is unsaved work. Then the two are in conflict.
    pub fn look_outside(&mut self) {
        if Stamp::of(&self.path) != self.stamp {
            // What cannot be read now is told of when it is to be saved over.
            let _ = self.read_again();
        }
    }

    fn read_again(&mut self) -> Result<(), Diagnostic> {
        self.stamp = Stamp::of(&self.path);
        if !self.stamp.exists() {
            return Ok(());
        }
        let origin = Origin::Disk(self.path.clone());
        let bytes = origin.bytes()?;
        check_size(bytes.len(), &origin)?;
        self.bytes = bytes;
        let (outside, _) = text::decode(&self.bytes);
        if !self.is_unsaved() {
            self.edit(&outside, None);
        }
        self.saved = outside.into();
        Ok(())
    }

    pub fn save(&mut self) -> Result<(), Diagnostic> {
        self.read_again()?;
        if self.is_in_conflict() {
            let fault = Diagnostic::new("the file has changed outside the game, so it was not saved");
            return Err(fault.in_file(self.path.display()).with_help("choose which to keep"));
        }
        let is_gone = !self.stamp.exists() && !self.origin.read().is_ok_and(|built_in| built_in.text == self.text);
        if self.is_unsaved() || is_gone {
            let bytes = rewritten(&self.bytes, &self.text);
            check_size(bytes.len(), &self.origin())?;
            save::try_out(&self.path)?;
            self.store.keep_version(&self.path, &self.bytes)?;
            save::replace(&self.path, &bytes)?;
            self.stamp = Stamp::of(&self.path);
            self.bytes = bytes;
            self.saved = self.text.clone();
            self.gesture = None;
        }
        self.back_up()
    }

    /// Has the store hold the unsaved work, so that it outlives a crash.
    pub fn back_up(&mut self) -> Result<(), Diagnostic> {
        let wanted = self.is_unsaved().then(|| self.text.clone());
        // Another window on the same file can give the work up.
        if wanted == self.backed_up && (wanted.is_none() || self.store.has_unsaved(&self.path)) {
            return Ok(());
        }
        match &wanted {
            None => self.store.forget_unsaved(&self.path),
            Some(text) => {
                let file = Origin::Disk(self.path.clone()).identity().to_string();
                let unsaved =
                    Unsaved { file, opens: self.opens.clone(), base: self.base.clone(), text: text.to_string() };
                self.store.keep_unsaved(&self.path, &unsaved)?;
            }
        }
        self.backed_up = wanted;
        Ok(())
    }

    /// Oldest first.
    pub fn versions(&self) -> Vec<Version> {
        self.store.versions(&self.path)
    }
}

fn check_size(bytes: usize, origin: &Origin) -> Result<(), Diagnostic> {
    if bytes <= LARGEST {
        return Ok(());
    }
    let fault = Diagnostic::new(format!("the workshop takes files of up to {} KiB", LARGEST >> 10));
    Err(fault.in_file(origin).with_help("a text editor can change a larger one while you play"))
}

/// The window can be closed by a signal, with nobody to ask.
impl Drop for Document {
    fn drop(&mut self) {
        let _ = self.back_up();
    }
}
