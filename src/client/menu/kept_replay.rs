//! The replays that the game has kept, as they are listed.

use std::path::{Path, PathBuf};

use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};

use crate::client::Feed;
use crate::client::playback::{View, names};
use crate::client::ui::age_in_words;
use crate::client::ui::theme::clock;
use crate::files::Diagnostic;
use crate::replay::{Kept, Playback, Replay};
use crate::sim::{TICK_RATE, Tick};

pub struct KeptReplay {
    pub number: u32,
    /// Its map until it has been read, and then its match's title.
    pub title: String,
    pub path: PathBuf,
    /// How long ago it was played, in words.
    pub age: String,
    /// Its mode, winner and length, once it has been read.
    summary: String,
    reading: Option<Task<Result<(String, String), Diagnostic>>>,
}

impl KeptReplay {
    /// Newest first.
    pub fn all() -> Vec<Self> {
        let kept = Kept::standard().map(|kept| kept.list()).unwrap_or_default();
        let listed = |(number, map, path): (u32, String, PathBuf)| {
            let file = path.clone();
            Self {
                number,
                title: names::of_file(&map),
                age: age(&path).unwrap_or_default(),
                summary: "…".to_owned(),
                reading: Some(AsyncComputeTaskPool::get().spawn(async move { summarise(&file) })),
                path,
            }
        };
        kept.into_iter().map(listed).collect()
    }

    pub fn summary(&mut self) -> String {
        if let Some(task) = self.reading.take_if(|task| task.is_finished()) {
            match block_on(task) {
                Ok((title, summary)) => {
                    self.title = title;
                    self.summary = summary;
                }
                // Choosing it says why.
                Err(_) => self.summary = "It cannot be read.".to_owned(),
            }
        }
        self.summary.clone()
    }
}

/// Its title, and its summary.
fn summarise(path: &Path) -> Result<(String, String), Diagnostic> {
    let mut playback = Playback::new(Replay::open(path)?)?;
    playback.seek(Tick::NEVER)?;
    let view = View::new(&Feed::from(playback));
    let outcome = match view.leader() {
        _ if !view.now.is_over() => "Unfinished".to_owned(),
        _ if view.mission.is_some() => view.verdict(),
        Some(leader) => format!("{} won", view.name_of(leader.contender)),
        None => "A draw".to_owned(),
    };
    let length = clock(view.now.tick.0 / TICK_RATE);
    let mode = if view.mission.is_some() { String::new() } else { names::titled(view.now.mode.name()) + "  ·  " };
    Ok((view.title, format!("{mode}{outcome}  ·  {length}")))
}

fn age(path: &Path) -> Option<String> {
    Some(age_in_words(path.metadata().ok()?.modified().ok()?.elapsed().ok()?.as_secs()))
}
