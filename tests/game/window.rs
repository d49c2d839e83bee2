//! The real window, on an Xvfb screen of its own, with keys pressed by xdotool.
//!
//! Nothing here waits a fixed time. A script in the match prints what it sees, and the tests read that.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use serde_json::Value;

use crate::folder::{Folder, Process, Ran, assert_says, read};

/// Prints when the player, who is tank 1, starts or stops doing something.
const WITNESS: &str = "local was = {}
return function(tank)
  local you = tank:contact(1)
  local now = { running = true, moving = math.abs(you.vx) + math.abs(you.vz) > 3, turned = you.heading > 30 and you.heading < 180, aimed = you.turret > 10 and you.turret < 180 }
  for what, is in pairs(now) do
    if is ~= (was[what] or false) then print((is and 'now ' or 'no longer ') .. what) end
  end
  was = now
  for _, event in ipairs(tank:events()) do
    if event.kind == 'heard' then print('fired ' .. event.weapon) end
  end
end";

/// A silence this long only ends a test that has failed.
const PATIENCE: Duration = Duration::from_secs(90);

const FIELD: &str = "(size: (300, 300), cell: 4, facet: 10)";

const MATCH: &str = r#"(map: "field.ron", tanks: [(driver: Human, at: (0, 0), facing: 0), (driver: Script("witness.lua"), at: (-20, 0))])"#;

struct Screen {
    display: String,
    _server: Process,
}

impl Screen {
    fn new() -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("this test needs Xvfb, which scripts/test installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn bjs(&self, folder: &Folder, arguments: &str) -> Command {
        let mut command = folder.command(arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, arguments: &str) {
        let done = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        assert!(done.expect("this test needs xdotool, which scripts/test installs").status.success(), "{arguments}");
    }
}

/// A match in the window.
struct Game {
    process: Process,
    log: Receiver<String>,
    screen: Screen,
    folder: Folder,
}

impl Game {
    fn open(screen: Screen) -> Self {
        let folder = Folder::new();
        folder.write("m.ron", MATCH).write("witness.lua", WITNESS).write("field.ron", FIELD);
        let mut game = Self::start(screen, folder, "play m.ron --json");
        game.expect("now running");
        game.focus();
        game
    }

    fn start(screen: Screen, folder: Folder, arguments: &str) -> Self {
        let mut process =
            Process(screen.bjs(&folder, arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        Self { log: process.log(), process, screen, folder }
    }

    /// There is no window manager to give it the keyboard.
    fn focus(&self) {
        self.screen.xdotool("search --sync --onlyvisible --name BJS.Arena windowfocus --sync");
    }

    #[track_caller]
    fn expect(&mut self, words: &str) {
        let mut earlier = Vec::new();
        let found = std::iter::from_fn(|| self.log.recv_timeout(PATIENCE).ok())
            .inspect(|line| earlier.push(line.clone()))
            .any(|line| line.contains(words));
        assert!(found, "no `{words}` in {earlier:#?}");
    }

    /// Presses or moves, and waits for the witness to see the effect.
    #[track_caller]
    fn input(&mut self, xdotool: &str, effect: &str) {
        self.screen.xdotool(xdotool);
        self.expect(effect);
    }

    fn quit(mut self) -> Value {
        self.screen.xdotool("keydown ctrl key q keyup ctrl");
        let mut result = String::new();
        self.process.0.stdout.take().unwrap().read_to_string(&mut result).unwrap();
        assert_eq!(self.process.0.wait().unwrap().code(), Some(0));
        serde_json::from_str(&result).unwrap()
    }
}

#[test]
fn keys_and_mouse_drive_aim_and_fire_and_a_saved_script_reloads() {
    let mut game = Game::open(Screen::new());
    game.input("keydown w", "now moving");
    game.input("keyup w", "no longer moving");
    game.input("key space", "fired cannon");
    game.input("mousemove_relative 200 0", "now aimed");
    game.input("key 3 mousedown 1", "fired rocket");
    game.input("mouseup 1 keydown d", "now turned");
    game.screen.xdotool("keyup d");
    game.folder.write("witness.lua", "return function() print('a new brain') end");
    game.expect("a new brain");

    let result = game.quit();
    let (you, witness) = (&result["tanks"][0], &result["tanks"][1]);
    assert!(
        you["distance"].as_f64() > Some(1.0) && you["shots"].as_u64() >= Some(2) && witness["reloads"] == 1,
        "{result}"
    );
}

#[test]
fn the_same_keys_drive_on_an_azerty_keyboard_and_are_let_go_when_the_player_leaves() {
    let screen = Screen::new();
    assert!(Command::new("setxkbmap").args(["-display", &screen.display, "fr"]).status().unwrap().success());
    let mut game = Game::open(screen);
    game.input("keydown z", "now moving");
    game.input("windowfocus 0", "no longer moving");
}

#[test]
fn a_screenshot_shows_a_scene_and_its_match_is_the_one_that_run_plays() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let shown =
        Ran::of(screen.bjs(&folder, "play quick --screenshot frame.png --at 20 --json").output().unwrap()).json();
    assert_eq!(shown, folder.result("quick --time-limit 20"));

    let (width, pixels) = folder.picture("frame.png");
    assert_eq!((width, pixels.len() / width), (1280, 720));
    let share = |test: fn([i32; 3]) -> bool| {
        pixels.iter().filter(|pixel| test(pixel.map(i32::from))).count() as f64 / pixels.len() as f64
    };
    let (grass, sky) = (
        share(|[red, green, blue]| green > red + 15 && green > blue + 30),
        share(|[red, _, blue]| blue > red + 30 && blue > 150),
    );
    assert!(grass > 0.05 && sky > 0.02, "{grass} grass and {sky} sky or sea");
    assert!(pixels.iter().collect::<HashSet<_>>().len() > 2000, "it is lit and shaded");
}

#[test]
fn with_no_graphics_adapter_play_gets_a_plain_message() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let no_drivers = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, folder.path("none.json")));
    Ran::of(screen.bjs(&folder, "play").envs(no_drivers).output().unwrap()).refused(&["no graphics adapter", "Vulkan"]);
}

#[test]
fn the_menus_work_from_the_keyboard_and_settings_are_kept() {
    let (screen, folder) = (Screen::new(), Folder::new());
    folder
        .write("assets/matches/quick.ron", MATCH)
        .write("assets/matches/witness.lua", WITNESS)
        .write("assets/matches/field.ron", FIELD);
    folder.write("config/bjs-arena/settings.ron", "(vsync: maybe)");
    let mut game = Game::start(screen, folder, "");
    game.expect("settings.damaged-1.ron");
    game.focus();
    // Settings, invert aim, back; set-up, save; start.
    game.input(
        "key Down Down Down Return Down Down Down Return Escape Up Return Up Up Up Return Down Down Down Return",
        "now running",
    );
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
    let folder = Folder::new();
    folder.write("m.ron", MATCH).write("witness.lua", WITNESS).write("field.ron", FIELD);
    let (server, address, served) = crate::serving::serve(&folder, "m.ron");
    let mut game = Game::start(Screen::new(), Folder::new(), &format!("join {address} --name Ann"));
    let own = std::mem::replace(&mut game.log, served);
    game.expect("now running");
    game.focus();
    game.input("key space", "fired cannon");
    game.input("keydown w", "now moving");
    game.input("keyup w", "no longer moving");
    game.log = own;
    drop(server);
    game.expect("has stopped answering");
}
