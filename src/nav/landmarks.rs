//! A better estimate than a straight line, for a grid whose cells differ in cost.
//!
//! The true cost from a few far-flung cells to every other is worked out beforehand. No path between
//! two cells can cost less than the difference of their costs from a landmark. (Goldberg and Harrelson, 2005.)

use super::Grid;
use super::step::{DIAGONAL, STRAIGHT, each};

const COUNT: usize = 8;

/// For each cell, its cost from each landmark of its own region.
#[derive(Clone, Debug)]
pub struct Landmarks(Vec<[u32; COUNT]>);

impl Landmarks {
    /// Each landmark is the cell furthest from those before it.
    pub fn new(grid: &Grid) -> Self {
        let mut table = vec![[0; COUNT]; grid.area()];
        let mut nearest = costs_from(grid, furthest(grid, &vec![0; grid.area()]));
        for landmark in 0..COUNT {
            let costs = costs_from(grid, furthest(grid, &nearest));
            for ((entry, nearest), cost) in table.iter_mut().zip(&mut nearest).zip(costs) {
                entry[landmark] = cost;
                *nearest = if landmark == 0 { cost } else { cost.min(*nearest) };
            }
        }
        Self(table)
    }

    /// Never more than the cost between two cells of one region.
    pub fn estimate(&self, from: usize, to: usize) -> u64 {
        self.0[from].iter().zip(&self.0[to]).fold(0, |most, (a, b)| most.max(a.abs_diff(*b))).into()
    }
}

/// In each region, the cell with the highest cost.
fn furthest(grid: &Grid, costs: &[u32]) -> Vec<u32> {
    let mut best: Vec<u32> = Vec::new();
    // Regions are numbered in the order in which they are met.
    for (index, region) in (0..grid.area()).filter_map(|index| Some((index, grid.region_at(index)?))) {
        match best.get_mut(region) {
            None => best.push(index as u32),
            Some(best) if costs[index] > costs[*best as usize] => *best = index as u32,
            Some(_) => {}
        }
    }
    best
}

/// Dijkstra's search, with buckets in place of a heap. A bucket is no wider than the cheapest step, so
/// no cell in it can improve another. A cost too large to hold stays at the largest, which is still safe.
fn costs_from(grid: &Grid, sources: Vec<u32>) -> Vec<u32> {
    let shift = (2 * STRAIGHT * u64::from(grid.least_cost())).ilog2();
    let ring = (((2 * DIAGONAL * u64::from(u8::MAX)) >> shift) as usize + 2).next_power_of_two();
    let mut costs = vec![u32::MAX; grid.area()];
    let mut buckets = vec![Vec::new(); ring];
    let mut waiting = sources.len();
    for &source in sources.iter() {
        costs[source as usize] = 0;
    }
    buckets[0] = sources;
    for bucket in 0.. {
        while let Some(index) = buckets[bucket & (ring - 1)].pop().map(|index| index as usize) {
            waiting -= 1;
            for step in each(if (costs[index] >> shift) as usize == bucket { grid.moves(index) } else { 0 }) {
                let next = grid.beyond(index, step, 1);
                let cost = costs[index].saturating_add(grid.step_cost(index, step) as u32);
                if cost < costs[next] && std::mem::replace(&mut costs[next], cost) >> shift != cost >> shift {
                    buckets[(cost >> shift) as usize & (ring - 1)].push(next as u32);
                    waiting += 1;
                }
            }
        }
        if waiting == 0 {
            break;
        }
    }
    costs
}
