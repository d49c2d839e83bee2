//! Moving AI maps: as pathfinding problems, and as arenas.

use std::path::PathBuf;

use crate::folder::{Folder, Ran, checkout, files_under, read};

const LEVEL: &str = "type octile\nheight 5\nwidth 9\nmap\n...@...T.\n.@.@.@.W.\n.@.G.@.O.\n.@@@@@.@.\nS......@.\n";

/// The published maps, which are not part of the project. With none, a test says so and passes.
fn published() -> Vec<PathBuf> {
    let folder = checkout("../shared/movingai");
    if !folder.is_dir() {
        eprintln!("skipped: the Moving AI maps are not in {}", folder.display());
        return Vec::new();
    }
    files_under(&folder, "map")
}

#[test]
fn every_published_query_gets_its_published_length() {
    for map in published() {
        let scenario = map.with_extension("map.scen");
        let ran =
            Ran::of(Folder::new().command("path").arg(&map).arg("--scen").arg(&scenario).output().unwrap()).succeeded();
        let expected: Vec<f64> =
            read(&scenario).lines().skip(1).filter_map(|line| line.split_whitespace().last()?.parse().ok()).collect();
        assert_eq!(ran.out.lines().count(), expected.len());
        for (query, (found, expected)) in ran.out.lines().zip(expected).enumerate() {
            assert!(
                (found.parse::<f64>().unwrap() - expected).abs() <= 0.006 + 1e-5 * expected,
                "{}, query {query}: {found}",
                map.display()
            );
        }
    }
}

#[test]
fn a_query_gets_its_length_or_none() {
    let scenario = "version 1.0\r\n0\tmy maps/a.map\t9\t5\t0\t0\t4\t0\t8\r\n\r\n0 a 9 5 0 0 8 0 0\n0 a 9 5 3 0 0 0 0\n0 a 9 5 2 2 2 2 0";
    let ran = Folder::new().write("a.map", LEVEL).write("a.scen", scenario).bjs("path a.map --scen a.scen").succeeded();
    assert_eq!(ran.out, "8.00000000\nnone\nnone\n0.00000000\n");
}

#[test]
fn a_mistake_in_either_file_gets_its_line_and_cause() {
    let scenario = "version 1\n0 a 9 5 0 0 4 0 8\n";
    for (from, to, words) in [
        ("width 9", "width 0", ["a.map:3", "from 1 to"]),
        ("height 5", "height 6", ["a.map:9", "ends after 5 rows"]),
        ("height 5", "height 4", ["a.map:9", "one more row"]),
        ("S......@.", "S.....@.", ["a.map:9", "8 cells"]),
        ("G", "x", ["a.map:7", "`x` is not a cell"]),
        ("version 1", "verse", ["a.scen:1", "version 1"]),
        ("a 9 5", "a 5 9", ["a.scen:2", "map of 5 by 9"]),
        ("4 0 8", "9 0 8", ["a.scen:2", "off the map"]),
        ("4 0 8", "4", ["a.scen:2", "nine fields"]),
    ] {
        Folder::new()
            .write("a.map", LEVEL.replace(from, to))
            .write("a.scen", scenario.replace(from, to))
            .bjs("path a.map --scen a.scen")
            .refused(&words);
    }
}

#[test]
fn a_level_of_one_cell_lanes_is_an_arena_for_every_class() {
    let folder = Folder::new();
    folder.write("a.map", LEVEL).bjs("check a.map").succeeded();
    let result = folder.result("five_classes --map a.map --time-limit 60");
    for tank in result["tanks"].as_array().unwrap() {
        assert!(
            tank["distance"].as_f64() > Some(60.0) && tank["hits"].as_u64() > Some(0) && tank["falls"] == 0,
            "{tank}"
        );
    }
}

#[test]
fn bots_fight_on_a_published_level() {
    for map in published().into_iter().filter(|map| map.ends_with("den520d.map") || map.ends_with("arena.map")) {
        let result =
            Ran::of(Folder::new().command("run hrp_vs_fsm --json --time-limit 60 --map").arg(&map).output().unwrap())
                .json();
        assert!(
            result["tanks"].as_array().unwrap().iter().map(|tank| tank["kills"].as_u64().unwrap()).sum::<u64>() > 5,
            "{result}"
        );
    }
}

#[test]
fn scenarios_of_version_0_and_small_letters_are_read_and_cutting_corners_is_refused_by_name() {
    let folder = Folder::new();
    let map = "type octile\nheight 2\nwidth 3\nmap\n.tg\ns.w\n";
    for scenario in ["0 a.map 0 0 1 1 2", "version 0\n0 my a.map 0 0 1 1 2"] {
        let ran = folder.write("a.map", map).write("a.scen", scenario).bjs("path a.map --scen a.scen");
        assert_eq!(ran.succeeded().out, "2.00000000\n");
    }
    folder
        .write("a.map", map.replace("octile", "octile-corner"))
        .bjs("check a.map")
        .refused(&["a.map:1", "`octile-corner`"]);
}
