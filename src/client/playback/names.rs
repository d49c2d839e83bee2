//! What players are told that things are called. Scripts and files have other names, which only the inspector shows.

use crate::content::{Driver, Setup};
use crate::files::text::{printable, script_name};

/// The drivers that come with the game: each one's label, its name, and a line about it.
const DRIVERS: [(&str, &str, &str); 12] = [
    ("human", "Player", "A person at the controls."),
    ("random", "Grunt", "Drives at random, and shoots at whatever is nearest."),
    ("idle", "Practice target", "Sits still."),
    ("starter", "Rookie", "Drives at you and fires. It knows nothing else."),
    ("guard", "Guard", "Walks its round, and takes fright easily."),
    ("sentry", "Sentry", "Keeps watch, and goes to look at any shot that it hears."),
    ("hunter", "Hunter", "Stocks up, and then tracks you down."),
    ("fsm", "Soldier", "Sees to one need at a time, and runs when it is hurt."),
    ("hrp", "Planner", "Weighs all its needs at once, and presses the fights that it should win."),
    ("campaigner", "Campaigner", "Goes where a mission sends it, and fights what it meets."),
    ("learner", "Learner", "Nobody told it when to fight. It found that out in duels."),
    ("tactician", "Tactician", "The hardest. It dodges, flanks and picks its fights."),
];

/// With a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The same for a name, with spaces for its underscores.
pub fn titled(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

/// A map's or a match's, with no folder or extension.
pub fn of_file(name: &str) -> String {
    let stem = std::path::Path::new(name).file_stem().map_or(name.into(), |stem| stem.to_string_lossy());
    printable(&titled(&stem))
}

fn shipped(label: &str) -> Option<(&'static str, &'static str)> {
    DRIVERS.into_iter().find(|(known, ..)| *known == script_name(label)).map(|(_, name, about)| (name, about))
}

/// Of the driver with this label.
pub fn of_driver(label: &str) -> String {
    shipped(label).map_or_else(|| printable(&titled(script_name(label))), |(name, _)| name.to_owned())
}

pub fn about_driver(driver: &Driver) -> &'static str {
    shipped(driver.label()).map_or("A bot of your own.", |(_, about)| about)
}

/// A tank that has no name of its own is named after its driver's label, perhaps with a number after it.
pub fn of_tank(name: &str, label: &str) -> String {
    match name.strip_prefix(script_name(label)) {
        Some(rest) if rest.is_empty() || rest.starts_with(' ') => of_driver(label) + &printable(rest),
        _ => printable(name),
    }
}

pub fn of_match(setup: &Setup) -> String {
    match &setup.file.title {
        Some(title) if setup.overrides.map.is_none() => printable(title),
        _ => printable(&titled(&setup.map_source.stem())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_that_a_player_is_shown_is_a_scripts_or_a_files() {
        assert_eq!(["hrp", "bots/my_bot.lua", "random"].map(of_driver), ["Planner", "My bot", "Grunt"]);
        assert_eq!(["hrp 2", "Hal", "hrpy"].map(|name| of_tank(name, "hrp")), ["Planner 2", "Hal", "hrpy"]);
        assert_eq!(of_file("../maps/old_town.ron"), "Old town");
    }
}
