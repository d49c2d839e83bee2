//! The whole client with no window and no graphics card, a frame at a time. A test presses keys, and reads the words
//! that would be on screen.

use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent};
use bjs_arena::client::{self, Feed, Game, Opening, ScreenText};
use bjs_arena::session::Session;
use bjs_arena::sim::Input;

use crate::folder::{Folder, assert_says};

/// Set in the process that a test is run again in.
const INSIDE: &str = "BJS_TEST_IN_OWN_FOLDER";

/// A wait this long only ends a test that has failed.
const PATIENCE: Duration = Duration::from_secs(60);

/// The client finds the player's folders by the environment. So `test` is run in a process of its own, in `folder`.
pub fn in_folder(folder: Folder, test: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        return test();
    }
    let name = std::any::type_name_of_val(&test).trim_start_matches("game::").trim_end_matches("::{{closure}}");
    let mut command = folder.run(std::env::current_exe().unwrap().to_str().unwrap());
    // So that "Outside editor" finds no editor to open.
    command.env("PATH", "");
    let output = command.args(["--exact", name, "--nocapture"]).env(INSIDE, "1").output().unwrap();
    assert_says(&crate::folder::Ran::of(output).succeeded().out, &["1 passed"]);
}

pub struct Client {
    pub app: App,
    /// Is called before each frame.
    pub meanwhile: Box<dyn FnMut()>,
}

impl Client {
    pub fn open(feed: impl Into<Feed>, opening: Opening) -> Self {
        let mut app = client::without_window(feed.into(), opening).unwrap();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        let mut client = Self { app, meanwhile: Box::new(|| {}) };
        client.run_frames(4);
        client
    }

    pub fn at_the_title() -> Self {
        Self::open(client::title_battle().unwrap(), Opening::Title)
    }

    /// A frame is a twentieth of a second.
    pub fn run_frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            (self.meanwhile)();
            self.app.update();
        }
        self
    }

    fn labels(&self) -> &[client::Label] {
        &self.app.world().resource::<ScreenText>().0
    }

    pub fn words(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self.labels().iter().map(|label| label.text.as_str()).collect();
        words.dedup();
        words
    }

    pub fn shows(&self, text: &str) -> bool {
        self.words().iter().any(|words| words.contains(text))
    }

    /// The seconds on the first clock that is shown.
    #[track_caller]
    pub fn clock(&self) -> u32 {
        let seconds = |text: &str| {
            let (minutes, seconds) = text.split_once(':')?;
            Some(minutes.parse::<u32>().ok()? * 60 + seconds.parse::<u32>().ok()?)
        };
        self.words().into_iter().find_map(seconds).expect("a clock is shown")
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "no `{text}` in {:?}", self.words());
        self
    }

    #[track_caller]
    pub fn assert_lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "`{text}` is in {:?}", self.words());
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.shows(text) && Instant::now() < deadline {
            self.run_frames(1);
        }
        self.assert_shows(text)
    }

    fn send(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let world = self.app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let text = match &logical_key {
            Key::Character(text) if state.is_pressed() => Some(text.clone()),
            _ => None,
        };
        world.write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
    }

    pub fn hold(&mut self, key: KeyCode) -> &mut Self {
        self.send(key, Key::Unidentified(NativeKey::Unidentified), ButtonState::Pressed);
        self
    }

    /// Presses a key and lets it go, and gives what it opens the frames to be laid out.
    fn tap(&mut self, key: KeyCode, meaning: Key) -> &mut Self {
        self.send(key, meaning.clone(), ButtonState::Pressed);
        self.run_frames(1);
        self.send(key, meaning, ButtonState::Released);
        self.run_frames(3)
    }

    pub fn press(&mut self, key: KeyCode) -> &mut Self {
        match format!("{key:?}").strip_prefix("Key") {
            Some(letter) => self.tap(key, Key::Character(letter.to_lowercase().into())),
            None if key == KeyCode::Escape => self.tap(key, Key::Escape),
            None => self.tap(key, Key::Unidentified(NativeKey::Unidentified)),
        }
    }

    /// Ctrl and a key, down and up again within one frame.
    pub fn press_with_ctrl(&mut self, key: KeyCode) -> &mut Self {
        let letter = format!("{key:?}").strip_prefix("Key").map(|letter| Key::Character(letter.to_lowercase().into()));
        let meaning = letter.unwrap_or(Key::Unidentified(NativeKey::Unidentified));
        self.send(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed);
        self.send(key, meaning.clone(), ButtonState::Pressed);
        self.send(key, meaning, ButtonState::Released);
        self.send(KeyCode::ControlLeft, Key::Control, ButtonState::Released);
        self.run_frames(4)
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.tap(KeyCode::Unidentified(bevy::input::keyboard::NativeKeyCode::Unidentified), Key::Character(text.into()))
    }

    /// Steps down a menu until the row called `label` is lit.
    #[track_caller]
    pub fn go_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..30 {
            if self.labels().iter().any(|row| row.is_lit && row.text == label) {
                return self;
            }
            self.press(KeyCode::ArrowDown);
        }
        panic!("no row is called `{label}` in {:?}", self.words());
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.go_to(label).press(KeyCode::Enter)
    }

    /// Clicks the words `text`.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.click_beside(text, text)
    }

    /// Clicks the words `text` that are most nearly level with the words `other`.
    #[track_caller]
    pub fn click_beside(&mut self, text: &str, other: &str) -> &mut Self {
        let position = crate::screen::place_beside(self.labels(), text, other);
        let world = self.app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        world.write_message(WindowEvent::CursorMoved(CursorMoved { window, position, delta: None }));
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let input = MouseButtonInput { button: MouseButton::Left, state, window };
            self.run_frames(2).app.world_mut().write_message(WindowEvent::MouseButtonInput(input));
        }
        self.run_frames(3)
    }

    pub fn release(&mut self, key: KeyCode) -> &mut Self {
        self.send(key, Key::Unidentified(NativeKey::Unidentified), ButtonState::Released);
        self.run_frames(2)
    }

    /// Skips the introduction of a match, as soon as that can be done.
    #[track_caller]
    pub fn skip_intro(&mut self) -> &mut Self {
        self.wait_for("Any key skips").press(KeyCode::KeyX).assert_shows("ARMOUR")
    }

    /// The match that is being played.
    pub fn session(&self) -> &Session {
        self.app.world().resource::<Game>().feed.live().unwrap()
    }

    pub fn change(&mut self, input: Input) -> &mut Self {
        self.app.world_mut().resource_mut::<Game>().change(input);
        self
    }

    pub fn has_quit(&self) -> bool {
        self.app.should_exit().is_some()
    }
}
