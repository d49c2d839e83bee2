//! Any name plays, or gets an error that names it. No encoding is guessed at.

use crate::folder::{Folder, assert_says};

const BOT: &str = "return function(tank) tank:drive(1, 0) end";

fn class() -> Folder {
    let folder = Folder::new();
    folder.write("flat.ron", "(size: (90, 90), cell: 2, facet: 10)");
    folder.write("l.ron", r#"(folder: "in", maps: ["flat.ron"], rounds: 1, time_limit: 0.1, duels: false)"#);
    folder
}

#[cfg(unix)]
#[test]
fn a_script_of_any_name_plays_in_a_league_and_in_a_replay_of_it() {
    let folder = class();
    let names = ["O'Brien", "say \"hi\"", "a), (b", "Ž ž", "tab\tbed", "BOT"];
    for name in names {
        folder.write(&format!("in/{name}.LUA"), BOT);
    }
    folder.bjs("league l.ron --results r").succeeded();
    for result in [folder.lines("r").remove(0), folder.result("l.ron --match 1 --record replay")] {
        let tanks = result["tanks"].as_array().unwrap();
        assert!(names.iter().all(|name| tanks.iter().any(|tank| tank["name"] == *name)), "{result}");
    }
    assert_says(&folder.bjs("replay replay --verify").succeeded().out, &["O'Brien"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_entry_that_is_a_broken_link_or_has_anothers_name_is_not_passed_over() {
    let folder = class();
    folder.write("in/Ann.lua", BOT).write("in/b.lua", BOT);
    std::os::unix::fs::symlink("gone.lua", folder.path("in/c.lua")).unwrap();
    assert_says(&folder.bjs("league l.ron").succeeded().err, &["c.lua", "forfeit"]);
    folder.write("in/ann.lua", BOT).bjs("league l.ron").refused(&["Ann.lua", "ann.lua", "rename"]);
}

#[test]
fn a_server_starts_a_match_with_such_a_script() {
    let folder = class();
    folder
        .write("O'Brien.lua", BOT)
        .write("m.ron", r#"(map: "flat.ron", time_limit: 0.1, tanks: [(driver: Script("O'Brien.lua"))])"#);
    assert_eq!(folder.bjs("serve m.ron --listen 127.0.0.1:0 --rounds 1 --json").json()["tanks"][0]["name"], "O'Brien");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_no_match_can_hold_is_an_error_that_names_the_file() {
    use std::os::unix::ffi::OsStrExt;

    for (name, words) in [(&b"Dzetkuli\xe8.lua"[..], "not UTF-8"), (b"Dzetkuli\\.lua", "backslash")] {
        let folder = class();
        folder.write("in/a.lua", BOT).write("in/b.lua", BOT);
        std::fs::write(folder.path("in").join(std::ffi::OsStr::from_bytes(name)), BOT).unwrap();
        for command in ["league l.ron", "check in"] {
            folder.bjs(command).refused(&["Dzetkuli", words]);
        }
    }
}

#[test]
fn bytes_of_a_legacy_encoding_do_no_harm_in_a_comment_and_are_refused_elsewhere() {
    let folder = class();
    let in_windows_1251 =
        |text: &str| text.split("IVAN").map(str::as_bytes).collect::<Vec<_>>().join(&b"\xc8\xe2\xe0\xed"[..]);
    let run = |fields: &str, script: &str| {
        let text = format!(
            r#"/* IVAN */ (map: "flat.ron", time_limit: 0.1, // IVAN{}tanks: [(driver: Script("b.lua"), {fields})])"#,
            '\n'
        );
        folder.write("m.ron", in_windows_1251(&text)).write("b.lua", in_windows_1251(script)).bjs("run m.ron")
    };
    run("", &format!("--[[ IVAN ]] -- IVAN\n{BOT}")).succeeded();
    run(r#"name: "// IVAN""#, BOT).refused(&["m.ron:2", "save the file as UTF-8"]);
    run("", &format!("\nprint('-- IVAN') {BOT}")).refused(&["b.lua:2", "save the file as UTF-8"]);
}
