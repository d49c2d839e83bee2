//! The workshop in the whole client, with no window.

use bevy::prelude::KeyCode;
use bjs_arena::files::Library;
use bjs_arena::missions::{Course, ProgressFile};
use bjs_arena::sim::TankId;

use crate::folder::{Folder, checkout, read};
use crate::windowless::{Client, in_folder};

fn editing_hrp() -> Client {
    let mut client = Client::at_the_title();
    client.choose("Workshop").choose("Edit the bot").wait_for("collect life");
    client
}

fn own_copy() -> std::path::PathBuf {
    Library::data_folder().unwrap().join("ai_scripts/tanks/hrp.lua")
}

fn running_text(client: &Client, tank: u16) -> String {
    client.session().script(TankId(tank)).unwrap().sources()[0].text.to_string()
}

#[test]
fn a_shipped_bot_is_saved_as_a_copy_which_the_menu_puts_back_and_keeps_as_a_version() {
    in_folder(Folder::new(), || {
        let shipped = read(checkout("ai_scripts/tanks/hrp.lua"));
        let mut client = editing_hrp();
        client.press_with_ctrl(KeyCode::Home).type_text("-- mine").press(KeyCode::Enter);
        assert!(!own_copy().exists());
        client.press_with_ctrl(KeyCode::KeyS).assert_shows("Saved");
        assert_eq!(read(own_copy()), format!("-- mine\n{shipped}"));

        client.press(KeyCode::Escape).press(KeyCode::Escape).choose("Title screen").choose("Workshop");
        client.choose("tanks/hrp.lua").assert_shows("is the game's own again");
        assert!(!own_copy().exists());
        client.choose("Edit the bot").wait_for("collect life").assert_lacks("-- mine");
        client.click("Versions").click("Fight").run_frames(10);
        assert_eq!(
            [running_text(&client, 0), running_text(&client, 3)],
            [shipped.clone(), format!("-- mine\n{shipped}")]
        );
        client.click("Restore").assert_shows("-- mine");
    });
}

#[test]
fn leaving_asks_about_unsaved_work_and_discarding_it_gives_the_tank_its_saved_script() {
    in_folder(Folder::new(), || {
        let mut client = editing_hrp();
        client.type_text("-- mine").press(KeyCode::Enter).run_frames(20);
        assert!(running_text(&client, 0).starts_with("-- mine\n"));
        client.press_with_ctrl(KeyCode::KeyQ).assert_shows("Save your changes?").press(KeyCode::Escape);
        assert!(!client.assert_lacks("Save your changes?").assert_shows("-- mine").has_quit());
        client
            .press(KeyCode::F2)
            .assert_shows("Save your changes?")
            .click("Discard")
            .run_frames(3)
            .assert_lacks("Try it");
        assert!(running_text(&client, 0).starts_with("-- A tank") && !own_copy().exists());
        client.press(KeyCode::F2).assert_shows("Try it").assert_lacks("-- mine");
    });
}

#[test]
fn unsaved_work_outlives_a_crash_and_is_offered_in_the_menu() {
    in_folder(Folder::new(), || {
        let mut client = editing_hrp();
        client.type_text("local mine = 1").press(KeyCode::Enter).run_frames(6);
        std::mem::forget(client);
        let mut client = Client::at_the_title();
        client.choose("Workshop").choose("tanks/hrp.lua").wait_for("was recovered").assert_shows("local mine = 1");
    });
}

#[test]
fn a_save_makes_no_needless_copy_and_makes_anew_one_that_was_deleted() {
    in_folder(Folder::new(), || {
        let mut client = editing_hrp();
        client.press_with_ctrl(KeyCode::KeyS).assert_shows("Nothing has changed");
        client.type_text("-- mine").press(KeyCode::Enter).press_with_ctrl(KeyCode::KeyS);
        std::fs::remove_file(own_copy()).unwrap();
        client.press_with_ctrl(KeyCode::KeyS);
        assert!(read(own_copy()).starts_with("-- mine"));
    });
}

#[test]
fn errors_are_marked_as_they_are_typed_and_names_are_completed_with_their_help() {
    in_folder(Folder::new(), || {
        let mut client = editing_hrp();
        client.press_with_ctrl(KeyCode::End).type_text("tank:path_c").assert_shows("hrp.lua:8: Expected");
        client.assert_shows("The cost of the best path").press(KeyCode::Tab).assert_shows("tank:path_cost");
        client.press_with_ctrl(KeyCode::KeyZ).assert_lacks("tank:path").assert_lacks("Expected");
        client.press_with_ctrl(KeyCode::Home).type_text("nothing()").press(KeyCode::Enter);
        client.wait_for("hrp.lua:1: ").assert_shows("The tank runs on as it was");
        client.press_with_ctrl(KeyCode::KeyF).type_text("TUNE").assert_shows("1 of 4");
        client.press(KeyCode::Enter).assert_shows("2 of 4");
    });
}

#[test]
fn a_new_bot_is_changed_from_the_palette_and_found_to_be_worse() {
    in_folder(Folder::new(), || {
        let skill = "local function sulk()\n  return require('lib.node').action('sulk', function(t) t:stop() end)\nend\nreturn sulk\n";
        let data = Library::data_folder().unwrap();
        std::fs::create_dir_all(data.join("ai_scripts/skills")).unwrap();
        std::fs::write(data.join("ai_scripts/skills/sulk.lua"), skill).unwrap();
        let mut client = Client::at_the_title();
        client.choose("Workshop").go_to("Name").type_text("Zoë").choose("New bot").wait_for("live and win");
        client
            .click("fire_on_the_move()")
            .type_text("sul")
            .click("sulk()")
            .assert_shows(r#"local sulk = require("skills.sulk")"#);
        client.click_beside("…", "shoot").click("Remove").assert_lacks(r#"rule "shoot""#);
        client.click("Try it").wait_for("Worse").press_with_ctrl(KeyCode::KeyS);
        assert!(read(data.join("ai_scripts/tanks/Zoë.lua")).ends_with("  sulk(),\n}\n"));
    });
}

#[test]
fn a_lesson_is_written_and_passed_in_the_editor() {
    in_folder(Folder::new(), || {
        let first = &Course::School.missions()[0];
        let mut client = Client::at_the_title();
        client
            .choose("School")
            .press(KeyCode::Enter)
            .choose("Open my script")
            .click("Save and test")
            .wait_for("0 of 10");
        client.click("1").press_with_ctrl(KeyCode::KeyA);
        for line in first.solution().unwrap().text.lines().filter(|line| !line.is_empty()) {
            client.type_text(line.trim()).press(KeyCode::Enter);
        }
        client.click("Save and test").wait_for("10 of 10").run_frames(2);
        assert!(ProgressFile::standard().unwrap().read().0.has_passed(first));
    });
}

#[test]
fn a_refused_name_stays_to_be_mended_and_spoils_no_choice() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        client.choose("Workshop").go_to("Name").type_text("a.b").choose("New bot").assert_shows("cannot be the name");
        client.choose("Edit the bot").wait_for("collect life");
    });
}

#[test]
fn a_number_that_is_being_typed_is_taken_up_by_saving_by_another_tab_and_by_leaving() {
    in_folder(Folder::new(), || {
        let mut client = editing_hrp();
        client.click("25").type_text("12").press_with_ctrl(KeyCode::KeyS).assert_shows("Saved");
        assert!(read(own_copy()).contains("fighting_distance = 12,"));
        client.click("12").type_text("13").click("Versions").assert_shows("fighting_distance = 13,");
        client.press_with_ctrl(KeyCode::KeyS).click("Diagram").click("13").type_text("14");
        client.press(KeyCode::F2).assert_shows("Save your changes?").press(KeyCode::Enter);
        assert!(read(own_copy()).contains("fighting_distance = 14,"));
    });
}

#[test]
fn esc_gives_up_a_number_of_a_maps_piece_and_leaves_the_piece_selected() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        client.choose("Workshop").choose("New map").wait_for("Every place can be reached");
        client.click("Rock").click("S").press(KeyCode::Escape).assert_shows("nudge");
        client.click_beside("3", "radius").type_text("17").press(KeyCode::Escape).assert_shows("nudge");
        assert!(!client.words().contains(&"17"));
        client.press(KeyCode::Escape).assert_lacks("nudge");
    });
}
