//! A results file. Each result is added as it comes, so a run that is killed can go on from it.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::Record;
use super::fingerprint::{Fingerprint, Scripts, Used};
use crate::bots::Asked;
use crate::content::LeagueFile;
use crate::files::{AppendFile, Diagnostic, Output, read_bytes, text};
use crate::session::RESULT_VERSION;

const LARGEST: u64 = 4 << 30;

const KEEP_APART: &str = "the file is as it was: give another, or delete it to start again";

/// The results of one run, each once and in order.
pub struct ResultsFile {
    played_with: Fingerprint,
    records: BTreeMap<u64, Record>,
    /// The hash of each module that is not in the fingerprint, and that any of the records used.
    modules: BTreeMap<Asked, String>,
    /// The bots of a league.
    bots: HashSet<String>,
    path: Option<PathBuf>,
    /// `None` if the path is a pipe or a device, which is written only at the end.
    file: Option<AppendFile>,
}

impl ResultsFile {
    /// Takes up what the file at `path` holds, which must have been played with the same things.
    pub fn open(path: Option<&Path>, played_with: &Fingerprint) -> Result<Self, Diagnostic> {
        let mut results = Self {
            played_with: played_with.clone(),
            records: BTreeMap::new(),
            modules: BTreeMap::new(),
            bots: HashSet::new(),
            path: path.map(Path::to_owned),
            file: None,
        };
        let Some(path) = path.filter(|path| path.is_file() || path.is_dir() || !path.exists()) else {
            return Ok(results);
        };
        let mut file = AppendFile::open(path, Output::Results)?;
        let bytes = read_bytes(path, LARGEST)?;
        let keep_apart = |fault: Diagnostic| fault.with_help(KEEP_APART);
        parse(&bytes, path).and_then(|records| results.take_up(records, path)).map_err(keep_apart)?;
        // It may have been torn, or been through an editor, and then what is added would not match it.
        if results.text().as_bytes() != bytes {
            file.replace(results.text().as_bytes())?;
        }
        results.file = Some(file);
        Ok(results)
    }

    fn take_up(&mut self, records: Vec<(usize, Record)>, path: &Path) -> Result<(), Diagnostic> {
        for (line, record) in records {
            let fault = |cause: String| Diagnostic::new(cause).in_file(format!("{}:{line}", path.display()));
            self.agrees_with(&record).map_err(fault)?;
            self.bots
                .extend(record.league.iter().flat_map(|league_match| &league_match.bots).map(|bot| bot.name.clone()));
            if self.bots.len() > LeagueFile::MOST_BOTS {
                return Err(fault(format!("a league can have {} bots", LeagueFile::MOST_BOTS)));
            }
            self.modules.extend(record.modules.iter().map(|used| (used.asked.clone(), used.hash.clone())));
            self.records.insert(record.key(), record);
        }
        Ok(())
    }

    /// Why `record` cannot be put with those that were read, if so.
    pub fn agrees_with(&self, record: &Record) -> Result<(), String> {
        let is_changed = |used: &&Used| self.modules.get(&used.asked).is_some_and(|hash| *hash != used.hash);
        let changed = || record.modules.iter().find(is_changed).map(|used| other_module(&used.asked));
        if let Some(difference) = self.played_with.difference(&record.played_with).or_else(changed) {
            return Err(format!("this result was played with {difference}, and cannot be mixed with the others"));
        }
        let same_sides = |first: &Record| match (&first.league, &record.league) {
            (None, None) => first.result.tanks.len() == record.result.tanks.len(),
            (first, this) => first.is_some() == this.is_some(),
        };
        let agrees = self.records.get(&record.key()).is_none_or(|earlier| earlier.result == record.result);
        if !agrees || !self.records.values().take(1).all(same_sides) {
            return Err("this result contradicts an earlier one".to_owned());
        }
        Ok(())
    }

    /// Refuses to go on if a module that its results used is not as `scripts` now has it.
    pub(super) fn check_modules(&self, scripts: &Scripts) -> Result<(), Diagnostic> {
        let (Some(path), Some((asked, _))) =
            (&self.path, self.modules.iter().find(|&(asked, hash)| scripts.hash_of(asked) != *hash))
        else {
            return Ok(());
        };
        let cause =
            format!("these results were played with {}, and cannot be mixed with new ones", other_module(asked));
        Err(Diagnostic::new(cause).in_file(path.display()).with_help(KEEP_APART))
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
        self.path.iter().try_for_each(|path| Output::Results.write(path, self.text().as_bytes()))?;
        Ok(self.records.into_values().collect())
    }
}

/// The results in `paths`, each once and in order. They must be of one run.
pub fn merge(paths: &[PathBuf]) -> Result<Vec<Record>, Diagnostic> {
    let mut merged: Option<ResultsFile> = None;
    for path in paths {
        let records = parse(&read_bytes(path, LARGEST)?, path)?;
        if let (None, Some((_, first))) = (&merged, records.first()) {
            merged = Some(ResultsFile::open(None, &first.played_with)?);
        }
        merged.as_mut().map(|merged| merged.take_up(records, path)).transpose()?;
    }
    merged.ok_or_else(|| Diagnostic::new("these files hold no results"))?.close()
}

fn other_module(asked: &Asked) -> String {
    format!("other scripts (`{}.lua` has changed)", asked.module)
}

fn line(record: &Record) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

/// Each result with its line's number. A last line that was cut short by a crash is passed over.
fn parse(bytes: &[u8], path: &Path) -> Result<Vec<(usize, Record)>, Diagnostic> {
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let rest = &bytes[whole..];
    let is_torn = rest.iter().zip(Output::RESULT_OPENING.bytes()).all(|(&a, b)| a == b)
        && serde_json::from_slice::<Record>(rest).is_err_and(|error| error.is_eof());
    let (text, is_lossy) = text::decode(if is_torn { &bytes[..whole] } else { bytes });
    let record = |(number, line): (usize, &str)| {
        let fault = |cause: String| Diagnostic::new(cause).in_file(format!("{}:{number}", path.display()));
        match serde_json::from_str::<Record>(line) {
            Ok(_) if is_lossy && line.contains('\u{fffd}') => {
                Err(fault(format!("this line is not UTF-8: {}", text::SAVE_AS_UTF_8)))
            }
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
