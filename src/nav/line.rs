//! Straight lines across the grid.

use super::{Cell, Grid};

/// The cost of going straight between the middles of two cells, in the units of a path's cost.
/// `None` if the line touches a blocked cell, even at a corner.
pub fn line_cost(grid: &Grid, from: Cell, to: Cell) -> Option<f32> {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let (step_x, step_y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    let (mut cell, mut total, mut count) = (from, 0u32, 0u32);
    // Positive when the line next leaves the cell through a side, negative through the top or bottom.
    let mut lean = across - down;
    loop {
        let cost = grid.cost(cell);
        if cost == 0 {
            return None;
        }
        (total, count) = (total + u32::from(cost), count + 1);
        if cell == to {
            let length = ((across as f32).powi(2) + (down as f32).powi(2)).sqrt();
            return Some(length * total as f32 / count as f32);
        }
        if lean == 0 && !(grid.is_open(cell.offset(step_x, 0)) && grid.is_open(cell.offset(0, step_y))) {
            return None;
        }
        let (sideways, lengthways) = (i32::from(lean >= 0), i32::from(lean <= 0));
        cell = cell.offset(step_x * sideways, step_y * lengthways);
        lean += 2 * (across * lengthways - down * sideways);
    }
}
