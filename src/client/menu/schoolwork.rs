//! The lesson that the player is on: the help that is shown, and its test, which runs in the background.

use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};

use crate::content::{Overrides, Setup};
use crate::files::Diagnostic;
use crate::lab::{Exam, Jobs};
use crate::missions::{Course, Listed};
use crate::replay::Playback;

#[derive(Default)]
pub struct Schoolwork {
    /// Its index in the school.
    pub lesson: usize,
    pub help: Help,
    /// Where the player's script is, once they have asked for it.
    pub script: Option<String>,
    /// The latest test.
    pub exam: Option<Exam>,
    task: Option<Task<Result<Finished, Diagnostic>>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Help {
    #[default]
    None,
    /// Its index.
    Hint(usize),
    Solution,
}

impl Help {
    /// As one of this many.
    pub fn title(self, helps: usize) -> String {
        match self {
            Self::None => "None".to_owned(),
            Self::Hint(index) => format!("{} of {}", index + 1, helps - 2),
            Self::Solution => "A solution".to_owned(),
        }
    }
}

pub enum Finished {
    Test(Exam),
    Replay(Box<Playback>),
}

impl Schoolwork {
    pub fn on(lesson: usize) -> Self {
        Self { lesson, ..Self::default() }
    }

    pub fn listed(&self) -> &'static Listed {
        &Course::School.missions()[self.lesson]
    }

    pub fn helps(&self) -> Vec<Help> {
        let hints = self.listed().file.lesson.as_ref().map_or(0, |lesson| lesson.hints.len());
        [Help::None].into_iter().chain((0..hints).map(Help::Hint)).chain([Help::Solution]).collect()
    }

    /// The player's script, which is written first if there is none.
    fn find_script(&mut self) -> Result<String, Diagnostic> {
        let path = self.listed().own_script(self.script.as_ref().map(Into::into))?.to_string_lossy().into_owned();
        Ok(self.script.insert(path).clone())
    }

    /// The lesson, with that script in the player's seat.
    pub fn setup(&mut self, seed: Option<u64>) -> Result<Setup, Diagnostic> {
        let bot = Some(self.find_script()?);
        self.listed().setup(&Overrides { bot, seed, ..Overrides::default() })
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn test(&mut self) -> Result<(), Diagnostic> {
        let setup = self.setup(None)?;
        self.exam = None;
        self.begin(move || Ok(Finished::Test(Exam::take(&setup, Exam::USUAL_ROUNDS, &Jobs::new(None)?)?)));
        Ok(())
    }

    pub fn replay(&mut self, seed: u64) -> Result<(), Diagnostic> {
        let setup = self.setup(Some(seed))?;
        self.begin(move || Ok(Finished::Replay(Box::new(Exam::replay(setup)?))));
        Ok(())
    }

    fn begin(&mut self, work: impl FnOnce() -> Result<Finished, Diagnostic> + Send + 'static) {
        self.task = Some(AsyncComputeTaskPool::get().spawn(async move { work() }));
    }

    pub fn take_finished(&mut self) -> Option<Result<Finished, Diagnostic>> {
        self.task.take_if(|task| task.is_finished()).map(block_on)
    }
}
