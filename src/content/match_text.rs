//! Writing a match file, laid out as a person would write it.

use std::fmt::{self, Display};

use super::{Ammo, Driver, Entry, MatchFile, Skill};

/// Text as RON writes it: in quotes, and escaped.
fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

impl Display for MatchFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "(\n    version: 1,\n    map: {},", quoted(&self.map))?;
        self.rules.iter().try_for_each(|rules| writeln!(f, "    rules: {},", quoted(rules)))?;
        writeln!(f, "    mode: {:?},\n    seed: {},\n    time_limit: {},", self.mode, self.seed, self.time_limit)?;
        self.score_limit.iter().try_for_each(|limit| writeln!(f, "    score_limit: {limit},"))?;
        writeln!(f, "    tanks: [")?;
        self.tanks.iter().try_for_each(|entry| writeln!(f, "        ({}),", fields(entry).join(", ")))?;
        writeln!(f, "    ],\n)")
    }
}

fn fields(entry: &Entry) -> Vec<String> {
    // Taken apart, so that a field added to it cannot be left unwritten.
    let Entry { name, driver, class, skill, team, count, at, facing, life, armour, ammo } = entry;
    let driver = match driver {
        Driver::Script(script) => format!("Script({})", quoted(script)),
        other => format!("{other:?}"),
    };
    let ammo = ammo.as_ref().map(|ammo| match ammo {
        Ammo::Each(rounds) => rounds.to_string(),
        Ammo::ByWeapon(all) => {
            let each: Vec<String> =
                all.iter().map(|(weapon, rounds)| format!("{}: {rounds}", quoted(weapon))).collect();
            format!("{{{}}}", each.join(", "))
        }
    });
    let number = |value: &Option<f32>| value.map(|value| value.to_string());
    let fields = [
        ("name", name.as_deref().map(quoted)),
        ("driver", Some(driver)),
        ("class", class.as_deref().map(quoted)),
        ("skill", (*skill != Skill::default()).then(|| format!("{skill:?}"))),
        ("team", team.as_deref().map(quoted)),
        ("count", count.map(|count| count.to_string())),
        ("at", at.map(|(x, z)| format!("({x}, {z})"))),
        ("facing", number(facing)),
        ("life", number(life)),
        ("armour", number(armour)),
        ("ammo", ammo),
    ];
    fields.into_iter().filter_map(|(field, value)| Some(format!("{field}: {}", value?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Origin, Source};

    #[test]
    fn what_is_written_reads_back_the_same() {
        let odd = r#"(version: 1, map: "a\\b", rules: "r", mode: CaptureTheFlag, seed: 18446744073709551615, time_limit: 0.25, score_limit: 3, tanks: [
            (name: "Ž\"\u{1b}\n", driver: Script("x\"y"), class: "heavy", skill: Hard, team: "red", count: 1, at: (1.5, -2), facing: 90, life: 5, armor: 0, ammo: {"mine": 2}),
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
