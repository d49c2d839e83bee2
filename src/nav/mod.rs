//! Pathfinding on an 8-connected square grid. Plain structs that know nothing of tanks or metres.
//!
//! A straight step costs the mean of its two cells' costs, and a diagonal √2 times that. A diagonal
//! needs both cells beside it open. Costs are integers, so a search gives one answer everywhere.

mod cell;
mod clearance;
mod grid;
mod jumps;
mod landmarks;
mod line;
mod queue;
mod search;
mod shortcuts;
mod smooth;
mod step;

pub use cell::Cell;
pub use clearance::clearances;
pub use grid::{Costs, Grid};
pub use line::line_cost;
pub use search::{Path, Progress, Search};
pub use shortcuts::SearchGrid;
pub use smooth::pull_string;
