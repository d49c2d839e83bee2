//! Who has driven each seat of a match, for how long, and to what effect.

use std::collections::BTreeMap;

use super::seating::Holder;
use crate::bots::STAND_IN;
use crate::content::{Driver, Setup};
use crate::files::text::script_name;
use crate::session::{MatchResult, Shift};
use crate::sim::{Snapshot, Stats, TICK_RATE, Tick};

/// All that one driver has done in one seat.
#[derive(Default)]
struct Total {
    /// `None` for the seat's bot.
    person: Option<(Holder, String)>,
    ticks: u32,
    score: i32,
    kills: u32,
    deaths: u32,
}

#[derive(Default)]
pub struct Shifts {
    /// Only seats that a person has had are here. The bot's total is whatever the people's do not account for.
    seats: BTreeMap<usize, Vec<Total>>,
}

impl Shifts {
    /// Notes that `holder` has `seat`, whether or not they get to drive it.
    pub fn seat(&mut self, seat: usize, holder: Holder, name: String) {
        let totals = self.seats.entry(seat).or_default();
        match totals.iter_mut().find(|total| total.is(holder)) {
            Some(total) => total.person = Some((holder, name)),
            None => totals.push(Total { person: Some((holder, name)), ..Total::default() }),
        }
    }

    pub fn has_another_called(&self, name: &str, holder: Holder) -> bool {
        self.seats
            .values()
            .flatten()
            .filter_map(|total| total.person.as_ref())
            .any(|(other, theirs)| theirs == name && *other != holder)
    }

    pub fn has_driven(&self, seat: usize, holder: Holder) -> bool {
        self.seats.get(&seat).into_iter().flatten().any(|total| total.is(holder) && total.ticks > 0)
    }

    /// Notes a tick that `holder` drove, from `before` to `after`.
    pub fn drove(&mut self, seat: usize, holder: Holder, before: Stats, after: &Snapshot) {
        let mut totals = self.seats.get_mut(&seat).into_iter().flatten();
        let after = after.tanks[seat].stats;
        if let Some(total) = totals.find(|total| total.is(holder)) {
            total.ticks += 1;
            total.score += after.score - before.score;
            total.kills += after.kills - before.kills;
            total.deaths += after.deaths - before.deaths;
        }
    }

    /// Names each seat after whoever drove it longest, and lists the drivers of each that changed hands. `plan` is the
    /// match as it was written.
    pub fn sign(&self, result: &mut MatchResult, plan: &Setup) {
        for (&seat, people) in &self.seats {
            let tank = &mut result.tanks[seat];
            let mut bot =
                Total { person: None, ticks: result.ticks, score: tank.score, kills: tank.kills, deaths: tank.deaths };
            for person in people {
                bot.ticks -= person.ticks;
                bot.score -= person.score;
                bot.kills -= person.kills;
                bot.deaths -= person.deaths;
            }
            // A bot also covers a moment's gap in a guest's commands, which is no change of hands.
            let counts = |total: &&Total| {
                total.ticks > 0 && (total.person.is_some() || total.ticks >= TICK_RATE || total.kills > 0)
            };
            let own_bot = if tank.driver == Driver::Human.label() { STAND_IN.to_owned() } else { tank.driver.clone() };
            let shifts: Vec<Shift> =
                people.iter().chain([&bot]).filter(counts).map(|total| total.shift(&own_bot)).collect();
            if let Some(longest) = shifts.iter().rev().max_by(|a, b| a.seconds.total_cmp(&b.seconds)) {
                let is_a_person = longest.driver == Driver::Human.label();
                tank.name = if is_a_person { longest.name.clone() } else { plan.seat_name(seat) };
                tank.driver.clone_from(&longest.driver);
            }
            tank.shifts = if shifts.len() > 1 { shifts } else { Vec::new() };
        }
    }
}

impl Total {
    fn is(&self, holder: Holder) -> bool {
        self.person.as_ref().is_some_and(|(own, _)| *own == holder)
    }

    fn shift(&self, bot: &str) -> Shift {
        let (name, driver) =
            self.person.as_ref().map_or((script_name(bot), bot), |(_, name)| (name, Driver::Human.label()));
        let seconds = (Tick(self.ticks).seconds() * 100.0).round() / 100.0;
        Shift {
            name: name.to_owned(),
            driver: driver.to_owned(),
            seconds,
            score: self.score,
            kills: self.kills,
            deaths: self.deaths,
        }
    }
}
