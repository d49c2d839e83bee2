//! Playing many matches, and saying what they show.
//!
//! Every figure that is computed here depends only on the build, the files and the seeds: not on the number of
//! jobs, on how a run was split, or on whether it was interrupted.

mod arenas;
mod bradley_terry;
mod checkpoint;
mod compare;
mod evidence;
mod exam;
mod fingerprint;
mod fixtures;
mod heat_map;
mod league;
mod page;
mod ratings;
mod record;
mod results_file;
mod series;
mod sheet;
mod shell;
mod standings;
mod statistics;
mod tournament;
mod trial;
mod tune;

pub use checkpoint::Checkpoint;
pub use compare::{Comparison, Question, Verdict, compare};
pub use exam::{Exam, Round};
pub use league::League;
pub use page::page;
pub use ratings::{Row, Table};
pub use record::Record;
pub use results_file::{ResultsFile, merge};
pub use series::{Jobs, Outcome, Series, Shard};
pub use sheet::sheet;
pub use shell::shell_word;
pub use standings::standings;
pub use statistics::Estimate;
pub use tournament::play_rounds;
pub use trial::{Contender, Trial};
pub use tune::{Effort, Generation, Tuning};
