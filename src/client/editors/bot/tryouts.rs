//! A bot's earlier versions, and playing the bot against one in the background.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use bevy::tasks::AsyncComputeTaskPool;
use bevy_egui::egui::{self, RichText};

use crate::client::editors::widgets::{coloured, note, version_title};
use crate::client::ui::theme::{ACCENT, BAD, GOOD, bold};
use crate::files::Diagnostic;
use crate::lab::{Comparison, Jobs, Verdict};
use crate::sync::lock;
use crate::workshop::script::Tryout;
use crate::workshop::{Document, Version};

#[derive(Default)]
pub struct Tryouts {
    /// What the latest is against, and how it stands. It stops once nobody holds this.
    latest: Option<(String, Arc<Mutex<Standing>>)>,
    /// The index of a file, and its versions.
    versions: Option<(usize, Vec<Version>)>,
}

#[derive(Default)]
struct Standing {
    so_far: Option<Result<Comparison, Diagnostic>>,
    is_over: bool,
}

/// What is to be done with an earlier version.
#[derive(Clone, Copy)]
pub enum Use {
    Restore,
    Try,
    Fight,
}

impl Tryouts {
    pub fn begin(&mut self, against: String, tryout: Tryout) {
        let standing = Arc::new(Mutex::new(Standing::default()));
        let wanted = Arc::downgrade(&standing);
        let tell = move |so_far, is_over| {
            let Some(standing) = wanted.upgrade() else { return ControlFlow::Break(()) };
            *lock(&standing) = Standing { so_far: Some(so_far), is_over };
            ControlFlow::Continue(())
        };
        let task = AsyncComputeTaskPool::get().spawn(async move {
            // One core is left to the window.
            let cores =
                std::thread::available_parallelism().map_or(1, |cores| cores.get().saturating_sub(1).clamp(1, 64));
            let judged = Jobs::new(Some(cores as u16))
                .and_then(|jobs| tryout.judge(&jobs, |so_far| tell(Ok(so_far.clone()), false)));
            let _ = tell(judged, true);
        });
        task.detach();
        self.latest = Some((against, standing));
    }

    /// What it found is of a text that has changed.
    pub fn stop(&mut self) {
        self.latest = None;
    }

    pub fn show_standing(&mut self, ui: &mut egui::Ui) {
        let Some((against, standing)) = self.latest.clone() else { return };
        let Standing { so_far, is_over } = &*lock(&standing);
        let comparison = match so_far {
            None => return note(ui, format!("Playing against {against}…")),
            Some(Err(fault)) => return coloured(ui, fault.summary(), BAD),
            Some(Ok(comparison)) => comparison,
        };
        let (headline, colour) = match comparison.verdict {
            Verdict::Better => ("Better", GOOD),
            Verdict::Worse => ("Worse", BAD),
            Verdict::Same => ("No different", ACCENT),
            Verdict::Undecided => ("Not sure yet", ACCENT),
        };
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(headline).font(bold(15.0)).color(colour));
            let Comparison { effect, interval: [low, high], rounds, .. } = comparison;
            note(
                ui,
                format!(
                    "{effect:+.1} points a minute against {against} ({low:+.1} to {high:+.1}), in {} matches",
                    2 * rounds
                ),
            );
            if !is_over && ui.small_button("Stop").clicked() {
                self.stop();
            }
        });
        if let Some((_, error)) = &comparison.first_error {
            coloured(
                ui,
                format!("A script failed in these matches: {}", error.to_string().lines().next().unwrap_or_default()),
                BAD,
            );
        }
    }

    pub fn forget_versions(&mut self) {
        self.versions = None;
    }

    /// Those of the file at `index`, oldest first.
    pub fn versions(&mut self, index: usize, document: &Document) -> &[Version] {
        self.versions.take_if(|(of, _)| *of != index);
        &self.versions.get_or_insert_with(|| (index, document.versions())).1
    }

    /// Gives what is chosen, with the version's number and its text.
    pub fn show_versions(
        &mut self,
        ui: &mut egui::Ui,
        index: usize,
        document: &Document,
    ) -> Option<(Use, usize, String)> {
        let versions = self.versions(index, document);
        note(ui, "Each save of the file on the right keeps what it replaces here.");
        let mut chosen = None;
        egui::ScrollArea::vertical().id_salt("versions").auto_shrink(false).show(ui, |ui| {
            for (index, version) in versions.iter().enumerate().rev() {
                ui.horizontal(|ui| {
                    for (label, about, wanted) in [
                        ("Restore", "Put it in the editor. Undo takes that back.", Use::Restore),
                        ("Try", "Play the bot as it is now against it, in the background.", Use::Try),
                        ("Fight", "Watch the two in one match, in place of this one.", Use::Fight),
                    ] {
                        if ui.button(label).on_hover_text(about).clicked() {
                            chosen = Some((wanted, index + 1, version.text.clone()));
                        }
                    }
                    ui.label(version_title(index, version));
                });
            }
        });
        chosen
    }
}
