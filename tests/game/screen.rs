//! The real window, on an Xvfb screen of its own, with keys pressed by xdotool.
//!
//! Nothing here waits a fixed time. A script in the match prints what it sees, the window says which words it shows,
//! and the tests read both.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use bjs_arena::client::{Label, ScreenText};
use glam::Vec2;
use serde_json::Value;

use crate::folder::{Folder, Process, Ran};

/// Prints when the player, who is tank 1, starts or stops doing something.
pub const WITNESS: &str = "local was = {}
return function(tank)
  local you = tank:contact(1)
  local now = { running = true, away = you.z < -2, moving = math.abs(you.vx) + math.abs(you.vz) > 3, turned = you.heading > 30 and you.heading < 180, aimed = you.turret > 10 and you.turret < 180 }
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

const LOOKING_PERIOD: Duration = Duration::from_millis(500);

pub const FIELD: &str = "(size: (300, 300), cell: 4, facet: 10)";

pub const MATCH: &str = r#"(map: "field.ron", tanks: [(driver: Human, at: (0, 0), facing: 0, ammo: 6), (driver: Script("witness.lua"), at: (-20, 0))])"#;

pub struct Screen {
    pub display: String,
    _server: Process,
    /// Xvfb keeps its pixels in a file here.
    pixels: Folder,
}

impl Screen {
    pub fn new() -> Self {
        Self::of_size(1280, 720)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let pixels = Folder::new();
        let server = Command::new("Xvfb")
            .args(format!("-displayfd 1 -noreset -nolisten tcp -screen 0 {width}x{height}x24 -fbdir").split(' '))
            .arg(pixels.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("this test needs Xvfb, which scripts/test installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server, pixels }
    }

    /// Looks at the screen until `find` gives something. It is given each pixel, with its place as a share of the screen.
    #[track_caller]
    pub fn look<T>(&self, find: impl Fn(&[(Vec2, [u8; 3])]) -> Option<T>) -> T {
        let look = |_| {
            std::thread::sleep(LOOKING_PERIOD);
            // The format is that of `xwd`.
            let dump = std::fs::read(self.pixels.path("Xvfb_screen0")).unwrap();
            let [width, height] = [4, 5].map(|field| u32::from_be_bytes(dump.as_chunks().0[field]) as usize);
            let pixels = dump[dump.len() - width * height * 4..].as_chunks().0.iter().enumerate();
            let place =
                |index| Vec2::new((index % width) as f32 / width as f32, (index / width) as f32 / height as f32);
            find(&pixels.map(|(index, &[blue, green, red, _])| (place(index), [red, green, blue])).collect::<Vec<_>>())
        };
        (0..PATIENCE.div_duration_f32(LOOKING_PERIOD) as u32).find_map(look).expect("it shows on the screen")
    }

    pub fn set_layout(&self, layout: &str) {
        assert!(Command::new("setxkbmap").args(["-display", &self.display, layout]).status().unwrap().success());
    }

    pub fn bjs(&self, folder: &Folder, arguments: &str) -> Command {
        let mut command = folder.command(arguments);
        command.env("DISPLAY", &self.display).env("BJS_SCREEN_TEXT", self.pixels.path("text.json"));
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        // With `--sync`, it would wait for ever for a window that has failed to open.
        let done = Command::new("timeout")
            .args([&PATIENCE.as_secs().to_string(), "xdotool"])
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        Ran::of(done.expect("this test needs xdotool, which scripts/test installs")).succeeded().out
    }
}

/// Where the words `text` are that are most nearly level with the first words `other`.
#[track_caller]
pub fn place_beside(labels: &[Label], text: &str, other: &str) -> Vec2 {
    let level = labels.iter().find(|label| label.text == other).map(|label| label.at[1]);
    let found = labels
        .iter()
        .filter(|label| label.text == text)
        .min_by_key(|label| level.map(|y| (label.at[1] - y).abs() as u32));
    found.filter(|_| level.is_some()).unwrap_or_else(|| panic!("no `{text}` beside `{other}` in {labels:?}")).at.into()
}

/// A folder with the player's match in it, as `m.ron`.
pub fn staged() -> Folder {
    let folder = Folder::new();
    folder.write("m.ron", MATCH).write("witness.lua", WITNESS).write("field.ron", FIELD);
    folder
}

/// A match in the window.
pub struct Game {
    pub process: Process,
    pub log: Receiver<String>,
    pub screen: Screen,
    pub folder: Folder,
}

impl Game {
    pub fn open(screen: Screen) -> Self {
        let mut game = Self::start(screen, staged(), "play m.ron --json");
        game.expect("now running");
        game.focus();
        game
    }

    pub fn start(screen: Screen, folder: Folder, arguments: &str) -> Self {
        Self::spawn(screen.bjs(&folder, arguments), screen, folder)
    }

    pub fn spawn(mut command: Command, screen: Screen, folder: Folder) -> Self {
        let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        Self { log: process.log(), process, screen, folder }
    }

    /// There is no window manager to give it the keyboard.
    pub fn focus(&self) {
        self.screen.xdotool("search --sync --onlyvisible --name BJS.Arena windowfocus --sync");
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) {
        let mut earlier = Vec::new();
        let deadline = Instant::now() + PATIENCE;
        let found = std::iter::from_fn(|| self.log.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok())
            .inspect(|line| earlier.push(line.clone()))
            .any(|line| line.contains(words));
        assert!(found, "no `{words}` in {earlier:#?}");
    }

    /// Presses or moves, and waits for the witness to see the effect.
    #[track_caller]
    pub fn input(&mut self, xdotool: &str, effect: &str) {
        self.screen.xdotool(xdotool);
        self.expect(effect);
    }

    /// Waits until the words on screen are as `wanted`, and returns them.
    #[track_caller]
    pub fn read(&mut self, wanted: impl Fn(&[Label]) -> bool) -> Vec<Label> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let json = std::fs::read(self.screen.pixels.path("text.json")).unwrap_or_default();
            let ScreenText(labels) = serde_json::from_slice(&json).unwrap_or_default();
            if wanted(&labels) {
                return labels;
            }
            let is_open = self.process.0.try_wait().unwrap().is_none();
            assert!(is_open && Instant::now() < deadline, "{labels:?}\n{:#?}", self.log.try_iter().collect::<Vec<_>>());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.read(|labels| labels.iter().any(|label| label.text.contains(text)));
    }

    /// Waits for both, and gives the place of `text`.
    #[track_caller]
    pub fn place_beside(&mut self, text: &str, other: &str) -> Vec2 {
        let has = |labels: &[Label], wanted: &str| labels.iter().any(|label| label.text == wanted);
        place_beside(&self.read(|labels| has(labels, text) && has(labels, other)), text, other)
    }

    pub fn point_at(&self, at: Vec2) {
        self.screen.xdotool(&format!("mousemove {:.0} {:.0}", at.x, at.y));
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let at = self.place_beside(text, text);
        self.point_at(at);
        self.screen.xdotool("click 1");
    }

    /// Steps through a menu with `key` until the row called `row` is lit, and presses Enter.
    #[track_caller]
    pub fn choose(&mut self, row: &str, key: &str) {
        let lit = |labels: &[Label]| labels.iter().find(|label| label.is_lit).map(|label| label.text.clone());
        self.wait_for(row);
        let mut current = lit(&self.read(|labels| lit(labels).is_some()));
        for _ in 0..30 {
            if current.as_deref() == Some(row) {
                self.screen.xdotool("key Return");
                return;
            }
            self.screen.xdotool(&format!("key {key}"));
            current = lit(&self.read(|labels| lit(labels) != current));
        }
        panic!("no row is called `{row}`");
    }

    pub fn quit(mut self) -> Value {
        self.screen.xdotool("keydown ctrl key q keyup ctrl");
        let (status, result) = self.ending();
        assert_eq!(status.code(), Some(0));
        serde_json::from_str(&result).unwrap()
    }

    /// Waits for it to close, and returns what it printed.
    #[track_caller]
    pub fn ending(&mut self) -> (ExitStatus, String) {
        let status = self.process.wait();
        (status, std::io::read_to_string(self.process.0.stdout.take().unwrap()).unwrap())
    }
}
