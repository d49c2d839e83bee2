//! Setting the bot that is open against an earlier version of it.

use super::panels::EditorParams;
use super::tryouts::Use;
use super::work::BotWork;
use crate::client::state::Request;
use crate::files::Diagnostic;
use crate::workshop::script::Tryout;

impl EditorParams<'_, '_> {
    /// With nothing unsaved, the change is the one that was last saved.
    pub(super) fn try_the_change(&mut self, work: &mut BotWork) -> Result<(), Diagnostic> {
        if work.files.is_unsaved() {
            let tryout = self.tryout(work, None)?;
            work.tryouts.begin("the saved version".to_owned(), tryout);
            return Ok(());
        }
        let versions = work.tryouts.versions(work.shown, &work.files.0[work.shown].document);
        let number = versions.len();
        let last =
            versions.last().ok_or_else(|| Diagnostic::new("there is nothing to try yet: change the bot first"))?;
        let text = last.text.clone();
        self.use_version(work, Use::Try, number, &text)
    }

    pub(super) fn use_version(
        &mut self,
        work: &mut BotWork,
        wanted: Use,
        number: usize,
        text: &str,
    ) -> Result<(), Diagnostic> {
        match wanted {
            Use::Restore => work.files.0[work.shown].document.edit(text, None),
            Use::Try => {
                let tryout = self.tryout(work, Some(text))?;
                work.tryouts.begin(format!("version {number}"), tryout);
            }
            Use::Fight => {
                let setup = self.tryout(work, Some(text))?.fight()?;
                self.requests.write(Request::EditBot(Box::new(setup)));
            }
        }
        Ok(())
    }

    /// Against the saved files, but for any `version` of the one that is shown.
    fn tryout(&self, work: &BotWork, version: Option<&str>) -> Result<Tryout, Diagnostic> {
        if let Some(fault) = work.files.0.iter().find_map(|file| file.error.clone()) {
            return Err(fault);
        }
        let setup = self.game.feed.setup();
        Ok(Tryout {
            script: work.files.0[0].document.source(),
            entry: setup.entry(&setup.seats[self.view.get().focus.index()]).clone(),
            library: setup.library.clone(),
            latest: work.files.latest(),
            earlier: work.files.earlier(version.map(|text| (work.shown, text))),
        })
    }
}
