//! Both editors in the real window, driven by xdotool.

use glam::Vec2;

use crate::folder::{Folder, checkout, read};
use crate::screen::{Game, Screen};

const BRAIN: &str = "ai_scripts/brains/hrp.lua";

/// The editor's clock is among the words, so they change in each frame.
fn wait_for_frames(game: &mut Game) {
    for _ in 0..2 {
        let before = game.read(|_| true);
        game.read(|labels| labels != before);
    }
}

#[test]
fn a_rule_is_changed_by_dragging_and_another_is_typed_and_only_those_lines_change() {
    let shipped = read(checkout(BRAIN)).replace('\n', "\r\n");
    let folder = Folder::new();
    folder.write(BRAIN, &shipped).write("field.ron", crate::screen::FIELD);
    let tanks = r#"(driver: Human, at: (0, 0), ammo: 6), (driver: Script("hrp"), at: (140, 140))"#;
    folder.write("m.ron", format!(r#"(map: "field.ron", tanks: [{tanks}])"#));
    let mut game = Game::start(Screen::new(), folder, "play m.ron --json");
    game.wait_for("ARMOUR");
    game.focus();
    game.screen.xdotool("key F2");

    let number = game.place_beside("50", "collect ammo");
    game.point_at(number);
    wait_for_frames(&mut game);
    game.screen.xdotool("mousedown 1");
    wait_for_frames(&mut game);
    game.point_at(number + Vec2::X * 50.0);
    game.wait_for(r#"rule "collect ammo"  { priority = 70,"#);
    game.screen.xdotool("mouseup 1");

    game.click("collect armour");
    game.wait_for("▶");
    wait_for_frames(&mut game);
    let rule = r#"rule "wait" { priority = 999, act = function(tank) print("waiting here") end },"#;
    for word in rule.split(' ') {
        game.screen.xdotool(&format!("type -- {word}"));
        game.screen.xdotool("key space");
    }
    game.screen.xdotool("key BackSpace Return");
    game.expect("waiting here");
    assert_eq!(read(game.folder.path(BRAIN)), shipped, "it runs before it is saved");

    game.input("key ctrl+s", "Reloaded");
    let after_the_prize = format!("prize.collect() }},\r\n    {rule}\r\n");
    let meant = shipped.replace("priority = 50", "priority = 70").replace("prize.collect() },\r\n", &after_the_prize);
    assert_eq!(read(game.folder.path(BRAIN)), meant);
    let you = &game.quit()["tanks"].as_array().unwrap().iter().find(|tank| tank["name"] == "You").unwrap().clone();
    assert!(you["shots"] == 0 && you["distance"].as_f64().unwrap() < 1.0, "typing drove the tank: {you}");
}

#[test]
fn a_map_is_built_while_bots_fight_on_it_and_is_driven_on_and_keeps_its_comments() {
    let before =
        "// Mine.\r\n(\r\n    size: (100, 100), // small\r\n    spawns: [(0, 0), (30, 30), (-30, 30)],\r\n)\r\n";
    let folder = Folder::new();
    folder.write("mine.ron", before);
    let mut game = Game::start(Screen::new(), folder, "map mine.ron");
    game.wait_for("Every place can be reached");
    game.focus();
    let spawn = game.place_beside("S", "S");
    game.click("Rock");
    game.wait_for("places it");
    game.point_at(spawn);
    game.screen.xdotool("click 1");
    game.wait_for("this spawn point is inside an obstacle");

    game.screen.xdotool("key Escape");
    game.wait_for("nudge");
    game.click("4 m");
    game.wait_for("nudge by 4 m");
    game.screen.xdotool("key Up Up Up");
    game.wait_for("Every place can be reached");
    game.screen.xdotool("key F2");
    game.wait_for("back to the editor");
    game.wait_for("ARMOUR");
    game.screen.xdotool("key ctrl+q");
    game.wait_for("Save your changes?");
    game.screen.xdotool("key Return");
    assert_eq!(game.ending().0.code(), Some(0));
    let rock = "    obstacles: [\r\n        Rock(at: (0, -12), radius: 3, height: 3),\r\n    ],\r\n)\r\n";
    assert_eq!(read(game.folder.path("mine.ron")), before.replace("\n)\r\n", &format!("\n{rock}")));
    game.folder.bjs("check mine.ron").succeeded();
}
