//! What is told of a mission of the campaign before it is played.

use crate::client::playback::palette;
use crate::content::{Class, Overrides};
use crate::files::Diagnostic;
use crate::missions::Listed;
use crate::session::{Options, Session};
use crate::sim::Medal;

pub struct Briefing {
    pub mission: &'static Listed,
    pub medals: Vec<Medal>,
    /// The class and the colour of the enemy that it features.
    pub featured: Option<(Class, [u8; 3])>,
}

impl Briefing {
    /// Only the referee knows the medals, so it is given its first look.
    pub fn of(mission: &'static Listed) -> Result<Self, Diagnostic> {
        let mut session =
            Session::start(mission.setup(&Overrides::default())?, Options { player: true, ..Options::default() })?;
        session.step();
        let setup = session.setup();
        let featured = setup.featured().map(|index| {
            let seat = &setup.seats[index];
            let paint = setup.entry(seat).paint.map_or(palette::CONTESTED, |paint| paint.0);
            (setup.rules.classes[usize::from(seat.class)].clone(), paint)
        });
        Ok(Self { mission, medals: session.snapshot().board.medals.clone(), featured })
    }
}
