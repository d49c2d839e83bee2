//! Straight lines across the grid.

use super::{Cell, Costs};

/// The cost of going straight between the middles of two cells, in the units of a path's cost.
/// `None` if the line touches a blocked cell, even at a corner, or passes within `margin` cells of
/// one. The margin must be less than a half.
pub fn line_cost(costs: &impl Costs, from: Cell, to: Cell, margin: f32) -> Option<f32> {
    let across = (to.x - from.x).abs();
    let down = (to.y - from.y).abs();
    let step_x = (to.x - from.x).signum();
    let step_y = (to.y - from.y).signum();
    let mut cell = from;
    let mut total = 0u64;
    let mut count = 0u32;
    // Positive when the line next leaves the cell through a side, negative through the top or bottom.
    let mut lean = across - down;
    let length = (across as f32).hypot(down as f32);
    let grazes = |other: Cell| {
        let x = (other.x - from.x) * step_x;
        let y = (other.y - from.y) * step_y;
        let to_corner = (i64::from(x) * i64::from(down) - i64::from(y) * i64::from(across)).abs() as f32
            - (across + down) as f32 / 2.0;
        across > 0
            && down > 0
            && (0..=across).contains(&x)
            && (0..=down).contains(&y)
            && to_corner < margin * length
            && costs.of(other) == 0
    };
    loop {
        let cost = costs.of(cell);
        if cost == 0 || (margin > 0.0 && cell.beside().into_iter().any(grazes)) {
            return None;
        }
        total += u64::from(cost);
        count += 1;
        if cell == to {
            return Some(length * total as f32 / count as f32);
        }
        if lean == 0 && (costs.of(cell.offset(step_x, 0)) == 0 || costs.of(cell.offset(0, step_y)) == 0) {
            return None;
        }
        let sideways = i32::from(lean >= 0);
        let lengthways = i32::from(lean <= 0);
        cell = cell.offset(step_x * sideways, step_y * lengthways);
        lean += 2 * (across * lengthways - down * sideways);
    }
}
