//! Long runs, with every tick audited: 1,000 reloads, a match of 10 hours, 1,000 matches and 204 missions.
//!
//! Name `reloads`, `hours`, `matches` or `missions` to run only that. Numbers pick out some of the last two.

use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{TICK_RATE, TankId};
use rayon::prelude::*;

use audit::Audit;

#[path = "../tests/game/audit.rs"]
mod audit;
#[path = "../tests/game/medley.rs"]
mod medley;
#[path = "common/memory.rs"]
mod memory;
#[expect(dead_code, reason = "only shipped maps are played here")]
#[path = "common/stage.rs"]
mod stage;

type Outcome = Result<(), String>;

const MATCHES: usize = 1000;
const MATCH_SECONDS: u32 = 60;
const MISSIONS: usize = 204;
const HOURS: u32 = 10;
const RELOADS: u32 = 1000;

const OTHERS: &str = r#"(driver: Script("fsm")), (driver: Script("tactician")), (driver: Random)"#;

/// Runs `stretch` ten times, and prints the memory that is held after each.
fn watch_memory(what: &str, mut stretch: impl FnMut() -> Outcome) -> Outcome {
    let held = (0..10).map(|_| stretch().map(|()| format!("{:.1}", memory::megabytes("VmRSS"))));
    println!("MB after each tenth of {what}: {}", held.collect::<Result<Vec<_>, _>>()?.join(", "));
    Ok(())
}

fn reloads() -> Outcome {
    let script = |number: u32| format!("print({number}) return require('brains.hrp') {{}}");
    let setup = stage::setup("mini_arena", 100_000, &format!(r#"(driver: Script("bot.lua")), {OTHERS}"#), &script(0));
    let mut session = Session::start(setup, Options::WATCH).expect("the match starts");
    let mut audit = Audit::new(&session);
    let began = Instant::now();
    let path = session.editable_script(TankId(0)).expect("the script is on disk");
    let reloads = |session: &Session| session.result().tanks[0].reloads;
    watch_memory(&format!("{RELOADS} reloads"), || {
        for _ in 0..RELOADS / 10 {
            // The watcher is told the match's time, so that nothing waits.
            let time = |session: &Session| Duration::from_secs_f64(session.snapshot().tick.seconds());
            let number = reloads(&session) + 1;
            std::fs::write(&path, script(number))
                .and_then(|()| std::fs::File::options().write(true).open(&path))
                .and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH + time(&session)))
                .expect("the script can be saved");
            for _ in 0..TICK_RATE {
                session.poll_files(began + time(&session));
                audit.step(&mut session)?;
                session.take_notices();
            }
            if reloads(&session) != number {
                return Err(format!("reload {number} did not happen within a second"));
            }
        }
        Ok(())
    })
}

fn hours() -> Outcome {
    let setup = stage::setup("mini_arena", HOURS * 3600, &format!(r#"(driver: Script("hrp")), {OTHERS}"#), "");
    let mut session = Session::start(setup, Options::default()).expect("the match starts");
    let mut audit = Audit::new(&session);
    watch_memory(&format!("{HOURS} hours"), || {
        (0..HOURS * 360 * TICK_RATE).try_for_each(|_| audit.step(&mut session))
    })?;
    for tank in session.result().tanks {
        println!(
            "  {}: {} kills, {:.0} s stuck, {} errors",
            tank.name, tank.kills, tank.stuck_seconds, tank.script_errors
        );
    }
    Ok(())
}

/// Has `play` play `count` numbered matches, or those that are `picked`.
fn series(what: &str, count: usize, picked: &[usize], play: fn(usize) -> Result<Session, String>) -> Outcome {
    let numbers = if picked.is_empty() { (0..count).collect() } else { picked.to_vec() };
    let ticks_of = |&number: &usize| {
        let played = play(number).inspect_err(|fault| eprintln!("{fault}"));
        played.ok().map(|session| session.snapshot().tick.0)
    };
    let ticks: Vec<u32> = numbers.par_iter().filter_map(ticks_of).collect();
    println!("{} of {} {what} passed, in {} ticks", ticks.len(), numbers.len(), ticks.iter().sum::<u32>());
    if ticks.len() == numbers.len() { Ok(()) } else { Err(format!("some {what} failed the audit")) }
}

fn main() -> ExitCode {
    let arguments = stage::arguments();
    let picked: Vec<usize> = arguments.iter().filter_map(|word| word.parse().ok()).collect();
    let matches = || series("matches", MATCHES, &picked, |number| medley::play(number, MATCH_SECONDS));
    let missions = || series("missions", MISSIONS, &picked, |number| medley::play_mission(number, u32::MAX));
    let runs: [(&str, &dyn Fn() -> Outcome); 4] =
        [("reloads", &reloads), ("hours", &hours), ("matches", &matches), ("missions", &missions)];
    let wanted = runs.iter().filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|word| word == name));
    let faults = wanted.filter_map(|(_, run)| run().err()).inspect(|fault| eprintln!("{fault}")).count();
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
