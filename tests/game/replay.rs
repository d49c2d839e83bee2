//! Recording a match, showing it again, and verifying it.

use std::sync::Arc;

use bjs_arena::bots::{BrainNode, EntryKind};
use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::Library;
use bjs_arena::replay::{Kept, Playback, Recorder, Replay};
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{Event, Input, TankId, Tick};
use glam::Vec2;

use crate::folder::{Folder, assert_says, checkout, read};
use crate::scene::{Scene, Staged, at};

fn start(name: &str, seconds: f64) -> Session {
    let overrides = Overrides { time_limit: Some(seconds), ..Overrides::default() };
    Session::start(Setup::load(name, &overrides, &Library::built_in()).unwrap(), Options::default()).unwrap()
}

/// Records `session` to its end, and calls `each` after every tick.
fn record(mut session: Session, mut each: impl FnMut(&mut Session)) -> Replay {
    let folder = Folder::new();
    let mut recorder = Recorder::to_file(&session, &folder.path("r")).unwrap();
    while !session.snapshot().is_over() {
        session.step();
        recorder.record(&session).unwrap();
        each(&mut session);
    }
    Replay::open(&folder.path("r")).unwrap()
}

#[test]
fn a_replay_verifies_to_the_same_result_without_its_scripts_map_or_rules() {
    let home = Folder::new();
    let away = Folder::new();
    home.write("mine.lua", "return function(tank) tank:drive(1, 0) if tank.time > 9 then error('oops') end end")
        .write("own.ron", read(checkout("maps/canyon.ron")))
        .write("assets/rules.ron", read(checkout("assets/rules.ron")).replace("kill: 1", "kill: 3"))
        .write("m.ron", r#"(map: "own.ron", time_limit: 20.5, tanks: [(driver: Script("mine.lua")), (driver: Human), (driver: Random, count: 6)])"#);
    let result = home.result("m.ron --seed 9 --record deep/m.replay");
    assert_eq!(result, home.result("m.ron --seed 9"), "recording changes nothing");
    assert!(result["tanks"][0]["script_errors"].as_u64() > Some(0));
    away.write("copy", std::fs::read(home.path("deep/m.replay")).unwrap());
    assert_eq!(away.bjs("replay copy --verify --json").json(), result);
}

#[test]
fn five_minutes_of_ten_tanks_take_under_five_megabytes() {
    let folder = Folder::new();
    folder.write("m.ron", r#"(map: "mini_arena", tanks: [(driver: Script("hrp"), count: 10)])"#);
    assert_eq!(folder.result("m.ron --record r")["ticks"], 18_000);
    assert!(folder.path("r").metadata().unwrap().len() < 5_000_000);
}

#[test]
fn a_file_cut_short_plays_up_to_the_cut_and_a_damaged_one_is_refused() {
    let folder = Folder::new();
    folder.result("quick --time-limit 20 --record whole");
    let whole = std::fs::read(folder.path("whole")).unwrap();
    let ran = folder.write("cut", &whole[..whole.len() / 2]).bjs("replay cut --verify --json");
    assert_says(&ran.err, &["cut is cut short"]);
    let result = ran.json();
    let ticks = result["ticks"].as_u64().unwrap();
    assert!((300..700).contains(&ticks), "{ticks}");
    assert_eq!(result, folder.result(&format!("quick --time-limit {}", ticks / 60)));

    for place in [40, whole.len() / 2, whole.len() - 1] {
        let mut damaged = whole.clone();
        damaged[place] ^= 4;
        folder.write("bad", damaged).bjs("replay bad --verify").refused(&["bad", "damaged", "checksum"]);
    }
    folder.write("short", &whole[..100]).bjs("replay short --verify").refused(&["short", "before the match begins"]);
    folder.write("text", "(map: 1)").bjs("replay text").refused(&["text", "not a replay"]);
    folder.write("later", [&whole[..14], &[9, 0]].concat()).bjs("replay later").refused(&["version 9"]);
    folder.bjs("run quick --record text/r").refused(&["text/r", "cannot be written"]);
}

#[test]
fn verifying_names_the_first_tick_that_differs_or_the_other_build() {
    // The recorder cannot know of rules that are in no file.
    let mut replay = record(start("quick", 5.0), |session| {
        if session.snapshot().tick == Tick(150) {
            let mut rules = (*session.context().rules).clone();
            rules.handling.gravity *= 2.0;
            session.send(Input::Rules(Arc::new(rules)));
        }
    });
    assert_says(&replay.verify().unwrap_err().summary(), &["does not play out", "is 151 "]);
    replay.build = "0.0.1+old".into();
    assert_says(&replay.verify().unwrap_err().summary(), &["another build, 0.0.1+old"]);
}

#[test]
fn a_players_commands_staged_changes_and_reloaded_rules_are_recorded() {
    let mut battle =
        Scene::flat().hot_reload().rule("kill: 1", "kill: 2").player(at(0, 0)).bot("bot", at(0, -30), "").start();
    let path = battle.folder.path("r");
    let mut recorder = Recorder::to_file(&battle.session, &path).unwrap();
    let mut play = |battle: &mut Staged| battle.run_until(1.5, |battle| recorder.record(&battle.session).is_err());
    play(battle.drive(1.0, 0.3));
    let tank = battle.id("bot");
    battle.session.send(Input::Place { tank, at: Vec2::new(20.3, 1.7), heading: 0.4 });
    battle.session.send(Input::Life { tank, life: 33.3 });
    let gravity = battle.rules().handling.gravity;
    let rules = battle.session.setup().rules_source.clone();
    std::fs::write(rules.origin.path(), rules.text.replace(&format!("gravity: {gravity}"), "gravity: 5")).unwrap();
    play(battle.save("bot.lua", "return function(tank) tank:drive(1, 1) end"));
    assert!(battle.rules().handling.gravity < gravity && battle.result("bot").reloads == 1);
    recorder.finish(&battle.session).unwrap();

    let replay = Replay::open(&path).unwrap();
    assert!(replay.is_whole);
    assert_eq!(replay.verify().unwrap(), battle.session.result());
    let mut playback = Playback::new(replay).unwrap();
    assert_eq!(playback.context().rules.handling.gravity, gravity);
    playback.seek(Tick::NEVER).unwrap();
    assert_eq!(*playback.context().rules, *battle.rules());
}

#[test]
fn any_tick_of_any_mode_is_shown_as_it_was_whichever_way_it_is_reached() {
    for name in ["quick", "capture_the_flag", "last_tank_standing"] {
        let mut seen = Vec::new();
        let replay =
            record(start(name, 40.0), |session| seen.push((session.snapshot().clone(), session.events().to_vec())));
        let deaths =
            seen.iter().flat_map(|(_, events)| events).filter(|event| matches!(event, Event::Died { .. })).count();
        assert!(deaths > 0 && replay.deaths.len() == deaths, "{name}");
        let mut playback = Playback::new(replay).unwrap();
        let scattered = (0..60).map(|jump| jump * 997 % seen.len());
        for (was, events) in (0..seen.len()).chain(scattered).map(|index| &seen[index]) {
            playback.seek(was.tick).unwrap();
            let shown = playback.snapshot();
            assert_eq!(
                (shown.tick, shown.is_over(), shown.objectives.flags().count(), shown.objectives.storm().is_some()),
                (was.tick, was.is_over(), was.objectives.flags().count(), was.objectives.storm().is_some())
            );
            assert!(playback.events().iter().map(std::mem::discriminant).eq(events.iter().map(std::mem::discriminant)));
            for (shown, was) in shown.tanks.iter().zip(&was.tanks) {
                assert_eq!(
                    (shown.alive(), shown.stats.kills, shown.class, shown.team),
                    (was.alive(), was.stats.kills, was.class, was.team)
                );
                assert!(!was.alive() || shown.position.distance(was.position) < 0.7, "{name}: {shown:?} {was:?}");
            }
            for (shown, was) in shown.tanks.iter().zip(&was.tanks).filter(|_| was.tick.0 % 4 == 0) {
                assert!(
                    shown.position.distance(was.position) < 0.01
                        && (shown.life - was.life).abs() < 0.01
                        && shown.ammo == was.ammo
                );
                assert!(
                    shown.forward().distance(was.forward()) < 0.005
                        && shown.aim.vector().distance(was.aim.vector()) < 0.002
                );
            }
        }
    }
}

#[test]
fn the_inspector_sees_each_think_as_it_was() {
    let mut seen = Vec::new();
    let tank = TankId(0);
    let replay = record(start("hrp_vs_fsm", 30.0), |session| {
        let switches = session.script(tank).unwrap().journal(|journal| journal.switches.clone());
        seen.push((session.snapshot().tick, session.insight(tank).unwrap(), switches));
    });
    let mut playback = Playback::new(replay).unwrap();
    let plain = |node: &BrainNode| BrainNode { priority: node.priority.map(|_| 0.0), ..node.clone() };
    for (tick, was, switches) in seen.iter().rev().step_by(7) {
        playback.seek(*tick).unwrap();
        let shown = playback.insight(tank).unwrap();
        assert!(shown.brain.iter().map(plain).eq(was.brain.iter().map(plain)));
        assert!(
            shown
                .brain
                .iter()
                .zip(&was.brain)
                .all(|(a, b)| (a.priority.unwrap_or(0.0) - b.priority.unwrap_or(0.0)).abs() < 0.06)
        );
        assert_eq!((&shown.memory, &playback.journal(tank).switches), (&was.memory, switches));
        assert!(tick.0 % 6 != 1 || shown.corners.iter().zip(&was.corners).all(|(a, b)| a.distance(*b) < 0.2));
    }
    assert!(seen.last().unwrap().2.len() > 5);
}

#[test]
fn what_a_script_printed_remembered_and_got_wrong_is_in_its_replay() {
    let body =
        "tank.memory.n = (tank.memory.n or 0) + 1 print('think', tank.memory.n) assert(tank.memory.n < 5, 'too many')";
    let battle = Scene::flat().set("time_limit: 3").bot("bot", at(0, 0), body).start();
    let mut playback = Playback::new(record(battle.session, |_| {})).unwrap();
    playback.seek(Tick(36)).unwrap();
    let insight = playback.insight(TankId(0)).unwrap();
    let journal = playback.journal(TankId(0));
    assert_eq!(
        (&insight.memory[..], &journal.prints[5].kind),
        (&[("n".into(), "6".into())][..], &EntryKind::Print("think 6".into()))
    );
    assert!(matches!(&insight.faults[0].kind, EntryKind::Error(fault) if fault.summary().contains("too many")));
    assert_eq!((journal.prints.len(), insight.faults[0].count), (6, 2));
}

#[test]
fn the_last_ten_matches_are_kept_and_a_renamed_one_for_good() {
    let folder = Folder::new();
    let kept = Kept { folder: folder.write("replays/best.replay", "mine").path("replays") };
    for ticks in [130; 12].into_iter().chain([5]) {
        let mut session = start("quick", 60.0);
        let mut recorder = Recorder::to_kept(&session, kept.clone());
        for _ in 0..ticks {
            session.step();
            recorder.record(&session).unwrap();
        }
        recorder.finish(&session).unwrap();
    }
    assert!(kept.list().iter().map(|(number, ..)| *number).eq((3..=12).rev()), "a match left at once is not kept");
    assert_eq!(Replay::open(&kept.list()[0].2).unwrap().length(), Tick(130));
    assert_eq!(read(folder.path("replays/best.replay")), "mine");
    let newest = kept.list().swap_remove(0).2;
    for renamed in ["mini_arena great", "mini_arena_best", "mini_arena - Copy"] {
        std::fs::copy(&newest, newest.to_str().unwrap().replace("mini_arena", renamed)).unwrap();
    }
    assert_eq!(kept.list().len(), 10, "only those that are listed are ever deleted");
}
