//! A*, which can stop when its budget of work runs out and go on later.
//!
//! There is one search. The grid's shortcuts change only which cells follow a cell, and how well the
//! cost that remains is estimated, so the path is the cheapest either way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::Shortcuts;
use super::step::{STEPS, STRAIGHT, Step, each, octile};
use super::{Cell, Grid};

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
    /// Each entry is the estimated total, then the nearness to the goal, then the index, as one number.
    open: BinaryHeap<Reverse<u128>>,
    /// The indexes of the start and the goal.
    ends: (usize, usize),
}

impl Search {
    /// Drops any search under way, and sets out from `start`.
    pub fn begin(&mut self, grid: &Grid, start: Cell, goal: Cell) {
        self.open.clear();
        if self.nodes.len() < grid.area() || self.stamp == u16::MAX {
            (self.nodes, self.stamp) = (vec![Node::default(); grid.area()], 0);
        }
        self.stamp += 1;
        if let Some(ends) = grid.index(start).zip(grid.index(goal)).filter(|_| grid.connects(start, goal)) {
            self.ends = ends;
            self.reach(ends.0, ends.0, 0, 0, || 0);
        }
    }

    /// Goes on over the same `grid`, taking 1 from `budget` for each cell that it expands.
    pub fn resume(&mut self, grid: &Grid, budget: &mut u32) -> Progress {
        while *budget > 0 {
            let Some(Reverse(entry)) = self.open.pop() else { return Progress::Unreachable };
            let index = entry as u32 as usize;
            if std::mem::replace(&mut self.nodes[index].closed, true) {
                continue;
            }
            *budget -= 1;
            if index == self.ends.1 {
                return Progress::Found(self.trace_back(grid));
            }
            self.expand(grid, index);
        }
        if self.open.is_empty() { Progress::Unreachable } else { Progress::Searching }
    }

    /// Searches to the end, with no budget.
    pub fn find(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Option<Path> {
        self.begin(grid, start, goal);
        let mut unlimited = u32::MAX;
        match self.resume(grid, &mut unlimited) {
            Progress::Found(path) => Some(path),
            _ => None,
        }
    }

    /// The cells that it has reached so far, and whether it has expanded each.
    pub fn reached(&self, grid: &Grid) -> impl Iterator<Item = (Cell, bool)> {
        self.nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.stamp == self.stamp)
            .map(|(index, node)| (grid.cell(index), node.closed))
    }

    fn expand(&mut self, grid: &Grid, index: usize) {
        let ((start, end), Node { cost, step, .. }) = (self.ends, self.nodes[index]);
        let (cell, goal, least) = (grid.cell(index), grid.cell(end), 2 * u64::from(grid.least_cost()));
        match grid.shortcuts() {
            Shortcuts::Jumps(jumps) => {
                jumps.after(grid, (index, cell), (index != start).then_some(step.into()), goal, |next, to, step| {
                    self.reach(next, index, step, cost + octile(cell, to) * least, || octile(to, goal) * least);
                })
            }
            Shortcuts::Landmarks(landmarks) => each(grid.moves(index)).for_each(|step| {
                let (next, to) = (grid.beyond(index, step, 1), cell.offset(STEPS[step].0, STEPS[step].1));
                self.reach(next, index, step, cost + grid.step_cost(index, step), || {
                    landmarks.estimate(next, end).max(octile(to, goal) * least)
                });
            }),
        }
    }

    /// Notes a way to a cell, if it is the cheapest so far.
    #[inline]
    fn reach(&mut self, index: usize, parent: usize, step: Step, cost: u64, estimate: impl FnOnce() -> u64) {
        let node = &mut self.nodes[index];
        if node.stamp != self.stamp || cost < node.cost {
            *node = Node { cost, parent: parent as u32, step: step as u8, closed: false, stamp: self.stamp };
            let left = estimate();
            self.open.push(Reverse(
                u128::from(cost + left) << 64 | u128::from(left.min(u32::MAX.into())) << 32 | index as u128,
            ));
        }
    }

    fn trace_back(&self, grid: &Grid) -> Path {
        let ((start, end), mut cells) = (self.ends, Vec::new());
        let (mut index, mut cell) = (end, grid.cell(end));
        while index != start {
            index = self.nodes[index].parent as usize;
            let parent = grid.cell(index);
            // Backward, a leap is a straight run and then a diagonal one.
            while cell != parent {
                cells.push(cell);
                let (x, y) = (parent.x - cell.x, parent.y - cell.y);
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
