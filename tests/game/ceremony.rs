//! The shape of a match in the window: its introduction, its calls and its ending, and what the controls do meanwhile.

use bevy::prelude::KeyCode;
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::TankId;

use crate::flow::{before_a_match, in_a_match, players_folder, quick};
use crate::folder::Folder;
use crate::windowless::in_folder;

fn with_quick_battle(fields: &str) -> Folder {
    let folder = players_folder();
    folder.write("assets/matches/quick.ron", format!(r#"(map: "field.ron", {fields})"#));
    folder
}

#[test]
fn a_match_is_named_and_counted_down_and_only_a_fresh_press_after_a_second_skips_that() {
    in_folder(with_quick_battle(r#"title: "High noon", score_limit: 3, tanks: [(driver: Human)]"#), || {
        let mut client = before_a_match();
        client.assert_shows("High noon").assert_shows("First to 3").assert_shows("Every tank for itself");
        client.press(KeyCode::KeyX).hold(KeyCode::KeyW);
        for count in ["3", "2", "1"] {
            client.run_frames(19);
            assert!(client.words().contains(&count) && client.session().snapshot().tick.0 == 0, "{:?}", client.words());
        }
        client.wait_for("FIGHT!").run_frames(20).assert_lacks("FIGHT!").assert_lacks("High noon");

        client.press(KeyCode::Escape).choose("Rematch").run_frames(20).press(KeyCode::Space).assert_shows("FIGHT!");
        assert_eq!(client.session().snapshot().tanks[0].stats.shots, 0, "the press that skips is no shot");
    });
}

#[test]
fn a_win_shows_the_final_kill_then_the_podium_then_the_table_and_the_match_stays_as_it_ended() {
    in_folder(players_folder(), || {
        let mut client = in_a_match();
        client.run_frames(40).hold(KeyCode::Space).wait_for("FINISHED!");
        let result = client.session().result();
        client.press(KeyCode::KeyX).assert_shows("FINISHED!");
        client.wait_for("FINAL KILL").assert_shows("Target").run_frames(60).assert_shows("FINAL KILL");
        client.wait_for("You win!").assert_shows("1st  You  (1)").assert_lacks("KILLS");
        client
            .press(KeyCode::KeyX)
            .wait_for("Any key for the scores")
            .assert_shows("WRECKING BALL")
            .assert_lacks("KILLS");
        client.press(KeyCode::KeyX).assert_shows("KILLS").assert_shows("Rematch");
        assert_eq!(client.session().result(), result);
    });
}

#[test]
fn a_match_that_is_introduced_and_ended_in_the_window_is_the_one_that_is_played_without() {
    in_folder(with_quick_battle("time_limit: 33, tanks: [(driver: Random, count: 6, life: 9)]"), || {
        let mut client = before_a_match();
        client.wait_for("30 seconds left").wait_for("TIME!").wait_for("KILLS");
        let mut alone = Session::start(quick(), Options::default()).unwrap();
        while !alone.snapshot().is_over() {
            alone.step();
        }
        assert_eq!(client.session().result(), alone.result());
    });
}

#[test]
fn a_trigger_that_is_held_as_one_weapon_empties_does_not_fire_the_next() {
    let ammo = r#"{"cannon": 0, "machine gun": 5, "rocket": 2, "mine": 2}"#;
    in_folder(with_quick_battle(&format!("tanks: [(driver: Human, at: (0, 0), ammo: {ammo})]")), || {
        let mut client = in_a_match();
        client.press(KeyCode::Digit2).hold(KeyCode::Space).run_frames(200);
        assert_eq!(client.session().snapshot().tank(TankId(0)).ammo, [0, 0, 2, 2]);
        client.release(KeyCode::Space).press(KeyCode::Space);
        assert_eq!(client.session().snapshot().tank(TankId(0)).ammo, [0, 0, 1, 2]);
    });
}

#[test]
fn a_player_with_no_lives_left_is_told_so_and_can_skip_to_the_end() {
    let tanks = r#"[(driver: Human, at: (0, 146), facing: 180), (name: "Hal", driver: Idle), (driver: Idle)]"#;
    let folder = with_quick_battle(&format!("mode: LastTankStanding, tanks: {tanks}"));
    folder.write("assets/rules.ron", "(survival: (lives: 1))");
    in_folder(folder, || {
        let mut client = in_a_match();
        client.press(KeyCode::Enter).hold(KeyCode::KeyW).wait_for("You are out.  Watching").assert_shows("Enter skips");
        assert!(client.session().snapshot().tick.seconds() < 10.0);
        client.release(KeyCode::KeyW).press(KeyCode::Enter).run_frames(100);
        assert!(client.session().snapshot().is_over());
    });
}

#[test]
fn results_that_do_not_fit_scroll_to_the_last_row() {
    in_folder(with_quick_battle(r#"time_limit: 1, tanks: [(name: "Tank", driver: Idle, count: 40)]"#), || {
        let mut client = before_a_match();
        client.wait_for("TIME!").press(KeyCode::Escape).assert_shows("of 40").assert_lacks("Tank 40");
        client.press(KeyCode::ArrowRight).press(KeyCode::ArrowRight).assert_shows("Tank 40").assert_shows("40 of 40");
    });
}

#[test]
fn a_bot_in_sight_says_that_it_has_spotted_you_and_one_behind_a_wall_says_nothing() {
    let folder = with_quick_battle(
        r#"tanks: [(driver: Human, at: (0, 0), facing: 0), (driver: Script("fsm"), at: (-9, -30), ammo: 9),
            (driver: Script("hidden.lua"), at: (14, -20))]"#,
    );
    let wall = "obstacles: [Wall(from: (6, -12), to: (30, -12), thickness: 1, height: 4)]";
    folder.write("assets/matches/field.ron", format!("(size: (120, 120), {wall})"));
    folder.write("assets/matches/hidden.lua", "return function(tank) tank:show_sign('Boo') end");
    in_folder(folder, || {
        in_a_match().wait_for("Spotted you").assert_lacks("Boo");
    });
}

#[test]
fn equal_scores_share_a_place_on_the_podium_and_in_the_table_and_long_names_keep_their_numbers() {
    in_folder(with_quick_battle("time_limit: 1, tanks: [(driver: Idle, count: 11), (driver: Human)]"), || {
        let mut client = before_a_match();
        client.wait_for("You are joint 1st of 12").assert_shows("1st  Practice targe… 2").assert_lacks("2nd");
        client.press(KeyCode::Escape).assert_shows("Practice targ… 11");
        assert!(!client.words().contains(&"2"), "{:?}", client.words());
    });
}
