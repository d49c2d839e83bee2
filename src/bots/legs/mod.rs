//! Legs: a script names a destination, and these find a path and drive it.

mod chassis;
mod course;
mod curve;
mod feelers;
mod follow;
mod give_way;
mod planner;
mod surroundings;
mod unblock;

use glam::Vec2;

pub use feelers::Feeler;
pub use planner::Planner;

use super::{Movement, Risk};
use crate::nav::Cell;
use crate::sim::{MatchContext, Snapshot, TankState, Tick};
use course::{Course, Wish};
use surroundings::Surroundings;

#[derive(Default)]
pub struct Legs {
    /// Where it is going, unless it has arrived or cannot.
    goal: Option<Vec2>,
    /// The goal of the latest search, and when that was asked for.
    planned: Option<(Vec2, Tick)>,
    /// The risks that it weighed.
    risks: Vec<Risk>,
    /// It may not search again before this.
    rests_until: Tick,
    /// Whether a search is waiting or under way.
    searching: bool,
    /// Whether the course no longer fits where the tank is.
    lost: bool,
    /// Whether the course ran into a prop when it was laid.
    meets_props: bool,
    /// The path as the search found it.
    cells: Vec<Cell>,
    course: Course,
    /// What the course asked of it in the latest tick.
    wish: Option<Wish>,
    unblock: unblock::Unblock,
}

impl Legs {
    /// Whether it has a destination that it has yet to reach.
    pub fn travelling(&self) -> bool {
        self.goal.is_some()
    }

    /// The path as the search found it.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The points of its course that are still to drive.
    pub fn corners(&self) -> Vec<Vec2> {
        self.course.remaining().collect()
    }

    pub fn feelers(&self, me: &TankState, snapshot: &Snapshot, context: &MatchContext) -> Vec<Feeler> {
        self.wish.map_or(Vec::new(), |wish| feelers::feel(wish, Surroundings::new(me, snapshot, context)).collect())
    }

    /// This tick's throttle and steer.
    pub fn levers(
        &mut self,
        movement: Movement,
        me: &TankState,
        snapshot: &Snapshot,
        context: &MatchContext,
    ) -> (f32, f32) {
        if let Movement::Tracks { throttle, steer } = movement {
            return (throttle, steer);
        }
        if !self.travelling() {
            return (0.0, 0.0);
        }
        let around = Surroundings::new(me, snapshot, context);
        if let Some(levers) = self.unblock.levers(around) {
            self.lost = true;
            return levers;
        }
        self.wish = self.course.wish(around);
        let Some(mut wish) = self.wish else {
            self.lost = true;
            return (0.0, 0.0);
        };
        self.lost |= self.course.strayed(around);
        wish.heading = feelers::clear_heading(wish, around);
        follow::levers(wish, around, follow::Gear::Forward)
    }
}
