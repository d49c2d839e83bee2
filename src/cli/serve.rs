//! `bjs serve`: a host with no window.

use std::ops::ControlFlow;
use std::time::Instant;

use super::net_arguments::Serve;
use super::{scoreboard, terminal};
use crate::content::{Diagnostic, Grace};
use crate::net::{self, Host, HostOptions, Keeping, News, Stage};

pub fn serve(arguments: &Serve) -> Result<(), Diagnostic> {
    let rotation = arguments.names.iter().map(|name| arguments.options.load(name)).collect::<Result<_, _>>()?;
    let options = HostOptions {
        title: arguments.name.as_str().into(),
        password: arguments.password.clone(),
        is_attended: false,
        record: arguments.record.clone().map_or(Keeping::Nothing, Keeping::File),
    };
    let address = net::resolve(&arguments.listen)?;
    // It outlives the host, which ends its replay and tells its guests as it is dropped.
    let _grace = Grace::hold();
    let mut host = Host::open(address, rotation, options, Instant::now())?;
    terminal::log(format!("Listening on {}", host.address()));
    let (mut played, mut failure) = (0, None);
    host.run(|host| {
        for news in host.take_news() {
            match news {
                News::Said(line) => terminal::log(line),
                News::Notice(notice) => terminal::log(notice),
                News::Figures(figures) => terminal::log(figures),
                News::Fault(fault) => terminal::log(failure.insert(fault)),
                News::Over(result) => {
                    played += 1;
                    failure = scoreboard::print(&result, arguments.json).err().or(failure.take());
                }
            }
        }
        // It stays for as long as the scoreboard does, so that every guest gets that.
        let is_done = Some(played) == arguments.rounds && host.stage() != Stage::Results;
        if is_done || Grace::is_stopping() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    failure.map_or(Ok(()), Err)
}
