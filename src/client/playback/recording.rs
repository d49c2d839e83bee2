//! Recording what is played in the window: to the file that was asked for, or among the last few matches.

use std::path::PathBuf;

use crate::files::Diagnostic;
use crate::replay::{Kept, Recorder};
use crate::session::Session;

#[derive(Default)]
pub struct Recording {
    /// The file for the window's first match.
    pub file: Option<PathBuf>,
    /// Whether any other match is kept.
    pub keeps: bool,
    /// Why that file could not be written.
    pub failure: Option<Diagnostic>,
    recorder: Option<Recorder>,
}

impl Recording {
    pub fn new(file: Option<PathBuf>, keeps: bool) -> Self {
        Self { file, keeps, ..Self::default() }
    }

    /// Starts on a match that has not begun, unless it is being recorded already.
    pub fn begin(&mut self, session: &Session) -> Result<(), Diagnostic> {
        if self.recorder.is_none() && session.snapshot().tick.0 == 0 {
            self.recorder = match &self.file {
                Some(file) => Some(Recorder::to_file(session, file)?),
                None => Kept::standard().filter(|_| self.keeps).map(|kept| Recorder::to_kept(session, kept)),
            };
        }
        Ok(())
    }

    /// The file that the latest match went to.
    pub fn latest(&self) -> Option<PathBuf> {
        self.recorder.as_ref()?;
        self.file.clone().or_else(|| Kept::standard()?.latest())
    }

    pub fn record(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(session));
        self.noted(recorded)
    }

    pub fn finish(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let finished = self.recorder.take().map_or(Ok(()), |mut recorder| recorder.finish(session));
        self.noted(finished)
    }

    /// A failure of the file that was asked for is the program's own, and is told when it ends.
    fn noted(&mut self, outcome: Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        if self.file.is_none() {
            return outcome;
        }
        self.failure = self.failure.take().or(outcome.err());
        Ok(())
    }
}
