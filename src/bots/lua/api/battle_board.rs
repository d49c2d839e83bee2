//! The methods by which a referee shows its goals, medals, marks and words, and gives its verdict.

use super::Argument;
use super::method::Methods;
use crate::bots::Oversight;
use crate::bots::lua::meter;
use crate::sim::{Board, Goal, GoalState, Mark, MarkKind, Medal, Points, Speech, Text, Tick, Verdict, ticks};

/// The longest text of a goal or a medal, and the longest label, in characters.
const LONGEST_LINE: usize = 80;
const LONGEST_LABEL: usize = 24;

/// Words are shown for this many seconds, and for one more for each this many characters.
const LEAST_READING: f32 = 3.0;
const CHARACTERS_A_SECOND: f32 = 14.0;

/// The work of reading a text.
const TEXT_WORK: u64 = 1000;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add_for_referee("goal", ["text", "state", "progress"], |_, oversight, _, [words, state, progress]| {
        let names = GoalState::ALL.map(GoalState::name);
        let state = GoalState::ALL[state.given().map_or(Ok(0), |state| state.one_of(names.into_iter()))?];
        let goal = Goal { text: text(words, LONGEST_LINE)?, state, progress: label(progress)? };
        push(&mut oversight.board.goals, goal, Board::MOST_GOALS, "goals")
    })?;
    methods.add_for_referee("medal", ["text", "holds"], |_, oversight, _, [words, holds]| {
        let medal = Medal { text: text(words, LONGEST_LINE)?, holds: holds.given().map_or(Ok(false), Argument::flag)? };
        push(&mut oversight.board.medals, medal, Board::MOST_MEDALS, "medals")
    })?;
    methods.add_for_referee(
        "mark",
        ["kind", "x", "z", "radius", "label"],
        |_, oversight, _, [kind, x, z, radius, name]| {
            let mark = Mark::circle(mark_kind(kind)?, label(name)?, x.point(z)?, radius.within(0.0..=1000.0)?);
            push(&mut oversight.board.marks, mark, Board::MOST_MARKS, "marks")
        },
    )?;
    methods.add_for_referee("mark_tanks", ["kind", "who", "label"], |_, oversight, _, [kind, who, name]| {
        let mark = Mark { kind: mark_kind(kind)?, label: label(name)?, ..Mark::default() };
        // Of a crowd, only as many are marked as there is room for.
        let room = Board::MOST_MARKS - oversight.board.marks.len();
        let tanks = who.who(oversight)?.into_iter().filter(|&tank| oversight.snapshot.tank(tank).alive());
        oversight.board.marks.extend(tanks.take(room).map(|tank| Mark { tank: Some(tank), ..mark.clone() }));
        Ok(())
    })?;
    methods.add_for_referee("say", ["text", "speaker", "seconds"], |_, oversight, _, [words, speaker, seconds]| {
        let text = text(words, Text::LONGEST)?;
        let to_read = LEAST_READING + text.chars().count() as f32 / CHARACTERS_A_SECOND;
        let seconds = seconds.given().map_or(Ok(to_read), |seconds| seconds.within(0.0..=1e5))?;
        let until = oversight.snapshot.tick.after(seconds);
        oversight.board.speech = Some(Speech { speaker: label(speaker)?, text, until });
        Ok(())
    })?;
    add_verdicts(methods)
}

fn add_verdicts(methods: &Methods) -> mlua::Result<()> {
    methods.add_for_referee("pass", ["reason"], |_, oversight, _, [reason]| {
        let reason = text(reason, Text::LONGEST)?;
        give(oversight, Verdict { passed: true, reason, moment: oversight.snapshot.tick, points: None });
        Ok(())
    })?;
    methods.add_for_referee("fail", ["reason", "time"], |_, oversight, _, [reason, time]| {
        let now = oversight.snapshot.tick;
        let moment = time.given().map(Argument::double).transpose()?.map_or(now, |time| Tick(ticks(time)).min(now));
        give(oversight, Verdict::failed(&text(reason, Text::LONGEST)?, moment));
        Ok(())
    })?;
    methods.add_for_referee("settle", ["ours", "theirs"], |_, oversight, _, [ours, theirs]| {
        let ours = ours.number()?.round() as i32;
        let theirs = theirs.number()?.round() as i32;
        let verdict = Verdict {
            passed: ours > theirs,
            reason: Text::of(&format!("It scored {ours} to their {theirs}.")),
            moment: oversight.snapshot.tick,
            points: Some(Points { ours, theirs }),
        };
        give(oversight, verdict);
        Ok(())
    })
}

fn give(oversight: &mut Oversight, verdict: Verdict) {
    oversight.board.verdict.get_or_insert(verdict);
}

fn text(text: Argument, most: usize) -> mlua::Result<Text> {
    meter::spend_work(TEXT_WORK);
    Ok(Text::of(&text.text(most)?))
}

fn label(label: Argument) -> mlua::Result<Text> {
    label.given().map_or(Ok(Text::default()), |label| text(label, LONGEST_LABEL))
}

fn mark_kind(kind: Argument) -> mlua::Result<MarkKind> {
    Ok(MarkKind::ALL[kind.one_of(MarkKind::ALL.map(MarkKind::name).into_iter())?])
}

fn push<T>(list: &mut Vec<T>, item: T, most: usize, what: &str) -> mlua::Result<()> {
    if list.len() == most {
        return Err(mlua::Error::runtime(format!("a referee can show {most} {what} at once")));
    }
    list.push(item);
    Ok(())
}
