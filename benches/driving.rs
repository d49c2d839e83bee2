//! How well bots drive, on every shipped map and every Moving AI game level. Name maps to try only those.
//!
//! Nothing here is timed, so the figures are the same on every machine with the same build.

use std::path::Path;
use std::sync::Arc;

use bjs_arena::bots::EntryKind;
use bjs_arena::files::{Kind, Library};
use bjs_arena::nav::Search;
use bjs_arena::session::{Notice, Options, Session};
use bjs_arena::sim::{Arena, Cause, DT, Event, Stream, TankId};
use glam::Vec2;
use rand::RngExt;
use rayon::prelude::*;

#[path = "common/stage.rs"]
mod stage;

const CLASSES: [&str; 5] = ["scout", "medium", "heavy", "sniper", "rammer"];
const LEVELS: [&str; 7] = ["AR0011SR", "Aftershock", "arena", "arena2", "brc202d", "ca_cave", "den520d"];

/// Five-minute fights on each map, of an FSM and an HRP in each class.
const FIGHTS: u64 = 10;

/// For each class on each map. A level's trips are kilometres long.
const TRIPS_ON_A_MAP: usize = 100;
const TRIPS_ON_A_LEVEL: usize = 30;

/// A trip is on time within this many times its length at the class's top speed, and this many seconds more.
const SLACK: f32 = 1.5;
const GRACE: f32 = 3.0;

/// It comes to a halt at each goal, and prints how long it took to get there.
const TRAVELLER: &str = "
local next, began = 1, nil
return function(tank)
  local goal = goals[next]
  if not began and math.abs(tank.speed) > 0.2 or not goal then return tank:stop() end
  began = began or tank.time
  if tank:go_to(goal[1], goal[2]) ~= 'moving' or tank.time > began + 3 * goal[3] then
    print(next, tank.time - began)
    next, began = next + 1, nil
  end
end";

/// The share of their lives that bots were stuck, and their falls with nobody to blame.
fn fight(map: &str, arena: &Arc<Arena>) -> (f64, usize) {
    let pair = |class| ["fsm", "hrp"].map(|brain| format!("(driver: Script({brain:?}), class: {class:?}),")).concat();
    let mut setup = stage::setup(map, 300, &CLASSES.map(pair).concat(), "");
    let mut stuck = 0.0;
    let mut alive = 0;
    let mut falls = 0;
    for seed in 1..=FIGHTS {
        setup.seed = seed;
        let mut session = Session::start_in(arena.clone(), setup.clone(), Options::default()).expect("it starts");
        while !session.snapshot().is_over() {
            session.step();
            alive += session.snapshot().tanks.iter().filter(|tank| tank.alive()).count();
            falls += session.events().iter().filter(|event| is_own_fall(event)).count();
        }
        stuck += session.result().tanks.iter().map(|tank| tank.stuck_seconds).sum::<f64>();
    }
    (stuck / (alive as f64 * f64::from(DT)), falls)
}

fn is_own_fall(event: &Event) -> bool {
    matches!(event, Event::Died { cause: Cause::Fall, killer: None, .. })
}

/// How many of `count` random trips by a lone tank are late or never end, and how often it falls.
fn travel(map: &str, arena: &Arc<Arena>, class: u8, count: usize) -> (usize, usize) {
    let nav = arena.nav(class);
    let mut rng = Stream::Mind(TankId(class.into())).rng(1);
    let places: Vec<Vec2> = (0..=count).filter_map(|_| nav.main_area_point(rng.random())).collect();
    let speed = stage::setup(map, 1, "(driver: Idle)", "").rules.classes[usize::from(class)].speed;
    let mut search = Search::default();
    let mut allowed = |ends: &[Vec2]| {
        let path = search.find(nav.grid(), nav.cell(ends[0]), nav.cell(ends[1])).expect("the main area is connected");
        SLACK * path.length() as f32 * nav.side() / speed + GRACE
    };
    let limits: Vec<f32> = places.windows(2).map(&mut allowed).collect();
    let goals: String =
        places[1..].iter().zip(&limits).map(|(at, limit)| format!("{{{}, {}, {limit}}},", at.x, at.y)).collect();
    let tank = format!(
        "(driver: Script(\"bot.lua\"), class: {:?}, at: {:?})",
        CLASSES[usize::from(class)],
        <(f32, f32)>::from(places[0])
    );
    let setup = stage::setup(map, 86_000, &tank, &format!("local goals = {{{goals}}}{TRAVELLER}"));
    let mut session = Session::start_in(arena.clone(), setup, Options::default()).expect("it starts");
    let mut ended = 0;
    let mut on_time = 0;
    let mut falls = 0;
    while ended < count && !session.snapshot().is_over() {
        session.step();
        falls += session.events().iter().filter(|event| is_own_fall(event)).count();
        for notice in session.take_notices() {
            let Notice::Logged { kind: EntryKind::Print(line), .. } = notice else { panic!("{notice:?}") };
            let seconds: f32 = line.split_whitespace().nth(1).and_then(|word| word.parse().ok()).expect("a time");
            on_time += usize::from(seconds <= limits[ended]);
            ended += 1;
        }
    }
    (count - on_time, falls)
}

fn row(map: &str) -> String {
    let arena = Arc::new(Arena::for_match(&stage::setup(map, 1, "(driver: Idle, count: 10)", "")).expect("it builds"));
    let (stuck, falls) = fight(map, &arena);
    let count = if map.ends_with(".map") { TRIPS_ON_A_LEVEL } else { TRIPS_ON_A_MAP };
    let trips = (0..CLASSES.len() as u8).map(|class| travel(map, &arena, class, count));
    let (late, falls) = trips.fold((0, falls), |all, one| (all.0 + one.0, all.1 + one.1));
    format!("| {} | {:.2}% | {falls} | {late} of {} |", stage::name(map), stuck * 100.0, count * CLASSES.len())
}

fn main() {
    let mut maps = stage::arguments();
    if maps.is_empty() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/movingai");
        maps = Library::built_in().names(Kind::Map);
        if folder.is_dir() {
            maps.extend(LEVELS.map(|level| folder.join(level).with_extension("map").display().to_string()));
        } else {
            println!("skipped: the Moving AI maps are not in {}", folder.display());
        }
    }
    println!("| Map | Stuck | Falls unpushed | Late trips |\n| --- | --- | --- | --- |");
    println!("{}", maps.par_iter().with_max_len(1).map(|map| row(map)).collect::<Vec<_>>().join("\n"));
}
