//! Legs: a script names a destination, and these find a path and drive it.

mod chassis;
mod course;
mod curve;
mod feelers;
mod follow;
mod give_way;
mod planner;
mod unblock;

use bevy_ecs::prelude::Component;
use glam::Vec2;

pub use feelers::Feeler;
pub use planner::{Planner, request_paths, search_paths};

use super::orders::Movement;
use super::risk::Risk;
use crate::nav::Cell;
use crate::sim::{Field, NavMap, Snapshot, TankState, Tick};
use course::{Course, Wish};

#[derive(Component, Default)]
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
    /// The path as the search found it.
    cells: Vec<Cell>,
    course: Course,
    /// What the course asked of it in the latest tick.
    wish: Option<Wish>,
    unblock: unblock::Unblock,
}

/// The tank that is being driven, and its surroundings.
#[derive(Clone, Copy)]
struct Scene<'a> {
    me: &'a TankState,
    snapshot: &'a Snapshot,
    field: &'a Field,
    nav: &'a NavMap,
}

impl<'a> Scene<'a> {
    fn new(me: &'a TankState, snapshot: &'a Snapshot, field: &'a Field) -> Self {
        Self { me, snapshot, field, nav: field.arena.nav(me.class) }
    }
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

    pub fn feelers(&self, me: &TankState, snapshot: &Snapshot, field: &Field) -> Vec<Feeler> {
        self.wish.map_or(Vec::new(), |wish| feelers::feel(wish, Scene::new(me, snapshot, field)).collect())
    }

    /// This tick's throttle and steer.
    pub fn levers(&mut self, movement: Movement, me: &TankState, snapshot: &Snapshot, field: &Field) -> (f32, f32) {
        if let Movement::Tracks { throttle, steer } = movement {
            return (throttle, steer);
        }
        if !self.travelling() {
            return (0.0, 0.0);
        }
        let scene = Scene::new(me, snapshot, field);
        if let Some(levers) = self.unblock.levers(scene) {
            self.lost = true;
            return levers;
        }
        self.wish = self.course.wish(scene);
        let Some(mut wish) = self.wish else {
            self.lost = true;
            return (0.0, 0.0);
        };
        self.lost |= self.course.strayed(scene);
        wish.heading = feelers::clear_heading(wish, scene);
        follow::levers(wish, scene, follow::Gear::Forward)
    }
}
