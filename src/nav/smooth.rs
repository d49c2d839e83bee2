//! String pulling: a path's corners, without the grid's staircase.

use super::{Cell, Costs, line_cost};

/// How much dearer a shortcut may be than what it replaces. A line's cost is only an estimate.
const TOLERANCE: f32 = 1.02;

/// Drops the cells of `path` that a straight line can skip without crossing a blocked cell or
/// dearer ground. Both ends stay. `margin` is that of [`line_cost`].
pub fn pull_string(costs: &impl Costs, path: &[Cell], margin: f32) -> Vec<Cell> {
    let mut so_far = vec![0.0f64; path.len()];
    for (index, step) in path.windows(2).enumerate() {
        so_far[index + 1] = so_far[index] + f64::from(line_cost(costs, step[0], step[1], 0.0).unwrap_or(0.0));
    }
    let mut corners: Vec<Cell> = path.first().copied().into_iter().collect();
    let mut from: usize = 0;
    while from + 1 < path.len() {
        let reaches = |to: usize| {
            let walked = (so_far[to] - so_far[from]) as f32;
            line_cost(costs, path[from], path[to], margin).is_some_and(|direct| direct <= walked * TOLERANCE)
        };
        // It doubles its reach until a line fails, and then halves the gap. To try every cell would
        // take time by the square of the path's length.
        let mut good = from + 1;
        let mut bad = path.len();
        while good + 1 < bad {
            let next = if bad == path.len() { (2 * good - from).min(bad - 1) } else { good.midpoint(bad) };
            *(if reaches(next) { &mut good } else { &mut bad }) = next;
        }
        corners.push(path[good]);
        from = good;
    }
    corners
}
