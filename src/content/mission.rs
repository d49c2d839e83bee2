//! What a match file holds only if it is a mission, and what follows from that.

use super::check::{At, Checked};
use super::{Driver, Entry, MatchFile, Setup};
use crate::files::text::same_name;
use crate::files::{Kind, Library, Source};

impl MatchFile {
    pub fn is_mission(&self) -> bool {
        self.referee.is_some()
    }

    pub(super) fn check_mission(&self, at: &At) -> Checked {
        if !self.is_mission() {
            return self.refuse_fields_of_a_mission(at);
        }
        if self.score_limit.is_some() {
            return Err(at.field("score_limit").fault("a mission has no score limit: its referee ends it"));
        }
        if let Some(options) = &self.options {
            options.check(&at.field("options"))?;
        }
        if let Some(lesson) = &self.lesson {
            lesson.check(&at.field("lesson"))?;
        }
        if let Some(featured) = &self.featured {
            let names: Vec<String> = self.tanks.iter().map(Entry::name).collect();
            at.field("featured").one_of("tank", featured, names.iter().map(String::as_str))?;
        }
        for (index, entry) in self.tanks.iter().enumerate() {
            at.field("tanks").index(index).field("toughness").range(entry.toughness.unwrap_or(1.0), 0.1..=100.0)?;
        }
        Ok(())
    }

    fn refuse_fields_of_a_mission(&self, at: &At) -> Checked {
        let refuse = |at: &At, fields: &[(&'static str, bool)]| match fields.iter().find(|(_, is_given)| *is_given) {
            Some((name, _)) => {
                Err(at.field(name).fault(format!("`{name}` is for a mission, and this match names no `referee`")))
            }
            None => Ok(()),
        };
        refuse(
            at,
            &[
                ("options", self.options.is_some()),
                ("difficulty", self.difficulty.is_some()),
                ("featured", self.featured.is_some()),
                ("lesson", self.lesson.is_some()),
            ],
        )?;
        self.tanks.iter().enumerate().try_for_each(|(index, entry)| {
            let fields =
                [("reserve", entry.reserve), ("respawns", entry.respawns), ("toughness", entry.toughness.is_some())];
            refuse(&at.field("tanks").index(index), &fields)
        })
    }

    /// Where its rules, its map, its referee and its own tanks' scripts are sought, if it is at `source`.
    pub(super) fn content_in(&self, library: &Library, source: &Source) -> Library {
        if self.is_mission() { library.sealed(&source.origin) } else { library.clone() }
    }
}

impl Setup {
    pub fn is_mission(&self) -> bool {
        self.file.is_mission()
    }

    /// Where all is sought but the script of a player's seat.
    pub fn content(&self) -> Library {
        self.file.content_in(&self.library, &self.source)
    }

    /// The script that a learner starts from, if this is a lesson.
    pub fn starting_script(&self) -> Option<Checked<Source>> {
        let lesson = self.file.lesson.as_ref()?;
        let found = self.content().find(Kind::MissionScript, &lesson.start);
        Some(
            found
                .map_err(|fault| At::top(&self.source).field("lesson").field("start").place(fault))
                .and_then(|at| at.read()),
        )
    }

    /// The first seat of the line that it features.
    pub fn featured(&self) -> Option<usize> {
        let name = self.file.featured.as_ref()?;
        self.seats.iter().position(|seat| same_name(&self.entry(seat).name(), name))
    }

    /// This mission for at least this many players. Those for whom it has no seat start beside the first.
    pub fn for_players(&self, players: usize) -> Checked<Self> {
        let seats = self.seats.iter().filter(|seat| seat.is_player).count();
        let mut file = self.file.clone();
        let Some(entry) = file.tanks.iter_mut().find(|entry| entry.driver == Driver::Human) else {
            return Err(At::top(&self.source).field("tanks").fault("this mission has no `Human` seat"));
        };
        entry.count = Some(entry.count.unwrap_or(1) + players.saturating_sub(seats) as u32);
        if entry.name() == Entry::YOU {
            entry.name = Some("Player".to_owned());
        }
        self.with_file(file)
    }
}
