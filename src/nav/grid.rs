//! The grid: what each cell costs to cross, and which cells are connected.

use std::collections::VecDeque;

/// A cell's column and row, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    /// The four cells that share a side with this one.
    pub fn beside(self) -> [Self; 4] {
        [self.offset(1, 0), self.offset(-1, 0), self.offset(0, 1), self.offset(0, -1)]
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
        let mut grid = Self { width: width as i32, height: height as i32, costs, regions, largest_region: NO_REGION, least_cost };
        grid.label_regions();
        grid
    }

    /// A diagonal needs both cells beside it, so the four sides alone decide what is connected.
    fn label_regions(&mut self) {
        let (mut region, mut most, mut queue) = (NO_REGION, 0, VecDeque::new());
        for first in 0..self.costs.len() {
            if self.costs[first] == 0 || self.regions[first] != NO_REGION {
                continue;
            }
            region += 1;
            self.regions[first] = region;
            queue.push_back(self.cell(first));
            let mut size = 0;
            while let Some(cell) = queue.pop_front() {
                size += 1;
                for next in cell.beside() {
                    if let Some(index) = self.index(next).filter(|&i| self.costs[i] > 0 && self.regions[i] == NO_REGION) {
                        self.regions[index] = region;
                        queue.push_back(next);
                    }
                }
            }
            if size > most {
                (most, self.largest_region) = (size, region);
            }
        }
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
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)).then(|| (cell.y * self.width + cell.x) as usize)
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
