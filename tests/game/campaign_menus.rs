//! The campaign and the school in the window, from the title screen.

use bevy::prelude::KeyCode;
use bjs_arena::client::Opening;
use bjs_arena::content::{Difficulty, Overrides, Setup};
use bjs_arena::files::Library;
use bjs_arena::missions::{Course, ProgressFile};
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{Board, Input, Medal, Text, Verdict};

use crate::flow::players_folder;
use crate::folder::{Folder, read};
use crate::windowless::{Client, in_folder};

fn numbered(course: Course, index: usize) -> String {
    format!("{}.  {}", index + 1, course.missions()[index].title())
}

/// Ends the mission as its referee would, with the first and the last of three medals.
fn pass(client: &mut Client) {
    let medals = [true, false, true].map(|holds| Medal { text: Text::of("A medal"), holds }).into();
    let verdict = Verdict { passed: true, reason: Text::of("Well done."), ..Verdict::default() };
    while !client.session().snapshot().is_over() {
        let board = Board { medals: Vec::clone(&medals), verdict: Some(verdict.clone()), ..Board::default() };
        client.change(Input::Board(Box::new(board))).run_frames(1);
    }
}

#[test]
fn winning_a_mission_saves_its_medals_opens_the_next_and_offers_the_enemys_mind() {
    in_folder(Folder::new(), || {
        let [first, second] = [0, 1].map(|index| &Course::Campaign.missions()[index]);
        let mut client = Client::at_the_title();
        client
            .choose("Campaign")
            .assert_shows("0 of ")
            .assert_shows("Win mission 1")
            .choose(&numbered(Course::Campaign, 0))
            .assert_shows("Finish the mission");
        client.go_to("Difficulty").press(KeyCode::ArrowRight).choose("Start").assert_shows("Mission 1  ·  Hard");
        client.skip_intro().run_frames(50).assert_lacks("{");
        pass(&mut client);
        client.wait_for("Mission complete").wait_for("Any key goes on").press(KeyCode::KeyX).assert_shows("Well done.");

        let (progress, _) = ProgressFile::standard().unwrap().read();
        assert_eq!(progress.best(first, Difficulty::Hard).unwrap().medals, [1, 3].into());
        client.choose("Next mission").assert_shows(second.title()).choose("Start").skip_intro().run_frames(200);
        pass(&mut client);
        client.wait_for("Any key goes on").press(KeyCode::KeyX).choose("Read its mind");
        client
            .assert_shows("Timeline")
            .assert_shows(second.file.featured.as_ref().unwrap())
            .assert_lacks("No script is running");
        client.press(KeyCode::Escape).press(KeyCode::Escape).choose("All missions").assert_shows("4 of ");
    });
}

#[test]
fn a_failed_mission_says_why_and_is_tried_again_at_once_and_its_words_name_the_players_own_keys() {
    let folder = players_folder();
    folder.write("assets/matches/m.ron", r#"(map: "field.ron", referee: "m.lua", tanks: [(driver: Human), (name: "Lurker", driver: Idle, reserve: true)])"#);
    let body = "battle:goal('Dash with {Dash}', 'open', '1 of 2') battle:say('Hold {forward} {on}', 'HQ') battle:mark('reach', 9, 9, 1, 'Gate')";
    folder.write(
        "assets/matches/m.lua",
        format!("return function(battle) {body} if battle.time > 2 then battle:fail('Too slow for {{Dash}}.') end end"),
    );
    in_folder(folder, || {
        let setup = Setup::load("m", &Overrides::default(), &Library::standard()).unwrap();
        let mut client = Client::open(Session::start(setup, Options::PLAY).unwrap(), Opening::Play);
        client
            .skip_intro()
            .assert_shows("HQ   Hold W {on}")
            .assert_shows("Dash with Shift")
            .assert_shows("1 of 2")
            .assert_shows("Gate");
        client.hold(KeyCode::Tab).run_frames(3).assert_shows("KILLS").assert_lacks("Lurker").release(KeyCode::Tab);
        client.wait_for("Mission failed").run_frames(3).assert_shows("Too slow for Shift.").press(KeyCode::KeyR);
        client.assert_shows("ARMOUR").assert_lacks("Mission failed");
        assert!((1..30).contains(&client.session().snapshot().tick.0));
    });
}

#[test]
fn a_second_player_joins_a_mission_beside_the_first() {
    in_folder(Folder::new(), || {
        let mut client = Client::at_the_title();
        client
            .choose("Campaign")
            .press(KeyCode::Enter)
            .choose("Players")
            .choose("Start")
            .skip_intro()
            .assert_shows("Player 2");
        let tanks = &client.session().snapshot().tanks;
        assert!(tanks[1].alive() && !tanks[1].is_enemy_of(&tanks[0]) && tanks[1].at().distance(tanks[0].at()) < 12.0);
    });
}

#[test]
fn a_lesson_is_failed_watched_where_it_went_wrong_and_then_passed() {
    in_folder(Folder::new(), || {
        let first = &Course::School.missions()[0];
        let mut client = Client::at_the_title();
        client
            .choose("School")
            .choose(&numbered(Course::School, 0))
            .choose("Open my script")
            .assert_shows(&first.key());
        let script = first.own_script(None).unwrap();
        assert!(read(&script).contains("function"));
        client.assert_shows("Save and test").press(KeyCode::Escape).press(KeyCode::Escape).choose("Back to the lesson");
        client.choose("Hint").assert_shows("HINT 1").choose("Test").wait_for("Not yet").assert_lacks("Next lesson");
        let seed = format!("Seed {}", first.file.seed);
        client
            .choose(&seed)
            .wait_for("Failed at")
            .press(KeyCode::Escape)
            .choose("Back to the lesson")
            .assert_shows(&seed);

        client.choose("Watch it run").skip_intro();
        std::fs::write(&script, &*first.solution().unwrap().text).unwrap();
        client
            .wait_for("This run passed")
            .run_frames(3)
            .choose("Back to the lesson")
            .choose("Test")
            .wait_for("✓ Passed");
        assert!(ProgressFile::standard().unwrap().read().0.has_passed(first));
        client.run_frames(2).choose("Next lesson").assert_shows("Lesson 2").assert_lacks("HINT 1");
    });
}
