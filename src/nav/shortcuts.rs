//! What a search may know of a grid beforehand, and a grid that keeps that.

use std::sync::OnceLock;

use super::jumps::Jumps;
use super::landmarks::Landmarks;
use super::{Cell, Costs, Grid};

/// What a search may know of a grid beforehand.
#[derive(Clone, Debug)]
pub(super) enum Shortcuts {
    Jumps(Jumps),
    Landmarks(Landmarks),
}

/// A grid that can be searched. Its shortcuts are worked out when they are first needed.
#[derive(Clone, Debug)]
pub struct SearchGrid {
    grid: Grid,
    shortcuts: OnceLock<Shortcuts>,
}

impl SearchGrid {
    /// As [`Grid::new`].
    pub fn new(width: usize, height: usize, costs: Vec<u8>) -> Self {
        Self { grid: Grid::new(width, height, costs), shortcuts: OnceLock::new() }
    }

    /// Does now the work that the first search would otherwise do.
    pub fn prepare(&self) {
        self.shortcuts();
    }

    pub(super) fn shortcuts(&self) -> &Shortcuts {
        self.shortcuts.get_or_init(|| {
            if self.grid.has_one_cost() {
                Shortcuts::Jumps(Jumps::new(&self.grid))
            } else {
                Shortcuts::Landmarks(Landmarks::new(&self.grid))
            }
        })
    }
}

impl std::ops::Deref for SearchGrid {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl Costs for SearchGrid {
    fn of(&self, cell: Cell) -> u32 {
        self.grid.of(cell)
    }
}
