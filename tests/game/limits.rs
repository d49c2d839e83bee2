//! Past each limit, the refusal is plain, and needs little memory and little time on the processor.

use crate::folder::Folder;

/// The caps are far above what any of these needs, and far below what obeying the file would.
fn refused(folder: &Folder, arguments: &str, words: &[&str]) {
    folder.shell(&format!("ulimit -d 600000 -t 60; \"$BJS\" {arguments}")).refused(words);
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", format!("{item},").repeat(count))
}

#[test]
fn a_match_past_a_limit_is_refused() {
    let long = "x".repeat(100_000);
    for (fields, words) in [
        ("tanks: [(driver: Random, count: 4000000000)]".to_owned(), "`count` must be from 1 to 2000"),
        (format!("tanks: {}", list("(driver: Random, count: 2000)", 2000)), "can have 2000 tanks"),
        (format!("tanks: {}", list("(driver: Idle)", 100_000)), "from 1 to 2000 entries"),
        (format!("tanks: [(driver: Idle, name: {long:?})]"), "64 characters"),
        (format!("tanks: [(driver: Script({long:?}))]"), "there is no script called"),
        (format!("tanks: [(driver: Idle, ammo: {})]", "[".repeat(100_000)), "m.ron:1"),
        (format!("{long}: {}", "(".repeat(100_000)), "there is no field called"),
        ("time_limit: inf, tanks: [(driver: Idle)]".to_owned(), "`time_limit` must be"),
        ("tanks: [(driver: Idle, at: (NaN, 0))]".to_owned(), "`at` must be"),
        ("tanks: [(driver: Idle, life: 0)]".to_owned(), "`life` must be"),
    ] {
        let folder = Folder::new();
        refused(folder.write("m.ron", format!("(map: \"mini_arena\", {fields})")), "run m.ron", &["m.ron", words]);
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let tree = "Tree(at: (0, 0), height: 5)";
    let chequers: String = (0..2000).map(|row| format!("{:?},", ["#.", ".#"][row % 2].repeat(1000))).collect();
    let large = "size: (2000, 2000), facet: 1";
    for (fields, words) in [
        ("size: (1e9, 1e9)".to_owned(), "`size` must be"),
        ("size: (10000, 10000)".to_owned(), "the limit is 4194304"),
        ("size: (100, 100), cell: 0".to_owned(), "`cell` must be"),
        (format!("size: (100, 100), about: {:?}", "x".repeat(501)), "500 characters"),
        (format!("size: (100, 100), obstacles: {}", list(tree, 100_001)), "0 to 100000 entries"),
        (format!("size: (100, 100), spawns: {}", list("(0, 0)", 4097)), "0 to 4096 entries"),
        (format!("size: (100, 100), terrain: {}", list("Hill(at: (0, 0), radius: 9, height: 500)", 9)), "2000 m high"),
        (format!("{large}, terrain: {}", list("Bumps(height: 1, size: 9)", 4096)), "cover over 500000000"),
        (format!("{large}, outline: Path(points: {}, width: 9)", list("(0, 0)", 256)), "cover over"),
        (format!("{large}, obstacles: {}", list("Rock(at: (0, 0), radius: 2000, height: 1)", 9999)), "cover over"),
        (format!("size: (100, 100), tiles: [(size: 1, height: 1, rows: [{chequers}])]"), "200000 separate walls"),
    ] {
        refused(Folder::new().write("map.ron", format!("({fields})")), "run quick --map map.ron", &["map.ron", words]);
    }
    let level = "type octile\nheight 99999\nwidth 99999\nmap\n";
    refused(Folder::new().write("level.map", level), "check level.map", &["level.map:2", "from 1 to 8192"]);
}

#[test]
fn a_file_past_its_size_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.ron")).unwrap().set_len(5 << 30).unwrap();
    for (command, limit) in [("run", "32 MiB"), ("replay", "2048 MiB"), ("report", "4096 MiB")] {
        refused(&folder, &format!("{command} huge.ron"), &["huge.ron", limit]);
    }
    refused(&folder, "path /dev/zero --scen none", &["32 MiB"]);
}

#[test]
fn a_script_or_a_league_past_a_limit_is_refused() {
    let folder = Folder::new();
    refused(folder.write("a.lua", "local a = 1\n".repeat(50_000)), "check a.lua", &["a.lua", "512 KiB"]);
    for (open, close) in [("(", ")"), ("{", "}"), ("function() return ", " end"), ("- ", "")] {
        let nested = format!("return {}1{}", open.repeat(20_000), close.repeat(20_000));
        refused(folder.write("a.lua", nested), "check a.lua", &["a.lua:1", "recursion depth"]);
    }
    let league = r#"(bots: ["hrp", "fsm"], rounds: 1000000)"#;
    refused(folder.write("l.ron", league), "league l.ron", &["l.ron:1", "1000000 matches"]);
    refused(folder.write("l.ron", format!("(bots: {})", list("\"hrp\"", 501))), "league l.ron", &["2 to 500"]);
}
