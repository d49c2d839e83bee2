//! The command line.
//!
//! Results go to standard output, and everything else to standard error. The exit status is 0 when
//! done, 1 for bad input or a failed check, and 2 for bad usage.

mod arguments;
mod check;
mod check_mission;
mod check_role;
mod check_script;
mod compare;
#[cfg(feature = "client")]
mod desktop;
mod graph;
mod init;
mod join;
mod lab_arguments;
mod map;
mod match_options;
mod mean;
mod mission_arguments;
mod net_arguments;
mod path;
mod play;
mod replay;
mod report;
mod run;
mod school;
mod scoreboard;
mod series;
mod serve;
mod step;
mod table;
mod terminal;
mod test;
mod timeline;
mod tune;
#[cfg_attr(not(feature = "client"), path = "no_window.rs")]
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::files::{Diagnostic, ShutdownGuard};
use arguments::{Arguments, Command};

/// Runs the `bjs` program with this process's arguments.
pub fn main() -> ExitCode {
    ShutdownGuard::catch_signals();
    let done = match Arguments::parse().command {
        None => return open_game(),
        Some(Command::Play(arguments)) => play::play(&arguments),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Test(arguments)) => test::test(&arguments),
        Some(Command::School(arguments)) => school::school(&arguments),
        Some(Command::Check { paths }) => check::check(&paths),
        Some(Command::Init { folder }) => init::init(&folder),
        Some(Command::Graph { script }) => graph::graph(&script),
        Some(Command::Map(arguments)) => map::map(&arguments),
        Some(Command::Path { map, scen }) => path::path(&map, &scen),
        Some(Command::Tournament(arguments)) => series::tournament(&arguments),
        Some(Command::Replay(arguments)) => replay::replay(&arguments),
        Some(Command::League(arguments)) => series::league(&arguments),
        Some(Command::Report(arguments)) => report::report(&arguments),
        Some(Command::Compare(arguments)) => compare::compare(&arguments),
        Some(Command::Tune(arguments)) => tune::tune(&arguments),
        Some(Command::Step(arguments)) => step::step(&arguments),
        Some(Command::Mean { json }) => mean::mean(json),
        Some(Command::Serve(arguments)) => serve::serve(&arguments),
        Some(Command::Join(arguments)) => join::join(&arguments),
        Some(Command::Completions { shell }) => completions(shell),
    };
    finish(done)
}

#[cfg(feature = "client")]
fn open_game() -> ExitCode {
    let desktop = desktop::Desktop::find();
    let done = play::open_game();
    let status = finish(done.clone());
    desktop.zip(done.err()).inspect(|(desktop, fault)| desktop.show(fault));
    status
}

#[cfg(not(feature = "client"))]
fn open_game() -> ExitCode {
    finish(play::open_game())
}

fn finish(done: Result<(), Diagnostic>) -> ExitCode {
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            terminal::log(fault);
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Diagnostic> {
    // The crate would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "bjs", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())
}
