//! A*, which can stop when its budget of work runs out and go on later.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cell, Grid};

/// The lengths of a straight step and a diagonal one. Their ratio is √2 to six places.
const STRAIGHT: u64 = 408;
const DIAGONAL: u64 = 577;

const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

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
    /// The search that wrote this. An older stamp means unvisited, so nothing is ever cleared.
    stamp: u32,
    /// The step that led here.
    step: u8,
    closed: bool,
}

/// One search at a time, and the memory that is reused between them.
#[derive(Default)]
pub struct Search {
    nodes: Vec<Node>,
    stamp: u32,
    /// By estimated total, then by nearness to the goal, then by index.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    ends: Option<(Cell, Cell)>,
}

impl Search {
    /// Drops any search under way, and sets out from `start`.
    pub fn begin(&mut self, grid: &Grid, start: Cell, goal: Cell) {
        self.open.clear();
        self.ends = Some((start, goal));
        if self.nodes.len() < grid.area() || self.stamp == u32::MAX {
            (self.nodes, self.stamp) = (vec![Node::default(); grid.area()], 0);
        }
        self.stamp += 1;
        if let Some(index) = grid.index(start).filter(|_| grid.connects(start, goal)) {
            self.nodes[index] = Node { stamp: self.stamp, ..Node::default() };
            self.open.push(Reverse((0, 0, index as u32)));
        }
    }

    /// Goes on over the same `grid`, taking 1 from `budget` for each cell that it expands.
    pub fn resume(&mut self, grid: &Grid, budget: &mut u32) -> Progress {
        let Some((start, goal)) = self.ends else { return Progress::Unreachable };
        while let Some(&Reverse((_, _, index))) = self.open.peek() {
            if *budget == 0 {
                return Progress::Searching;
            }
            self.open.pop();
            let index = index as usize;
            if std::mem::replace(&mut self.nodes[index].closed, true) {
                continue;
            }
            *budget -= 1;
            if grid.cell(index) == goal {
                return Progress::Found(self.trace_back(grid, start, index));
            }
            self.expand(grid, index, goal);
        }
        Progress::Unreachable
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

    fn expand(&mut self, grid: &Grid, index: usize, goal: Cell) {
        let (cell, so_far) = (grid.cell(index), self.nodes[index].cost);
        let here = u64::from(grid.cost(cell));
        for (step, (x, y)) in STEPS.into_iter().enumerate() {
            let (next, diagonal) = (cell.offset(x, y), x != 0 && y != 0);
            let Some(next_index) = grid.index(next).filter(|_| grid.is_open(next)) else { continue };
            if diagonal && !(grid.is_open(cell.offset(x, 0)) && grid.is_open(cell.offset(0, y))) {
                continue;
            }
            let cost = so_far + if diagonal { DIAGONAL } else { STRAIGHT } * (here + u64::from(grid.cost(next)));
            let node = &mut self.nodes[next_index];
            if node.stamp != self.stamp || cost < node.cost {
                *node = Node { cost, stamp: self.stamp, step: step as u8, closed: false };
                let length = octile(next, goal);
                let estimate = cost + length * 2 * u64::from(grid.least_cost());
                self.open.push(Reverse((estimate, length as u32, next_index as u32)));
            }
        }
    }

    fn trace_back(&self, grid: &Grid, start: Cell, goal: usize) -> Path {
        let before = |&cell: &Cell| {
            let (x, y) = STEPS[usize::from(self.nodes[grid.index(cell)?].step)];
            (cell != start).then(|| cell.offset(-x, -y))
        };
        let mut cells: Vec<Cell> = std::iter::successors(Some(grid.cell(goal)), before).collect();
        cells.reverse();
        Path { cells, cost: self.nodes[goal].cost as f64 / (2 * STRAIGHT) as f64 }
    }
}

/// The length of the shortest way between two cells with nothing between them.
fn octile(a: Cell, b: Cell) -> u64 {
    let (x, y) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT
}
