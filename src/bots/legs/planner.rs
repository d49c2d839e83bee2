//! The systems that search. All tanks share one budget of work a tick, first come first served, so
//! a crowd of requests causes no spike and gives one result on every machine.
//!
//! Work is counted in cells expanded.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glam::Vec2;

use super::{Course, Legs, Scene};
use crate::bots::Bot;
use crate::bots::orders::{Journey, Movement, Orders};
use crate::bots::risk::RiskMap;
use crate::nav::{Cell, Costs, Progress, Search, line_cost, pull_string};
use crate::sim::{Field, NavMap, Snapshot, Tick};

/// The work of one tick, by all searches together.
const BUDGET: u32 = 6000;

/// After a search, a tank waits a tick for each of this much work, so that none can starve the rest.
const SHARE: u32 = 400;

/// A search that has weighed risks for this long gives them up, and takes the plain path.
const MOST_WORK_ON_RISKS: u32 = 80_000;

/// The work of smoothing, for each cell of a path.
const SMOOTHING: u32 = 2;

/// A goal that only drifts is searched for again after this many seconds.
const DRIFT_WAIT: f32 = 1.0;

/// A tank that has lost its course, or learnt of a risk, searches again after this many.
const LOST_WAIT: f32 = 0.3;

/// A goal that moves by more than this many metres, and by this share of its distance, is a new one.
const JUMP: f32 = 4.0;
const JUMP_SHARE: f32 = 0.4;

#[derive(Resource, Default)]
pub struct Planner {
    queue: VecDeque<Entity>,
    search: Search,
    /// The search under way, which is for the first in the queue.
    job: Option<Job>,
}

struct Job {
    goal: Vec2,
    ends: (Cell, Cell),
    risks: Option<RiskMap>,
    work: u32,
}

pub fn request_paths(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    mut planner: ResMut<Planner>,
    mut bots: Query<(Entity, &Bot, &Orders, &mut Legs)>,
) {
    for (entity, bot, orders, mut legs) in &mut bots {
        let me = snapshot.tank(bot.tank);
        let nav = field.arena.nav(me.class);
        let goal = match orders.movement {
            Movement::GoTo(goal) if Journey::between(nav, me.at(), goal) == Journey::Moving => goal,
            _ => {
                if legs.travelling() {
                    *legs = Legs { searching: legs.searching, rests_until: legs.rests_until, ..Legs::default() };
                }
                continue;
            }
        };
        legs.goal = Some(goal);
        let due = legs.planned.is_none_or(|(planned, when)| {
            let (moved, waited) = (planned.distance(goal), snapshot.tick.since(when));
            moved > JUMP.max(JUMP_SHARE * goal.distance(me.at()))
                || ((moved > 0.1 || orders.risks != legs.risks) && waited >= DRIFT_WAIT)
                || ((legs.lost || orders.risks.len() > legs.risks.len()) && waited >= LOST_WAIT)
        });
        if !due || legs.searching || snapshot.tick < legs.rests_until {
            continue;
        }
        legs.planned = Some((goal, snapshot.tick));
        legs.risks.clone_from(&orders.risks);
        match nav.ends(me.at(), goal).filter(|&ends| orders.risks.is_empty() && straight_is_best(nav, ends)) {
            Some((start, end)) => legs.set_out(vec![start, end], nav.grid(), goal, Scene::new(me, &snapshot, &field)),
            None => {
                legs.searching = true;
                planner.queue.push_back(entity);
            }
        }
    }
}

pub fn search_paths(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    mut planner: ResMut<Planner>,
    mut bots: Query<(&Bot, &mut Legs)>,
) {
    let Planner { queue, search, job: under_way } = &mut *planner;
    let mut spent = 0;
    while let Some((bot, mut legs)) = queue.front().filter(|_| spent < BUDGET).and_then(|&bot| bots.get_mut(bot).ok()) {
        let scene = Scene::new(snapshot.tank(bot.tank), &snapshot, &field);
        let job = under_way.take().or_else(|| Job::begin(&legs, scene, search));
        if let Some(mut job) = job.filter(|_| legs.travelling()) {
            let (progress, work) = job.resume(search, scene.nav, BUDGET - spent);
            spent += work;
            match (progress, &job.risks) {
                (Progress::Searching, _) => {
                    *under_way = Some(job);
                    continue;
                }
                (Progress::Found(path), Some(risks)) => legs.set_out(path.cells, risks, job.goal, scene),
                (Progress::Found(path), None) => legs.set_out(path.cells, scene.nav.grid(), job.goal, scene),
                (Progress::Unreachable, _) => {}
            }
            legs.rests_until = Tick(snapshot.tick.0 + job.work / SHARE);
        }
        legs.searching = false;
        queue.pop_front();
    }
}

impl Job {
    fn begin(legs: &Legs, Scene { me, nav, field, .. }: Scene, search: &mut Search) -> Option<Self> {
        let (goal, ends) = legs.goal.and_then(|goal| Some((goal, nav.ends(me.at(), goal)?)))?;
        search.begin(nav.grid(), ends.0, ends.1);
        Some(Self { goal, ends, risks: RiskMap::new(&legs.risks, me, field), work: 0 })
    }

    /// Goes on for up to `allowed` work, and says how much it did.
    fn resume(&mut self, search: &mut Search, nav: &NavMap, allowed: u32) -> (Progress, u32) {
        if self.work > MOST_WORK_ON_RISKS && self.risks.take().is_some() {
            search.begin(nav.grid(), self.ends.0, self.ends.1);
        }
        let mut left = allowed;
        let progress = match &self.risks {
            Some(risks) => risks.resume(search, &mut left),
            None => search.resume(nav.grid(), &mut left),
        };
        let smoothing = if let Progress::Found(path) = &progress { path.cells.len() as u32 * SMOOTHING } else { 0 };
        self.work += allowed - left + smoothing;
        (progress, allowed - left + smoothing)
    }
}

impl Legs {
    fn set_out(&mut self, cells: Vec<Cell>, costs: &impl Costs, goal: Vec2, scene: Scene) {
        let nav = scene.nav;
        let mut corners: Vec<Vec2> =
            pull_string(costs, &cells, nav.margin()).into_iter().map(|cell| nav.middle(cell)).collect();
        corners.truncate(corners.len().saturating_sub(1).max(1));
        corners.extend(nav.open_near(goal));
        (self.course, self.cells, self.lost) = (Course::new(&corners, scene), cells, false);
    }
}

/// Whether the straight line is open and over the cheapest ground, so that no search can beat it.
fn straight_is_best(nav: &NavMap, (from, to): (Cell, Cell)) -> bool {
    let length = ((to.x - from.x) as f32).hypot((to.y - from.y) as f32);
    line_cost(nav.grid(), from, to, nav.margin())
        .is_some_and(|cost| cost <= length * f32::from(nav.grid().least_cost()) * 1.001)
}
