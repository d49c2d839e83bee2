//! What a mission's referee shows: goals, medals, marks, words and its verdict. Only the verdict changes the battle.

use std::ops::Deref;
use std::sync::Arc;

use glam::Vec2;

use super::field::{Coding, state};
use super::field_types::{METRE, code_choice};
use super::{Coder, SCORE_BOUND, StateField};
use crate::files::text::{clipped, printable};
use crate::sim::{TankId, Tick};

/// No mark is further out than this, in metres. Up to there, a number of centimetres is exact.
const FURTHEST: f32 = 10_000.0;

state! {
    /// It is empty in a match with no referee.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Board {
        pub goals: Vec<Goal> => Exact;
        pub medals: Vec<Medal> => Exact;
        pub marks: Vec<Mark> => Exact;
        pub speech: Option<Speech> => Exact;
        pub verdict: Option<Verdict> => Exact;
    }
}

state! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Goal {
        pub text: Text => Exact;
        pub state: GoalState => Exact;
        pub progress: Text => Exact;
    }
}

state! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Medal {
        pub text: Text => Exact;
        /// Whether it would be won if the mission were passed now.
        pub holds: bool => Exact;
    }
}

state! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Mark {
        pub kind: MarkKind => Exact;
        pub label: Text => Exact;
        /// With one of these, it goes where that goes, and has no circle of its own.
        pub tank: Option<TankId> => Exact;
        pub at: Vec2 => Rounded(METRE);
        pub radius: f32 => Rounded(METRE);
    }
}

state! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Speech {
        pub speaker: Text => Exact;
        pub text: Text => Exact;
        pub until: Tick => Exact;
    }
}

state! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Verdict {
        pub passed: bool => Exact;
        pub reason: Text => Exact;
        /// When it was decided, or went wrong.
        pub moment: Tick => Exact;
        /// For a round of a contest.
        pub points: Option<Points> => Exact;
    }
}

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Points {
        pub ours: i32 => Below(SCORE_BOUND);
        pub theirs: i32 => Below(SCORE_BOUND);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalState {
    #[default]
    Open,
    Done,
    Failed,
}

/// What the players should do about a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkKind {
    #[default]
    Reach,
    Hold,
    Protect,
    Destroy,
    Avoid,
}

/// A referee's words, safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Arc<str>);

impl Board {
    pub const MOST_GOALS: usize = 8;
    pub const MOST_MEDALS: usize = 3;
    pub const MOST_MARKS: usize = 16;

    /// Whether a referee could have written it.
    pub fn is_possible(&self) -> bool {
        let is_on_a_map =
            |mark: &Mark| mark.at.abs().max_element() <= FURTHEST && (0.0..=FURTHEST).contains(&mark.radius);
        self.goals.len() <= Self::MOST_GOALS
            && self.medals.len() <= Self::MOST_MEDALS
            && self.marks.len() <= Self::MOST_MARKS
            && self.marks.iter().all(is_on_a_map)
    }

    /// The medals that have been won.
    pub fn medals_won(&self) -> impl Iterator<Item = &Medal> {
        let is_passed = self.verdict.as_ref().is_some_and(|verdict| verdict.passed);
        self.medals.iter().filter(move |medal| is_passed && medal.holds)
    }
}

impl Mark {
    /// Its numbers are rounded as a replay stores them, so that it is the very same mark when it is read back.
    pub fn circle(kind: MarkKind, label: Text, at: Vec2, radius: f32) -> Self {
        let rounded = |metres: f32| (metres.clamp(-FURTHEST, FURTHEST) * METRE).round() as i32 as f32 / METRE;
        Self { kind, label, tank: None, at: at.map(rounded), radius: rounded(radius.abs()) }
    }
}

impl Verdict {
    pub fn failed(reason: &str, moment: Tick) -> Self {
        Self { passed: false, reason: Text::of(reason), moment, points: None }
    }
}

impl GoalState {
    pub const ALL: [Self; 3] = [Self::Open, Self::Done, Self::Failed];

    pub fn name(self) -> &'static str {
        ["open", "done", "failed"][self as usize]
    }
}

impl MarkKind {
    pub const ALL: [Self; 5] = [Self::Reach, Self::Hold, Self::Protect, Self::Destroy, Self::Avoid];

    pub fn name(self) -> &'static str {
        ["reach", "hold", "protect", "destroy", "avoid"][self as usize]
    }
}

impl Text {
    /// In characters, before the ellipsis of one that was cut.
    pub const LONGEST: usize = 300;

    pub fn of(text: &str) -> Self {
        Self(clipped(&printable(text), Self::LONGEST).into())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl StateField for Text {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).write_bits(bytes);
        bytes.extend(self.as_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        let mut letters: Vec<u32> = self.chars().map(u32::from).collect();
        letters.code(coder, Coding::Exact);
        let text: Option<String> = letters.iter().map(|&letter| char::from_u32(letter)).collect();
        coder.require(text.is_some());
        *self = Self::of(&text.unwrap_or_default());
    }
}

impl StateField for GoalState {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self as u8);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &Self::ALL, coder);
    }
}

impl StateField for MarkKind {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self as u8);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &Self::ALL, coder);
    }
}
