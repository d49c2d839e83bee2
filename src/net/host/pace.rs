//! Running a host in real time, and measuring how it keeps up.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Host, HostEvent};
use crate::net::{Metronome, Stage};

/// Between ticks, the socket is emptied this often.
const LISTENING_PERIOD: Duration = Duration::from_millis(2);

/// A host that falls further behind than this, as after a suspend, does not catch up.
const LONGEST_LAG: Duration = Duration::from_millis(250);

/// Of one match, from its first tick.
struct Figures {
    began: Instant,
    ticks: u32,
    working: Duration,
    slowest: Duration,
}

impl Host {
    /// Ticks sixty times a second, and calls `attend` after each tick until that says to stop.
    pub fn run<T>(&mut self, mut attend: impl FnMut(&mut Self) -> ControlFlow<T>) -> T {
        let mut metronome = Metronome::start(LONGEST_LAG);
        let mut figures = None;
        loop {
            let due = metronome.advance();
            while let Some(wait) = due.checked_duration_since(Instant::now()) {
                self.listen(Instant::now());
                std::thread::sleep(wait.min(LISTENING_PERIOD));
            }
            let now = Instant::now();
            self.tick(now);
            self.measure(&mut figures, now);
            if let ControlFlow::Break(outcome) = attend(self) {
                return outcome;
            }
        }
    }

    fn measure(&mut self, figures: &mut Option<Figures>, tick_began: Instant) {
        if self.session().is_none_or(|session| session.snapshot().tick.0 <= 1) {
            self.socket.take_most_sent();
            *figures = Some(Figures { began: tick_began, ticks: 0, working: Duration::ZERO, slowest: Duration::ZERO });
        } else if let Some(Figures { ticks, working, slowest, .. }) = figures {
            let took = tick_began.elapsed();
            *ticks += 1;
            *working += took;
            *slowest = took.max(*slowest);
        }
        if let Some(Figures { began, ticks: ticks @ 1.., working, slowest }) =
            figures.take_if(|_| self.stage() == Stage::Results)
        {
            let seconds = (tick_began - began).as_secs_f64();
            self.events.push(HostEvent::Figures(format!(
                "{:.1} ticks a second. A tick took {:.2} ms, and at worst {:.1}. The most sent to a guest was {:.1} kB/s.",
                f64::from(ticks) / seconds,
                (working / ticks).as_secs_f64() * 1e3,
                slowest.as_secs_f64() * 1e3,
                self.socket.take_most_sent() as f64 / seconds / 1e3,
            )));
        }
    }
}
