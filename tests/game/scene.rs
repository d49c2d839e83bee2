//! The one helper that stages a match: it writes real files, and plays them in a real session.
//!
//! A tank faces north, toward -z, unless it is told otherwise.

use std::time::{Duration, Instant, SystemTime};

use bjs_arena::bots::{BrainNode, Controller, EntryKind};
use bjs_arena::content::{Class, Overrides, Rules, Setup, Weapon};
use bjs_arena::files::{Diagnostic, Library};
use bjs_arena::session::{Notice, Options, Session, TankResult};
use bjs_arena::sim::{Aim, Event, Input, TankCommand, TankId, TankState, aim_at, ticks};
use glam::{Vec2, Vec3};

use crate::folder::{Folder, checkout, read};

pub const MAPS: [&str; 7] = ["mini_arena", "canyon", "old_town", "ice_field", "mesa", "caldera", "harvest"];

pub const CLASSES: [&str; 5] = ["scout", "medium", "heavy", "sniper", "rammer"];

pub fn at(x: i32, z: i32) -> Vec2 {
    Vec2::new(x as f32, z as f32)
}

pub struct Scene {
    folder: Folder,
    /// The map's fields, or `None` for a shipped one.
    map: Option<String>,
    shipped: String,
    settings: String,
    tanks: Vec<String>,
    hot_reload: bool,
}

impl Scene {
    /// Level grass, 160 metres each way.
    pub fn flat() -> Self {
        Self::on("")
    }

    /// The flat map, with these fields added.
    pub fn on(fields: &str) -> Self {
        Self { map: Some(format!("(size: (160, 160), {fields})")), ..Self::mini_arena() }
    }

    pub fn shipped(map: &str) -> Self {
        Self { shipped: map.to_owned(), ..Self::mini_arena() }
    }

    pub fn mini_arena() -> Self {
        Self {
            folder: Folder::new(),
            map: None,
            shipped: "mini_arena".to_owned(),
            settings: String::new(),
            tanks: Vec::new(),
            hot_reload: false,
        }
    }

    /// Adds fields to the match file.
    pub fn set(mut self, fields: &str) -> Self {
        self.settings += &format!("{fields}, ");
        self
    }

    /// Changes some text of the shipped rules.
    pub fn rule(self, from: &str, to: &str) -> Self {
        let own = self.folder.path("assets/rules.ron");
        let rules = read(if own.exists() { own } else { checkout("assets/rules.ron") });
        assert!(rules.contains(from), "the rules have no `{from}`");
        self.file("assets/rules.ron", &rules.replacen(from, to, 1))
    }

    /// A hit does its weapon's `damage` whichever side it meets, and whether or not the gunner is moving.
    pub fn with_plain_hits(self) -> Self {
        self.rule("sides: (front: 0.4, side: 1, rear: 1.6, top: 1.3)", "sides: (front: 1, side: 1, rear: 1, top: 1)")
            .rule("braced_below: 2.5", "braced_below: 0")
    }

    pub fn file(self, path: &str, text: &str) -> Self {
        self.folder.write(path, text);
        self
    }

    /// Adds an entry to `tanks`, as it would be written.
    pub fn entry(mut self, fields: &str) -> Self {
        self.tanks.push(fields.to_owned());
        self
    }

    /// Adds fields to the latest tank.
    pub fn with(mut self, fields: &str) -> Self {
        let tank = self.tanks.last_mut().unwrap();
        if fields.contains("facing") {
            *tank = tank.replace(", facing: 0", "");
        }
        *tank += &format!(", {fields}");
        self
    }

    pub fn driven_by(self, name: &str, at: Vec2, driver: &str) -> Self {
        self.entry(&format!("name: {name:?}, driver: {driver}, at: ({}, {}), facing: 0", at.x, at.y))
    }

    /// The tank that the test drives. It is called `me`.
    pub fn player(self, at: Vec2) -> Self {
        self.driven_by("me", at, "Human")
    }

    /// A tank that does nothing.
    pub fn tank(self, name: &str, at: Vec2) -> Self {
        self.driven_by(name, at, "Idle")
    }

    /// A tank with a whole script, which is saved as `NAME.lua`.
    pub fn script(self, name: &str, at: Vec2, source: &str) -> Self {
        self.file(&format!("{name}.lua"), source).driven_by(name, at, &format!("Script(\"{name}.lua\")"))
    }

    /// A tank that runs `body` on each think. It starts on the script's first line.
    pub fn bot(self, name: &str, at: Vec2, body: &str) -> Self {
        self.script(name, at, &thinking(body))
    }

    pub fn hot_reload(self) -> Self {
        Self { hot_reload: true, ..self }
    }

    pub fn try_start(self) -> Result<Staged, Diagnostic> {
        let map = self.map.map_or(self.shipped.as_str(), |map| {
            self.folder.write("map.ron", map);
            "map.ron"
        });
        let tanks: String = self.tanks.iter().map(|tank| format!("({tank}),\n")).collect();
        self.folder.write("match.ron", format!("(map: {map:?}, {}tanks: [\n{tanks}])", self.settings));
        let setup =
            Setup::load(self.folder.path("match.ron").to_str().unwrap(), &Overrides::default(), &Library::built_in())?;
        let session = Session::start(
            setup,
            if self.hot_reload { Options::PLAY } else { Options { player: true, ..Options::default() } },
        )?;
        let aim = session.player().map_or(Aim::default(), |me| session.snapshot().tank(me).aim);
        let hands = Hands { aim, ..Hands::default() };
        Ok(Staged {
            session,
            folder: self.folder,
            hands,
            events: Vec::new(),
            notices: Vec::new(),
            began: Instant::now(),
            waited: Duration::ZERO,
        })
    }

    #[track_caller]
    pub fn start(self) -> Staged {
        match self.try_start() {
            Ok(battle) => battle,
            Err(fault) => panic!("{fault}"),
        }
    }
}

/// A script that runs `body` on each think.
pub fn thinking(body: &str) -> String {
    format!("return function(tank) {body}\nend")
}

/// What the player is holding.
#[derive(Default)]
pub struct Hands {
    pub throttle: f32,
    pub steer: f32,
    pub aim: Aim,
    pub fire: bool,
    pub weapon: u8,
    pub dash: bool,
}

pub struct Staged {
    pub session: Session,
    pub folder: Folder,
    pub hands: Hands,
    /// All so far.
    pub events: Vec<Event>,
    pub notices: Vec<Notice>,
    began: Instant,
    /// The time that the file watcher is told has passed. It keeps step with the ticks, so no test waits.
    waited: Duration,
}

impl Staged {
    pub fn id(&self, name: &str) -> TankId {
        self.session
            .tank_ids()
            .find(|&tank| self.session.name(tank) == name)
            .unwrap_or_else(|| panic!("no tank is called {name}"))
    }

    pub fn tank(&self, name: &str) -> &TankState {
        self.session.snapshot().tank(self.id(name))
    }

    pub fn rules(&self) -> &Rules {
        &self.session.context().rules
    }

    pub fn class(&self, name: &str) -> &Class {
        self.tank(name).class(self.rules())
    }

    /// A weapon, as the first tank fires it.
    pub fn weapon(&self, name: &str) -> &Weapon {
        self.class(self.session.name(TankId(0))).weapons.iter().find(|weapon| weapon.name == name).unwrap()
    }

    pub fn result(&self, name: &str) -> TankResult {
        self.session.result().tanks.swap_remove(self.id(name).index())
    }

    /// The life and armour that a tank has lost to shots.
    pub fn damage(&self, name: &str) -> f32 {
        let lost = |event: &Event| match *event {
            Event::Damaged { tank, armour, life, .. } if tank == self.id(name) => armour + life,
            _ => 0.0,
        };
        self.events.iter().map(lost).sum()
    }

    pub fn step(&mut self) {
        let Hands { throttle, steer, aim, fire, weapon, dash } = self.hands;
        self.waited += Duration::from_secs(1) / 60;
        self.session.poll_files(self.began + self.waited);
        if let Some(me) = self.session.player() {
            self.session.control(
                me,
                Controller::Command(TankCommand { dash, ..TankCommand::new(throttle, steer, aim, fire, weapon) }),
            );
        }
        self.session.step();
        self.events.extend(self.session.events());
        self.notices.extend(self.session.take_notices());
    }

    pub fn run_seconds(&mut self, seconds: impl Into<f64>) -> &mut Self {
        for _ in 0..ticks(seconds.into()) {
            self.step();
        }
        self
    }

    /// Plays until `done`, and says how many seconds that took. `None` if it is not done `within` that many.
    pub fn run_until(&mut self, within: impl Into<f64>, mut done: impl FnMut(&Self) -> bool) -> Option<f64> {
        let tick = (1..=ticks(within.into())).find(|_| {
            self.step();
            done(self)
        });
        tick.map(|tick| f64::from(tick) / 60.0)
    }

    /// The highest value of `measure` over the next `seconds`.
    pub fn peak(&mut self, seconds: impl Into<f64>, measure: impl Fn(&Self) -> f32) -> f32 {
        let mut peak = f32::MIN;
        self.run_until(seconds, |battle| {
            peak = peak.max(measure(battle));
            false
        });
        peak
    }

    pub fn drive(&mut self, throttle: f32, steer: f32) -> &mut Self {
        self.hands.throttle = throttle;
        self.hands.steer = steer;
        self
    }

    /// Takes up a weapon, and waits for the gun to be loaded and on `point`.
    pub fn aim(&mut self, weapon: &str, point: Vec3) -> &mut Self {
        let slot = self.rules().weapon_names().position(|name| name == weapon).unwrap();
        self.hands.weapon = slot as u8;
        let ready = |battle: &Self| {
            battle.tank("me").aim.vector().distance(battle.hands.aim.vector()) < 2e-3
                && battle.tank("me").ready_at <= battle.session.snapshot().tick
        };
        self.hands.aim = aim_at(self.tank("me").eye(self.rules()), point, self.weapon(weapon), self.rules());
        self.run_until(4, ready).expect("the gun comes onto its aim");
        self
    }

    /// Pulls the trigger for one tick.
    pub fn tap(&mut self) -> &mut Self {
        self.hands.fire = true;
        self.step();
        self.hands.fire = false;
        self
    }

    /// The player fires one shot at where a tank is.
    pub fn fire(&mut self, weapon: &str, target: &str) -> &mut Self {
        self.aim(weapon, self.tank(target).position).tap()
    }

    pub fn place(&mut self, name: &str, at: Vec2) -> &mut Self {
        self.session.send(Input::Place { tank: self.id(name), at, heading: 0.0 });
        self.step();
        self
    }

    /// Saves a file, stamped with the watcher's time.
    pub fn save(&mut self, path: &str, text: &str) -> &mut Self {
        let file = std::fs::File::options().write(true).open(self.folder.write(path, text).path(path));
        file.unwrap().set_modified(SystemTime::UNIX_EPOCH + self.waited).unwrap();
        self
    }

    fn logged(&self, name: &str) -> impl Iterator<Item = &EntryKind> {
        self.notices.iter().filter_map(move |notice| match notice {
            Notice::Logged { tank, kind, .. } if tank == name => Some(kind),
            _ => None,
        })
    }

    /// Each error that a tank's script has been reported for, as `file:line: message`.
    pub fn errors(&self, name: &str) -> Vec<String> {
        self.logged(name)
            .filter_map(|kind| if let EntryKind::Error(fault) = kind { Some(fault.summary()) } else { None })
            .collect()
    }

    pub fn warnings(&self, name: &str) -> Vec<&str> {
        self.logged(name)
            .filter_map(|kind| if let EntryKind::Warning(text) = kind { Some(text.as_str()) } else { None })
            .collect()
    }

    /// What a tank's script has printed. It must have had no errors.
    #[track_caller]
    pub fn prints(&self, name: &str) -> Vec<&str> {
        assert_eq!(self.errors(name), [""; 0]);
        self.prints_among_errors(name)
    }

    pub fn prints_among_errors(&self, name: &str) -> Vec<&str> {
        self.logged(name)
            .filter_map(|kind| if let EntryKind::Print(text) = kind { Some(text.as_str()) } else { None })
            .collect()
    }

    #[track_caller]
    pub fn last_print(&self, name: &str) -> &str {
        self.prints(name).last().expect("it has printed")
    }

    /// Whether this state, rule or action of a tank's brain is on the running branch.
    pub fn is_in(&self, name: &str, node: &str) -> bool {
        self.session
            .script(self.id(name))
            .unwrap()
            .brain()
            .iter()
            .any(|BrainNode { name, active, .. }| *active && name == node)
    }
}
