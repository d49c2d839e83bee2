//! `bjs compare` and `bjs tune`.

use std::collections::HashSet;
use std::process::Stdio;

use crate::folder::{Folder, Process, assert_says, checkout, read};

/// A firing range, with a target that one hit destroys.
fn range() -> Folder {
    let folder = Folder::new();
    let tanks = r#"(driver: Idle, at: (0, 0)), (driver: Idle, at: (0, -14), life: 1, armour: 0)"#;
    folder
        .write("flat.ron", "(size: (100, 100), cell: 4, facet: 10)")
        .write("m.ron", format!(r#"(map: "flat.ron", time_limit: 4, tanks: [{tanks}])"#))
        .write("sitter.lua", "return function() end")
        .write("gunner.lua", gunner(0));
    folder
}

fn gunner(patience: u32) -> String {
    format!(
        "local patience = {patience} -- seconds before it shoots @tune 0..6
return function(tank)
  local enemy = tank:enemies()[1]
  if enemy and tank.time >= patience then tank:aim_at_tank(enemy.id) tank:fire() end
end"
    )
}

#[test]
fn a_clear_difference_is_found_early_either_way_round_and_with_any_jobs() {
    let folder = range();
    let [better, worse] = ["sitter.lua gunner.lua --jobs 1", "gunner.lua sitter.lua --jobs 3"]
        .map(|pair| folder.bjs(&format!("compare {pair} --match m.ron --json")).json());
    assert_eq!(
        (&better["verdict"], &worse["verdict"], &better["rounds"]),
        (&"better".into(), &"worse".into(), &worse["rounds"])
    );
    assert!(better["rounds"].as_u64() < Some(30) && better["interval"][0].as_f64() > Some(0.0), "{better}");
    assert_eq!(better["effect"].as_f64(), worse["effect"].as_f64().map(|effect| -effect));
    assert_says(
        &folder.bjs("compare sitter.lua gunner.lua --match m.ron").out,
        &["gunner.lua is better than sitter.lua", "95%"],
    );
}

#[test]
fn a_script_is_no_different_from_itself() {
    let answer = Folder::new().bjs("compare fsm fsm --time-limit 5 --map mesa --map canyon --json").json();
    assert!(answer["verdict"] == "same" && answer["effect"] == 0.0, "{answer}");
}

#[test]
fn the_more_a_match_can_swing_the_more_results_must_agree_before_two_scripts_are_the_same() {
    let folder = range();
    let rounds = || folder.bjs("compare sitter.lua sitter.lua --match m.ron --json").json()["rounds"].as_u64().unwrap();
    let usual = rounds();
    folder.write("assets/rules.ron", "(scoring: (own_death: -12))");
    // A change that cost 12 points in one match of 20 would go unseen for this long under one time in 20.
    assert!(rounds() > 59.max(10 * usual));
}

#[test]
fn a_script_that_cannot_play_is_refused_before_any_match() {
    let folder = range();
    folder.write("bad.lua", "\nreturn ((").bjs("compare hrp bad.lua").refused(&["bad.lua:2"]);
    folder.bjs("compare hrp hpr").refused(&["did you mean `hrp`"]);
    folder.bjs("tune sitter.lua").refused(&["sitter.lua", "@tune 2..30"]);
    folder.write("alone.ron", r#"(map: "flat.ron", tanks: [(driver: Idle, count: 2)])"#);
    folder.bjs("compare hrp fsm --match alone.ron").refused(&["alone.ron", "no enemy"]);
}

#[test]
fn tuning_writes_a_better_script_and_tests_it_on_new_seeds() {
    let folder = range();
    let tune = "tune slow.lua --match m.ron --generations 6 --rounds 2 --test-rounds 10";
    let ran = folder.write("slow.lua", gunner(4)).bjs(&format!("{tune} --jobs 1")).succeeded();
    assert_says(&ran.err, &["Generation 6 of 6", "patience = "]);
    assert_says(&ran.out, &["Wrote slow_tuned.lua", "seeds 12 to 21", "The tuned script is better"]);
    let tuned = read(folder.path("slow_tuned.lua"));
    assert_eq!(tuned.split_once("--").unwrap().1, gunner(4).split_once("--").unwrap().1);
    assert_eq!(read(folder.path("slow.lua")), gunner(4));

    folder.write("slow_tuned.lua", "mine").bjs(tune).refused(&["slow_tuned.lua", "--force"]);
    assert_eq!(read(folder.path("slow_tuned.lua")), "mine");
    folder.write("slow_tuned.lua", gunner(2));
    assert_eq!(folder.bjs(&format!("{tune} --jobs 3 --force")).succeeded().out, ran.out);
    assert_eq!(read(folder.path("slow_tuned.lua")), tuned);
}

#[test]
fn tuning_changes_no_byte_but_the_numbers() {
    let folder = range();
    let tuned = |bytes: Vec<u8>| {
        let _ = std::fs::remove_file(folder.path("b_tuned.lua"));
        folder
            .write("b.lua", bytes)
            .bjs("tune b.lua --match m.ron --generations 1 --population 4 --rounds 1 --test-rounds 2")
            .succeeded();
        std::fs::read(folder.path("b_tuned.lua")).unwrap()
    };
    let plain = String::from_utf8(tuned(gunner(4).into())).unwrap();
    assert_ne!(plain, gunner(4));
    let windows_1251 =
        |text: &str| [b"--[[ \xcf\xf0\xe8\xe2\xe5\xf2 ]]\r\n", text.replace('\n', "\r\n").as_bytes()].concat();
    let wide = |text: &str| format!("\u{feff}-- 𝕨 一\r\n{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for save in [windows_1251, wide] {
        assert_eq!(tuned(save(&gunner(4))), save(&plain));
    }
}

#[test]
fn a_tuning_that_is_killed_resumes_and_finds_the_same() {
    let tune = "tune slow.lua --match m.ron --time-limit 20 --generations 8 --rounds 2 --test-rounds 10 --jobs 1";
    let whole = range();
    let expected = whole.write("slow.lua", gunner(4)).bjs(tune).succeeded().out;

    let folder = range();
    let mut first = Process(folder.write("slow.lua", gunner(4)).command(tune).stderr(Stdio::piped()).spawn().unwrap());
    assert!(first.log().iter().any(|line| line.contains("Generation 1 of 8")));
    drop(first);
    let checkpoint = format!("data/tuning/{}", folder.names("data/tuning")[0]);
    let kept = read(folder.path(&checkpoint));
    // A score in the format of version 1 is read too, and a kill can cut a line short.
    let sample = read(checkout("tests/samples/tuning-1.jsonl"));
    let whole_lines = &kept[..=kept.rfind('\n').unwrap()];
    folder.write(&checkpoint, format!("{sample}{whole_lines}{{\"version\":1,\"cand"));

    let ran = folder.bjs(tune).succeeded();
    let count = whole_lines.lines().collect::<HashSet<_>>().len() + 1;
    assert_says(&ran.err, &[&format!("Resuming, with the {count} matches")]);
    assert_eq!((ran.out, read(folder.path("slow_tuned.lua"))), (expected, read(whole.path("slow_tuned.lua"))));
    assert!(folder.names("data/tuning").is_empty());
}
