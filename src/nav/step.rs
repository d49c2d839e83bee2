//! The eight steps from a cell, and their lengths.

use super::Cell;

/// The lengths of a straight step and a diagonal one. Their ratio is √2 to six places.
pub const STRAIGHT: u64 = 408;
pub const DIAGONAL: u64 = 577;

/// A direction: an index into these, which go round the compass. Odd ones are diagonal.
pub type Step = usize;
pub const STEPS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

pub const fn is_diagonal(step: Step) -> bool {
    step % 2 == 1
}

/// `step` turned by some eighths of a turn.
pub const fn turned(step: Step, eighths: isize) -> Step {
    step.wrapping_add_signed(eighths) % 8
}

pub const fn length(step: Step) -> u64 {
    if is_diagonal(step) { DIAGONAL } else { STRAIGHT }
}

/// The steps in a set, which has a bit for each.
pub fn each(mut set: u8) -> impl Iterator<Item = Step> {
    std::iter::from_fn(move || {
        let step = (set != 0).then(|| set.trailing_zeros() as Step)?;
        set &= set - 1;
        Some(step)
    })
}

/// The length of the shortest way between two cells with nothing between them.
pub fn octile(a: Cell, b: Cell) -> u64 {
    let x = u64::from(a.x.abs_diff(b.x));
    let y = u64::from(a.y.abs_diff(b.y));
    x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT
}
