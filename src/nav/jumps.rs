//! Jump point search, for a grid whose open cells all cost the same.
//!
//! Of equally short paths it follows only the one that takes its diagonals first. That path bends only
//! just past the corner of a wall, so a search can leap from corner to corner. How far each leap goes
//! is worked out beforehand. (Harabor and Grastien, 2011 and 2014; Rabin and Silva, 2015.)

use super::step::{STEPS, Step, each, is_diagonal, turned};
use super::{Cell, Grid};

/// For each direction and cell: that many steps to the next jump point if positive, and else to a wall.
#[derive(Clone, Debug)]
pub struct Jumps(Vec<[i16; 8]>);

/// The sides on which a wall has just ended, for a path that has stepped straight into a cell with these `moves`.
fn forced(moves: u8, step: Step) -> u8 {
    // With the way back open, the diagonal back to a side is closed only if the wall is there.
    let opens =
        |side: isize| u8::from(moves >> turned(step, 2 * side) & 1 == 1 && moves >> turned(step, 3 * side) & 1 == 0);
    [-1, 1].into_iter().map(|side| opens(side) * (1 << turned(step, 2 * side) | 1 << turned(step, side))).sum()
}

impl Jumps {
    pub fn new(grid: &Grid) -> Self {
        let mut jumps = vec![[0i16; 8]; grid.area()];
        // A cell's entry comes from that of the next cell along, and a diagonal's from the straight ones too.
        let mut fill = |index: usize, steps: u8| {
            for step in each(grid.moves(index) & steps) {
                let next = grid.beyond(index, step, 1);
                let stops = if is_diagonal(step) {
                    jumps[next][turned(step, -1)] > 0 || jumps[next][turned(step, 1)] > 0
                } else {
                    forced(grid.moves(next), step) != 0
                };
                jumps[index][step] = match jumps[next][step] {
                    _ if stops => 1,
                    // A run too long to count is broken by a jump point that is not needed.
                    i16::MAX | i16::MIN => 1,
                    run @ 1.. => run + 1,
                    run => run - 1,
                };
            }
        };
        for index in (0..grid.area()).rev() {
            fill(index, 0b0000_0101);
        }
        for index in 0..grid.area() {
            fill(index, 0b0101_0000);
        }
        for index in (0..grid.area()).rev() {
            fill(index, 0b0000_1010);
        }
        for index in 0..grid.area() {
            fill(index, 0b1010_0000);
        }
        Self(jumps)
    }

    /// Gives `visit` each jump point that can follow `cell`, with the straight step that enters it.
    /// The way to each is a diagonal run and then a straight one. `entered` is `None` at the start.
    pub fn after(
        &self,
        grid: &Grid,
        (index, cell): (usize, Cell),
        entered: Option<Step>,
        goal: Cell,
        mut visit: impl FnMut(usize, Cell, Step),
    ) {
        let moves = grid.moves(index);
        for step in each(moves & entered.map_or(u8::MAX, |step| 1 << step | forced(moves, step))) {
            if !is_diagonal(step) {
                self.straight(grid, (index, cell), step, goal, &mut visit);
                continue;
            }
            let (x, y) = STEPS[step];
            let mut index = index;
            let mut cell = cell;
            loop {
                // It must also stop level with the goal, from where a straight run may reach that.
                let run = i32::from(self.0[index][step]);
                let level = ((goal.x - cell.x) * x).min((goal.y - cell.y) * y);
                let count = if (1..=run.abs()).contains(&level) { level } else { run };
                if count <= 0 {
                    break;
                }
                index = grid.beyond(index, step, count);
                cell = cell.offset(x * count, y * count);
                if cell == goal {
                    break visit(index, cell, turned(step, 1));
                }
                for side in [-1, 1] {
                    self.straight(grid, (index, cell), turned(step, side), goal, &mut visit);
                }
            }
        }
    }

    fn straight(
        &self,
        grid: &Grid,
        (index, cell): (usize, Cell),
        step: Step,
        goal: Cell,
        visit: &mut impl FnMut(usize, Cell, Step),
    ) {
        let (x, y) = STEPS[step];
        let run = i32::from(self.0[index][step]);
        let to_goal = (goal.x - cell.x) * x + (goal.y - cell.y) * y;
        let count = if (1..=run.abs()).contains(&to_goal) && cell.offset(x * to_goal, y * to_goal) == goal {
            to_goal
        } else {
            run
        };
        if count > 0 {
            visit(grid.beyond(index, step, count), cell.offset(x * count, y * count), step);
        }
    }
}
