//! What a tick costs with HRP bots fighting, beside a bare step of the physics, on one thread.
//!
//! The baseline plays the same commands again with no bots, so it moves the very same bodies. Only its
//! suspension rays, tracks and Rapier's step are timed. Name a map and numbers of tanks to time others.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bjs_arena::content::Setup;
use bjs_arena::session::{Options, Session, Stopwatch};
use bjs_arena::sim::{self, Arena, Phase, TICK_RATE, TankCommand, TankCommands, state_hash};

#[path = "common/memory.rs"]
mod memory;
#[path = "common/stage.rs"]
mod stage;

/// The map, the tanks and the seconds of each match.
const MATCHES: [(&str, u32, u32); 5] =
    [("mini_arena", 10, 300), ("harvest", 16, 300), ("harvest", 64, 120), ("harvest", 256, 60), ("harvest", 1000, 20)];

/// The time of the physics alone, and the state that it ends in.
fn bare(setup: &Setup, arena: Arc<Arena>, commands: &[TankCommand]) -> (Duration, u64) {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    schedule.set_executor(SingleThreadedExecutor::new());
    sim::install(&mut world, &mut schedule, setup, arena);
    let stopwatch = Stopwatch::attach(&mut schedule);
    for tick in commands.chunks(setup.seats.len()) {
        world.resource_mut::<TankCommands>().0.copy_from_slice(tick);
        schedule.run(&mut world);
    }
    (stopwatch.total(Phase::Physics), state_hash(world.resource()))
}

fn measure(map: &str, tanks: u32, seconds: u32) {
    let setup = stage::setup(map, seconds, &format!("(driver: Script(\"hrp\"), count: {tanks})"), "");
    let mut session = Session::start(setup.clone(), Options::default()).expect("the match starts");
    let (stopwatch, mut times, mut commands) = (session.time_phases(), Vec::new(), Vec::new());
    while !session.snapshot().over {
        let started = Instant::now();
        session.step();
        times.push(started.elapsed());
        commands.extend_from_slice(session.commands());
    }
    let memory = format!("{:.0} MB", memory::megabytes("VmHWM"));
    let (physics, hash) = bare(&setup, session.field().arena.clone(), &commands);
    assert_eq!(hash, state_hash(session.snapshot()), "the baseline plays the same match");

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
    let (whole, baseline) = (micros(total), micros(physics));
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
