//! A*, which can stop when its budget of work runs out and go on later.
//!
//! There is one search. The grid's shortcuts change only which cells follow a cell, and how well the
//! cost that remains is estimated, so the path is the cheapest either way.

use super::queue::Queue;
use super::shortcuts::Shortcuts;
use super::step::{STEPS, STRAIGHT, Step, each, length, octile};
use super::{Cell, Costs, SearchGrid};

/// The cheapest way between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Every cell, from the start to the goal.
    pub cells: Vec<Cell>,
    /// In straight steps over cells of cost 1.
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The budget ran out. Resume with more.
    Searching,
    Found(Path),
    Unreachable,
}

/// What a search knows of one cell.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The cheapest known cost from the start.
    cost: u64,
    /// The index of the cell that it was reached from, and the last step of the way.
    parent: u32,
    step: u8,
    closed: bool,
    /// The search that wrote this. An older stamp means unvisited, so nothing is cleared between searches.
    stamp: u16,
}

/// One search at a time, and the memory that is reused between them.
#[derive(Default)]
pub struct Search {
    nodes: Vec<Node>,
    stamp: u16,
    /// The cells to expand, by their estimated total.
    open: Queue,
    /// The indexes of the start and the goal.
    ends: (usize, usize),
    /// The cheapest known cost of the goal.
    best: Option<u64>,
}

impl Search {
    /// Drops any search under way, and sets out from `start`.
    pub fn begin(&mut self, grid: &SearchGrid, start: Cell, goal: Cell) {
        self.open.clear(2 * STRAIGHT * u64::from(grid.least_cost()));
        if self.nodes.len() < grid.area() || self.stamp == u16::MAX {
            self.nodes = vec![Node::default(); grid.area()];
            self.stamp = 0;
        }
        self.stamp += 1;
        self.best = None;
        if let Some(ends) = grid.index(start).zip(grid.index(goal)).filter(|_| grid.connects(start, goal)) {
            self.ends = ends;
            self.reach(ends.0, ends.0, 0, 0, || 0);
        }
    }

    /// Goes on over the same `grid`, taking 1 from `budget` for each cell that it expands.
    pub fn resume(&mut self, grid: &SearchGrid, budget: &mut u32) -> Progress {
        self.advance(grid, budget, |search, index| search.expand(grid, index))
    }

    /// [`Self::resume`], with `costs` in place of the grid's own. They must be no lower, and block the same cells.
    pub fn resume_with(&mut self, grid: &SearchGrid, costs: &impl Costs, budget: &mut u32) -> Progress {
        self.advance(grid, budget, |search, index| {
            let cost = |index: usize| u64::from(costs.of(grid.cell(index)));
            let here = cost(index);
            search.expand_steps(grid, index, |step, next| length(step) * (here + cost(next)));
        })
    }

    fn advance(&mut self, grid: &SearchGrid, budget: &mut u32, mut expand: impl FnMut(&mut Self, usize)) -> Progress {
        // The queue is only nearly in order, so the goal is settled once nothing in it could be cheaper.
        while self.open.has_any_below(self.best.unwrap_or(u64::MAX)) {
            if *budget == 0 {
                return Progress::Searching;
            }
            let (total, index) = self.open.pop();
            if self.best.is_none_or(|best| total < best) && !std::mem::replace(&mut self.nodes[index].closed, true) {
                *budget -= 1;
                expand(self, index);
            }
        }
        self.best.map_or(Progress::Unreachable, |_| Progress::Found(self.trace_back(grid)))
    }

    /// Searches to the end, with no budget.
    pub fn find(&mut self, grid: &SearchGrid, start: Cell, goal: Cell) -> Option<Path> {
        self.begin(grid, start, goal);
        let mut unlimited = u32::MAX;
        match self.resume(grid, &mut unlimited) {
            Progress::Found(path) => Some(path),
            _ => None,
        }
    }

    /// The cells that it has reached so far, and whether it has expanded each.
    pub fn reached(&self, grid: &SearchGrid) -> impl Iterator<Item = (Cell, bool)> {
        self.nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.stamp == self.stamp)
            .map(|(index, node)| (grid.cell(index), node.closed))
    }

    fn expand(&mut self, grid: &SearchGrid, index: usize) {
        let Shortcuts::Jumps(jumps) = grid.shortcuts() else {
            return self.expand_steps(grid, index, |step, _| grid.step_cost(index, step));
        };
        let (start, end) = self.ends;
        let Node { cost, step, .. } = self.nodes[index];
        let cell = grid.cell(index);
        let goal = grid.cell(end);
        let least = 2 * u64::from(grid.least_cost());
        jumps.after(grid, (index, cell), (index != start).then_some(step.into()), goal, |next, to, step| {
            self.reach(next, index, step, cost + octile(cell, to) * least, || octile(to, goal) * least);
        });
    }

    /// Reaches each neighbour of a cell. `step_cost` is given the step and the neighbour.
    fn expand_steps(&mut self, grid: &SearchGrid, index: usize, step_cost: impl Fn(Step, usize) -> u64) {
        let end = self.ends.1;
        let cost = self.nodes[index].cost;
        let shortcuts = grid.shortcuts();
        let cell = grid.cell(index);
        let goal = grid.cell(end);
        let least = 2 * u64::from(grid.least_cost());
        for step in each(grid.moves(index)) {
            let next = grid.beyond(index, step, 1);
            self.reach(next, index, step, cost + step_cost(step, next), || {
                let as_the_crow_flies = octile(cell.offset(STEPS[step].0, STEPS[step].1), goal) * least;
                match shortcuts {
                    Shortcuts::Landmarks(landmarks) => landmarks.estimate(next, end).max(as_the_crow_flies),
                    Shortcuts::Jumps(_) => as_the_crow_flies,
                }
            });
        }
    }

    /// Notes a way to a cell, if it is the cheapest so far.
    #[inline]
    fn reach(&mut self, index: usize, parent: usize, step: Step, cost: u64, estimate: impl FnOnce() -> u64) {
        let node = &mut self.nodes[index];
        if node.stamp != self.stamp || cost < node.cost {
            *node = Node { cost, parent: parent as u32, step: step as u8, closed: false, stamp: self.stamp };
            if index == self.ends.1 {
                self.best = Some(cost);
            } else {
                self.open.push(cost + estimate(), index);
            }
        }
    }

    fn trace_back(&self, grid: &SearchGrid) -> Path {
        let (start, end) = self.ends;
        let mut cells = Vec::new();
        let mut index = end;
        let mut cell = grid.cell(end);
        while index != start {
            index = self.nodes[index].parent as usize;
            let parent = grid.cell(index);
            // Backward, a leap is a straight run and then a diagonal one.
            while cell != parent {
                cells.push(cell);
                let x = parent.x - cell.x;
                let y = parent.y - cell.y;
                cell =
                    cell.offset(x.signum() * i32::from(x.abs() >= y.abs()), y.signum() * i32::from(y.abs() >= x.abs()));
            }
        }
        cells.push(cell);
        cells.reverse();
        Path { cells, cost: self.nodes[end].cost as f64 / (2 * STRAIGHT) as f64 }
    }
}

impl Path {
    /// In cells, whatever they cost.
    pub fn length(&self) -> f64 {
        let diagonals = self.cells.windows(2).filter(|step| step[0].x != step[1].x && step[0].y != step[1].y).count();
        (self.cells.len() - 1 - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
    }
}
