//! String pulling: a path's corners, without the grid's staircase.

use super::{Cell, Grid, line_cost};

/// How much dearer a shortcut may be than what it replaces. A line's cost is only an estimate.
const TOLERANCE: f32 = 1.02;

/// Drops each cell of `path` that a straight line can skip without crossing a blocked cell or
/// dearer ground. Both ends stay. `margin` is that of [`line_cost`].
pub fn pull_string(grid: &Grid, path: &[Cell], margin: f32) -> Vec<Cell> {
    let mut corners: Vec<Cell> = path.first().copied().into_iter().collect();
    // The cost of the path from the last corner.
    let mut cost = 0.0;
    for step in path.windows(2) {
        let step_cost = line_cost(grid, step[0], step[1], 0.0).unwrap_or(0.0);
        cost += step_cost;
        let corner = corners[corners.len() - 1];
        if line_cost(grid, corner, step[1], margin).is_none_or(|direct| direct > cost * TOLERANCE) {
            corners.push(step[0]);
            cost = step_cost;
        }
    }
    corners.extend(path.last().filter(|_| path.len() > 1));
    corners
}
