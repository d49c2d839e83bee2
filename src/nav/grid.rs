//! The grid: what each cell costs to cross, and which cells are connected.

use super::Cell;
use super::step::{STEPS, Step, each, length, turned};

/// What cells cost to cross: a grid's own costs, or those with something added.
pub trait Costs {
    /// 0 for a cell that is blocked or off the grid.
    fn of(&self, cell: Cell) -> u32;
}

impl Costs for Grid {
    fn of(&self, cell: Cell) -> u32 {
        self.cost(cell).into()
    }
}

/// The region of a blocked cell.
const NO_REGION: u32 = 0;

#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Row by row. 0 is blocked.
    costs: Vec<u8>,
    /// For each cell, a bit for each step that can be taken from it.
    moves: Vec<u8>,
    regions: Vec<u32>,
    largest_region: u32,
    least_cost: u8,
}

impl Grid {
    /// A grid of `costs`, row by row, in which 0 is blocked.
    ///
    /// # Panics
    /// If `costs` does not hold `width` times `height` cells.
    pub fn new(width: usize, height: usize, costs: Vec<u8>) -> Self {
        assert_eq!(costs.len(), width * height, "one cost for each cell");
        let least_cost = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap_or(1);
        let regions = vec![NO_REGION; costs.len()];
        let moves = find_moves(width, &costs);
        let mut grid = Self {
            width: width as i32,
            height: height as i32,
            costs,
            moves,
            regions,
            largest_region: NO_REGION,
            least_cost,
        };
        grid.label_regions();
        grid
    }

    /// A diagonal needs both cells beside it, so the four sides alone decide what is connected.
    fn label_regions(&mut self) {
        let mut region = NO_REGION;
        let mut most = 0;
        let mut stack = Vec::new();
        for first in 0..self.costs.len() {
            if self.costs[first] == 0 || self.regions[first] != NO_REGION {
                continue;
            }
            region += 1;
            self.regions[first] = region;
            stack.push(first);
            let mut size = 0;
            while let Some(index) = stack.pop() {
                size += 1;
                for step in each(self.moves[index] & 0b0101_0101) {
                    let next = self.beyond(index, step, 1);
                    if std::mem::replace(&mut self.regions[next], region) == NO_REGION {
                        stack.push(next);
                    }
                }
            }
            if size > most {
                most = size;
                self.largest_region = region;
            }
        }
    }

    /// Whether every open cell costs the same.
    pub(super) fn has_one_cost(&self) -> bool {
        self.costs.iter().all(|&cost| cost == 0 || cost == self.least_cost)
    }

    pub(super) fn moves(&self, index: usize) -> u8 {
        self.moves[index]
    }

    /// The index of the cell `count` steps on.
    pub(super) fn beyond(&self, index: usize, step: Step, count: i32) -> usize {
        index.wrapping_add_signed(
            (STEPS[step].1.wrapping_mul(self.width).wrapping_add(STEPS[step].0) as isize).wrapping_mul(count as isize),
        )
    }

    /// Its length times the sum of its two cells' costs.
    pub(super) fn step_cost(&self, index: usize, step: Step) -> u64 {
        length(step) * (u64::from(self.costs[index]) + u64::from(self.costs[self.beyond(index, step, 1)]))
    }

    /// Counted from 0. `None` for a blocked cell.
    pub(super) fn region_at(&self, index: usize) -> Option<usize> {
        (self.regions[index] as usize).checked_sub(1)
    }

    pub fn width(&self) -> usize {
        self.width as usize
    }

    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.costs.len()
    }

    /// Where `cell` is in a row-by-row array, if it is on the grid.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y))
            .then(|| (cell.y * self.width + cell.x) as usize)
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index as i32 % self.width, index as i32 / self.width)
    }

    /// What `cell` costs to cross: 0 if it is blocked or off the grid.
    pub fn cost(&self, cell: Cell) -> u8 {
        self.index(cell).map_or(0, |index| self.costs[index])
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.cost(cell) > 0
    }

    /// The cost of the cheapest open cell.
    pub fn least_cost(&self) -> u8 {
        self.least_cost
    }

    /// Whether a path joins two cells. It needs no search.
    pub fn connects(&self, a: Cell, b: Cell) -> bool {
        self.region(a) != NO_REGION && self.region(a) == self.region(b)
    }

    /// Whether `cell` is in the largest connected area.
    pub fn in_largest_region(&self, cell: Cell) -> bool {
        self.is_open(cell) && self.region(cell) == self.largest_region
    }

    fn region(&self, cell: Cell) -> u32 {
        self.index(cell).map_or(NO_REGION, |index| self.regions[index])
    }
}

fn find_moves(width: usize, costs: &[u8]) -> Vec<u8> {
    // Of the open cells around one, those that can be stepped to.
    let legal: [u8; 256] = std::array::from_fn(|open| {
        let is_open = |step: Step| open >> step & 1 == 1;
        (0..8)
            .filter(|&step| is_open(step) && (step % 2 == 0 || is_open(turned(step, -1)) && is_open(turned(step, 1))))
            .map(|step| 1 << step)
            .sum()
    });
    // With a blocked border, no cell is on the edge.
    let padded_row = |row: &[u8]| -> Vec<u8> {
        [0].into_iter().chain(row.iter().map(|&cost| u8::from(cost > 0))).chain([0]).collect()
    };
    let border = || std::iter::once(vec![0; width + 2]);
    let rows: Vec<Vec<u8>> = border().chain(costs.chunks(width.max(1)).map(padded_row)).chain(border()).collect();
    let mut moves = Vec::with_capacity(costs.len());
    for rows in rows.windows(3) {
        moves.extend(rows[0].windows(3).zip(rows[1].windows(3)).zip(rows[2].windows(3)).map(
            |((north, level), south)| {
                let open = level[2]
                    | south[2] << 1
                    | south[1] << 2
                    | south[0] << 3
                    | level[0] << 4
                    | north[0] << 5
                    | north[1] << 6
                    | north[2] << 7;
                legal[usize::from(open)] * level[1]
            },
        ));
    }
    moves
}
