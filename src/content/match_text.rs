//! Writing a match file, laid out as a person would write it.

use std::fmt::{self, Display};

use ron::ser::PrettyConfig;

use super::{MatchFile, ron_file};
use crate::files::{Origin, Source};

impl Display for MatchFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each tank is on one line.
        let text = ron_file::text_of(&Self { version: Some(1), ..self.clone() }, PrettyConfig::new().depth_limit(2));
        writeln!(f, "{text}")
    }
}

impl MatchFile {
    /// Its text, as if it were a file at `origin`.
    pub fn source(&self, origin: &Origin) -> Source {
        Source { origin: origin.clone(), text: self.to_string().into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back_the_same() {
        let odd = r#"(version: 1, map: "a\\b", rules: "r", mode: CaptureTheFlag, seed: 18446744073709551615, time_limit: 0.25, score_limit: 3, tanks: [
            (name: "Ž\"\u{1b}\n", driver: Script("O'x\"y.lua"), class: "heavy", skill: Hard, team: "red", count: 1, at: (1.5, -2), facing: 90, life: 5, armor: 0, ammo: {"mine": 2}),
            (driver: Human, team: "blue", ammo: 3)])"#;
        let shipped = Origin::shipped()
            .filter(|(path, _)| path.starts_with("assets/matches"))
            .map(|(path, _)| Origin::BuiltIn(path).read().unwrap());
        for source in shipped.chain([Source::new("odd.ron", odd)]) {
            let file = MatchFile::parse(&source).unwrap();
            assert_eq!(MatchFile::parse(&Source::new("again.ron", &file.to_string())).unwrap(), file);
        }
    }
}
