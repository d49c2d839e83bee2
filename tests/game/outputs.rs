//! An output takes the place of an earlier output of its own kind, and of nothing else.

use crate::folder::{Folder, assert_says, read};

const TUNE: &str = "tune t.lua --match m.ron --generations 1 --population 4 --rounds 1 --test-rounds 2 --force --out";

/// Each command but for its last word, and a file that it writes.
const OUTPUTS: [(&str, &str); 7] = [
    ("run m.ron --events", "a.events"),
    ("run m.ron --record", "a.replay"),
    ("league l.ron --results", "a.jsonl"),
    ("league l.ron --csv", "a.csv"),
    ("league l.ron --html", "a.html"),
    ("map flat.ron --png", "a.png"),
    (TUNE, "a.lua"),
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("flat.ron", "(size: (60, 60), cell: 4, facet: 10)")
        .write("m.ron", r#"(map: "flat.ron", time_limit: 0.2, tanks: [(driver: Random), (driver: Random)])"#)
        .write("l.ron", r#"(bots: [(name: "Zoë", driver: Idle), (driver: Random)], maps: ["flat.ron"], rounds: 1, time_limit: 0.2)"#)
        .write("t.lua", "local p = 0.3 -- @tune 0..1\nreturn function(tank) tank:drive(1, p) end");
    folder
}

#[test]
fn each_output_replaces_its_own_kind_and_leaves_every_other_file_as_it_was() {
    let folder = folder();
    for (command, file) in [OUTPUTS; 2].concat() {
        folder.bjs(&format!("{command} {file}")).succeeded();
    }
    let mut photo = Vec::new();
    png::Encoder::new(&mut photo, 1, 1).write_header().unwrap().write_image_data(&[9]).unwrap();
    let own: [(&str, &[u8]); 7] = [
        ("my.png", &photo),
        ("my.csv", b"name,mark\nAnn,9\n"),
        ("my.html", b"<!doctype html><title>Mine</title>"),
        ("my.json", br#"{"version":"1.2.0","map":"mine"}"#),
        ("result.json", br#"{"version":1,"map":"flat","mode":"deathmatch"}"#),
        ("my.lua", b"local p = 1 -- @tune 0..1\nreturn function(tank) tank:fire() end"),
        ("my.ron", b"(size: (60, 60))"),
    ];
    for (name, bytes) in own {
        folder.write(name, bytes);
    }
    for (command, its_own) in OUTPUTS {
        let others = OUTPUTS.map(|(_, file)| file).into_iter().filter(|&file| file != its_own);
        for file in others.chain(own.map(|(name, _)| name)).chain(["t.lua"]) {
            let before = std::fs::read(folder.path(file)).unwrap();
            let ran = folder.bjs(&format!("{command} {file}"));
            assert!(ran.status != Some(0) && ran.out.is_empty() && ran.err.contains(file), "{command} {file}: {ran:?}");
            assert_eq!(std::fs::read(folder.path(file)).unwrap(), before, "{command} {file}");
        }
    }
}

#[test]
fn a_server_does_not_start_if_a_later_matchs_replay_would_replace_something_else() {
    let folder = folder();
    folder
        .write("game-2.replay", "mine")
        .bjs("serve m.ron --listen 127.0.0.1:0 --record game.replay")
        .refused(&["game-2.replay", "not a replay"]);
}

#[test]
fn two_outputs_that_reach_one_new_file_by_different_paths_are_refused() {
    let folder = folder();
    folder.write("below/notes", "").bjs("league l.ron --results new --csv below/../new").refused(&["two purposes"]);
    assert!(!folder.path("new").exists());
}

#[test]
fn a_sheet_starts_with_the_mark_by_which_excel_knows_utf_8() {
    let folder = folder();
    folder.bjs("league l.ron --csv a.csv").succeeded();
    let sheet = read(folder.path("a.csv"));
    assert!(sheet.starts_with("\u{feff}match,"));
    assert_says(&sheet, &[",Zoë,"]);
}
