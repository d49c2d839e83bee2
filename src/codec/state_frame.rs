//! What the viewer draws: snapshots, rounded to finer than can be seen, and the events between them.

use super::{DeltaCodec, events, version_1};
use crate::sim::{
    Arena, Coder, Event, FASTEST, FURTHEST, MOST_PLACED_BOXES, PropState, Snapshot, StateField, TankState, Tick,
};

/// A snapshot, and what happened since the one before.
#[derive(Clone, Default)]
pub struct StateFrame {
    pub snapshot: Snapshot,
    pub events: Vec<(Tick, Event)>,
}

impl StateFrame {
    /// Writes it, or reads into one that is [blank](Self::blank).
    pub fn code(&mut self, codec: &mut DeltaCodec) {
        if codec.version() == 1 {
            version_1::read_snapshot(codec, &mut self.snapshot);
        } else {
            Snapshot::code_columns(std::slice::from_mut(&mut self.snapshot), codec);
        }
        events::events(codec, &mut self.events);
    }

    /// What is read into: all that never changes in a match, from its first snapshot.
    pub fn blank(first: &Snapshot) -> Self {
        let mut snapshot = Snapshot::default();
        let tank =
            |tank: &TankState| TankState { id: tank.id, class: tank.class, team: tank.team, ..TankState::default() };
        snapshot.end = first.end;
        snapshot.mode = first.mode;
        snapshot.tanks = first.tanks.iter().map(tank).collect();
        Self { snapshot, events: Vec::new() }
    }

    /// Whether it could be of the match that began with `first`, on this map.
    pub fn is_possible(&self, first: &Snapshot, arena: &Arena) -> bool {
        let spots = arena.bonus_spots().len();
        let Self { snapshot, events } = self;
        let is_sane = |tank: &TankState| {
            tank.position.length() < FURTHEST && tank.velocity.length() < FASTEST && tank.spin.length() < FASTEST
        };
        let is_a_prop = |prop: &PropState| {
            usize::from(prop.id) < arena.prop_homes().len() + first.tanks.len()
                && prop.position.length() < FURTHEST
                && prop.half.min_element() >= 0.0
                && prop.half.max_element() < FURTHEST
        };
        let has_flags = first.objectives.flags().next().is_some();
        snapshot.tick <= first.end
            && snapshot.objectives.could_follow(&first.objectives)
            && (has_flags || !events.iter().any(|(_, event)| matches!(event, Event::Flag { .. })))
            && snapshot.board.is_possible()
            && snapshot.tanks.iter().all(is_sane)
            && snapshot.bonuses.iter().all(|bonus| {
                usize::from(bonus.spot) < spots + first.tanks.len() + MOST_PLACED_BOXES
                    && bonus.position.length() < FURTHEST
            })
            && snapshot.announcements.iter().all(|away| usize::from(away.spot) < spots)
            && snapshot.props.iter().all(is_a_prop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::{Counts, VERSION};

    crate::sim::state::field::state! {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Earlier {
            count: u32 => Exact;
            size: f32 => Rounded(10.0);
        }
    }

    crate::sim::state::field::state! {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Later {
            count: u32 => Exact;
            added: u32 => Exact, since 2;
            size: f32 => Rounded(10.0);
        }
    }

    fn read_as_later(mut written: impl StateField, version: u16) -> Option<Later> {
        let mut codec = DeltaCodec::blank(Counts::default());
        written.code(&mut codec, crate::sim::state::field::Coding::Exact);
        DeltaCodec::unpack(&codec.pack(), version, Counts::default(), |codec| {
            let mut read = Later::default();
            read.code(codec, crate::sim::state::field::Coding::Exact);
            read
        })
    }

    #[test]
    fn a_field_that_is_added_is_stored_and_reads_as_its_default_from_an_earlier_version() {
        let later = Later { count: 7, added: 5, size: 1.5 };
        assert_eq!(read_as_later(later.clone(), VERSION), Some(later.clone()));
        assert_eq!(read_as_later(Earlier { count: 7, size: 1.5 }, 1), Some(Later { added: 0, ..later }));
    }
}
