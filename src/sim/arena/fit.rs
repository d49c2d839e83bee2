//! Whether a match can be played on its map.

use glam::Vec2;

use super::Arena;
use crate::content::{Class, MapFile, Rules, Seat, Setup};
use crate::files::{Diagnostic, Source};

impl Arena {
    /// Builds a match's map, and checks that its tanks have somewhere to stand.
    pub fn for_match(setup: &Setup) -> Result<Self, Diagnostic> {
        let arena = Self::build(&setup.map, &setup.map_source, &setup.rules)?;
        arena.fits(setup).map(|()| arena)
    }

    /// That check, for a map that is built.
    pub fn fits(&self, setup: &Setup) -> Result<(), Diagnostic> {
        let staged = |seat: &Seat| {
            Some((Vec2::from(seat.staging.at?), setup.rules.classes[usize::from(seat.class)].width / 2.0))
        };
        for (index, seat) in setup.seats.iter().enumerate() {
            self.nav(seat.class).grid().prepare();
            let overlaps =
                |other: &&Seat| staged(seat).zip(staged(other)).is_some_and(|(a, b)| a.0.distance(b.0) < a.1 + b.1);
            if let Some(other) = setup.seats[..index].iter().find(overlaps).filter(|_| !setup.is_mission()) {
                return Err(setup.seat_fault(seat, "at", &format!("`{}` already starts at this place", other.name)));
            }
            if let Some(cause) = seat.staging.at.and_then(|at| self.unfit(at.into())) {
                return Err(setup.seat_fault(seat, "at", &format!("this place is {cause}")));
            }
            if seat.staging.at.is_none() && self.nav(seat.class).main_area_point(0.0).is_none() {
                let class = &setup.rules.classes[usize::from(seat.class)].name;
                return Err(setup.seat_fault(
                    seat,
                    "class",
                    &format!("the map has no open ground wide enough for a `{class}`"),
                ));
            }
        }
        let classes = setup.seats.iter().map(|seat| &setup.rules.classes[usize::from(seat.class)]);
        let fault =
            setup.mode.traits().has_flags.then(|| self.bases_too_close(&setup.map_source, &setup.rules, classes));
        fault.flatten().map_or(Ok(()), Err)
    }

    /// A fault, if one of `classes` could touch both bases at once.
    pub(super) fn bases_too_close<'a>(
        &self,
        source: &Source,
        rules: &Rules,
        classes: impl Iterator<Item = &'a Class>,
    ) -> Option<Diagnostic> {
        let needed = classes.map(|class| class.length.hypot(class.width)).fold(0.0, f32::max) + 2.0 * rules.flags.reach;
        let cause = format!("the two bases must be over {needed:.1} m apart, or a tank can touch both");
        let are_apart = matches!(self.bases[..], [first, second] if first.distance(second) > needed);
        (!are_apart).then(|| MapFile::fault(source, "bases", 1, &cause))
    }
}
