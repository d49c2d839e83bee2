//! The shipped missions, in order: the campaign's and the school's.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::content::{MatchFile, Overrides, Setup};
use crate::files::text::same_name;
use crate::files::{CAMPAIGN_FOLDER, Diagnostic, LESSONS_FOLDER, Library, Origin, Source, save};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Campaign,
    School,
}

/// A shipped mission. It is always the built-in one, so that progress means the same for everyone.
#[derive(Debug)]
pub struct Listed {
    pub course: Course,
    /// Its place in the course, from 0.
    pub index: usize,
    pub file: MatchFile,
    source: Source,
}

impl Course {
    pub fn missions(self) -> &'static [Listed] {
        static CAMPAIGN: LazyLock<Vec<Listed>> = LazyLock::new(|| Course::Campaign.read(CAMPAIGN_FOLDER));
        static SCHOOL: LazyLock<Vec<Listed>> = LazyLock::new(|| Course::School.read(LESSONS_FOLDER));
        match self {
            Self::Campaign => &CAMPAIGN,
            Self::School => &SCHOOL,
        }
    }

    fn read(self, folder: &str) -> Vec<Listed> {
        let mut paths = Origin::BuiltIn(folder.into()).files();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let sources = paths.into_iter().filter_map(|path| Origin::BuiltIn(path).read().ok());
        let parsed = sources.filter_map(|source| Some((MatchFile::parse(&source).ok()?, source)));
        parsed.enumerate().map(|(index, (file, source))| Listed { course: self, index, file, source }).collect()
    }
}

impl Listed {
    /// The one that a command line calls `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|listed| same_name(&listed.name(), name))
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        [Course::Campaign, Course::School].into_iter().flat_map(Course::missions)
    }

    /// The one that a match is, or is a copy or a replay of.
    pub fn of(setup: &Setup) -> Option<&'static Self> {
        Self::all()
            .find(|listed| listed.source.origin == setup.source.origin || listed.source.text == setup.source.text)
    }

    /// What a command line calls it.
    pub fn name(&self) -> String {
        self.source.stem()
    }

    /// What progress knows it by: its name without its number, which a later release may change.
    pub fn key(&self) -> String {
        self.name().trim_start_matches(|c: char| c.is_ascii_digit() || c == '_').to_owned()
    }

    pub fn title(&self) -> &str {
        self.file.title.as_deref().unwrap_or_default()
    }

    pub fn next(&self) -> Option<&'static Self> {
        self.course.missions().get(self.index + 1)
    }

    pub fn setup(&self, overrides: &Overrides) -> Result<Setup, Diagnostic> {
        Setup::from_source(self.source.clone(), overrides, &Library::standard())
    }

    /// The learner's own script for this lesson: the `chosen` file, or one in the data folder. If there is none yet,
    /// the starting script is written there.
    pub fn own_script(&self, chosen: Option<PathBuf>) -> Result<PathBuf, Diagnostic> {
        let usual = || Some(Library::data_folder()?.join("school").join(self.key() + ".lua"));
        let path =
            chosen.or_else(usual).ok_or_else(|| Diagnostic::new("there is no data folder to write the script to"))?;
        if !path.is_file()
            && let Some(start) = self.setup(&Overrides::default())?.starting_script()
        {
            save::new_file(&path, start?.text.as_bytes())?;
        }
        Ok(path)
    }

    pub fn solution(&self) -> Result<Source, Diagnostic> {
        Origin::BuiltIn("ai_scripts/solutions".into()).join(self.name() + ".lua").read()
    }
}
