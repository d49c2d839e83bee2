//! What the workshop keeps beside users' files: their unsaved work, and their earlier versions.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{Diagnostic, Library, Origin, save};

const VERSION: u32 = 1;

#[derive(Clone)]
pub struct Store {
    pub folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    pub file: String,
    /// The script or the map to open, to get back to it.
    pub opens: String,
    /// The [`checksum`] of the text that it is a change to.
    pub base: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub file: String,
    /// When a save replaced it, in seconds since 1970.
    pub time: u64,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    record: T,
}

pub fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

impl Store {
    /// In the user's data folder.
    pub fn standard() -> Result<Self, Diagnostic> {
        Ok(Self { folder: data_folder()?.join("workshop") })
    }

    fn unsaved_file(&self, path: &Path) -> PathBuf {
        self.folder.join("unsaved").join(key(path) + ".json")
    }

    fn versions_folder(&self, path: &Path) -> PathBuf {
        self.folder.join("versions").join(key(path))
    }

    /// A record that cannot be read is an error, so that nothing is written over it.
    pub fn unsaved(&self, path: &Path) -> Result<Option<Unsaved>, Diagnostic> {
        let file = self.unsaved_file(path);
        let advise = |fault: Diagnostic| fault.with_help("it holds unsaved work on this file: move it away to go on");
        file.is_file().then(|| read(&file).map_err(advise)).transpose()
    }

    pub fn has_unsaved(&self, path: &Path) -> bool {
        self.unsaved_file(path).is_file()
    }

    pub fn all_unsaved(&self) -> Vec<Unsaved> {
        Origin::Disk(self.folder.join("unsaved")).files().iter().filter_map(|file| read(file).ok()).collect()
    }

    pub fn keep_unsaved(&self, path: &Path, unsaved: &Unsaved) -> Result<(), Diagnostic> {
        save::replace(&self.unsaved_file(path), &bytes_of(unsaved))
    }

    pub fn forget_unsaved(&self, path: &Path) {
        save::discard(&self.unsaved_file(path));
    }

    /// Oldest first.
    pub fn versions(&self, path: &Path) -> Vec<Version> {
        Origin::Disk(self.versions_folder(path)).files().iter().filter_map(|file| read(file).ok()).collect()
    }

    /// If the text does not say all that is in the file's `original` bytes, such as their encoding, they go beside it.
    pub fn keep_version(&self, path: &Path, original: &[u8]) -> Result<(), Diagnostic> {
        let (text, _) = crate::files::text::decode(original);
        let is_whole = text.as_bytes() == original;
        let time = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let bytes = bytes_of(&Version { file: path.display().to_string(), time, text: text.to_string() });
        let folder = self.versions_folder(path);
        let number_of = |file: &PathBuf| file.file_stem()?.to_str()?.parse::<u64>().ok();
        let mut number = Origin::Disk(folder.clone()).files().iter().filter_map(number_of).max().unwrap_or(0) + 1;
        while !save::new_file(&folder.join(format!("{number:06}.json")), &bytes)? {
            number += 1;
        }
        if is_whole { Ok(()) } else { save::replace(&folder.join(format!("{number:06}.original")), original) }
    }
}

pub(super) fn data_folder() -> Result<PathBuf, Diagnostic> {
    Library::data_folder().ok_or_else(|| Diagnostic::new("there is no data folder to keep your work in"))
}

/// It is the same before and after the file exists.
fn key(path: &Path) -> String {
    checksum(Origin::Disk(path.to_owned()).identity().path().as_os_str().as_encoded_bytes())
}

fn bytes_of(record: &impl Serialize) -> Vec<u8> {
    // Strings and numbers always can be written.
    serde_json::to_vec(&Versioned { version: VERSION, record }).unwrap_or_default()
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<T, Diagnostic> {
    let fault = |cause: String| Diagnostic::new(cause).in_file(file.display());
    let damaged = |error: serde_json::Error| fault(format!("the file is damaged: {error}"));
    let (text, _) = crate::files::text::decode(&Origin::Disk(file.to_owned()).bytes()?);
    match serde_json::from_str::<Versioned<serde_json::Value>>(&text).map_err(damaged)? {
        Versioned { version: VERSION, record } => serde_json::from_value(record).map_err(damaged),
        Versioned { version, .. } => Err(fault(format!("this is version {version}, and this release reads {VERSION}"))),
    }
}
