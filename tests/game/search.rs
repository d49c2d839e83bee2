//! A* and string pulling, against a plain Dijkstra on random grids.

use std::f64::consts::SQRT_2;

use bjs_arena::nav::{Cell, Progress, Search, SearchGrid, clearances, line_cost, pull_string};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A grid with walls and costs, and two cells of it.
fn queries() -> impl Strategy<Value = (SearchGrid, Cell, Cell)> {
    (1..32usize, 1..32usize, 1..12u32, any::<bool>()).prop_flat_map(|(width, height, walls, uniform)| {
        let cost = prop_oneof![walls => Just(0u8), 16 => Just(20u8), 6 => if uniform { 20..=20 } else { 1..=255u8 }];
        let cell = (0..width as i32, 0..height as i32).prop_map(|(x, y)| Cell::new(x, y));
        (
            prop::collection::vec(cost, width * height).prop_map(move |costs| SearchGrid::new(width, height, costs)),
            cell.clone(),
            cell,
        )
    })
}

/// What one step costs, if it is allowed.
fn step(grid: &SearchGrid, from: Cell, to: Cell) -> Option<f64> {
    let x = to.x - from.x;
    let y = to.y - from.y;
    let allowed = x.abs().max(y.abs()) == 1
        && [from, to, from.offset(x, 0), from.offset(0, y)].iter().all(|&cell| grid.is_open(cell));
    allowed.then(|| {
        f64::midpoint(grid.cost(from).into(), grid.cost(to).into()) * if x != 0 && y != 0 { SQRT_2 } else { 1.0 }
    })
}

fn dijkstra(grid: &SearchGrid, start: Cell, goal: Cell) -> Option<f64> {
    let next = |&cell: &Cell| {
        let around = (0..9).map(move |index| cell.offset(index % 3 - 1, index / 3 - 1));
        around.filter_map(move |to| Some((to, (step(grid, cell, to)? * 1e9) as u64)))
    };
    let (_, cost) =
        pathfinding::prelude::dijkstra(&start, next, |&cell| cell == goal).filter(|_| grid.is_open(start))?;
    Some(cost as f64 / 1e9)
}

#[test]
fn a_wide_line_keeps_off_a_corner_that_a_thin_one_passes() {
    let grid = SearchGrid::new(9, 9, (0..81).map(|index| u8::from(index != 2 * 9 + 2)).collect());
    let passes = |to: Cell, margin| line_cost(&grid, Cell::new(0, 0), to, margin).is_some();
    assert_eq!(
        [passes(Cell::new(8, 4), 0.0), passes(Cell::new(8, 4), 0.4), passes(Cell::new(8, 2), 0.4)],
        [true, false, true]
    );
}

#[test]
fn one_search_serves_more_queries_than_its_stamp_can_count() {
    let grid = SearchGrid::new(3, 1, vec![1; 3]);
    let mut search = Search::default();
    assert!((0..70_000).all(|query| {
        search
            .find(&grid, Cell::new(query % 2 * 2, 0), Cell::new(2 - query % 2 * 2, 0))
            .is_some_and(|path| path.cost == 2.0)
    }));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_path_is_legal_and_as_cheap_as_dijkstras((grid, start, goal) in queries()) {
        let path = Search::default().find(&grid, start, goal);
let best = dijkstra(&grid, start, goal);
        prop_assert_eq!(path.is_some(), best.is_some());
        if let Some((path, best)) = path.zip(best) {
            prop_assert_eq!((path.cells[0], path.cells[path.cells.len() - 1]), (start, goal));
            let walked: f64 = path.cells.windows(2).map(|pair| step(&grid, pair[0], pair[1]).unwrap()).sum();
            prop_assert!((walked - best).abs() <= best * 1e-5 && (path.cost - best).abs() <= best * 1e-5);
        }
    }

    #[test]
    fn a_path_with_added_costs_is_as_cheap_as_dijkstras((grid, start, goal) in queries(), salt in 1..99usize) {
        let raised = |index: usize| grid.cost(grid.cell(index)).saturating_mul(1 + (index * salt % 7) as u8);
        let dearer = SearchGrid::new(grid.width(), grid.height(), (0..grid.area()).map(raised).collect());
        let mut search = Search::default();
        search.begin(&grid, start, goal);
        match (search.resume_with(&grid, &dearer, &mut { u32::MAX }), dijkstra(&dearer, start, goal)) {
            (Progress::Found(path), Some(best)) => prop_assert!((path.cost - best).abs() <= best * 1e-5),
            (progress, best) => prop_assert_eq!((progress, best), (Progress::Unreachable, None)),
        }
    }

    #[test]
    fn a_path_for_a_wide_hull_is_as_cheap_as_dijkstras_over_the_cells_that_it_fits(
        walls in prop::collection::vec((0..28i32, 0..28i32), 0..14),
        costs in prop::collection::vec(prop::sample::select(vec![17u8, 20, 20, 41]), 28 * 28),
        half_width in 0.1..2.4f32,
        ends in [2..26i32, 2..26i32, 2..26i32, 2..26i32],
    ) {
        let cells = || (0..28 * 28).map(|index| (index % 28, index / 28));
        let room = clearances(28, 28, &cells().map(|cell| walls.contains(&cell)).collect::<Vec<_>>(), 3.0);
        let gap = |a: i32, b: i32| (a.abs_diff(b) as f32 - 0.5).max(0.0);
        let fits = |(x, y): (i32, i32)| {
            let rim = [(-1, y), (28, y), (x, -1), (x, 28)];
            walls.iter().chain(&rim).all(|&wall| gap(x, wall.0).hypot(gap(y, wall.1)) >= half_width)
        };
        let grid = |open: Vec<bool>| SearchGrid::new(28, 28, costs.iter().zip(open).map(|(cost, open)| cost * u8::from(open)).collect());
        let start = Cell::new(ends[0], ends[1]);
let goal = Cell::new(ends[2], ends[3]);
        let path = Search::default().find(&grid(room.iter().map(|&room| room >= half_width).collect()), start, goal);
        let best = dijkstra(&grid(cells().map(fits).collect()), start, goal);
        prop_assert_eq!(path.is_some(), best.is_some());
        prop_assert!(path.zip(best).is_none_or(|(path, best)| (path.cost - best).abs() <= best * 1e-5));
    }

    #[test]
    fn a_search_in_slices_finds_what_one_in_a_piece_does((grid, start, goal) in queries(), slice in 1..9u32) {
        let mut search = Search::default();
        let whole = search.find(&grid, start, goal).map_or(Progress::Unreachable, Progress::Found);
        search.begin(&grid, start, goal);
        let sliced = std::iter::repeat_with(|| search.resume(&grid, &mut slice.clone())).find(|progress| *progress != Progress::Searching);
        prop_assert_eq!(sliced, Some(whole));
    }

    #[test]
    fn a_pulled_string_keeps_its_ends_touches_no_wall_and_is_no_dearer((grid, start, goal) in queries(), margin in prop::sample::select(vec![0.0, 0.4])) {
        if let Some(path) = Search::default().find(&grid, start, goal) {
            let corners = pull_string(&grid, &path.cells, margin);
            prop_assert_eq!((corners[0], corners[corners.len() - 1]), (start, goal));
            let cost: f32 = corners.windows(2).map(|leg| line_cost(&grid, leg[0], leg[1], margin).unwrap()).sum();
            prop_assert!(f64::from(cost) <= path.cost * 1.021);
        }
    }
}

#[test]
fn a_string_over_open_ground_is_one_line() {
    let grid = SearchGrid::new(30, 30, vec![20; 900]);
    let ends = [Cell::new(1, 2), Cell::new(27, 13)];
    assert_eq!(pull_string(&grid, &Search::default().find(&grid, ends[0], ends[1]).unwrap().cells, 0.0), ends);
}

#[test]
fn an_unreachable_goal_costs_no_search() {
    let grid = SearchGrid::new(30, 30, (0..900).map(|index| u8::from(index % 30 != 15)).collect());
    let mut search = Search::default();
    let mut budget = 100;
    search.begin(&grid, Cell::new(0, 0), Cell::new(29, 29));
    assert_eq!((search.resume(&grid, &mut budget), budget), (Progress::Unreachable, 100));
}
