//! One build, match and seed give one result.

use bjs_arena::sim::{Stream, TankId};
use rand::Rng;

use crate::folder::Folder;
use crate::scene::{Scene, at};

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
fn playing_speed_and_hot_reload_change_nothing() {
    let folder = Folder::new();
    assert_eq!(folder.result("quick --time-limit 1 --realtime"), folder.result("quick --time-limit 1"));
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
