//! What an agent's program sends, and where in it a fault is.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request<A> {
    /// One for each match. `None` leaves it as it is.
    pub matches: Vec<Option<Turn<A>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn<A> {
    Reset(Reset),
    /// One for each agent. `None` leaves its last in force.
    Actions(Vec<Option<A>>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reset {
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
}

impl<A: DeserializeOwned> Request<A> {
    /// Keeping track of the place is slow, so only a line that has failed is read for that.
    pub fn parse(line: &str) -> Result<Self, String> {
        serde_json::from_str(line).map_err(|error| {
            let located = serde_path_to_error::deserialize::<_, Self>(&mut serde_json::Deserializer::from_str(line));
            let path = located.err().map(|error| error.path().to_string()).filter(|path| path != "." && path != "?");
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            path.map_or(cause.clone(), |path| format!("{path}: {cause}"))
        })
    }
}
