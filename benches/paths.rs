//! Our search beside the `pathfinding` crate's A*, with the same rules and the octile estimate.
//!
//! It needs the Moving AI maps, in the folder that is given or in `../shared/movingai`. Each side's time
//! includes reading the files and whatever it prepares. Both must find the same costs.

use std::path::{Path, PathBuf};
use std::time::Instant;

use bjs_arena::content::{Level, Query};
use bjs_arena::files::Origin;
use bjs_arena::nav::{Cell, Search, SearchGrid};

/// The synthetic maps, which are timed but are not in the mean.
const SYNTHETIC: [&str; 2] = ["maze", "random"];

/// The crate is too slow to be given every query of a large map. It gets an even sample of about this
/// many, and its time for those is scaled up. Ours answers them all.
const SAMPLE: usize = 250;

/// What a cell costs: in patches of 12 cells, as the shipped rules cost grass, road, sand and mud.
fn surface(x: usize, y: usize) -> u8 {
    [20, 20, 20, 20, 17, 27, 27, 41][xxhash_rust::xxh3::xxh3_64(&[(x / 12) as u8, (y / 12) as u8]) as usize % 8]
}

fn load(map: &Path, surfaces: bool) -> (Level, Vec<u8>, Vec<Query>) {
    let read = |path: PathBuf| Origin::Disk(path).read().expect("the file can be read");
    let level = Level::parse(&read(map.to_owned())).expect("the map is valid");
    let queries = level.queries(&read(map.with_extension("map.scen"))).expect("the scenario is valid");
    let cost = |(index, &open): (usize, &bool)| {
        if surfaces { u8::from(open) * surface(index % level.width, index / level.width) } else { u8::from(open) }
    };
    let costs = level.open.iter().enumerate().map(cost).collect();
    (level, costs, queries)
}

fn baseline(level: &Level, costs: &[u8], least: u64, query: &Query) -> Option<f64> {
    let cost = |x: i32, y: i32| {
        let inside = (0..level.width as i32).contains(&x) && (0..level.height as i32).contains(&y);
        if inside { u64::from(costs[y as usize * level.width + x as usize]) } else { 0 }
    };
    let next = |&(x, y): &(i32, i32)| {
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        let legal =
            steps.filter(move |&(dx, dy)| cost(x + dx, y + dy) > 0 && cost(x + dx, y) > 0 && cost(x, y + dy) > 0);
        legal.map(move |(dx, dy)| {
            ((x + dx, y + dy), (cost(x, y) + cost(x + dx, y + dy)) * if dx != 0 && dy != 0 { 577 } else { 408 })
        })
    };
    let estimate = |&(x, y): &(i32, i32)| {
        let x = u64::from(x.abs_diff(query.goal.0));
        let y = u64::from(y.abs_diff(query.goal.1));
        (x.min(y) * 577 + x.abs_diff(y) * 408) * 2 * least
    };
    pathfinding::prelude::astar(&query.start, next, estimate, |&cell| cell == query.goal)
        .map(|(_, cost)| cost as f64 / 816.0)
}

/// Prints a row, and returns how many times faster ours is.
fn compare(map: &Path, surfaces: bool) -> f64 {
    let started = Instant::now();
    let (level, costs, queries) = load(map, surfaces);
    let loading = started.elapsed().as_secs_f64();
    let grid = SearchGrid::new(level.width, level.height, costs.clone());
    let mut search = Search::default();
    grid.prepare();
    let preparing = started.elapsed().as_secs_f64() - loading;
    let cell = |(x, y)| Cell::new(x, y);
    let found: Vec<Option<f64>> = queries
        .iter()
        .map(|query| search.find(&grid, cell(query.start), cell(query.goal)).map(|path| path.cost))
        .collect();
    let ours = started.elapsed().as_secs_f64();

    let stride = queries.len().div_ceil(SAMPLE);
    let started = Instant::now();
    let sample = queries.iter().zip(found).skip(stride / 2).step_by(stride);
    let count = sample.len();
    for (query, found) in sample {
        assert_eq!(baseline(&level, &costs, grid.least_cost().into(), query), found);
    }
    let theirs = loading + started.elapsed().as_secs_f64() * queries.len() as f64 / count as f64;
    let name = map.file_stem().unwrap_or_default().display();
    println!(
        "| {name} | {} | {:.0} ms | {:.0} ms | {:.0} ms | {:.0} |",
        queries.len(),
        preparing * 1e3,
        ours * 1e3,
        theirs * 1e3,
        theirs / ours
    );
    theirs / ours
}

fn main() {
    let given = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let folder = given.map_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/movingai"), PathBuf::from);
    let Ok(files) = std::fs::read_dir(&folder) else {
        return println!("skipped: the Moving AI maps are not in {}", folder.display());
    };
    let mut maps: Vec<PathBuf> = files
        .flatten()
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "map"))
        .collect();
    maps.sort();
    for (surfaces, title) in [(false, "As published"), (true, "With surface costs")] {
        println!(
            "\n| {title} | Queries | Our preparing | Ours in all | The crate | Times faster |\n| --- | --- | --- | --- | --- | --- |"
        );
        let is_real = |map: &PathBuf| {
            !SYNTHETIC.iter().any(|kind| map.file_name().is_some_and(|name| name.to_string_lossy().starts_with(kind)))
        };
        let logs: Vec<f64> = maps
            .iter()
            .map(|map| (map, compare(map, surfaces)))
            .filter(|(map, _)| is_real(map))
            .map(|(_, ratio)| ratio.ln())
            .collect();
        println!(
            "\nThe geometric mean over the game, room and city maps is {:.0} times.",
            (logs.iter().sum::<f64>() / logs.len() as f64).exp()
        );
    }
}
