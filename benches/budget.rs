//! How long a think can take: scripts that are built to be slow, beside a full budget of plain arithmetic.
//!
//! Each figure is the longest of a script's first three thinks, with any collection after it, in the best of five matches.

use std::time::Duration;

use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{Phase, TankId};

#[path = "common/slow_scripts.rs"]
mod slow_scripts;
#[path = "common/stage.rs"]
#[expect(dead_code, reason = "it has what other benchmarks need too")]
mod stage;

fn longest_think(script: &str) -> Duration {
    let tanks = r#"(driver: Script("bot.lua"), at: (-128, -8)), (driver: Idle, at: (-128, 2))"#;
    let setup = stage::setup("harvest", 10, tanks, script);
    let arena = Session::start(setup.clone(), Options::default()).expect("the script loads").field().arena.clone();
    let play = |_| {
        let mut session =
            Session::start_in(arena.clone(), setup.clone(), Options::default()).expect("the script loads");
        let stopwatch = session.time_phases();
        let step = |_| {
            let before = stopwatch.total(Phase::Think);
            session.step();
            stopwatch.total(Phase::Think) - before
        };
        let longest = (0..18).map(step).max().unwrap_or_default();
        assert_eq!(session.script(TankId(0)).map(|script| script.errors()), Some(3), "every think is cut off");
        longest
    };
    (0..5).map(play).min().unwrap_or_default()
}

fn main() {
    let (plain, wanted) = (longest_think(&slow_scripts::script(slow_scripts::PLAIN)), stage::arguments());
    println!(
        "A full budget of plain arithmetic takes {:.2} ms.\n\n| Script | Times that |\n| --- | --- |",
        plain.as_secs_f64() * 1e3
    );
    for case in slow_scripts::SLOW.into_iter().filter(|(name, ..)| wanted.iter().all(|word| name.contains(word))) {
        println!("| {} | {:.1} |", case.0, longest_think(&slow_scripts::script(case)).div_duration_f64(plain));
    }
}
