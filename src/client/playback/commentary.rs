//! The calls that are made in a match: the lead, streaks and the last half minute. They follow from the view alone.

use bevy::prelude::*;

use super::{Contender, MissionView, View};
use crate::client::state::MatchStarted;
use crate::sim::{Event, GoalState, TICK_RATE, TankId, Text, Tick};

/// How long a call is shown, in seconds.
pub const CALL_TIME: f32 = 2.4;

/// Kills that are this many seconds apart at most are a double or a triple.
const QUICK_KILL: f32 = 5.0;

/// A streak is called at these many kills, and at each multiple of the last.
const STREAKS: [u32; 2] = [3, 5];

/// With more tanks than this, only the players' own streaks are called.
const CROWD: usize = 16;

/// A lead that changes between others is called no more often than this, in seconds.
const LEAD_PERIOD: f32 = 8.0;

const LAST_SECONDS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    FirstBlood(TankId),
    Lead(Contender),
    /// One more point wins it.
    MatchPoint(Contender),
    QuickKills(TankId, u32),
    Streak(TankId, u32),
    TanksLeft(usize),
    HalfMinute,
    GoalDone,
}

/// What a tank has done that its figures do not hold.
#[derive(Clone, Copy, Default)]
pub struct Feats {
    pub best_streak: u32,
    streak: u32,
    quick_kills: u32,
    last_kill: Tick,
}

#[derive(Resource, Default)]
pub struct Commentary {
    /// Those that are being shown, oldest first, each with when it was made.
    pub calls: Vec<(Call, Tick)>,
    /// Those of this frame.
    pub fresh: Vec<Call>,
    /// By tank.
    pub feats: Vec<Feats>,
    /// A mission's goals that were done lately, each with when. The referee may no longer list them.
    pub goals_done: Vec<(Text, Tick)>,
    open_goals: Vec<Text>,
    leader: Option<Contender>,
    lead_called: Option<Tick>,
    at_match_point: Vec<Contender>,
    survivors: Option<usize>,
}

pub fn update(view: Res<View>, mut started: MessageReader<MatchStarted>, mut commentary: ResMut<Commentary>) {
    if started.read().count() > 0 {
        *commentary = Commentary::default();
    }
    commentary.follow(&view);
}

impl Commentary {
    fn follow(&mut self, view: &View) {
        let now = view.now.tick;
        self.fresh.clear();
        self.feats.resize(view.seats.len(), Feats::default());
        // What is shown after the end has been called once already.
        if view.is_looking_back {
            return;
        }
        if view.cut {
            self.forget_streaks();
        }
        for event in &view.events {
            if let Event::Died { tank, killer, .. } = *event {
                self.feats[tank.index()].streak = 0;
                if let Some(killer) = killer.filter(|&killer| killer != tank) {
                    self.count_kill(killer, view);
                }
            }
        }
        if view.mission.is_some() {
            self.follow_goals(view);
        } else if view.survivors().is_some() {
            self.follow_survivors(view);
        } else {
            self.follow_scores(view);
        }
        let is_a_lesson = view.mission.as_ref().is_some_and(MissionView::is_a_lesson);
        let warning = Tick(view.now.end.0.saturating_sub(LAST_SECONDS * TICK_RATE));
        if view.before < warning && !is_a_lesson && warning <= now {
            self.fresh.push(Call::HalfMinute);
        }
        if view.cut || view.now.is_over() {
            self.fresh.clear();
            self.calls.clear();
        }
        let leader = view.leader().map(|leader| leader.contender);
        let is_untrue = |call| matches!(call, Call::Lead(called) if Some(called) != leader);
        self.calls.retain(|&(call, made)| now.since(made) < CALL_TIME && !is_untrue(call));
        self.calls.extend(self.fresh.iter().map(|&call| (call, now)));
    }

    fn forget_streaks(&mut self) {
        for feats in &mut self.feats {
            *feats = Feats { best_streak: feats.best_streak, ..Feats::default() };
        }
    }

    fn count_kill(&mut self, killer: TankId, view: &View) {
        let now = view.now.tick;
        let feats = &mut self.feats[killer.index()];
        feats.streak += 1;
        feats.best_streak = feats.best_streak.max(feats.streak);
        feats.quick_kills = if now.since(feats.last_kill) <= QUICK_KILL { feats.quick_kills + 1 } else { 1 };
        feats.last_kill = now;

        let is_a_player = view.players.contains(&killer);
        let is_a_streak = feats.streak == STREAKS[0] || feats.streak.is_multiple_of(STREAKS[1]);
        if view.now.tanks.iter().map(|tank| tank.stats.kills).sum::<u32>() == 1 && view.mission.is_none() {
            self.fresh.push(Call::FirstBlood(killer));
        } else if feats.quick_kills > 1 && is_a_player {
            self.fresh.push(Call::QuickKills(killer, feats.quick_kills));
        }
        if is_a_streak && (is_a_player || view.seats.len() <= CROWD) {
            self.fresh.push(Call::Streak(killer, feats.streak));
        }
    }

    fn follow_goals(&mut self, view: &View) {
        let now = view.now.tick;
        let goals = &view.now.board.goals;
        let open = goals.iter().filter(|goal| goal.state == GoalState::Open).map(|goal| goal.text.clone());
        let mut done = std::mem::replace(&mut self.open_goals, open.collect());
        done.retain(|text| !view.cut && goals.iter().all(|goal| goal.text != *text || goal.state == GoalState::Done));
        if !done.is_empty() {
            self.fresh.push(Call::GoalDone);
        }
        self.goals_done.retain(|&(_, since)| !view.cut && now.since(since) < CALL_TIME);
        self.goals_done.extend(done.into_iter().map(|text| (text, now)));
    }

    fn follow_survivors(&mut self, view: &View) {
        let before = std::mem::replace(&mut self.survivors, view.survivors());
        if let Some(left @ 2..=3) = self.survivors
            && before > Some(left)
        {
            self.fresh.push(Call::TanksLeft(left));
        }
    }

    fn follow_scores(&mut self, view: &View) {
        let Some(leader) = view.leader().filter(|leader| leader.score > 0) else { return };
        let contender = leader.contender;
        let ousted = self.leader.replace(contender);
        if view.score_limit == Some(leader.score + 1) && !self.at_match_point.contains(&contender) {
            self.at_match_point.push(contender);
            self.fresh.push(Call::MatchPoint(contender));
            return;
        }
        let concerns_us = view.is_ours(contender) || ousted.is_some_and(|ousted| view.is_ours(ousted));
        let is_due = self.lead_called.is_none_or(|called| view.now.tick.since(called) > LEAD_PERIOD);
        let is_first_blood = self.fresh.iter().any(|call| matches!(call, Call::FirstBlood(_)));
        if ousted != Some(contender) && (concerns_us || is_due) && !is_first_blood {
            self.lead_called = Some(view.now.tick);
            self.fresh.push(Call::Lead(contender));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Cause;

    const YOU: TankId = TankId(0);
    const RIVAL: TankId = TankId(1);

    /// The calls that are made when `killer` scores, ten seconds on or else one.
    fn kill(commentary: &mut Commentary, view: &mut View, killer: TankId, is_quick: bool) -> Vec<Call> {
        let stats = &mut view.now.tanks[killer.index()].stats;
        stats.kills += 1;
        stats.score += 1;
        view.before = view.now.tick;
        view.now.tick = view.now.tick.after(if is_quick { 1.0 } else { 10.0 });
        view.events = vec![Event::Died { tank: TankId(5), killer: Some(killer), cause: Cause::Ram, at: Vec3::ZERO }];
        commentary.follow(view);
        commentary.fresh.clone()
    }

    #[test]
    fn first_blood_the_lead_streaks_match_point_and_the_last_half_minute_are_each_called_once() {
        let mut view = View::of_quick_battle();
        let mut commentary = Commentary::default();
        view.score_limit = Some(5);
        view.now.end = Tick(75 * TICK_RATE);
        let you = Contender::Tank(YOU);
        let script = [
            (RIVAL, false, vec![Call::FirstBlood(RIVAL)]),
            (YOU, false, vec![]),
            (YOU, true, vec![Call::QuickKills(YOU, 2), Call::Lead(you)]),
            (YOU, false, vec![Call::Streak(YOU, 3)]),
            (YOU, false, vec![Call::MatchPoint(you)]),
            (RIVAL, false, vec![Call::HalfMinute]),
        ];
        for (killer, is_quick, calls) in script {
            assert_eq!(kill(&mut commentary, &mut view, killer, is_quick), calls);
        }
        assert_eq!(commentary.feats[0].best_streak, 4);
    }

    #[test]
    fn a_lead_is_no_longer_shown_once_it_is_lost() {
        let mut view = View::of_quick_battle();
        let mut commentary = Commentary::default();
        for (killer, is_quick) in [(RIVAL, false), (YOU, false), (YOU, false)] {
            kill(&mut commentary, &mut view, killer, is_quick);
        }
        assert!(matches!(commentary.calls[..], [(Call::Lead(Contender::Tank(YOU)), _)]));
        kill(&mut commentary, &mut view, RIVAL, true);
        assert_eq!(commentary.calls, []);
    }

    #[test]
    fn a_match_is_tenser_late_than_early_and_close_than_one_sided() {
        let mut view = View::of_quick_battle();
        let tensions = [(2, 2), (18, 4), (18, 17)].map(|(yours, theirs)| {
            view.now.tanks[0].stats.score = yours;
            view.now.tanks[1].stats.score = theirs;
            view.tension()
        });
        assert!(tensions[0] < 0.2 && tensions[1] > 0.4 && tensions[2] > tensions[1] + 0.3, "{tensions:?}");
    }
}
