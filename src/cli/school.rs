//! `bjs school`: the lessons, on the command line.

use std::path::PathBuf;

use super::mission_arguments::School;
use super::table::table;
use super::{play, terminal, test};
use crate::content::{Lesson, Overrides};
use crate::files::text::{printable, same_name, script_name};
use crate::files::{Diagnostic, Kind, Library};
use crate::lab::{Exam, Jobs, shell_word};
use crate::missions::{Course, Listed, Progress, ProgressFile};

/// The width that a brief is wrapped to, in characters.
const WIDTH: usize = 90;

pub fn school(arguments: &School) -> Result<(), Diagnostic> {
    let Some(name) = &arguments.lesson else { return list() };
    let listed = find(name)?;
    let Some(lesson) = &listed.file.lesson else { return list() };
    if arguments.solution {
        return terminal::print(listed.solution()?.text.trim_end());
    }
    if let Some(count) = arguments.hint {
        return hints(lesson, count.into());
    }
    let script = script_for(listed, arguments)?;
    let setup = listed.setup(&Overrides { bot: Some(script.clone()), ..Overrides::default() })?;
    let own_file = arguments.bot.as_ref().map_or(String::new(), |bot| format!(" --bot {}", shell_word(bot)));
    let command = printable(&format!("bjs school {}{own_file}", listed.index + 1));
    if arguments.test {
        test::tell_of_a_copy(listed);
    }
    if arguments.watch {
        play::watch(setup)
    } else if !arguments.test {
        brief(listed, lesson, &script, &command)
    } else if test::mark(&listed.name(), &setup, Exam::USUAL_ROUNDS, &Jobs::new(None)?, false)?.passed {
        record_a_pass(listed)
    } else {
        let run = format!("bjs run {} --bot {} --timeline 1", listed.name(), shell_word(&script));
        let help =
            format!("`{command} --hint 1` gives a hint, and `{run}` shows its switches and prints, with no window");
        Err(Diagnostic::new("the lesson is not passed yet").with_help(help))
    }
}

/// A `--bot` is a script that exists, as for any other command. But with the brief, it can be a new `.lua` file.
fn script_for(listed: &Listed, arguments: &School) -> Result<String, Diagnostic> {
    if let Some(bot) = &arguments.bot {
        let is_to_be_played = arguments.test || arguments.watch;
        if is_to_be_played || !bot.to_lowercase().ends_with(".lua") {
            Library::standard().find(Kind::TankScript, bot)?;
            return Ok(bot.clone());
        }
    }
    Ok(listed.own_script(arguments.bot.as_ref().map(PathBuf::from))?.to_string_lossy().into_owned())
}

fn find(name: &str) -> Result<&'static Listed, Diagnostic> {
    let lessons = Course::School.missions();
    let is_meant = |listed: &&Listed| {
        name.parse() == Ok(listed.index + 1)
            || [&listed.name(), &listed.key(), listed.title()].iter().any(|own| same_name(own, script_name(name)))
    };
    lessons.iter().find(is_meant).ok_or_else(|| {
        let help = format!("they are numbered from 1 to {}, and `bjs school` lists them", lessons.len());
        Diagnostic::new(format!("there is no lesson `{name}`")).with_help(help)
    })
}

fn list() -> Result<(), Diagnostic> {
    let (progress, faults) = ProgressFile::standard().map(|file| file.read()).unwrap_or_default();
    for fault in faults {
        terminal::log(format!("warning: {}", fault.summary()));
    }
    let lessons = Course::School.missions();
    let rows = lessons.iter().map(|listed| {
        let passed = if progress.has_passed(listed) { "passed" } else { "" };
        let about = listed.file.about.clone().unwrap_or_default();
        vec![format!("{:>2}", listed.index + 1), listed.title().to_owned(), passed.to_owned(), about]
    });
    let table = table(&["", "Lesson", "", ""], 4, rows);
    let lines: Vec<&str> = table.lines().map(str::trim_end).collect();
    let next = match lessons.iter().find(|listed| !progress.has_passed(listed)) {
        Some(listed) => format!("To take the next: bjs school {}", listed.index + 1),
        None => "You have passed them all.".to_owned(),
    };
    terminal::print(format!("{}\n\n{next}", lines.join("\n")))
}

fn brief(listed: &Listed, lesson: &Lesson, script: &str, command: &str) -> Result<(), Diagnostic> {
    terminal::print(format!("Lesson {}: {}\n\n{}\n", listed.index + 1, listed.title(), wrapped(&lesson.brief)))?;
    terminal::print(format!("Your script: {}", printable(script)))?;
    terminal::print(format!(
        "Test it:     {command} --test\nWatch it:    {command} --watch\nGet a hint:  {command} --hint 1"
    ))
}

fn hints(lesson: &Lesson, count: usize) -> Result<(), Diagnostic> {
    let all = lesson.hints.len();
    for (number, hint) in (1..).zip(&lesson.hints).take(count) {
        terminal::print(format!("Hint {number} of {all}\n{}\n", wrapped(hint)))?;
    }
    terminal::print(if count < all {
        format!("`--hint {}` gives more.", count + 1)
    } else {
        "`--solution` prints a solution.".to_owned()
    })
}

fn record_a_pass(listed: &Listed) -> Result<(), Diagnostic> {
    ProgressFile::standard().map_or(Ok(()), |file| file.add(&Progress::of_lesson(listed)))?;
    terminal::print(match listed.next() {
        Some(next) => format!("Next is \"{}\": bjs school {}", next.title(), next.index + 1),
        None => {
            "That was the last lesson. Put your bots in a folder, and `bjs league FOLDER` pits them against each other."
                .to_owned()
        }
    })
}

/// Lines of code are left as they are.
fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        if line.starts_with(' ') || line.is_empty() {
            lines.push(line.to_owned());
            continue;
        }
        let mut filled = String::new();
        for word in line.split(' ') {
            if !filled.is_empty() && filled.chars().count() + word.chars().count() >= WIDTH {
                lines.push(std::mem::take(&mut filled));
            }
            filled += if filled.is_empty() { "" } else { " " };
            filled += word;
        }
        lines.push(filled);
    }
    lines.join("\n")
}
