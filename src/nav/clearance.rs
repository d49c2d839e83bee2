//! How much room there is at each cell.

/// For each cell, the distance in cells from its middle to the nearest point of a blocked cell,
/// or `reach` if that is less. Beyond the grid counts as blocked.
pub fn clearances(width: usize, height: usize, blocked: &[bool], reach: f32) -> Vec<f32> {
    // The gap, along one axis, to a cell that is `cells` away.
    let gap = |cells: usize| (cells as f32 - 0.5).max(0.0);
    // Distance separates by axis: find the nearest block in each row, then the best row.
    let mut in_row = vec![0; blocked.len()];
    for (row, blocked) in in_row.chunks_mut(width).zip(blocked.chunks(width)) {
        let mut run = 0;
        for x in 0..width {
            run = if blocked[x] { 0 } else { run + 1 };
            row[x] = run;
        }
        run = 0;
        for x in (0..width).rev() {
            run = if blocked[x] { 0 } else { run + 1 };
            row[x] = row[x].min(run);
        }
    }
    let rows = reach.ceil() as usize + 1;
    let at = |index: usize| {
        let x = index % width;
        let y = index / width;
        let nearby = y.saturating_sub(rows)..height.min(y + rows + 1);
        let squared = nearby.map(|other| gap(in_row[other * width + x]).powi(2) + gap(other.abs_diff(y)).powi(2));
        squared.fold(f32::MAX, f32::min).sqrt().min(gap((y + 1).min(height - y))).min(reach)
    };
    (0..blocked.len()).map(at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_measured_to_the_nearest_corner_or_side() {
        let mut blocked = vec![false; 21 * 21];
        blocked[10 * 21 + 10] = true;
        let room = clearances(21, 21, &blocked, 4.0);
        assert_eq!(room[10 * 21 + 10], 0.0);
        assert_eq!(room[10 * 21 + 13], 2.5);
        assert_eq!(room[12 * 21 + 12], 1.5f32.hypot(1.5));
        assert_eq!(room[21 + 10], 1.5, "the rim of the grid is a block too");
        assert_eq!(room[5 * 21 + 5], 4.0);
    }
}
