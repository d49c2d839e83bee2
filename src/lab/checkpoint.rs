//! The scores that a tuning has played for so far, kept as it goes. The search follows from its seed and those scores,
//! so a run that is started again comes to where it was killed without playing.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::files::{AppendFile, Diagnostic, Library, Origin, Output, save, text};
use crate::sync::lock;

const VERSION: u32 = 1;

/// A line of the file.
#[derive(Serialize, Deserialize)]
struct Played {
    version: u32,
    /// A hash of the script's text.
    candidate: String,
    round: u64,
    /// In Rust's own notation, which reads back to the last bit.
    lead: String,
}

pub struct Checkpoint {
    path: PathBuf,
    leads: HashMap<(String, u64), f64>,
    file: Mutex<AppendFile>,
}

impl Checkpoint {
    /// `name` stands for all that a score depends on, but for the candidate and the round.
    pub(super) fn open(name: &str) -> Result<Self, Diagnostic> {
        let folder = Library::data_folder().ok_or_else(|| Diagnostic::new("there is no data folder"))?;
        let path = folder.join("tuning").join(format!("{name}.jsonl"));
        let mut file = AppendFile::open(&path, Output::Checkpoint)?;
        let (lines, _) = text::decode(&Origin::Disk(path.clone()).bytes()?);
        // A kill can cut the last line short. What is not understood is only played again.
        if !lines.is_empty() && !lines.ends_with('\n') {
            file.add(b"\n")?;
        }
        let played = lines.lines().filter_map(|line| serde_json::from_str::<Played>(line).ok());
        let lead = |played: Played| Some(((played.candidate, played.round), played.lead.parse().ok()?));
        let leads = played.filter(|played| played.version == VERSION).filter_map(lead).collect();
        Ok(Self { path, leads, file: Mutex::new(file) })
    }

    /// How many matches an earlier run had played.
    pub fn resumed(&self) -> usize {
        self.leads.len()
    }

    pub(super) fn lead(&self, candidate: &str, round: u64) -> Option<f64> {
        self.leads.get(&(candidate.to_owned(), round)).copied()
    }

    /// One that cannot be written is only played again.
    pub(super) fn note(&self, candidate: &str, round: u64, lead: f64) {
        let played = Played { version: VERSION, candidate: candidate.to_owned(), round, lead: lead.to_string() };
        let _ = lock(&self.file).add((serde_json::to_string(&played).unwrap_or_default() + "\n").as_bytes());
    }

    pub fn discard(self) {
        drop(self.file);
        save::discard(&self.path);
    }
}
