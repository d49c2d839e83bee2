//! A file of each stored format, as it was released. Every later release must open each, so none may be edited.
//! The test of the settings is in `src/client/settings/file.rs`.

use bjs_arena::content::{Below, Mode, Overrides, Setup, Skill};
use bjs_arena::files::Library;
use bjs_arena::replay::{Playback, Replay};
use bjs_arena::sim::{TankId, Tick};

use crate::folder::{Folder, assert_says, checkout, read};
use crate::scene::{MAPS, Scene};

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
    let you = &setup.seats[0].staging;
    let bot = &setup.seats[1];
    assert_eq!((you.at, you.facing, you.life, you.armour), (Some((-28.0, 26.0)), Some(90.0), Some(30.0), Some(5.0)));
    assert_eq!((you.ammo.as_deref(), bot.skill, bot.team), (Some(&[2, 0, 0, 0][..]), Skill::Hard, Some(0)));
    let map = &setup.map;
    let rules = &setup.rules;
    let lists = [map.terrain.len(), map.surfaces.len(), map.obstacles.len(), map.tiles.len(), map.bonuses.len()];
    assert_eq!((lists, map.look.below), ([6, 2, 9, 1, 3], Below::Lava));
    assert_eq!([rules.classes.len(), rules.weapons.len(), rules.bonuses.len(), rules.surfaces.len()], [5, 4, 9, 11]);

    let result = folder.result("match.ron");
    let bot = &result["tanks"][1];
    assert!(result["ticks"] == 270 && bot["class"] == "heavy" && bot["script_errors"] == 0, "{result}");
    assert!(result["tanks"][3]["name"] == "Grunt 2" && bot["distance"].as_f64() > Some(5.0), "{result}");
}

#[test]
fn the_rules_of_version_1_play_on_every_shipped_map_where_a_spot_for_a_bonus_that_they_lack_stays_empty() {
    let rules = read(checkout("tests/samples/version-1/rules.ron"));
    for map in MAPS {
        let scene = Scene::shipped(map).file("assets/rules.ron", &rules);
        let mut battle = scene
            .entry("name: \"a\", driver: Script(\"hrp\")")
            .entry("name: \"b\", driver: Script(\"tactician\")")
            .start();
        assert_eq!(
            battle.session.snapshot().bonuses.len(),
            battle.session.setup().map.bonuses.iter().filter(|spot| spot.kind != "power").count()
        );
        battle.run_seconds(25);
        assert!(battle.errors("a").is_empty() && battle.errors("b").is_empty(), "{map}");
    }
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

/// This holds for as long as the physics is that of the release, and on the platform that recorded it.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_replay_of_version_1_verifies_by_the_hash_of_its_day() {
    let folder = version_1();
    let result: serde_json::Value = serde_json::from_str(&read(folder.path("result.json"))).unwrap();
    let mut verified = folder.bjs("replay match.replay --verify --json").json();
    verified.as_object_mut().unwrap().remove("teams");
    for tank in verified["tanks"].as_array_mut().unwrap() {
        for added in ["assists", "damage_dealt", "damage_taken"] {
            tank.as_object_mut().unwrap().remove(added).unwrap();
        }
    }
    assert_eq!(verified, result);
}

fn assert_ends_as_its_result_says(version: &str) -> Playback {
    let folder = checkout("tests/samples").join(version);
    let result: serde_json::Value = serde_json::from_str(&read(folder.join("result.json"))).unwrap();
    let mut playback = Playback::new(Replay::open(&folder.join("match.replay")).unwrap()).unwrap();
    playback.seek(Tick::NEVER).unwrap();
    assert!(playback.snapshot().is_over());
    assert_eq!(result["ticks"], playback.snapshot().tick.0);
    assert!(!playback.replay().deaths.is_empty());
    for (tank, was) in playback.snapshot().tanks.iter().zip(result["tanks"].as_array().unwrap()) {
        assert!(
            was["score"] == tank.stats.score && was["shots"] == tank.stats.shots && was["deaths"] == tank.stats.deaths
        );
    }
    assert!(playback.insight(TankId(0)).unwrap().brain.iter().any(|node| node.name == "kill somebody"));
    playback
}

#[test]
fn a_replay_of_version_1_opens() {
    assert_ends_as_its_result_says("version-1");
}

#[test]
fn a_replay_of_version_2_opens() {
    let playback = assert_ends_as_its_result_says("version-2");
    assert_eq!(playback.snapshot().objectives.flags().count(), 2);
}

#[test]
fn a_replay_of_version_3_opens_with_its_signs() {
    let mut playback = assert_ends_as_its_result_says("version-3");
    playback.seek(Tick(30)).unwrap();
    assert_eq!([0, 2].map(|tank| playback.snapshot().tank(TankId(tank)).sign.text()), [Some("armour"), Some("Bü!")]);
}

#[test]
fn a_replay_of_version_4_opens_with_its_goals_and_its_verdict() {
    let mut playback = assert_ends_as_its_result_says("version-4");
    assert_eq!(&*playback.verdict.clone().unwrap().reason, "Well done.");
    playback.seek(Tick(30)).unwrap();
    let board = &playback.snapshot().board;
    assert_eq!(
        (&*board.goals[0].text, &*board.speech.as_ref().unwrap().text, board.marks.len()),
        ("Destroy it", "Pozor, Žofie!", 1)
    );
}
