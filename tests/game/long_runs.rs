//! Tournaments and leagues that are killed, carried on, and spread over processes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::folder::{Folder, Process, Ran, assert_says, checkout, read};

const TOURNAMENT: &str = "tournament m.ron --rounds 12";
const LEAGUE: &str = "league l.ron";

/// Its module is not required until it thinks.
const SCRIPT: &str = "return function(tank) tank:drive(require('pace'), 0.2) end";

fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("m.ron", r#"(map: "own.ron", time_limit: 20, tanks: [(driver: Script("mine.lua")), (driver: Script("hrp"), count: 2)])"#)
        .write("l.ron", r#"(bots: ["mine.lua", "hrp", "fsm"], maps: ["own.ron"], time_limit: 20)"#)
        .write("own.ron", read(checkout("maps/mini_arena.ron")))
        .write("mine.lua", SCRIPT)
        .write("pace.lua", "return 0.5");
    folder
}

/// Starts a run, and returns once it has written a result.
fn under_way(folder: &Folder, arguments: &str) -> Process {
    let mut command = folder.command(&format!("{arguments} --jobs 1 --results r.jsonl"));
    let mut run = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_for_results(folder, &mut run, 1);
    run
}

fn results_so_far(folder: &Folder) -> usize {
    std::fs::read(folder.path("r.jsonl")).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

fn wait_for_results(folder: &Folder, run: &mut Process, count: usize) {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        let has_ended = run.0.try_wait().unwrap().is_some();
        if results_so_far(folder) >= count {
            return;
        }
        assert!(!has_ended && Instant::now() < deadline, "the run has ended, or is stuck");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_end() {
    for run in [TOURNAMENT, LEAGUE] {
        let folder = folder();
        let single = folder.bjs(&format!("{run} --results single.jsonl")).succeeded();
        let mut killed = under_way(&folder, run);
        killed.0.kill().unwrap();
        killed.wait();
        let so_far = read(folder.path("r.jsonl"));
        folder.write("r.jsonl", format!("{so_far}{}", &so_far[..200]));
        let resumed = folder.bjs(&format!("{run} --results r.jsonl")).succeeded();
        assert_says(&resumed.err, &[&format!("after the {} that", so_far.lines().count())]);
        assert_eq!((resumed.out, read(folder.path("r.jsonl"))), (single.out, read(folder.path("single.jsonl"))));
    }
}

#[test]
fn a_script_that_is_saved_during_a_run_does_not_reach_it() {
    let untouched = folder();
    let folder = folder();
    let mut run = under_way(&folder, "tournament m.ron --rounds 1000000");
    folder.write("pace.lua", "return -1").write("mine.lua", "return ((");
    // One match may have begun before the save. The next three cannot have.
    let rounds = results_so_far(&folder) + 4;
    wait_for_results(&folder, &mut run, rounds);
    drop(run);
    untouched.bjs(&format!("tournament m.ron --rounds {rounds} --results r.jsonl")).succeeded();
    assert!(read(folder.path("r.jsonl")).starts_with(&read(untouched.path("r.jsonl"))));
}

#[test]
fn results_of_changed_files_are_not_mixed_in_and_are_left_as_they_were() {
    let rules = read(checkout("assets/rules.ron")).replace("kill: 1", "kill: 2");
    let changes = [
        ("mine.lua", SCRIPT.replace("0.2", "0.3"), "other scripts"),
        ("pace.lua", "return 1".into(), "other scripts"),
        ("assets/rules.ron", rules, "other rules"),
        ("own.ron", read(checkout("maps/mesa.ron")), "other maps"),
    ];
    for ((file, text, words), run) in changes.iter().flat_map(|change| [(change, TOURNAMENT), (change, LEAGUE)]) {
        let folder = folder();
        folder.bjs(&format!("{run} --shard 1/20 --results r.jsonl")).succeeded();
        let before = read(folder.path("r.jsonl"));
        folder.write(file, text).bjs(&format!("{run} --results r.jsonl")).refused(&["r.jsonl:1", words]);
        assert_eq!(read(folder.path("r.jsonl")), before);
        folder.bjs(&format!("{run} --shard 2/20 --results s.jsonl")).succeeded();
        folder.bjs("report r.jsonl s.jsonl").refused(&["s.jsonl:1", words]);
    }
}

#[test]
fn a_file_that_holds_something_else_is_never_written_over() {
    let folder = folder();
    for text in ["my notes", "my notes\n", "{\"version\": 1}\n"] {
        folder
            .write("r.jsonl", text)
            .bjs(&format!("{TOURNAMENT} --results r.jsonl"))
            .refused(&["r.jsonl", "not a file of results"]);
        assert_eq!(read(folder.path("r.jsonl")), text);
    }
    let held = std::fs::File::create(folder.path("r.jsonl")).unwrap();
    held.lock().unwrap();
    folder.bjs(&format!("{TOURNAMENT} --results r.jsonl")).refused(&["another run"]);
}

#[test]
fn a_results_file_is_carried_on_to_more_rounds_even_after_an_editor_saved_it() {
    let folder = folder();
    folder.bjs("tournament m.ron --rounds 4 --results single.jsonl").succeeded();
    folder.bjs("tournament m.ron --rounds 2 --results r.jsonl").succeeded();
    folder.write("r.jsonl", format!("\u{feff}{}", read(folder.path("r.jsonl")).trim_end().replace('\n', "\r\n")));
    assert_says(&folder.bjs("tournament m.ron --rounds 4 --results r.jsonl").succeeded().err, &["Played 2 matches"]);
    assert_says(&folder.bjs("tournament m.ron --rounds 3 --results r.jsonl").succeeded().out, &["seeds 0 to 2"]);
    assert_eq!(read(folder.path("r.jsonl")), read(folder.path("single.jsonl")));
}

#[test]
fn shards_run_by_gnu_parallel_merge_to_a_single_runs_result() {
    for (run, shards, documents) in [(TOURNAMENT, "0 1 2", ""), (LEAGUE, "1 2 3", "--csv NAME.csv --html NAME.html")] {
        let folder = folder();
        let single =
            folder.bjs(&format!("{run} --results single.jsonl {}", documents.replace("NAME", "single"))).succeeded();
        let shard = folder.command(&format!("{run} --jobs 1 --shard {{}}/3 --results {{}}.jsonl ::: {shards}"));
        let mut parallel = Command::new("parallel");
        parallel.arg("--quote").arg(shard.get_program()).args(shard.get_args()).current_dir(folder.path(""));
        parallel.env("BJS_DATA_DIR", folder.path("data")).env("PARALLEL_HOME", folder.path(""));
        Ran::of(parallel.output().expect("this test needs GNU parallel, which scripts/test installs")).succeeded();

        let files: Vec<String> = shards.split(' ').rev().chain(["1"]).map(|shard| format!("{shard}.jsonl")).collect();
        let merged = folder.bjs(&format!(
            "report {} --results merged.jsonl {}",
            files.join(" "),
            documents.replace("NAME", "merged")
        ));
        assert_eq!((merged.out, merged.err), (single.out, String::new()));
        for kind in ["jsonl", "csv", "html"].into_iter().filter(|kind| *kind == "jsonl" || documents.contains(kind)) {
            assert_eq!(read(folder.path(&format!("merged.{kind}"))), read(folder.path(&format!("single.{kind}"))));
        }
        assert_says(&folder.bjs("report 1.jsonl 2.jsonl").succeeded().err, &["missing"]);
    }
}

#[test]
fn a_run_is_not_carried_on_or_merged_after_a_module_with_a_computed_name_has_changed() {
    let folder = folder();
    let script = "return function(tank) if tank.time > 1 then pcall(require, 'pa' .. 'ce') pcall(require, 'ex' .. 'tra') end end";
    let run = |rest: &str| folder.bjs(&format!("tournament m.ron --time-limit 2 {rest}"));
    folder.write("mine.lua", script);
    run("--rounds 1 --results r.jsonl").succeeded();
    run("--rounds 2 --results r.jsonl").succeeded();
    let played = read(folder.path("r.jsonl"));

    folder.write("pace.lua", "return 1");
    run("--rounds 3 --results r.jsonl").refused(&["r.jsonl", "other scripts", "pace.lua"]);
    run("--seed 2 --rounds 1 --results s.jsonl").succeeded();
    folder.bjs("report r.jsonl s.jsonl").refused(&["s.jsonl:1", "pace.lua"]);
    folder.bjs("report s.jsonl --results r.jsonl").refused(&["r.jsonl", "pace.lua"]);
    folder.write("pace.lua", "return 0.5").write("extra.lua", "return 1");
    run("--rounds 3 --results r.jsonl").refused(&["extra.lua"]);
    assert_eq!(read(folder.path("r.jsonl")), played);
}

#[test]
fn a_tournament_ends_at_the_last_seed() {
    let run = |rounds: u32| {
        folder().bjs(&format!("tournament m.ron --time-limit 1 --seed {} --rounds {rounds}", u64::MAX - 1))
    };
    run(2).succeeded();
    run(3).refused(&["past the last seed"]);
}
