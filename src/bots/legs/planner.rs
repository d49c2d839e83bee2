//! The systems that search. All tanks share one budget of work a tick, first come first served, so
//! a crowd of requests causes no spike and gives one result on every machine.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glam::Vec2;

use super::{Course, Legs};
use crate::bots::Bot;
use crate::bots::orders::{Journey, Movement, Orders};
use crate::nav::{Cell, Progress, Search, line_cost, pull_string};
use crate::sim::{Field, NavMap, Snapshot};

/// Cells expanded in a tick, by all searches together.
const BUDGET: u32 = 6000;

/// A goal that only drifts is searched for again after this many seconds.
const DRIFT_WAIT: f32 = 1.0;

/// A tank that has lost its course searches again after this many.
const LOST_WAIT: f32 = 0.3;

/// A goal that moves by more than this many metres, and by this share of its distance, is a new one.
const JUMP: f32 = 4.0;
const JUMP_SHARE: f32 = 0.4;

#[derive(Resource, Default)]
pub struct Planner {
    queue: VecDeque<Entity>,
    search: Search,
    /// The goal of the search under way, which is for the first in the queue.
    under_way: Option<Vec2>,
}

pub fn request_paths(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    mut planner: ResMut<Planner>,
    mut bots: Query<(Entity, &Bot, &Orders, &mut Legs)>,
) {
    for (entity, bot, orders, mut legs) in &mut bots {
        let me = snapshot.tank(bot.tank);
        let goal = match orders.movement {
            Movement::GoTo(goal) if Journey::between(field.arena.nav(me.class), me.at(), goal) == Journey::Moving => {
                goal
            }
            _ => {
                if legs.travelling() {
                    *legs = Legs { searching: legs.searching, ..Legs::default() };
                }
                continue;
            }
        };
        legs.goal = Some(goal);
        let due = legs.planned.is_none_or(|(planned, when)| {
            let (moved, waited) = (planned.distance(goal), snapshot.tick.since(when));
            moved > JUMP.max(JUMP_SHARE * goal.distance(me.at()))
                || (moved > 0.1 && waited >= DRIFT_WAIT)
                || (legs.lost && waited >= LOST_WAIT)
        });
        if due && !legs.searching {
            (legs.planned, legs.searching) = (Some((goal, snapshot.tick)), true);
            planner.queue.push_back(entity);
        }
    }
}

pub fn search_paths(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    mut planner: ResMut<Planner>,
    mut bots: Query<(&Bot, &mut Legs)>,
) {
    let mut budget = BUDGET;
    while let Some((bot, mut legs)) = planner.queue.front().and_then(|&entity| bots.get_mut(entity).ok()) {
        let me = snapshot.tank(bot.tank);
        let nav = field.arena.nav(me.class);
        let mut cells = None;
        if let Some(goal) = legs.goal.filter(|_| planner.under_way.is_none())
            && let Some((start, end)) = nav.ends(me.at(), goal)
        {
            planner.under_way = Some(goal);
            if straight_is_best(nav, start, end) {
                cells = Some(vec![start, end]);
            } else {
                planner.search.begin(nav.grid(), start, end);
            }
        }
        if cells.is_none() && planner.under_way.is_some() {
            match planner.search.resume(nav.grid(), &mut budget) {
                Progress::Searching => return,
                Progress::Found(path) => cells = Some(path.cells),
                Progress::Unreachable => {}
            }
        }
        if let Some((cells, goal)) = cells.zip(planner.under_way.take()).filter(|_| legs.travelling()) {
            let mut corners: Vec<Vec2> =
                pull_string(nav.grid(), &cells, nav.margin()).into_iter().map(|cell| nav.middle(cell)).collect();
            corners.truncate(corners.len().saturating_sub(1).max(1));
            corners.extend(nav.open_near(goal));
            (legs.course, legs.cells, legs.lost) = (Course::new(corners), cells, false);
        }
        legs.searching = false;
        planner.queue.pop_front();
    }
}

/// Whether the straight line is open and over the cheapest ground, so that no search can beat it.
fn straight_is_best(nav: &NavMap, from: Cell, to: Cell) -> bool {
    let length = ((to.x - from.x) as f32).hypot((to.y - from.y) as f32);
    line_cost(nav.grid(), from, to, nav.margin())
        .is_some_and(|cost| cost <= length * f32::from(nav.grid().least_cost()) * 1.001)
}
