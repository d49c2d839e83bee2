//! `bjs path`: a Moving AI scenario, solved by the search that the bots use.

use std::path::Path;

use super::terminal;
use crate::content::{Level, Query};
use crate::files::{Diagnostic, Origin};
use crate::nav::{Cell, Search, SearchGrid};

pub fn path(map: &Path, scenario: &Path) -> Result<(), Diagnostic> {
    let level = Level::parse(&Origin::Disk(map.to_owned()).read()?)?;
    let queries = level.queries(&Origin::Disk(scenario.to_owned()).read()?)?;
    let grid = SearchGrid::new(level.width, level.height, level.open.into_iter().map(u8::from).collect());
    let mut search = Search::default();
    let solve = |Query { start, goal, .. }: &Query| {
        let path = search.find(&grid, Cell::new(start.0, start.1), Cell::new(goal.0, goal.1));
        path.map_or("none".to_owned(), |path| format!("{:.8}", path.length()))
    };
    let lines: Vec<String> = queries.iter().map(solve).collect();
    if lines.is_empty() { Ok(()) } else { terminal::print(lines.join("\n")) }
}
