//! How long a think can take: scripts that are built to be slow, beside a full budget of plain arithmetic.
//!
//! Each figure is the longest of a script's first three thinks, with any collection after it, in the best of five matches.
//! The plain script takes turns with it, because a machine's speed drifts.

use std::sync::Arc;
use std::time::Duration;

use bjs_arena::content::Setup;
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{Arena, Phase, TankId};

#[path = "common/slow_scripts.rs"]
mod slow_scripts;
#[path = "common/stage.rs"]
#[expect(dead_code, reason = "it has what other benchmarks need too")]
mod stage;
#[path = "common/stopwatch.rs"]
mod stopwatch;

use stopwatch::Stopwatch;

fn setup(case: (&str, &str, &str)) -> Setup {
    let tanks = r#"(driver: Script("bot.lua"), at: (-128, -8)), (driver: Idle, at: (-128, 2))"#;
    stage::setup("harvest", 10, tanks, &slow_scripts::script(case))
}

fn longest_think(case: (&str, &str, &str), arena: &Arc<Arena>) -> Duration {
    let mut session = Session::start_in(arena.clone(), setup(case), Options::default()).expect("the script loads");
    let mut stopwatch = Stopwatch::default();
    let mut longest = Duration::ZERO;
    for _ in 0..18 {
        let before = stopwatch.total(Phase::Think);
        session.step_in_phases(stopwatch.start());
        longest = longest.max(stopwatch.total(Phase::Think) - before);
    }
    assert_eq!(session.script(TankId(0)).map(|script| script.errors()), Some(3), "every think is cut off");
    longest
}

fn main() {
    let arena = Arc::new(Arena::for_match(&setup(slow_scripts::PLAIN)).expect("the map is built"));
    let wanted = stage::arguments();
    println!("| Script | Times a full budget of plain arithmetic | Which took |\n| --- | --- | --- |");
    for case in slow_scripts::SLOW.into_iter().filter(|(name, ..)| wanted.iter().all(|word| name.contains(word))) {
        let mut plain = Duration::MAX;
        let mut slow = Duration::MAX;
        for _ in 0..5 {
            plain = plain.min(longest_think(slow_scripts::PLAIN, &arena));
            slow = slow.min(longest_think(case, &arena));
        }
        println!("| {} | {:.1} | {:.2} ms |", case.0, slow.div_duration_f64(plain), plain.as_secs_f64() * 1e3);
    }
}
