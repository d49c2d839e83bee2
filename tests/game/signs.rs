//! What bots show of their minds, and who is shown it.

use bjs_arena::replay::{Playback, Replay};
use bjs_arena::sim::{MindSign, TankId, Tick};

use crate::folder::Folder;
use crate::party::{Party, named};
use crate::scene::{Scene, at};

const WALL: &str = "obstacles: [Wall(from: (-15, -10), to: (15, -10), thickness: 1, height: 4)]";

#[test]
fn a_shipped_brain_shows_that_it_has_spotted_an_enemy_is_fleeing_or_wants_ammo() {
    for (staging, sign) in [("", MindSign::Spotted), ("life: 5", MindSign::Fleeing), ("ammo: 0", MindSign::Ammo)] {
        let scene = Scene::on("bonuses: [(kind: \"ammo\", at: (60, 60))]").player(at(0, -22));
        let mut battle = scene.driven_by("bot", at(0, 0), "Script(\"fsm\")").with(staging).start();
        assert_eq!(battle.run_seconds(0.6).tank("bot").sign, sign);
    }
}

#[test]
fn the_simplest_bots_too_show_that_they_have_spotted_an_enemy() {
    for driver in ["Random", "Script(\"starter\")"] {
        let mut battle = Scene::flat().player(at(0, -22)).driven_by("bot", at(0, 0), driver).start();
        assert_eq!(battle.run_seconds(0.6).tank("bot").sign, MindSign::Spotted);
    }
}

#[test]
fn a_state_or_a_rule_gives_a_sign_over_that_of_its_act_and_it_goes_when_the_brain_switches() {
    let brain = r#"local m, p, search = require("lib.machine"), require("lib.plan"), require("skills.search")
        local function after(seconds) return function(tank) return tank.time > seconds end end
        return m.machine "m" {
          m.state "a" { sign = "Hello", act = search(), m.to "b" { when = after(1) } },
          m.state "b" { act = p.plan "p" { p.rule "r" { sign = "ammo", act = search() } }, m.to "c" { when = after(2) } },
          m.state "c" { act = search(), m.to "d" { when = after(3) } },
          m.state "d" {},
        }"#;
    let mut battle = Scene::flat().script("bot", at(0, 0), brain).start();
    let shown = [0; 4].map(|_| battle.run_seconds(1).tank("bot").sign.text().map(str::to_owned));
    assert_eq!(shown, [Some("Hello"), Some("ammo"), Some("searching"), None].map(|sign| sign.map(str::to_owned)));
}

#[test]
fn a_scripts_own_sign_is_short_safe_text_that_lasts_as_long_as_it_says() {
    let shout = r#"if tank.time < 0.15 then tank:show_sign("Иван\27" .. ("!"):rep(99), 1) end"#;
    let mut battle = Scene::flat().bot("bot", at(0, 0), shout).start();
    assert_eq!(battle.run_seconds(0.9).tank("bot").sign.text(), Some(r"Иван\u{1b}!!!!!!!!!!"));
    assert_eq!(battle.run_seconds(0.5).tank("bot").sign, MindSign::None);
}

#[test]
fn a_script_reads_a_sign_only_on_a_tank_in_sight() {
    let scene = Scene::on(WALL).bot("reader", at(0, 0), "print(tank:contact(2).sign)");
    let mut battle = scene.bot("bot", at(0, 20), "tank:show_sign('boo')").start();
    assert_eq!(battle.run_seconds(0.5).last_print("reader"), "boo");
    assert_eq!(battle.place("bot", at(0, -20)).run_seconds(0.5).last_print("reader"), "nil");
}

fn folder_with_a_shouter() -> Folder {
    let folder = Folder::new();
    folder.write("boo.lua", "return function(tank) tank:show_sign(tank.time < 1 and 'Bü!' or 'life') end");
    folder.write("walled.ron", format!("(size: (120, 120), {WALL})"));
    folder
}

const TWO_SHOUTERS: &str = r#"(map: "walled.ron", time_limit: 3, tanks: [(driver: Human, at: (0, 0)),
    (driver: Script("boo.lua"), at: (0, 20)), (driver: Script("boo.lua"), at: (0, -20))])"#;

#[test]
fn a_guest_is_sent_a_sign_only_of_a_tank_in_sight() {
    let mut party = Party::hosted(folder_with_a_shouter(), &[TWO_SHOUTERS], crate::party::options());
    party.join(named("Ann"));
    let tanks = &party.run_seconds(0.3).players[0].remote().snapshot().tanks;
    assert!(tanks[2].is_present(), "it is on the radar");
    assert_eq!([1, 2].map(|tank| tanks[tank].sign.text()), [Some("Bü!"), None]);
}

#[test]
fn a_replay_shows_the_signs_and_verifies() {
    let folder = folder_with_a_shouter();
    folder.write("m.ron", TWO_SHOUTERS).result("m.ron --record r");
    let mut playback = Playback::new(Replay::open(&folder.path("r")).unwrap()).unwrap();
    for (tick, sign) in [(150, "life"), (30, "Bü!")] {
        playback.seek(Tick(tick)).unwrap();
        assert_eq!(playback.snapshot().tank(TankId(1)).sign.text(), Some(sign));
    }
    playback.replay().verify().unwrap();
}
