//! What the window knows of a mission, beyond its board.

use super::Feed;
use crate::content::Difficulty;
use crate::files::text::printable;
use crate::missions::{Course, Listed};
use crate::sim::{TankId, Verdict};

pub struct MissionView {
    pub listed: Option<&'static Listed>,
    pub about: String,
    pub difficulty: Difficulty,
    /// Those of the `Human` seats, whoever drives them.
    pub own_tanks: Vec<TankId>,
    /// With the name of its line of the match file.
    pub featured: Option<(TankId, String)>,
    /// In a replay, the verdict that it will come to.
    pub foretold: Option<Verdict>,
}

impl MissionView {
    pub fn of(feed: &Feed) -> Option<Self> {
        let setup = Some(feed.setup()).filter(|setup| setup.is_mission())?;
        let own_tanks = (0..).map(TankId).zip(&setup.seats).filter(|(_, seat)| seat.is_player).map(|(tank, _)| tank);
        let featured = |seat: usize| (TankId(seat as u16), printable(&setup.entry(&setup.seats[seat]).name()));
        Some(Self {
            listed: Listed::of(setup),
            about: printable(setup.file.about.as_deref().unwrap_or_default()),
            difficulty: setup.difficulty,
            own_tanks: own_tanks.collect(),
            featured: setup.featured().map(featured),
            foretold: feed.playback().and_then(|playback| playback.verdict.clone()),
        })
    }

    pub fn is_a_lesson(&self) -> bool {
        self.listed.is_some_and(|listed| listed.course == Course::School)
    }
}
