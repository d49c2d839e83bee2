//! One guest's commands, waiting to be played. One is played in each tick, however many are sent.

use std::collections::VecDeque;

use crate::net::message::MOST_COMMANDS;
use crate::sim::{TICK_RATE, TankCommand};

/// With no new command, the last is repeated for this many ticks. Then the tank stops, and then its bot drives it.
const REPEATED: u32 = TICK_RATE / 2;
const ABANDONED: u32 = 2 * TICK_RATE;

/// Running dry makes the queue longer. If it has had more than `SPARE` to spare for this many ticks, it is cut.
const WATCH: u32 = 2 * TICK_RATE;
const SPARE: usize = 2;

#[derive(Default)]
pub struct CommandQueue {
    waiting: VecDeque<(u32, TankCommand)>,
    /// The latest that was played, with its number.
    played: Option<(u32, TankCommand)>,
    dry_ticks: u32,
    /// The ticks of this watch, and the fewest commands that were left waiting in it.
    watch: (u32, usize),
}

impl CommandQueue {
    pub fn add(&mut self, first: u32, commands: &[TankCommand]) {
        let known = self.waiting.back().or(self.played.as_ref()).map_or(0, |(number, _)| *number);
        self.waiting.extend((first..=u32::MAX).zip(commands.iter().copied()).filter(|(number, _)| *number > known));
        self.skip(self.waiting.len().saturating_sub(MOST_COMMANDS));
    }

    /// A shot or a dash is not skipped with its command.
    fn skip(&mut self, count: usize) {
        let skipped: Vec<_> = self.waiting.drain(..count).collect();
        if let Some((_, next)) = self.waiting.front_mut() {
            next.fire |= skipped.iter().any(|(_, command)| command.fire);
            next.dash |= skipped.iter().any(|(_, command)| command.dash);
        }
    }

    /// This tick's command. `None` if the guest is not driving.
    pub fn take(&mut self) -> Option<TankCommand> {
        let next = self.waiting.pop_front();
        self.dry_ticks = if next.is_some() { 0 } else { self.dry_ticks.saturating_add(1) };
        self.played = next.or(self.played);
        self.watch = (self.watch.0 + 1, self.watch.1.min(self.waiting.len()));
        if self.watch.0 == WATCH {
            self.skip(self.watch.1.saturating_sub(SPARE));
            self.watch = (0, usize::MAX);
        }
        let (_, command) = self.played?;
        match self.dry_ticks {
            ..=REPEATED => Some(command),
            ABANDONED.. => None,
            _ => Some(TankCommand { throttle: 0, steer: 0, fire: false, dash: false, ..command }),
        }
    }

    /// The number of the latest command that was played, or 0.
    pub fn answered(&self) -> u32 {
        self.played.map_or(0, |(number, _)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steering(steer: i8) -> TankCommand {
        TankCommand { steer, ..TankCommand::default() }
    }

    #[test]
    fn each_command_is_played_once_in_order_however_often_it_is_sent() {
        let mut commands = CommandQueue::default();
        assert_eq!(commands.take(), None);
        for (first, steers) in [(1, [1, 2]), (2, [2, 3]), (1, [1, 2])] {
            commands.add(first, &steers.map(steering));
        }
        assert_eq!([(); 4].map(|()| commands.take().unwrap().steer), [1, 2, 3, 3]);
        assert_eq!(commands.answered(), 3);
    }

    #[test]
    fn a_silent_guests_tank_stops_and_then_goes_to_its_bot() {
        let mut commands = CommandQueue::default();
        commands.add(u32::MAX, &[steering(9); 5]);
        let steers: Vec<_> = (0..=ABANDONED).map(|_| commands.take().map(|command| command.steer)).collect();
        assert_eq!([REPEATED, REPEATED + 1, ABANDONED].map(|tick| steers[tick as usize]), [Some(9), Some(0), None]);
    }

    #[test]
    fn a_backlog_is_cut_and_its_shot_is_kept() {
        let mut commands = CommandQueue::default();
        commands.add(1, &[steering(0); 20]);
        let fires = |number| {
            commands.add(number, &[TankCommand { fire: number == 250, ..steering(0) }]);
            commands.take().unwrap().fire
        };
        assert_eq!((21..400).map(fires).filter(|&fired| fired).count(), 1);
        assert_eq!(commands.waiting.len(), SPARE);
    }
}
