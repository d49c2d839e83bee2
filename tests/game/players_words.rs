//! What the menus and the HUD tell a player: their own words, and only what is true.

use bevy::prelude::KeyCode;
use bjs_arena::content::Skill;

use crate::flow::{before_a_match, in_a_match, players_folder};
use crate::folder::{Folder, assert_says, read};
use crate::windowless::{Client, in_folder};

#[track_caller]
fn assert_names_no_file(client: &mut Client) -> &mut Client {
    for part in [".lua", ".ron", "ai_scripts", "hrp", "fsm", "_", "/"] {
        client.assert_lacks(part);
    }
    client
}

#[test]
fn no_page_names_a_script_a_file_or_a_path() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        for page in ["Your tank", "More battles", "Replays", "Settings"] {
            assert_names_no_file(client.choose(page)).press(KeyCode::Escape);
        }
        assert_names_no_file(client.choose("Set up a battle").choose("Save")).assert_shows("Saved as");
        assert_names_no_file(client.choose("Load")).assert_shows("Mini arena deathmatch 1").press(KeyCode::Escape);
        client.choose("+ Add bots");
        for _ in 0..10 {
            assert_names_no_file(client.press(KeyCode::ArrowRight));
        }
        assert_names_no_file(client.choose("Done").choose("Start").skip_intro().hold(KeyCode::Tab).run_frames(3));
        assert_names_no_file(client.release(KeyCode::Tab).press(KeyCode::Escape)).assert_shows("Paused");
    });
}

#[test]
fn a_battle_is_chosen_by_its_title_and_played_with_the_players_class() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        client.choose("Your tank").press(KeyCode::ArrowRight).assert_shows("hard to kill");
        client.go_to("Paint").press(KeyCode::ArrowRight).assert_shows("Orange").choose("Done");
        client.choose("More battles").assert_shows("Four against four in the lanes").choose("Flags of Old town");
        client.assert_shows("Capture the flag").skip_intro().assert_shows("Heavy").assert_shows("ORANGE");
        assert_says(&read("config/bjs-arena/settings.ron"), &["heavy", "#f57a1f"]);
    });
}

#[test]
fn quick_battle_starts_gentle_and_one_row_makes_it_harder() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        client.assert_shows("Gentle").go_to("Difficulty").press(KeyCode::ArrowRight).press(KeyCode::ArrowRight);
        client.choose("Quick battle");
        assert!(client.session().setup().seats[1..].iter().all(|seat| seat.skill == Skill::Hard));
    });
}

#[test]
fn binding_a_key_that_is_in_use_swaps_them_and_says_so() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        client.choose("Settings").choose("Keys and buttons").choose("Forward").press(KeyCode::KeyS);
        client.assert_shows("Swapped: Reverse had S, and now has W.");
    });
}

#[test]
fn at_twice_the_size_the_menus_and_the_hud_still_hold_what_matters() {
    let folder = players_folder();
    folder.write("config/bjs-arena/settings.ron", "(ui_scale: 2.0, seen_controls: true)");
    in_folder(folder, || {
        let mut client = Client::at_the_title();
        client.choose("Settings").go_to("Interface size").press(KeyCode::ArrowRight).assert_shows("200%");
        client.press(KeyCode::Escape).choose("Quick battle").skip_intro().assert_shows("CANNON");
        client.run_frames(40).press(KeyCode::Space).wait_for("FINISHED!").press(KeyCode::Escape).assert_shows("SCORE");
    });
}

#[test]
fn the_free_camera_shows_its_keys() {
    let folder = players_folder();
    folder.write("assets/matches/quick.ron", r#"(map: "field.ron", tanks: [(driver: Idle)])"#);
    in_folder(folder, || {
        in_a_match()
            .run_frames(200)
            .assert_lacks("sink")
            .press(KeyCode::KeyF)
            .assert_shows("W A S D fly")
            .assert_shows("Q E sink, rise");
    });
}

#[test]
fn a_script_that_is_broken_at_launch_is_not_said_to_run_on() {
    let folder = players_folder();
    folder.write("assets/matches/sentry.lua", "return 5 +");
    in_folder(folder, || {
        let mut client = before_a_match();
        client.skip_intro().assert_shows("Its tank stands still").assert_lacks("runs on");
        std::fs::write("assets/matches/sentry.lua", "return function() end").unwrap();
        client.wait_for("New brain: Sentry").run_frames(10);
        std::fs::write("assets/matches/sentry.lua", "return 6 +").unwrap();
        client.wait_for("What was running runs on");
    });
}

#[test]
fn the_editor_names_the_file_for_an_outside_one_and_esc_closes_a_list_before_the_inspector() {
    in_folder(players_folder(), || {
        let mut client = in_a_match();
        client
            .press(KeyCode::KeyI)
            .click("Edit this bot")
            .click("Outside editor")
            .assert_shows("sentry.lua, and save it");
        client.press(KeyCode::Escape).press(KeyCode::ArrowRight).assert_lacks("sentry.lua, and save it");
        client.click("Target  ·  idle").assert_shows("You  ·  human");
        client.press(KeyCode::Escape).assert_lacks("You  ·  human").assert_shows("Step (N)");
        client.press(KeyCode::Escape).assert_lacks("Step (N)");
    });
}

#[test]
fn a_new_battle_is_set_up_with_the_class_that_the_player_chose() {
    let folder = players_folder();
    folder.write("config/bjs-arena/settings.ron", r#"(class: "sniper")"#);
    in_folder(folder, || {
        Client::at_the_title().choose("Set up a battle").choose("Start").skip_intro().assert_shows("Sniper");
    });
}
