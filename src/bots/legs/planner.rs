//! Searching for paths. All tanks share one budget of work a tick, first come first served, so
//! a crowd of requests causes no spike and gives one result on every machine.
//!
//! Work is counted in cells expanded. Props make a search several times dearer, so it minds them only if the path that
//! it finds without them runs into one.

use std::collections::VecDeque;

use glam::Vec2;

use super::Legs;
use super::course::Course;
use super::surroundings::Surroundings;
use crate::bots::risk::RiskMap;
use crate::bots::{Journey, Movement, Orders};
use crate::nav::{Cell, Costs, Progress, Search, line_cost, pull_string};
use crate::sim::{MatchContext, NavMap, Snapshot, TankId, TankState, Tick};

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

/// A course is checked for props that have come into its way this often, in ticks.
const LOOK_PERIOD: u32 = 15;
/// A goal that moves by more than this many metres, and by this share of its distance, is a new one.
const JUMP: f32 = 4.0;
const JUMP_SHARE: f32 = 0.4;

#[derive(Default)]
pub struct Planner {
    queue: VecDeque<TankId>,
    search: Search,
    /// The search under way, which is for the first in the queue.
    job: Option<Job>,
}

struct Job {
    goal: Vec2,
    ends: (Cell, Cell),
    risks: Option<RiskMap>,
    minds_props: bool,
    work: u32,
}

impl Planner {
    /// Gives `legs` a course that carries out `orders`, or a place in the queue for one.
    pub fn request(
        &mut self,
        legs: &mut Legs,
        orders: &Orders,
        me: &TankState,
        snapshot: &Snapshot,
        context: &MatchContext,
    ) {
        let nav = context.arena.nav(me.class);
        let goal = match orders.movement {
            Movement::GoTo(goal) if Journey::between(nav, me.at(), goal) == Journey::Moving => goal,
            _ => {
                if legs.travelling() {
                    *legs = Legs { searching: legs.searching, rests_until: legs.rests_until, ..Legs::default() };
                }
                return;
            }
        };
        legs.goal = Some(goal);
        let around = Surroundings::new(me, snapshot, context);
        // A wreck can fall across a course at any time.
        if (snapshot.tick.0 + u32::from(me.id.0)).is_multiple_of(LOOK_PERIOD) && !legs.meets_props {
            legs.lost |= around.meets_a_prop(std::iter::once(me.at()).chain(legs.course.remaining()));
        }
        let due = legs.planned.is_none_or(|(planned, when)| {
            let moved = planned.distance(goal);
            let waited = snapshot.tick.since(when);
            moved > JUMP.max(JUMP_SHARE * goal.distance(me.at()))
                || ((moved > 0.1 || orders.risks != legs.risks) && waited >= DRIFT_WAIT)
                || ((legs.lost || orders.risks.len() > legs.risks.len()) && waited >= LOST_WAIT)
        });
        if !due || legs.searching || snapshot.tick < legs.rests_until {
            return;
        }
        legs.planned = Some((goal, snapshot.tick));
        legs.risks.clone_from(&orders.risks);
        match nav.ends(me.at(), goal) {
            Some(ends)
                if orders.risks.is_empty() && straight_is_best(nav, ends) && !around.meets_a_prop([me.at(), goal]) =>
            {
                legs.set_out(vec![ends.0, ends.1], nav.grid(), goal, around);
            }
            _ => {
                legs.searching = true;
                self.queue.push_back(me.id);
            }
        }
    }

    /// Does one tick's work on the queue. `all` has each tank's legs, by id.
    pub fn search(&mut self, all: &mut [impl AsMut<Legs>], snapshot: &Snapshot, context: &MatchContext) {
        let mut spent = 0;
        while spent < BUDGET
            && let Some(&tank) = self.queue.front()
        {
            let legs = all[tank.index()].as_mut();
            let around = Surroundings::new(snapshot.tank(tank), snapshot, context);
            let job = self.job.take().or_else(|| Job::begin(legs, around, &mut self.search));
            if let Some(mut job) = job
                && legs.travelling()
            {
                let (progress, work) = job.resume(&mut self.search, around.nav, BUDGET - spent);
                spent += work;
                match (progress, &job.risks) {
                    (Progress::Searching, _) => {
                        self.job = Some(job);
                        continue;
                    }
                    (Progress::Found(path), Some(risks)) => legs.set_out(path.cells, risks, job.goal, around),
                    (Progress::Found(path), None) => legs.set_out(path.cells, around.nav.grid(), job.goal, around),
                    (Progress::Unreachable, _) => {}
                }
                if legs.meets_props && !job.minds_props {
                    job.mind_props(legs, around, &mut self.search);
                    self.job = Some(job);
                    continue;
                }
                legs.rests_until = Tick(snapshot.tick.0 + job.work / SHARE);
            }
            legs.searching = false;
            self.queue.pop_front();
        }
    }
}

impl Job {
    fn begin(legs: &Legs, Surroundings { me, nav, context, .. }: Surroundings, search: &mut Search) -> Option<Self> {
        let (goal, ends) = legs.goal.and_then(|goal| Some((goal, nav.ends(me.at(), goal)?)))?;
        search.begin(nav.grid(), ends.0, ends.1);
        Some(Self { goal, ends, risks: RiskMap::new(&legs.risks, false, me, context), minds_props: false, work: 0 })
    }

    fn mind_props(&mut self, legs: &Legs, Surroundings { me, nav, context, .. }: Surroundings, search: &mut Search) {
        self.risks = RiskMap::new(&legs.risks, true, me, context);
        self.minds_props = true;
        search.begin(nav.grid(), self.ends.0, self.ends.1);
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
    fn set_out(&mut self, cells: Vec<Cell>, costs: &impl Costs, goal: Vec2, around: Surroundings) {
        let nav = around.nav;
        let mut corners: Vec<Vec2> =
            pull_string(costs, &cells, nav.margin()).into_iter().map(|cell| nav.middle(cell)).collect();
        corners.truncate(corners.len().saturating_sub(1).max(1));
        corners.extend(nav.open_near(goal));
        self.course = Course::new(&corners, around);
        self.meets_props = around.meets_a_prop(std::iter::once(around.me.at()).chain(self.course.remaining()));
        self.cells = cells;
        self.lost = false;
    }
}

/// Whether the straight line is open and over the cheapest ground, so that no search can beat it.
fn straight_is_best(nav: &NavMap, (from, to): (Cell, Cell)) -> bool {
    let length = ((to.x - from.x) as f32).hypot((to.y - from.y) as f32);
    line_cost(nav.grid(), from, to, nav.margin())
        .is_some_and(|cost| cost <= length * f32::from(nav.grid().least_cost()) * 1.001)
}
