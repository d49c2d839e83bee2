//! One build, match and seed give one result.

use bjs_arena::sim::{Outcome, Snapshot, Stream, TankId};
use rand::Rng;

use crate::folder::Folder;
use crate::scene::{Scene, at, thinking};

#[test]
fn a_seed_gives_one_result_in_every_process_and_another_seed_another() {
    let folder = Folder::new();
    let run = |seed: u64| folder.result(&format!("quick --time-limit 30 --seed {seed}"));
    // At once, so that each runs on a busy machine.
    let [first, second, other] =
        std::thread::scope(|scope| [7, 7, 8].map(|seed| scope.spawn(move || run(seed))).map(|run| run.join().unwrap()));
    assert_eq!(first, second);
    assert_eq!(first, run(7));
    assert_ne!(first["state_hash"], other["state_hash"]);
}

#[test]
fn a_bot_that_goes_by_the_first_key_of_a_table_plays_the_same_in_every_process() {
    let folder = Folder::new();
    let script = "local ways = {} for i = 1, 50 do ways['way' .. i] = i / 50 end
        return function(tank) local _, steer = next(ways) tank:drive(math.random(), steer) print(next(tank), tostring({}), math.random(1e6)) end";
    folder
        .write("bot.lua", script)
        .write("m.ron", r#"(map: "mini_arena", time_limit: 3, tanks: [(driver: Script("bot.lua"))])"#);
    let [first, second] = [(); 2].map(|()| folder.bjs("run m.ron --json").succeeded());
    assert_eq!(first.out, second.out);
    assert_eq!(first.err.split("Played").next(), second.err.split("Played").next());
}

#[test]
fn playing_speed_changes_nothing() {
    let folder = Folder::new();
    assert_eq!(folder.result("quick --time-limit 1 --realtime"), folder.result("quick --time-limit 1"));
}

#[test]
fn a_reload_changes_a_match_only_as_far_as_it_changes_the_script() {
    const BODY: &str = "tank:drive(math.random(), 0.3) tank:fire()";
    let play = |saved: Option<&str>| {
        let mut battle = Scene::mini_arena()
            .file("bot.lua", &thinking(BODY))
            .entry("name: \"bot\", driver: Script(\"bot.lua\")")
            .entry("driver: Random")
            .hot_reload()
            .start();
        battle.run_seconds(2);
        if let Some(body) = saved {
            battle.save("bot.lua", &thinking(body));
        }
        assert_eq!(battle.run_seconds(3).result("bot").reloads, u32::from(saved.is_some()));
        battle.session.result().state_hash
    };
    assert_eq!(play(None), play(Some(&format!("{BODY} -- a remark"))));
    assert_ne!(play(None), play(Some("tank:drive(math.random(), -0.3)")));
}

#[test]
fn the_hash_covers_what_changes_nothing_else() {
    let mut battle = Scene::mini_arena().set("mode: LastTankStanding").entry("driver: Random, count: 8").start();
    battle.run_until(20, |battle| !battle.session.snapshot().shots.is_empty()).unwrap();
    let changes: [fn(&mut Snapshot); 10] = [
        |snapshot| snapshot.board.goals.push(Default::default()),
        |snapshot| snapshot.end.0 += 1,
        |snapshot| snapshot.outcome = Some(Outcome::TimeUp),
        |snapshot| snapshot.objectives.all.clear(),
        |snapshot| snapshot.tanks[0].effort += 0.5,
        |snapshot| snapshot.tanks[0].grounded ^= true,
        |snapshot| snapshot.tanks[0].fired_at.0 += 1,
        |snapshot| snapshot.shots[0].from.x += 1.0,
        |snapshot| snapshot.shots[0].target = Some(TankId(9)),
        |snapshot| snapshot.bonuses[0].kind += 1,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut snapshot = battle.session.snapshot().clone();
        change(&mut snapshot);
        assert_ne!(snapshot.hash(), battle.session.snapshot().hash(), "change {index}");
    }
}

#[test]
fn the_hash_holds_no_name_and_no_script_state() {
    let hash = |name: &str, extra: &str| {
        let mut battle = Scene::flat().bot(name, at(0, 0), &format!("tank:drive(1, 0.2) {extra}")).start();
        battle.run_seconds(2).session.result().state_hash
    };
    assert_eq!(hash("one", ""), hash("two", "tank.memory.luck = math.random()"));
    assert_ne!(hash("one", ""), hash("one", "tank:fire()"));
}

#[test]
fn inspecting_a_bot_changes_nothing() {
    let hash = |inspect: bool| {
        let mut battle =
            Scene::mini_arena().entry("driver: Script(\"hrp\"), count: 2").entry("driver: Script(\"guard\")").start();
        battle.run_until(15, |battle| {
            inspect && battle.session.tank_ids().any(|tank| battle.session.insight(tank).unwrap().brain.is_empty())
        });
        battle.session.result()
    };
    assert_eq!(hash(true), hash(false));
}

#[test]
fn a_bot_that_is_inspected_for_a_long_pause_does_not_run_out_of_memory() {
    let mut battle = Scene::mini_arena().entry("name: \"bot\", driver: Script(\"guard\")").start();
    let most = (0..600).map(|_| battle.session.insight(battle.id("bot")).unwrap().memory_used).fold(0.0, f32::max);
    assert!(most < 0.15, "{most}");
    assert_eq!(battle.run_seconds(1).result("bot").script_errors, 0);
}

#[test]
fn the_random_streams_are_as_they_were_released() {
    let first = [Stream::Spawning, Stream::Gun(TankId(0)), Stream::Gun(TankId(1)), Stream::Mind(TankId(0))]
        .map(|stream| stream.rng(1).next_u32());
    assert_eq!(first, [1016399197, 3312960112, 1826004989, 927221355]);
}

#[test]
fn a_large_match_is_the_same_on_any_number_of_cores() {
    let folder = crate::folder::Folder::new();
    let tanks = r#"(driver: Script("tactician"), team: "a", count: 24), (driver: Script("hrp"), team: "b", count: 30),
        (driver: Random, team: "b", count: 6)"#;
    folder.write("m.ron", format!(r#"(map: "harvest", mode: TeamDeathmatch, time_limit: 5, tanks: [{tanks}])"#));
    let [one, many] = [1, 5].map(|jobs| folder.result(&format!("m.ron --jobs {jobs}")));
    assert_eq!(one, many);
}
