//! A file of each stored format, as it was released. Every later release must open each, so none may be edited.
//! The test of the settings is in `src/client/settings_file.rs`.

use bjs_arena::content::{Below, Library, Mode, Overrides, Setup, Skill};
use bjs_arena::replay::{Playback, Replay};
use bjs_arena::sim::{TankId, Tick};

use crate::folder::{Folder, assert_says, checkout, read};

fn version_1() -> Folder {
    let folder = Folder::new();
    for file in checkout("tests/samples/version-1").read_dir().unwrap().map(Result::unwrap) {
        folder.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn a_match_map_rules_and_script_of_version_1_are_read_whole_and_play() {
    let folder = version_1();
    let setup =
        Setup::load(folder.path("match.ron").to_str().unwrap(), &Overrides::default(), &Library::built_in()).unwrap();
    assert_eq!((setup.mode, setup.seed, setup.time_limit, setup.score_limit), (Mode::CaptureTheFlag, 7, 4.5, Some(3)));
    let (you, bot) = (&setup.seats[0].staging, &setup.seats[1]);
    assert_eq!((you.at, you.facing, you.life, you.armour), (Some((-28.0, 26.0)), Some(90.0), Some(30.0), Some(5.0)));
    assert_eq!((you.ammo.as_deref(), bot.skill, bot.team), (Some(&[2, 0, 0, 0][..]), Skill::Hard, Some(0)));
    let (map, rules) = (&setup.map, &setup.rules);
    let lists = [map.terrain.len(), map.surfaces.len(), map.obstacles.len(), map.tiles.len(), map.bonuses.len()];
    assert_eq!((lists, map.look.below), ([6, 2, 9, 1, 3], Below::Lava));
    assert_eq!([rules.classes.len(), rules.weapons.len(), rules.bonuses.len(), rules.surfaces.len()], [5, 4, 9, 11]);

    let result = folder.result("match.ron");
    let bot = &result["tanks"][1];
    assert!(result["ticks"] == 270 && bot["class"] == "heavy" && bot["script_errors"] == 0, "{result}");
    assert!(result["tanks"][3]["name"] == "Grunt 2" && bot["distance"].as_f64() > Some(5.0), "{result}");
}

#[test]
fn a_league_of_version_1_plays() {
    assert_says(&version_1().bjs("league league.ron").succeeded().out, &["9 matches", "bot", "Big", "random"]);
}

#[test]
fn results_of_version_1_are_reported() {
    let ran = version_1().bjs("report results.jsonl --html r.html").succeeded();
    assert_says(&ran.out, &["sample, 2 matches", "hrp", "random"]);
}

/// Only the build that made it is bound to verify it.
#[test]
fn a_replay_of_version_1_opens() {
    let mut playback = Playback::new(Replay::open(&checkout("tests/samples/version-1/match.replay")).unwrap()).unwrap();
    let result: serde_json::Value =
        serde_json::from_str(&read(checkout("tests/samples/version-1/result.json"))).unwrap();
    playback.seek(Tick::NEVER).unwrap();
    assert!(
        playback.snapshot().over
            && result["ticks"] == playback.snapshot().tick.0
            && !playback.replay().deaths.is_empty()
    );
    for (tank, was) in playback.snapshot().tanks.iter().zip(result["tanks"].as_array().unwrap()) {
        assert!(
            was["score"] == tank.stats.score && was["shots"] == tank.stats.shots && was["deaths"] == tank.stats.deaths
        );
    }
    assert!(playback.insight(TankId(0)).unwrap().brain.iter().any(|node| node.name == "kill somebody"));
}
