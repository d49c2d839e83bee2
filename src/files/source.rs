//! One file's text, and where it came from: the disk, or the copy built into the program.

use std::ffi::OsStr;
use std::fmt;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::{Diagnostic, Place, locate, lua_tokens, text};

/// The largest file that is read, in bytes.
const LARGEST_FILE: u64 = 32 << 20;

/// The shipped content, by the name of its top folder.
static SHIPPED: [(&str, Dir); 3] = [
    ("ai_scripts", include_dir!("$CARGO_MANIFEST_DIR/ai_scripts")),
    ("maps", include_dir!("$CARGO_MANIFEST_DIR/maps")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

/// Where a file or a folder is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Disk(PathBuf),
    /// A path in the built-in copy, such as `maps/mini_arena.ron`.
    BuiltIn(PathBuf),
}

/// A file's decoded text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub origin: Origin,
    pub text: Arc<str>,
}

impl Origin {
    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::BuiltIn(path)) = self;
        path
    }

    fn with_path(&self, path: PathBuf) -> Self {
        match self {
            Self::Disk(_) => Self::Disk(path),
            Self::BuiltIn(_) => Self::BuiltIn(path),
        }
    }

    pub fn join(&self, relative: impl AsRef<Path>) -> Self {
        let Self::BuiltIn(folder) = self else { return Self::Disk(self.path().join(relative)) };
        // The built-in copy has no file system to follow `..` for it.
        let mut path = folder.clone();
        for part in relative.as_ref().components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.pop() => {}
                name => path.push(name),
            }
        }
        Self::BuiltIn(path)
    }

    /// The same for every way of naming one file.
    pub fn identity(&self) -> Self {
        let Self::Disk(path) = self else { return self.clone() };
        let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        // Links are followed as far as the path exists.
        let real =
            |start: &Path| Some(start.canonicalize().ok()?.iter().chain(path.strip_prefix(start).ok()?).collect());
        Self::Disk(path.ancestors().find_map(real).unwrap_or_else(|| path.clone()))
    }

    /// The folder this file is in.
    pub fn folder(&self) -> Self {
        self.with_path(self.path().parent().unwrap_or(Path::new("")).to_owned())
    }

    pub fn is_file(&self) -> bool {
        match self {
            Self::Disk(path) => path.is_file(),
            Self::BuiltIn(path) => built_in(path).is_some(),
        }
    }

    /// This file, or if there is none, the one whose path differs only in letter case, as Windows would find it.
    pub fn in_any_case(&self) -> Self {
        let found = match self {
            _ if self.is_file() => None,
            Self::Disk(path) => on_disk_in_any_case(path),
            Self::BuiltIn(path) => Self::shipped().map(|(file, _)| file).find(|file| same_in_any_case(file, path)),
        };
        found.map_or_else(|| self.clone(), |path| self.with_path(path))
    }

    /// Whether `other` is this, but for letter case.
    pub fn is_in_any_case(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && same_in_any_case(self.path(), other.path())
    }

    /// The files in this folder, sorted. A link that leads nowhere is among them.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = match self {
            Self::Disk(path) => {
                let entries = std::fs::read_dir(Path::new(".").join(path)).into_iter().flatten().flatten();
                entries
                    .map(|entry| path.join(entry.file_name()))
                    .filter(|path| path.is_file() || !path.exists())
                    .collect()
            }
            Self::BuiltIn(path) => {
                Self::shipped().map(|(file, _)| file).filter(|file| file.parent() == Some(path)).collect()
            }
        };
        paths.sort();
        paths
    }

    /// The folders in this one, if it is on disk, sorted.
    pub fn folders(&self) -> Vec<PathBuf> {
        let Self::Disk(path) = self else { return Vec::new() };
        let entries = std::fs::read_dir(Path::new(".").join(path)).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = entries.map(|entry| path.join(entry.file_name())).collect();
        folders.retain(|path| path.is_dir());
        folders.sort();
        folders
    }

    /// The names of its files, but for any that a match file could not hold.
    pub fn file_names(&self) -> Vec<String> {
        self.files().iter().filter_map(|path| Some(name_of(path).ok()?.to_owned())).collect()
    }

    /// Every built-in file, with its bytes.
    pub fn shipped() -> impl Iterator<Item = (PathBuf, &'static [u8])> {
        fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
            folder.files().chain(folder.dirs().flat_map(files)).collect()
        }
        SHIPPED.iter().flat_map(|(top, folder)| {
            files(folder).into_iter().map(move |file| (Path::new(top).join(file.path()), file.contents()))
        })
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        match self {
            Self::Disk(path) => read_bytes(path, LARGEST_FILE),
            Self::BuiltIn(path) => {
                built_in(path).map(<[u8]>::to_vec).ok_or_else(|| Diagnostic::new("there is no such file").in_file(self))
            }
        }
    }

    pub fn read(&self) -> Result<Source, Diagnostic> {
        Source::decode(self.clone(), &self.bytes()?)
    }
}

/// A file's name, if a match file could hold it.
pub fn name_of(path: &Path) -> Result<&str, Diagnostic> {
    let fault = |cause: &str| Diagnostic::new(cause).in_file(path.display()).with_help("rename the file");
    match path.file_name().unwrap_or_default().to_str() {
        None => Err(fault("the name of this file is not UTF-8")),
        Some(name) if name.contains('\\') => Err(fault("a backslash in a name is taken to end the name of a folder")),
        Some(name) => Ok(name),
    }
}

fn lower(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// Part by part, because on Windows one path can have either kind of slash.
fn same_in_any_case(a: &Path, b: &Path) -> bool {
    a.iter().rev().map(lower).eq(b.iter().rev().map(lower))
}

pub(super) fn on_disk_in_any_case(path: &Path) -> Option<PathBuf> {
    path.iter().try_fold(PathBuf::new(), |folder, name| {
        if folder.join(name).exists() {
            return Some(folder.join(name));
        }
        let entries = std::fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten().map(|entry| entry.file_name());
        entries.filter(|entry| lower(entry) == lower(name)).min().map(|entry| folder.join(entry))
    })
}

/// A whole file, unless it has more than `most` bytes.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, Diagnostic> {
    if path.metadata().is_ok_and(|file| file.len() > most) {
        return Err(too_large(path, most));
    }
    let file = std::fs::File::open(path).map_err(|error| unreadable(path, &error))?;
    read_up_to(file, path, most)
}

/// A pipe has no length to go by.
fn read_up_to(file: impl Read, path: &Path, most: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > most { Err(too_large(path, most)) } else { Ok(bytes) }
}

fn too_large(path: &Path, most: u64) -> Diagnostic {
    Diagnostic::new(format!("the file is over the limit of {} MiB", most >> 20)).in_file(path.display())
}

fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot be read: {error}")).in_file(path.display())
}

fn built_in(path: &Path) -> Option<&'static [u8]> {
    SHIPPED.iter().find_map(|(top, folder)| Some(folder.get_file(path.strip_prefix(top).ok()?)?.contents()))
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => path.display().fmt(f),
            Self::BuiltIn(path) => write!(f, "<built in>/{}", path.to_string_lossy().replace('\\', "/")),
        }
    }
}

impl Source {
    /// Bytes that are not UTF-8 do no harm in a comment. Anywhere else, to guess at them could change a name.
    pub fn decode(origin: Origin, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, is_lossy) = text::decode(bytes);
        if is_lossy {
            let is_lua = origin.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"));
            let tokens = if is_lua { lua_tokens::spans(&text) } else { locate::tokens(&text, 0..text.len()).collect() };
            if let Some(token) = tokens.into_iter().find(|token| text[token.clone()].contains('\u{fffd}')) {
                let start = token.start + text[token.clone()].find('\u{fffd}').unwrap_or(0);
                let mut place = Place::of_span(&text, start..token.end);
                place.clip(200);
                let fault = Diagnostic::new("this line is not UTF-8").in_file(&origin).at(place);
                return Err(fault.with_help(text::SAVE_AS_UTF_8));
            }
        }
        Ok(Self { origin, text: text.into() })
    }

    /// All that is piped to the program.
    pub fn standard_input() -> Result<Self, Diagnostic> {
        let name = Path::new("standard input");
        Self::decode(Origin::Disk(name.to_owned()), &read_up_to(std::io::stdin(), name, LARGEST_FILE)?)
    }

    /// Text that stands in for the file at `path`.
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { origin: Origin::Disk(path.into()), text: text.into() }
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        self.origin.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_file_is_found_in_any_case_however_its_folders_are_joined() {
        let found = Origin::BuiltIn("assets//matches/".into()).join("Quick.RON").in_any_case();
        assert_eq!(found.to_string(), "<built in>/assets/matches/quick.ron");
    }
}
