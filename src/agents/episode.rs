//! One match that agents play, a step at a time.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use serde_json::Value;

use super::action::Action;
use super::gains::Totals;
use super::{senses, vector};
use crate::bots::{Controller, Data, Ending, Facts, THINK_PERIOD};
use crate::content::{Driver, Setup};
use crate::files::{Diagnostic, Origin};
use crate::replay::Recorder;
use crate::session::{MatchResult, Options, Session};
use crate::sim::{Arena, Outcome, TankId};

/// What an agent that gives orders is told.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Senses {
    /// All that a script senses, by name
    Full,
    /// A fixed list of numbers
    Vector,
    Both,
}

/// What every episode of a run has in common.
pub struct Plan {
    pub(super) setup: Setup,
    arena: Arc<Arena>,
    pub(super) agents: Vec<TankId>,
    /// Whether they act through a script.
    pub(super) has_script: bool,
    senses: Senses,
    /// In a step.
    pub(super) ticks: u32,
}

impl Plan {
    /// The agents are the `Human` seats, up to `most` of them, or else the first tank. Any `script` is named as on a
    /// command line.
    pub fn new(
        setup: Setup,
        most: usize,
        script: Option<String>,
        senses: Senses,
        ticks: u32,
    ) -> Result<Self, Diagnostic> {
        let humans = (0..setup.seats.len()).filter(|&seat| setup.seats[seat].driver == Driver::Human);
        let mut seats: Vec<usize> = humans.take(most).collect();
        if seats.is_empty() {
            seats.push(0);
        }
        let agents = seats.iter().map(|&seat| TankId(seat as u16)).collect();
        let has_script = script.is_some();
        let mut setup = setup.with_agents(seats, script)?;
        setup.library = setup.library.frozen();
        Ok(Self { arena: Arc::new(Arena::for_match(&setup)?), setup, agents, has_script, senses, ticks })
    }
}

/// An action that has been checked.
pub enum Instruction {
    ToTank(Action),
    ToScript(Data),
}

#[derive(Serialize)]
pub struct State {
    time: f64,
    agents: Vec<AgentState>,
    /// Why it is over, if it is: `time` or `decided`.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<MatchResult>,
}

#[derive(Default, Serialize)]
struct AgentState {
    gains: BTreeMap<&'static str, f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    senses: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<Value>,
}

pub struct Episode {
    pub session: Session,
    recorder: Option<Recorder>,
    replay: Option<Origin>,
    /// By agent, the latest.
    actions: Vec<Action>,
    /// By agent, as they were last told.
    told: Option<Vec<Totals>>,
    /// Why a replay is not whole.
    pub fault: Option<Diagnostic>,
}

impl Episode {
    /// It is played until there is something to sense: a mission's scene, and a script's first report.
    pub fn begin(plan: &Plan, seed: u64, record: Option<&Path>) -> Result<Self, Diagnostic> {
        let mut setup = plan.setup.clone();
        setup.seed = seed;
        let session = match plan.has_script {
            true => Session::start_in(plan.arena.clone(), setup, Options::default())?,
            false => Session::for_agents(plan.arena.clone(), setup, &plan.agents)?,
        };
        let recorder = record.map(|path| Recorder::to_file(&session, path)).transpose()?;
        let replay = record.map(|path| Origin::Disk(path.to_owned()).identity());
        let actions = vec![Action::default(); plan.agents.len()];
        let mut episode = Self { session, recorder, replay, actions, told: None, fault: None };
        episode.play(u32::from(plan.setup.is_mission()) + if plan.has_script { THINK_PERIOD } else { 0 });
        Ok(episode)
    }

    /// A referee can bring a player back, so in a mission nobody is out.
    fn is_out(&self, tank: TankId) -> bool {
        !self.session.setup().is_mission() && self.session.snapshot().tank(tank).is_out()
    }

    pub fn is_over(&self) -> bool {
        self.session.snapshot().is_over()
    }

    pub fn step(&mut self, plan: &Plan, instructions: Vec<Option<Instruction>>) {
        for ((&tank, latest), instruction) in plan.agents.iter().zip(&mut self.actions).zip(instructions) {
            match (instruction, self.session.script_mut(tank)) {
                (Some(Instruction::ToScript(action)), Some(script)) => script.give_action(action),
                (Some(Instruction::ToTank(action)), _) => latest.replace_with(action),
                _ => {}
            }
            if !plan.has_script {
                let orders = latest.orders(self.session.facts(tank)).unwrap_or_default();
                self.session.control(tank, Controller::Orders(orders));
            }
        }
        self.play(plan.ticks);
        // Who has won is known only at the end, and no agent has anything more to do.
        while !self.is_over() && plan.agents.iter().all(|&tank| self.is_out(tank)) {
            self.play(plan.ticks);
        }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.session.step();
            if let Some(Err(fault)) = self.recorder.as_mut().map(|recorder| recorder.record(&self.session)) {
                self.fault = Some(fault);
            }
        }
    }

    pub fn records_to(&self, path: &Path) -> bool {
        self.replay == Some(Origin::Disk(path.to_owned()).identity())
    }

    /// Ends its replay where the match now stands.
    pub fn finish_recording(&mut self) {
        if let Some(Err(fault)) = self.recorder.take().map(|mut recorder| recorder.finish(&self.session)) {
            self.fault = Some(fault);
        }
    }

    /// What has happened since this was last called.
    pub fn state(&mut self, plan: &Plan) -> State {
        let snapshot = self.session.snapshot();
        let endings = self.is_over().then(|| Ending::of_all(self.session.setup(), snapshot));
        let totals_of = |&tank: &TankId| Totals::of(tank, snapshot, endings.as_ref().map(|all| all[tank.index()]));
        let totals: Vec<Totals> = plan.agents.iter().map(totals_of).collect();
        let before = self.told.replace(totals.clone());
        let mut agents = Vec::new();
        for (index, &tank) in plan.agents.iter().enumerate() {
            let known = match self.session.script(tank) {
                Some(script) => AgentState { report: Some(script.report()), ..AgentState::default() },
                None => self.session.look(tank, |facts| sensed(facts, plan.senses, before.is_none())),
            };
            let gains = totals[index].since(&before.as_ref().map_or(Totals::default(), |before| before[index]));
            agents.push(AgentState { gains, out: self.is_out(tank), ..known });
        }
        let snapshot = self.session.snapshot();
        let end = self.is_over().then_some(if snapshot.outcome == Some(Outcome::TimeUp) { "time" } else { "decided" });
        State { time: snapshot.tick.seconds(), agents, end, result: end.map(|_| self.session.result()) }
    }
}

fn sensed(facts: Facts, wanted: Senses, is_new: bool) -> AgentState {
    let vector = || {
        let mut bytes = Vec::with_capacity(512);
        vector::describe(facts, |_, _, value| bytes.extend(value.to_le_bytes()));
        BASE64_STANDARD.encode(bytes)
    };
    let senses = (wanted != Senses::Vector).then(|| senses::in_full(facts, is_new));
    AgentState { senses, vector: (wanted != Senses::Full).then(vector), ..AgentState::default() }
}
