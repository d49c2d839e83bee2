//! The school's list of lessons, and the page on which one is taken.

use super::campaign::tell_of_faults;
use super::form::Form;
use super::page::Page;
use super::schoolwork::Finished;
use super::stack::{Menu, PageContext};
use crate::client::playback::{Career, fresh_seed};
use crate::client::state::Request;
use crate::files::Diagnostic;
use crate::missions::{Course, Progress};

pub fn list(form: &mut Form, menu: &mut Menu, context: &PageContext) {
    let lessons = Course::School.missions();
    let progress = &context.career.progress;
    form.open_on(lessons.iter().position(|lesson| !progress.has_passed(lesson)).unwrap_or(0));
    let passed = lessons.iter().filter(|lesson| progress.has_passed(lesson)).count();
    form.note(&format!(
        "Write a tank's brain in Lua, a step at a time. You have passed {passed} of {}.",
        lessons.len()
    ));
    tell_of_faults(form, context.career);
    form.ui.add_space(4.0);
    for lesson in lessons {
        let label = format!("{}.  {}", lesson.index + 1, lesson.title());
        let standing = if progress.has_passed(lesson) { "✓ Passed" } else { "" };
        if form.described(&label, standing, lesson.file.about.as_deref().unwrap_or_default()) {
            menu.go(Page::Lesson(lesson.index));
        }
    }
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
}

pub fn lesson(form: &mut Form, menu: &mut Menu, context: &PageContext) {
    if let Err(fault) = rows(form, menu, context) {
        menu.fault = Some(fault);
    }
}

fn rows(form: &mut Form, menu: &mut Menu, context: &PageContext) -> Result<(), Diagnostic> {
    let work = &mut menu.schoolwork;
    let listed = work.listed();
    let has_passed = context.career.progress.has_passed(listed);
    form.row_height = 34.0;
    if form.button("Open my script") {
        menu.request = Some(Request::EditBot(Box::new(work.setup(fresh_seed().seed)?)));
    }
    if form.button("Watch it run") {
        menu.request = Some(Request::Play { setup: Box::new(work.setup(fresh_seed().seed)?), players: 1 });
    }
    let standing = match &work.exam {
        _ if work.is_busy() => "Playing…",
        Some(exam) if !exam.is_passed() => "Not yet",
        _ if has_passed => "✓ Passed",
        _ => "10 seeds",
    };
    if form.link("Test", standing) && !work.is_busy() {
        work.test()?;
    }
    let helps = work.helps();
    form.choice("Hint", &mut work.help, &helps, |help| help.title(helps.len()));
    if let Some(next) = listed.next().filter(|_| has_passed)
        && form.button("Next lesson")
    {
        menu.back();
        menu.go(Page::Lesson(next.index));
    }
    if form.button("Back") {
        menu.back();
    }
    failures(form, menu)
}

fn failures(form: &mut Form, menu: &mut Menu) -> Result<(), Diagnostic> {
    let work = &mut menu.schoolwork;
    let Some(exam) = &work.exam else { return Ok(()) };
    form.heading(&exam.summary());
    form.row_height = 26.0;
    let mut chosen = None;
    for round in exam.failures().filter(|_| !exam.is_passed()) {
        if form.described(&format!("Seed {}", round.seed), "Watch", &round.verdict.reason.replace('`', "")) {
            chosen = Some(round.seed);
        }
    }
    chosen.filter(|_| !work.is_busy()).map_or(Ok(()), |seed| work.replay(seed))
}

/// Acts on a test or a replay that is ready.
pub fn take_in_results(menu: &mut Menu, career: &mut Career) {
    match menu.schoolwork.take_finished() {
        None => {}
        Some(Err(fault)) => menu.fault = Some(fault),
        Some(Ok(Finished::Replay(playback))) if matches!(menu.page(), Some(Page::Lesson(_))) => {
            menu.request = Some(Request::Show(playback));
        }
        Some(Ok(Finished::Replay(_))) => {}
        Some(Ok(Finished::Test(exam))) => {
            if exam.is_passed() {
                menu.fault = career.add(&Progress::of_lesson(menu.schoolwork.listed())).err();
            }
            menu.schoolwork.exam = Some(exam);
        }
    }
}
