//! Playing in the real window.

use std::collections::HashSet;

use glam::Vec2;

use crate::folder::{Folder, Ran, assert_says, read};
use crate::screen::{FIELD, Game, MATCH, Screen, WITNESS, staged};

/// The middle of the pixels that are `wanted`, among those between two corners.
fn middle_of(pixels: &[(Vec2, [u8; 3])], wanted: fn([i32; 3]) -> bool, from: [f32; 2], to: [f32; 2]) -> Option<Vec2> {
    let is_wanted =
        |&&(at, its): &&(Vec2, [u8; 3])| wanted(its.map(i32::from)) && at.clamp(from.into(), to.into()) == at;
    let places: Vec<Vec2> = pixels.iter().filter(is_wanted).map(|(at, _)| *at).collect();
    (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
}

fn is_white(colour: [i32; 3]) -> bool {
    colour.iter().all(|&channel| channel > 235)
}

/// Grass is a yellower green than a life bar is.
fn is_cool_green([red, green, blue]: [i32; 3]) -> bool {
    green > blue + 50 && blue > red + 15
}

#[test]
fn keys_and_mouse_drive_aim_and_fire_and_a_saved_script_reloads() {
    let mut game = Game::open(Screen::new());
    game.input("keydown w", "now moving");
    game.expect("now away");
    game.input("keyup w", "no longer moving");
    game.input("key space", "fired cannon");
    game.input("mousemove_relative 200 0", "now aimed");
    game.input("key 3 mousedown 1", "fired rocket");
    game.input("mouseup 1 keydown d", "now turned");
    game.screen.xdotool("keyup d");
    game.folder.write("witness.lua", "return function() print('a new brain') end");
    game.expect("a new brain");

    let result = game.quit();
    let you = &result["tanks"][0];
    let witness = &result["tanks"][1];
    assert!(
        you["distance"].as_f64() > Some(1.0) && you["shots"].as_u64() >= Some(2) && witness["reloads"] == 1,
        "{result}"
    );
}

#[test]
fn the_same_keys_drive_on_an_azerty_keyboard_and_keys_and_mouse_are_let_go_when_the_player_leaves() {
    let screen = Screen::of_size(1500, 720);
    screen.set_layout("fr");
    let mut game = Game::open(screen);
    game.input("keydown z", "now moving");
    let can_leave = |screen: &Screen| screen.xdotool("mousemove 1499 9 getmouselocation").starts_with("x:1499 ");
    assert!(!can_leave(&game.screen));
    game.input("windowfocus 0", "no longer moving");
    assert!(can_leave(&game.screen));
}

#[test]
fn a_czech_keyboard_picks_weapons_and_the_match_pauses_when_the_player_leaves_if_that_is_set() {
    let screen = Screen::new();
    let folder = staged();
    screen.set_layout("cz");
    folder.write("config/bjs-arena/settings.ron", "(pause_when_away: true, seen_controls: true)");
    let mut game = Game::start(screen, folder, "play m.ron");
    game.expect("now running");
    game.focus();
    game.input("key scaron keydown space", "fired rocket");
    game.read(|labels| !labels.is_empty() && labels.iter().all(|label| label.text != "Paused"));
    game.screen.xdotool("keyup space windowfocus 0");
    game.wait_for("Paused");
}

#[test]
fn the_reticle_and_a_name_tag_keep_their_places_at_any_display_scale() {
    let places = |scale: f32| {
        let screen = Screen::of_size((1280.0 * scale) as u32, (720.0 * scale) as u32);
        let folder = staged();
        let mut command = screen.bjs(folder.write("m.ron", MATCH.replace("(-20, 0)", "(16, -24)")), "play m.ron");
        command.env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        folder.write("witness.lua", "return function(tank) if tank.time > 1 then print('settled') end end");
        let mut game = Game::spawn(command, screen, folder);
        game.expect("settled");
        game.screen.look(|pixels| {
            let reticle = middle_of(pixels, is_white, [0.45, 0.3], [0.55, 0.6]);
            reticle.zip(middle_of(pixels, is_cool_green, [0.55, 0.2], [0.8, 0.6]))
        })
    };
    let (reticle, tag) = places(1.0);
    assert!((reticle.x - 0.5).abs() < 0.003, "{reticle}");
    for scaled in [1.25, 2.0].map(places) {
        assert!(
            scaled.0.distance(reticle) < 0.005 && scaled.1.distance(tag) < 0.005,
            "{scaled:?}, not {reticle} {tag}"
        );
    }
}

#[test]
fn at_a_scale_of_two_the_window_fits_its_screen() {
    let screen = Screen::of_size(1600, 900);
    let folder = staged();
    let mut command = screen.bjs(&folder, "play m.ron");
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    let mut game = Game::spawn(command, screen, folder);
    game.expect("now running");
    assert_says(&game.screen.xdotool("search --name BJS.Arena getwindowgeometry"), &["1440x810"]);
}

#[test]
fn the_inspector_stays_on_its_tank_when_a_shared_module_is_saved() {
    let folder = staged();
    let tanks =
        r#"(name: "a", driver: Script("bot.lua"), at: (0, 0)), (name: "b", driver: Script("bot.lua"), at: (60, 0))"#;
    let brain = "local x, z return function(tank) x, z = x or tank.x, z or tank.z
        print(tank:distance_to(x, z) > 2 and 'was moved' or 'WORD') end";
    folder.write("m.ron", format!(r#"(map: "field.ron", tanks: [{tanks}])"#));
    folder.write("bot.lua", "return require('shared')").write("shared.lua", brain);
    let mut game = Game::start(Screen::new(), folder, "play m.ron");
    game.expect("WORD");
    game.focus();
    game.screen.xdotool("key i");
    game.wait_for("a  ·  bot.lua");
    game.screen.xdotool("key Right");
    game.wait_for("b  ·  bot.lua");
    game.folder.write("shared.lua", brain.replace("WORD", "edited"));
    game.expect("b: edited");
    // A right click moves the tank that is being inspected.
    game.input("mousemove 150 560 click 3", "b: was moved");
}

#[test]
fn with_no_sound_device_it_plays_and_ctrl_c_closes_it_with_its_replay_whole() {
    let screen = Screen::new();
    let folder = staged();
    let mut command = screen.bjs(folder.write("no.conf", ""), "play m.ron --json --record r");
    command.env("ALSA_CONFIG_PATH", folder.path("no.conf"));
    let mut game = Game::spawn(command, screen, folder);
    game.expect("now running");
    game.process.interrupt();
    let result: serde_json::Value = serde_json::from_reader(game.process.0.stdout.take().unwrap()).unwrap();
    assert_eq!(game.folder.bjs("replay r --verify --json").json(), result);
}

#[test]
fn a_screenshot_shows_a_scene_and_its_match_is_the_one_that_run_plays() {
    let screen = Screen::new();
    let folder = Folder::new();
    let shown =
        Ran::of(screen.bjs(&folder, "play quick --screenshot frame.png --at 20 --json").output().unwrap()).json();
    assert_eq!(shown, folder.result("quick --time-limit 20"));

    let (width, pixels) = folder.picture("frame.png");
    assert_eq!((width, pixels.len() / width), (1280, 720));
    let share = |test: fn([i32; 3]) -> bool| {
        pixels.iter().filter(|pixel| test(pixel.map(i32::from))).count() as f64 / pixels.len() as f64
    };
    let grass = share(|[red, green, blue]| green > red + 15 && green > blue + 30);
    let sky = share(|[red, _, blue]| blue > red + 30 && blue > 150);
    assert!(grass > 0.05 && sky > 0.02, "{grass} grass and {sky} sky or sea");
    assert!(pixels.iter().collect::<HashSet<_>>().len() > 2000, "it is lit and shaded");
}

#[test]
fn with_no_graphics_adapter_play_gets_a_plain_message() {
    let screen = Screen::new();
    let folder = Folder::new();
    let no_drivers = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, folder.path("none.json")));
    Ran::of(screen.bjs(&folder, "play").envs(no_drivers).output().unwrap()).refused(&["no graphics adapter", "Vulkan"]);
}

#[test]
fn the_menus_work_from_the_keyboard_and_settings_are_kept() {
    let screen = Screen::new();
    let folder = Folder::new();
    folder
        .write("assets/matches/quick.ron", MATCH)
        .write("assets/matches/witness.lua", WITNESS)
        .write("assets/matches/field.ron", FIELD);
    folder.write("config/bjs-arena/settings.ron", "(vsync: maybe)");
    let mut game = Game::start(screen, folder, "");
    game.expect("settings.damaged-1.ron");
    game.focus();
    game.choose("Settings", "Down");
    game.choose("Invert aim", "Down");
    game.screen.xdotool("key Escape");
    game.choose("Set up a battle", "Up");
    game.choose("Save", "Up");
    game.wait_for("Saved as");
    game.choose("Start", "Down");
    game.expect("now running");
    game.input("keydown w", "now moving");
    assert_says(&read(game.folder.path("config/bjs-arena/settings.ron")), &["invert_aim: true"]);
    assert_eq!(read(game.folder.path("config/bjs-arena/settings.damaged-1.ron")), "(vsync: maybe)");
    assert_eq!(game.folder.result("field_deathmatch_1 --time-limit 1")["tanks"][1]["name"], "witness");
}

#[test]
fn a_match_in_the_window_is_kept_and_its_replay_shows_the_same_scene() {
    let mut game = Game::open(Screen::new());
    game.input("keydown w", "now moving");
    game.input("keyup w", "no longer moving");
    game.folder.write("witness.lua", "return function(tank) if tank.time > 3 then print('long enough') end end");
    game.expect("long enough");
    let folder = std::mem::replace(&mut game.folder, Folder::new());
    assert_eq!(game.quit(), folder.bjs("replay --verify --json").json());

    let screen = Screen::new();
    for arguments in ["play quick --record r --screenshot live.png", "replay r --screenshot again.png"] {
        Ran::of(screen.bjs(&folder, &format!("{arguments} --at 12")).output().unwrap()).succeeded();
    }
    let [(width, live), (_, again)] = ["live.png", "again.png"].map(|file| folder.picture(file));
    let alike = |(a, b): &(&[u8; 3], &[u8; 3])| a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) < 24);
    let share = |rows: std::ops::Range<usize>| {
        live.iter().zip(&again).skip(rows.start * width).take(rows.len() * width).filter(alike).count() * 100
            / (rows.len() * width)
    };
    assert!(
        share(0..440) > 85 && share(660..720) < 60,
        "the scene is {}% alike, and the timeline {}%",
        share(0..440),
        share(660..720)
    );
}

#[test]
fn the_window_joins_a_server_drives_and_is_told_when_the_server_is_gone() {
    let folder = staged();
    let (server, address, served) = crate::serving::serve(&folder, "m.ron");
    let mut game = Game::start(Screen::new(), Folder::new(), &format!("join {address} --name Ann"));
    let own = std::mem::replace(&mut game.log, served);
    game.expect("now running");
    game.focus();
    game.input("keydown w", "now moving");
    game.input("keyup w", "no longer moving");
    game.input("key space", "fired cannon");
    game.log = own;
    drop(server);
    game.expect("has stopped answering");
}
