//! The battle behind the title screen and the lobby.

use crate::client::playback::fresh_seed;
use crate::content::Setup;
use crate::files::{Diagnostic, Library, Origin};
use crate::session::{Options, Session};

const TITLE_MATCH: &str = "assets/matches/title.ron";

/// It is fought on one of these each time.
const TITLE_MAPS: [&str; 4] = ["mini_arena", "mesa", "caldera", "ice_field"];

/// It uses built-in content alone, so the title screen opens whatever is broken in the player's folders.
pub fn title_battle() -> Result<Session, Diagnostic> {
    let mut overrides = fresh_seed();
    overrides.map = Some(TITLE_MAPS[overrides.seed.unwrap_or(0) as usize % TITLE_MAPS.len()].to_owned());
    let source = Origin::BuiltIn(TITLE_MATCH.into()).read()?;
    Session::start(Setup::from_source(source, &overrides, &Library::built_in())?, Options::default())
}
