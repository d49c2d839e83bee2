//! Nothing is lost to a full disk, a path that cannot be written, a closed pipe or Ctrl-C.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::folder::{Folder, Process, Ran, assert_says, read};
use crate::serving::serve;

const LEAGUE: &str = r#"(bots: ["starter", (driver: Random)], maps: ["mini_arena"], rounds: 1, time_limit: 1)"#;

/// Runs `bjs` on a disk that is full once a file has this many kilobytes.
fn with_room(folder: &Folder, kilobytes: u32, arguments: &str) -> Ran {
    folder.shell(&format!("trap '' XFSZ; ulimit -f {kilobytes}; \"$BJS\" {arguments}"))
}

#[test]
fn on_a_full_disk_the_old_file_stays_and_nothing_is_left_beside_it() {
    let folder = Folder::new();
    folder.write("l.ron", LEAGUE).write("t.lua", "local a = 1 -- @tune 0..2\nreturn function() end");
    for arguments in [
        "map mini_arena --png out/old",
        "run quick --time-limit 3 --record out/old",
        "league l.ron --html out/old",
        "league l.ron --csv out/old",
        "tune t.lua --time-limit 1 --generations 1 --rounds 1 --test-rounds 2 --force --out out/old",
    ] {
        folder.write("out/old", "").bjs(arguments).succeeded();
        let old = std::fs::read(folder.path("out/old")).unwrap();
        with_room(&folder, 0, arguments).refused(&["out/old", "cannot be written"]);
        assert_eq!((std::fs::read(folder.path("out/old")).unwrap(), folder.names("out")), (old, vec!["old".into()]));
    }
    with_room(&folder, 1, "run quick --time-limit 3 --record out/new").refused(&["out/new", "cannot be written"]);
    assert_eq!(folder.names("out"), ["old"]);
}

#[test]
fn what_was_written_before_the_disk_filled_is_whole_and_can_be_carried_on() {
    let folder = Folder::new();
    let tournament = "tournament fsm_vs_random --rounds 8 --time-limit 1 --results";
    with_room(&folder, 4, &format!("{tournament} r")).refused(&["r: cannot be written"]);
    assert!((1..8).contains(&folder.lines("r").len()));
    for file in ["r", "again"] {
        folder.bjs(&format!("{tournament} {file}")).succeeded();
    }
    assert_eq!(folder.lines("r"), folder.lines("again"));

    let ran = with_room(&folder, 60, "run quick --time-limit 20 --record replay --json");
    assert_says(&ran.out, &["\"ticks\":1200"]);
    ran.refused(&["replay: cannot be written"]);
    assert!(folder.bjs("replay replay --verify --json").json()["ticks"].as_u64() >= Some(120));

    with_room(&folder, 4, "init mine").refused(&["cannot be written"]);
    folder.bjs("init mine").succeeded();
    folder.bjs("init fresh").succeeded();
    folder.shell("diff -r mine fresh").succeeded();
}

#[test]
fn a_league_is_not_played_for_a_report_that_cannot_be_written() {
    let folder = Folder::new();
    folder.write("l.ron", LEAGUE).bjs("league l.ron --html kept.html").succeeded();
    let kept = read(folder.path("kept.html"));
    std::fs::set_permissions(folder.path("kept.html"), std::fs::Permissions::from_mode(0o444)).unwrap();
    for (flags, words) in [
        ("--html kept.html", "read-only"),
        ("--csv l.ron/sheet.csv", "cannot be written"),
        ("--html .", "cannot be written"),
        ("--results r --html ./r", "two purposes"),
    ] {
        let ran = folder.bjs(&format!("league l.ron {flags}"));
        assert_eq!(ran.out, "");
        ran.refused(&[words]);
    }
    assert_eq!((read(folder.path("kept.html")), read(folder.path("l.ron"))), (kept, LEAGUE.into()));
}

#[test]
fn a_file_that_is_replaced_keeps_its_link_and_its_permissions() {
    let folder = Folder::new();
    folder
        .write("l.ron", LEAGUE)
        .write("real.csv", "")
        .shell("chmod 600 real.csv; ln -s real.csv link.csv")
        .succeeded();
    folder.bjs("league l.ron --csv link.csv").succeeded();
    assert!(folder.path("link.csv").is_symlink() && read(folder.path("real.csv")).contains("starter"));
    assert_eq!(folder.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_full_or_closed_output_ends_each_command_without_a_panic() {
    let folder = Folder::new();
    for arguments in ["run quick --time-limit 1", "check quick", "graph hrp", "completions zsh", "init mine"] {
        folder.shell(&format!("\"$BJS\" {arguments} >/dev/full")).refused(&["cannot write the output"]);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{arguments}");
    }
}

#[test]
fn ctrl_c_ends_a_replay_whole() {
    let folder = Folder::new();
    folder.write("bot.lua", "return function(tank) if tank.time > 0.5 then print('well on') end end");
    folder.write("m.ron", r#"(map: "mini_arena", tanks: [(driver: Script("bot.lua"))])"#);
    let mut run = Process(folder.command("run m.ron --realtime --record r").stderr(Stdio::piped()).spawn().unwrap());
    let log = run.log();
    assert!(log.iter().any(|line| line.contains("well on")));
    run.interrupt();
    assert!(log.iter().any(|line| line.starts_with("Stopped at")));
    let verified = folder.bjs("replay r --verify --json");
    assert!(!verified.err.contains("cut short") && verified.json()["ticks"].as_u64() > Some(30));
}

#[test]
fn ctrl_c_tells_the_other_side_of_a_connection() {
    let folder = Folder::new();
    folder.write("bot.lua", "return function() print('playing') end");
    folder.write("m.ron", r#"(map: "mini_arena", tanks: [(driver: Human, count: 2)])"#);
    let (mut server, address, served) = serve(&folder, "m.ron --record r");
    let join =
        |name| folder.command(&format!("join {address} --bot bot.lua --name {name}")).stderr(Stdio::piped()).spawn();
    let [mut first, mut second] = ["first", "second"].map(|name| Process(join(name).unwrap()));
    let logs = [first.log(), second.log()];
    assert!(logs.iter().all(|log| log.iter().filter(|line| line.contains("playing")).nth(3).is_some()));
    first.interrupt();
    assert_says(&served.iter().find(|line| line.contains("first has l")).unwrap(), &["first has left"]);
    server.interrupt();
    assert_says(&logs[1].iter().find(|line| line.starts_with("error")).unwrap(), &["closed"]);
    assert!(!folder.bjs("replay r --verify").succeeded().err.contains("cut short"));
}

#[test]
fn no_output_takes_the_place_of_a_match_a_map_or_a_script() {
    let folder = Folder::new();
    folder.write("mine.ron", "work").write("mine.LUA", "work");
    for command in [
        "run quick --record",
        "map mesa --png",
        "play --screenshot",
        "league shipped --csv",
        "league mine.ron --html",
        "serve --record",
    ] {
        for file in ["mine.ron", "mine.LUA"] {
            let ran = folder.bjs(&format!("{command} {file}"));
            assert!(ran.status == Some(2) && ran.err.contains("would replace"), "{ran:?}");
            assert_eq!(read(folder.path(file)), "work");
        }
    }
}
