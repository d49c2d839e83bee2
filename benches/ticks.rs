//! What a tick costs with HRP bots fighting, beside a bare step of the physics, on one thread.
//!
//! The baseline plays the same commands again with no bots, so it moves the very same bodies. Only its
//! suspension rays, tracks and Rapier's step are timed. Name a map and numbers of tanks to time others.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bjs_arena::content::Setup;
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{Arena, Battle, Input, Phase, TICK_RATE, TankCommand};

#[path = "common/memory.rs"]
mod memory;
#[path = "common/stage.rs"]
mod stage;
#[path = "common/stopwatch.rs"]
mod stopwatch;

use stopwatch::Stopwatch;

/// The map, the tanks and the seconds of each match.
const MATCHES: [(&str, u32, u32); 5] =
    [("mini_arena", 10, 300), ("harvest", 16, 300), ("harvest", 64, 120), ("harvest", 256, 60), ("harvest", 1000, 20)];

/// The time of the physics alone, and the state that it ends in.
fn bare(setup: &Setup, arena: Arc<Arena>, commands: &[TankCommand], inputs: &[Vec<Input>]) -> (Duration, u64) {
    let mut battle = Battle::new(setup, arena);
    let mut stopwatch = Stopwatch::default();
    for (commands, inputs) in commands.chunks(setup.seats.len()).zip(inputs) {
        battle.step_in_phases(commands, inputs, stopwatch.start());
    }
    (stopwatch.total(Phase::Physics), battle.snapshot().hash())
}

fn measure(map: &str, tanks: u32, seconds: u32) {
    let setup = stage::setup(map, seconds, &format!("(driver: Script(\"hrp\"), count: {tanks})"), "");
    let arena = Arc::new(Arena::for_match(&setup).expect("the map builds"));
    let mut session = Session::start_in(arena.clone(), setup.clone(), Options::default()).expect("the match starts");
    let mut stopwatch = Stopwatch::default();
    let mut times = Vec::new();
    let mut commands = Vec::new();
    let mut inputs = Vec::new();
    while !session.snapshot().is_over() {
        let started = Instant::now();
        session.step_in_phases(stopwatch.start());
        times.push(started.elapsed());
        commands.extend_from_slice(session.commands());
        inputs.push(session.inputs().cloned().collect());
    }
    let memory = format!("{:.0} MB", memory::megabytes("VmHWM"));
    let (physics, hash) = bare(&setup, arena, &commands, &inputs);
    assert_eq!(hash, session.snapshot().hash(), "the baseline plays the same match");

    let total: Duration = times.iter().sum();
    let micros = |time: Duration| time.as_secs_f64() * 1e6 / times.len() as f64 / f64::from(tanks);
    let part = |phases: &[Phase]| format!("{:.1}", micros(phases.iter().map(|&phase| stopwatch.total(phase)).sum()));
    let parts = [
        part(&[Phase::Physics]),
        part(&[Phase::Sense]),
        part(&[Phase::Think]),
        part(&[Phase::Navigate, Phase::Command]),
        part(&[Phase::Weapons, Phase::Rules]),
    ];
    let whole = micros(total);
    let baseline = micros(physics);
    times.sort();
    println!(
        "| {tanks} on {} | {:.1} | {:.2} ms | {memory} | {} | {whole:.1} | {baseline:.1} | {:.1} |",
        stage::name(map),
        times.len() as f64 / f64::from(TICK_RATE) / total.as_secs_f64(),
        times[times.len() * 99 / 100].as_secs_f64() * 1e3,
        parts.join(" | "),
        whole / baseline,
    );
}

fn main() {
    println!("Parts of a tick are in microseconds a tank.\n");
    println!(
        "| Tanks | Times real time | 99th percentile tick | Memory | Physics | Senses | Lua | Navigation | Rules | Whole tick | Bare physics | Ratio |"
    );
    println!("|{}", " --- |".repeat(12));
    match &stage::arguments()[..] {
        [map, counts @ ..] => counts.iter().for_each(|count| measure(map, count.parse().expect("a number"), 60)),
        [] => MATCHES.into_iter().for_each(|(map, tanks, seconds)| measure(map, tanks, seconds)),
    }
}
