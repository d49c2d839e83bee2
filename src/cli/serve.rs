//! `bjs serve`: a host with no window.

use std::ops::ControlFlow;
use std::time::Instant;

use super::net_arguments::Serve;
use super::{scoreboard, terminal};
use crate::files::{Diagnostic, ShutdownGuard};
use crate::net::{self, Host, HostEvent, HostOptions, RecordTo, Stage};

pub fn serve(arguments: &Serve) -> Result<(), Diagnostic> {
    let rotation = arguments.names.iter().map(|name| arguments.options.load(name)).collect::<Result<_, _>>()?;
    let options = HostOptions {
        countdown: crate::net::COUNTDOWN,
        title: arguments.name.as_str().into(),
        password: arguments.password.clone(),
        is_attended: false,
        draws_seeds: arguments.options.seed.is_none(),
        record: arguments.record.clone().map_or(RecordTo::Nothing, RecordTo::File),
    };
    let address = net::resolve(&arguments.listen)?;
    // It outlives the host, which ends its replay and tells its guests as it is dropped.
    let _guard = ShutdownGuard::hold();
    let mut host = Host::open(address, rotation, options, Instant::now())?;
    terminal::log(format!("Listening on {}", host.address()));
    let mut played = 0;
    let mut failure = None;
    host.run(|host| {
        for event in host.take_events() {
            match event {
                HostEvent::Said(line) => terminal::log(line),
                HostEvent::Notice(notice) => terminal::log(notice),
                HostEvent::Figures(figures) => terminal::log(figures),
                HostEvent::Fault(fault) => terminal::log(failure.insert(fault)),
                HostEvent::Over(result) => {
                    played += 1;
                    failure = scoreboard::print(&result, arguments.json).err().or(failure.take());
                }
            }
        }
        // It stays for as long as the scoreboard does, so that every guest gets that.
        let is_done = Some(played) == arguments.rounds && host.stage() != Stage::Results;
        if is_done || ShutdownGuard::is_stopping() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    failure.map_or(Ok(()), Err)
}
