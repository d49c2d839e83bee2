//! The matches in which a script is tried by itself.

use super::check::Checked;
use super::{Driver, Entry, MatchFile, Mode, Setup};
use crate::files::{Library, Origin, name_of};

/// Whom a script is tried against.
#[derive(Clone, Copy)]
pub enum Enemies {
    InSight,
    OutOfRange,
    /// Several that roam and shoot, against a tank with little life: so it is hit, and destroyed.
    Fighting,
}

impl Setup {
    /// A match in which to try a script. Its tank is the first, and has an enemy in sight.
    pub fn for_script(script: &Origin) -> Checked<Self> {
        Self::trying(script, Mode::Deathmatch, Enemies::InSight)
    }

    /// The same in any mode. In one of teams, it has a team-mate.
    pub fn trying(script: &Origin, mode: Mode, enemies: Enemies) -> Checked<Self> {
        let tank = |team: &str, at: Option<(f32, f32)>| {
            let team = mode.traits().has_teams.then(|| team.to_owned());
            Entry { driver: Driver::Idle, at, team, ..Entry::default() }
        };
        let mut tanks = vec![tank("red", Some((-46.0, 0.0)))];
        match enemies {
            Enemies::InSight => tanks.push(tank("blue", Some((-28.0, 0.0)))),
            Enemies::OutOfRange => tanks.push(tank("blue", Some((46.0, 0.0)))),
            Enemies::Fighting => {
                tanks[0].life = Some(8.0);
                tanks[0].armour = Some(0.0);
                // This one starts with its gun on the tank.
                let gunner = tank("blue", Some((-28.0, 0.0)));
                tanks.push(Entry { driver: Driver::Random, facing: Some(270.0), ..gunner });
                // This one is behind a block, so it is known only by radar.
                tanks.push(tank("blue", Some((-27.0, -17.5))));
                tanks.push(Entry { driver: Driver::Random, count: Some(4), ..tank("blue", None) });
            }
        }
        if mode.traits().has_teams {
            tanks.push(tank("red", Some((-46.0, -8.0))));
        }
        let map = "mini_arena".to_owned();
        let file = MatchFile { map, mode, time_limit: 300.0, tanks, ..MatchFile::default() };
        let mut setup = Self::of(&file, &Origin::BuiltIn("trial.ron".into()), &Library::built_in())?;
        let name = name_of(script.path())?.to_owned();
        if let Origin::Disk(_) = script {
            setup.library = Library::standard().beside(script);
        }
        setup.seats[0].name = name.clone();
        setup.seats[0].driver = Driver::Script(name);
        Ok(setup)
    }
}
