//! Matches in which a bot is tried: against others while it is edited, and against an earlier version of itself.

use std::ops::ControlFlow;

use crate::content::{Drafts, Driver, Entry, MatchFile, Setup, Texts};
use crate::files::{Diagnostic, Library, Origin, Source, name_of};
use crate::lab::{Comparison, Jobs, Question, Trial, compare};

const MAP: &str = "mini_arena";

/// Of a match that is watched, and of one that is only scored.
const WATCHED_SECONDS: f64 = 1800.0;
const SCORED_SECONDS: f64 = 60.0;

/// How many tanks each version drives.
const SIDE: u32 = 3;

/// Each seed is played twice, with the sides swapped, and the leads of the two are added.
const QUESTION: Question = Question { error_rate: 0.05, within: 1.0, most_rounds: 300 };

/// A match for editing `script` in. Its tank is the first.
pub fn sparring(script: &Origin) -> Result<Setup, Diagnostic> {
    let others = |name: &str, driver| Entry { name: Some(name.to_owned()), driver, count: Some(2), ..Entry::default() };
    let own = Entry { driver: driver_of(script)?, ..Entry::default() };
    let tanks = vec![own, others("Rookie", Driver::Script("starter".to_owned())), others("Grunt", Driver::Random)];
    setup(script, tanks, WATCHED_SECONDS, &Library::standard())
}

fn driver_of(script: &Origin) -> Result<Driver, Diagnostic> {
    let name = name_of(script.path())?;
    // With its extension, a name is sought beside the match first.
    let name = if matches!(script, Origin::BuiltIn(_)) { name.trim_end_matches(".lua") } else { name };
    Ok(Driver::Script(name.to_owned()))
}

fn setup(script: &Origin, tanks: Vec<Entry>, time_limit: f64, library: &Library) -> Result<Setup, Diagnostic> {
    let mut file = MatchFile::default();
    file.title = Some("The workshop".to_owned());
    file.map = MAP.to_owned();
    file.time_limit = time_limit;
    file.tanks = tanks;
    Setup::of(&file, &script.folder().join("workshop.ron"), library)
}

/// Two versions of one bot.
pub struct Tryout {
    pub script: Source,
    /// The line of the match that it is being edited in, whose `options` it may need.
    pub entry: Entry,
    pub library: Library,
    pub latest: Texts,
    pub earlier: Texts,
}

impl Tryout {
    fn setup(&self, seconds: f64) -> Result<Setup, Diagnostic> {
        let driver = driver_of(&self.script.origin)?;
        let side = |name: &str| Entry {
            name: Some(name.to_owned()),
            driver: driver.clone(),
            count: Some(SIDE),
            options: self.entry.options.clone(),
            ..Entry::default()
        };
        setup(&self.script.origin, vec![side("Now"), side("Before")], seconds, &self.library)
    }

    fn drafts(&self, earlier_entry: usize) -> Drafts {
        Drafts { latest: self.latest.clone(), earlier: Some((earlier_entry, self.earlier.clone())) }
    }

    /// The two in one match, to watch.
    pub fn fight(&self) -> Result<Setup, Diagnostic> {
        let mut setup = self.setup(WATCHED_SECONDS)?;
        setup.drafts = self.drafts(1);
        Ok(setup)
    }

    /// Plays until it is known which is the better, or `progress` breaks off. The effect is the points a match by which
    /// a tank of the latest version leads one of the earlier.
    pub fn judge(
        &self,
        jobs: &Jobs,
        progress: impl Fn(&Comparison) -> ControlFlow<()>,
    ) -> Result<Comparison, Diagnostic> {
        let trial = Trial::new(vec![self.setup(SCORED_SECONDS)?])?;
        let pair = [trial.enter_with(&self.script, self.drafts(0))?, trial.enter_with(&self.script, self.drafts(1))?];
        let of_one_match = |both: &Comparison| Comparison {
            effect: both.effect / 2.0,
            interval: both.interval.map(|end| end / 2.0),
            ..both.clone()
        };
        compare(&trial, &pair, &QUESTION, jobs, |so_far| progress(&of_one_match(so_far)))
            .map(|last| of_one_match(&last))
    }
}
