//! Answering each line of an agent's program. A line with any fault in it changes no match.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::action::Action;
use super::episode::{Episode, Instruction, Plan, State};
use super::request::{Request, Reset, Turn};
use super::{gains, vector};
use crate::bots::Data;
use crate::files::Diagnostic;
use crate::session::Log;
use crate::sim::{TICK_RATE, TankId};

/// Of the protocol.
const VERSION: u32 = 1;

pub struct Stepper {
    plan: Plan,
    /// By match. Each is `None` until it is first reset.
    episodes: Vec<Option<Episode>>,
    /// That of the next reset that names none.
    next_seed: u64,
    log: Log,
}

#[derive(Serialize)]
pub struct Reply {
    matches: Vec<Option<State>>,
}

/// What is to be done to one match.
enum Job {
    Begin(Box<Episode>),
    Step(Vec<Option<Instruction>>),
}

impl Stepper {
    /// Scripts' output goes to `log`.
    pub fn new(plan: Plan, matches: usize, log: Log) -> Self {
        Self { next_seed: plan.setup.seed, plan, episodes: (0..matches).map(|_| None).collect(), log }
    }

    /// The first line, which says what the rest will hold. It fails if the match cannot start.
    pub fn greeting(&self) -> Result<Value, Diagnostic> {
        let Plan { setup, agents, ticks, .. } = &self.plan;
        let mut episode = Episode::begin(&self.plan, setup.seed, None)?;
        let mut vector = Vec::new();
        if !self.plan.has_script {
            episode.session.look(agents[0], |facts| {
                vector::describe(facts, |owner, name, _| vector.push(format!("{owner}.{name}")))
            });
        }
        let agent = |tank: &TankId| json!({ "tank": tank.0 + 1, "name": setup.seats[tank.index()].name });
        Ok(json!({
            "version": VERSION,
            "matches": self.episodes.len(),
            "agents": agents.iter().map(agent).collect::<Value>(),
            "step_seconds": f64::from(*ticks) / f64::from(TICK_RATE),
            "is_mission": setup.is_mission(),
            "weapons": setup.rules.weapon_names().collect::<Value>(),
            "gains": gains::NAMES,
            "vector": vector,
        }))
    }

    /// Matches are played on the threads of the pool that this is called in.
    pub fn answer(&mut self, line: &str) -> Result<Reply, String> {
        let jobs = if self.plan.has_script {
            self.jobs(line, |action: Value, _, _| Ok(Instruction::ToScript(Data::from_json(&action))))?
        } else {
            self.jobs(line, |action: Action, episode, tank| {
                action.orders(episode.session.facts(tank)).map(|_| Instruction::ToTank(action))
            })?
        };
        let Self { plan, episodes, log, .. } = self;
        let work = |(slot, job): (&mut Option<Episode>, Option<Job>)| {
            match job? {
                Job::Begin(episode) => {
                    if let Some(mut old) = slot.replace(*episode) {
                        retire(&mut old, *log);
                    }
                }
                Job::Step(instructions) => slot.as_mut()?.step(plan, instructions),
            }
            let episode = slot.as_mut()?;
            tell(episode, *log);
            Some(episode.state(plan))
        };
        Ok(Reply { matches: episodes.par_iter_mut().zip(jobs).map(work).collect() })
    }

    fn jobs<A: DeserializeOwned>(
        &mut self,
        line: &str,
        instruction: impl Fn(A, &Episode, TankId) -> Result<Instruction, String>,
    ) -> Result<Vec<Option<Job>>, String> {
        let turns = Request::<A>::parse(line)?.matches;
        if turns.len() != self.episodes.len() {
            return Err(format!("matches: there are {}, and this gives {}", self.episodes.len(), turns.len()));
        }
        let mut jobs = Vec::new();
        let mut resets = Vec::new();
        for (index, (turn, episode)) in turns.into_iter().zip(&self.episodes).enumerate() {
            let actions = match turn {
                Some(Turn::Actions(actions)) => Some(actions),
                Some(Turn::Reset(reset)) => {
                    resets.push((index, reset));
                    None
                }
                None => None,
            };
            let job = actions.map(|actions| self.step_of(episode.as_ref(), actions, &instruction)).transpose();
            jobs.push(job.map_err(|cause| format!("matches[{index}].actions{cause}"))?);
        }

        let mut next_seed = self.next_seed;
        for (_, reset) in &mut resets {
            if reset.seed.is_none() {
                reset.seed = Some(next_seed);
                next_seed = next_seed.wrapping_add(1);
            }
        }
        // A replay must end before another can take its file, and that cannot be undone, so those matches begin last.
        let is_same_file = |(index, reset): &(usize, Reset)| {
            self.episodes[*index].as_ref().zip(reset.record.as_ref()).is_some_and(|(old, path)| old.records_to(path))
        };
        let (last, first): (Vec<_>, Vec<_>) = resets.into_iter().partition(is_same_file);
        self.begin(first, &mut jobs)?;
        for (index, _) in &last {
            self.episodes[*index].iter_mut().for_each(Episode::finish_recording);
        }
        self.begin(last, &mut jobs)?;
        self.next_seed = next_seed;
        Ok(jobs)
    }

    fn begin(&self, resets: Vec<(usize, Reset)>, jobs: &mut [Option<Job>]) -> Result<(), String> {
        let plan = &self.plan;
        let begin = |(index, reset): (usize, Reset)| {
            (index, Episode::begin(plan, reset.seed.unwrap_or_default(), reset.record.as_deref()))
        };
        for (index, begun) in resets.into_par_iter().map(begin).collect::<Vec<_>>() {
            let episode = begun.map_err(|fault| format!("matches[{index}].reset: {}", fault.summary()))?;
            jobs[index] = Some(Job::Begin(Box::new(episode)));
        }
        Ok(())
    }

    /// A fault starts with the rest of its path.
    fn step_of<A>(
        &self,
        episode: Option<&Episode>,
        actions: Vec<Option<A>>,
        instruction: impl Fn(A, &Episode, TankId) -> Result<Instruction, String>,
    ) -> Result<Job, String> {
        let episode = episode.ok_or(": this match has not begun: reset it first")?;
        if episode.is_over() {
            return Err(": this match is over: reset it".to_owned());
        }
        if actions.len() != self.plan.agents.len() {
            return Err(format!(": there are {} agents, and this gives {}", self.plan.agents.len(), actions.len()));
        }
        let one = |(index, (action, &tank)): (usize, (Option<A>, &TankId))| {
            action
                .map(|action| instruction(action, episode, tank))
                .transpose()
                .map_err(|cause| format!("[{index}].{cause}"))
        };
        actions.into_iter().zip(&self.plan.agents).enumerate().map(one).collect::<Result<_, _>>().map(Job::Step)
    }
}

impl Drop for Stepper {
    fn drop(&mut self) {
        for episode in self.episodes.iter_mut().flatten() {
            retire(episode, self.log);
        }
    }
}

fn retire(episode: &mut Episode, log: Log) {
    episode.finish_recording();
    tell(episode, log);
}

fn tell(episode: &mut Episode, log: Log) {
    for notice in episode.session.take_notices() {
        log(&notice);
    }
    if let Some(fault) = episode.fault.take() {
        log(&fault);
    }
}
