//! What a crowd of bots costs, as ratios in one run, on the first release's `harvest`, which has no props.
//!
//! Each match is timed in turn with the others, and the least of its times is taken. Memory is measured in a process
//! of its own for each match.

use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use bjs_arena::content::Setup;
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{Arena, Battle, Phase};

#[path = "common/memory.rs"]
mod memory;
#[path = "common/stage.rs"]
mod stage;
#[path = "common/stopwatch.rs"]
mod stopwatch;

use stopwatch::Stopwatch;

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/maps/harvest.ron");
const SECONDS: u32 = 30;
const REPEATS: usize = 3;

const HRP: &str = "Script(\"hrp\")";
const MATCHES: [(&str, u32); 5] = [(HRP, 16), (HRP, 64), ("Random", 64), (HRP, 160), (HRP, 256)];

fn setup(driver: &str, tanks: u32, seconds: u32) -> Setup {
    stage::setup(MAP, seconds, &format!("(driver: {driver}, count: {tanks})"), "")
}

/// In seconds: a whole match on one thread, the part of that in Lua, and the bare physics of the same commands.
fn on_one_core(setup: &Setup, arena: &Arc<Arena>) -> ([f64; 3], u64) {
    let mut session = Session::start_in(arena.clone(), setup.clone(), Options::default()).expect("the match starts");
    let mut stopwatch = Stopwatch::default();
    let mut ticks = Vec::new();
    let started = Instant::now();
    while !session.snapshot().is_over() {
        session.step_in_phases(stopwatch.start());
        ticks.push((session.commands().to_vec(), session.inputs().cloned().collect::<Vec<_>>()));
    }
    let whole = started.elapsed();

    let mut battle = Battle::new(setup, arena.clone());
    let mut bare = Stopwatch::default();
    for (commands, inputs) in &ticks {
        battle.step_in_phases(commands, inputs, bare.start());
    }
    assert_eq!(battle.snapshot().hash(), session.snapshot().hash(), "the baseline plays the same match");
    (
        [whole, stopwatch.total(Phase::Think), bare.total(Phase::Physics)].map(|time| time.as_secs_f64()),
        battle.snapshot().hash(),
    )
}

fn on_every_core(setup: &Setup) -> (f64, u64) {
    let mut session = Session::start(setup.clone(), Options::default()).expect("the match starts");
    let started = Instant::now();
    while !session.snapshot().is_over() {
        session.step();
    }
    (started.elapsed().as_secs_f64(), session.snapshot().hash())
}

fn peak_megabytes(driver: &str, tanks: u32) -> f64 {
    let program = std::env::current_exe().expect("the benchmark is a file");
    let output = Command::new(program).args([driver, &tanks.to_string()]).output().expect("it can be run");
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("it prints a number")
}

fn main() {
    if let [driver, tanks] = &stage::arguments()[..] {
        on_every_core(&setup(driver, tanks.parse().expect("a number"), SECONDS));
        return println!("{}", memory::megabytes("VmHWM"));
    }
    let setups = MATCHES.map(|(driver, tanks)| setup(driver, tanks, SECONDS));
    let arena = Arc::new(Arena::for_match(&setups[4]).expect("the map builds"));
    let mut times = [[f64::MAX; 3]; MATCHES.len()];
    let mut hashes = [0; MATCHES.len()];
    let mut parallel = f64::MAX;
    for _ in 0..REPEATS {
        for (index, setup) in setups.iter().enumerate() {
            let (seconds, hash) = on_one_core(setup, &arena);
            times[index] = std::array::from_fn(|part| times[index][part].min(seconds[part]));
            hashes[index] = hash;
        }
        let (seconds, hash) = on_every_core(&setups[4]);
        assert_eq!(hash, hashes[4], "more cores play the same match");
        parallel = parallel.min(seconds);
    }

    println!("{} s on {}, in microseconds for a tank in a tick\n", SECONDS, stage::name(MAP));
    println!("| Match | All | Thinking | Bare physics | Ratio | State hash |\n| --- | --- | --- | --- | --- | --- |");
    for (((driver, tanks), seconds), hash) in MATCHES.into_iter().zip(times).zip(hashes) {
        let [all, thinking, bare] = seconds.map(|time| time * 1e6 / f64::from(SECONDS * 60 * tanks));
        println!("| {tanks} {driver} | {all:.1} | {thinking:.1} | {bare:.1} | {:.1} | {hash:016x} |", all / bare);
    }
    println!("\n64 HRP over 64 random bots: {:.1}", times[1][0] / times[2][0]);
    println!("160 tanks over 16: {:.1}", times[3][0] / times[0][0]);
    println!("256 tanks on one core over every core: {:.2}", times[4][0] / parallel);
    println!("MB for a scripted tank: {:.2}", (peak_megabytes(HRP, 256) - peak_megabytes(HRP, 16)) / 240.0);
}
