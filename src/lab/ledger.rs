//! A results file. Each result is added as it comes, so a run that is killed can go on from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Record;
use super::fingerprint::Fingerprint;
use crate::content::{Diagnostic, Growing, read_bytes, save, text};
use crate::session::RESULT_VERSION;

const LARGEST: u64 = 4 << 30;

/// How each line starts.
const OPENING: &str = "{\"version\":";

/// The results of one run, each once and in order.
pub struct Ledger {
    played_with: Fingerprint,
    records: BTreeMap<u64, Record>,
    path: Option<PathBuf>,
    /// `None` if the path is a pipe or a device, which is written only at the end.
    file: Option<Growing>,
}

impl Ledger {
    /// Takes up what the file at `path` holds, which must have been played with the same things.
    pub fn open(path: Option<&Path>, played_with: &Fingerprint) -> Result<Self, Diagnostic> {
        let mut ledger = Self {
            played_with: played_with.clone(),
            records: BTreeMap::new(),
            path: path.map(Path::to_owned),
            file: None,
        };
        let Some(path) = path.filter(|path| path.is_file() || path.is_dir() || !path.exists()) else {
            return Ok(ledger);
        };
        // It is read before it is locked, because on Windows a lock keeps out its own program too.
        let bytes = if path.is_file() { read_bytes(path, LARGEST)? } else { Vec::new() };
        let mut file = Growing::open(path)?;
        let keep_apart =
            |fault: Diagnostic| fault.with_help("the file is as it was: give another, or delete it to start again");
        parse(&bytes, path).and_then(|records| ledger.take_up(records, path)).map_err(keep_apart)?;
        // It may have been torn, or been through an editor, and then what is added would not match it.
        if ledger.text().as_bytes() != bytes {
            file.replace(ledger.text().as_bytes())?;
        }
        ledger.file = Some(file);
        Ok(ledger)
    }

    fn take_up(&mut self, records: Vec<(usize, Record)>, path: &Path) -> Result<(), Diagnostic> {
        for (line, record) in records {
            let fault = |cause: String| Diagnostic::new(cause).in_file(format!("{}:{line}", path.display()));
            if let Some(difference) = self.played_with.difference(&record.played_with) {
                return Err(fault(format!(
                    "this result was played with {difference}, and cannot be mixed with the others"
                )));
            }
            let same_sides = |first: &Record| match (&first.league, &record.league) {
                (None, None) => first.result.tanks.len() == record.result.tanks.len(),
                (first, this) => first.is_some() == this.is_some(),
            };
            let agrees = self.records.get(&record.key()).is_none_or(|earlier| earlier.result == record.result);
            if !agrees || !self.records.values().take(1).all(same_sides) {
                return Err(fault("this result contradicts an earlier one".to_owned()));
            }
            self.records.insert(record.key(), record);
        }
        Ok(())
    }

    pub fn has(&self, key: u64) -> bool {
        self.records.contains_key(&key)
    }

    pub fn add(&mut self, record: Record) -> Result<(), Diagnostic> {
        if let Some(file) = self.file.as_mut().filter(|_| !self.records.contains_key(&record.key())) {
            file.add(line(&record).as_bytes())?;
        }
        self.records.insert(record.key(), record);
        Ok(())
    }

    fn text(&self) -> String {
        self.records.values().map(line).collect()
    }

    /// Puts the file in order, and gives all that it holds.
    pub fn close(mut self) -> Result<Vec<Record>, Diagnostic> {
        // Not every system can replace a file that is open.
        self.file = None;
        self.path.iter().try_for_each(|path| save::replace(path, self.text().as_bytes()))?;
        Ok(self.records.into_values().collect())
    }
}

/// The results in `paths`, each once and in order. They must be of one run.
pub fn merge(paths: &[PathBuf]) -> Result<Vec<Record>, Diagnostic> {
    let mut merged: Option<Ledger> = None;
    for path in paths {
        let records = parse(&read_bytes(path, LARGEST)?, path)?;
        if let (None, Some((_, first))) = (&merged, records.first()) {
            merged = Some(Ledger::open(None, &first.played_with)?);
        }
        merged.as_mut().map(|merged| merged.take_up(records, path)).transpose()?;
    }
    merged.ok_or_else(|| Diagnostic::new("these files hold no results"))?.close()
}

fn line(record: &Record) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

/// Each result with its line's number. A last line that was cut short by a crash is passed over.
fn parse(bytes: &[u8], path: &Path) -> Result<Vec<(usize, Record)>, Diagnostic> {
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let rest = &bytes[whole..];
    let is_torn =
        rest.iter().zip(OPENING.bytes()).all(|(&a, b)| a == b) && serde_json::from_slice::<Record>(rest).is_err();
    let bytes = if is_torn { &bytes[..whole] } else { bytes };
    let text = text::decode(bytes);
    let record = |(number, line): (usize, &str)| {
        let fault = |cause: String| Diagnostic::new(cause).in_file(format!("{}:{number}", path.display()));
        match serde_json::from_str::<Record>(line) {
            Ok(record) if !record.result.has_possible_scores() => Err(fault("no match gives such scores".into())),
            Ok(record) if record.result.version == RESULT_VERSION => Ok((number, record)),
            Ok(record) => Err(fault(format!(
                "this result is format version {}, and this release reads version {RESULT_VERSION}",
                record.result.version
            ))),
            Err(error) => Err(fault(format!(
                "this is not a result of a tournament or a league: {}",
                error.to_string().replace("line 1 ", "")
            ))),
        }
    };
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(record).collect()
}
