//! `bjs join`: a guest in the window, or a script with none.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::net_arguments::Join;
use super::{play, scoreboard, terminal};
use crate::files::text::script_name;
use crate::files::{Diagnostic, Library, ShutdownGuard};
use crate::net::Metronome;
use crate::net::{self, Guest, Hello, Key, RemoteBot, RemoteMatch};

/// A bot that falls further behind than this does not catch up.
const LONGEST_LAG: Duration = Duration::from_millis(250);

pub fn join(arguments: &Join) -> Result<(), Diagnostic> {
    let address = net::resolve(&arguments.address)?;
    match &arguments.bot {
        Some(script) => play_script(script, address, arguments),
        None => play::join(address, arguments.hello()),
    }
}

fn play_script(script: &str, address: SocketAddr, arguments: &Join) -> Result<(), Diagnostic> {
    let mut bot = RemoteBot::new(script, Library::standard())?;
    let mut hello = arguments.hello();
    if arguments.name.is_none() {
        hello = Hello { name: script_name(script).into(), is_nameless: true, ..hello };
    }
    hello.key = Some(Key::of_player(&hello.name)?);
    // It outlives the guest, which tells its host as it is dropped.
    let _guard = ShutdownGuard::hold();
    let mut guest = Guest::join(address, hello, Instant::now())?;
    let mut remote = None::<RemoteMatch>;
    let mut metronome = Metronome::start(LONGEST_LAG);
    while !ShutdownGuard::is_stopping() {
        metronome.wait();
        let polled = guest.poll(Instant::now(), remote.as_mut());
        guest.take_lines().for_each(terminal::log);
        if let Some((remote, result)) = remote.as_ref().and_then(|remote| Some((remote, remote.result.as_ref()?))) {
            let [half, most, nearly_all, all] = [0.5, 0.95, 0.99, 1.0].map(|share| remote.corrections.within(share));
            terminal::log(format!(
                "Ping {} ms. Of {} corrections, half were within {half} cm, 95% within {most}, 99% within {nearly_all}, and all within {all}.",
                guest.round_trip().as_millis(),
                remote.corrections.count()
            ));
            return scoreboard::print(result, arguments.json);
        }
        if let Some(next) = polled? {
            bot.leave();
            remote = Some(next);
        }
        if let Some(remote) = &mut remote {
            bot.step(remote)?.iter().for_each(terminal::log);
        }
        guest.flush(remote.as_ref());
    }
    Ok(())
}
