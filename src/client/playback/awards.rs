//! Who stands on the podium, and who is given an award.

use super::{Commentary, Contender, View};
use crate::sim::{TankId, TankState};

const MOST_AWARDS: usize = 4;

/// Accuracy counts from this many shots.
const FEWEST_SHOTS: u32 = 5;

pub struct Award {
    pub title: &'static str,
    pub tank: TankId,
    /// What it is for, such as `5 kills in a row`.
    pub reason: String,
}

/// The best three of the team that has won or, failing that, of all. Each has its place, from 0, which equals share.
/// After a mission it is the players.
pub fn podium(view: &View) -> Vec<(TankId, usize)> {
    if let Some(mission) = &view.mission {
        return mission.own_tanks.iter().take(3).map(|&tank| (tank, 0)).collect();
    }
    let mut tanks: Vec<&TankState> = view.ranked().into_iter().map(|(_, tank)| tank).collect();
    if let Some(team @ Contender::Team(_)) = view.leader().map(|leader| leader.contender) {
        tanks.retain(|tank| Contender::of(tank) == team);
    }
    let place = |tank: &TankState| tanks.iter().filter(|other| other.stats.score > tank.stats.score).count();
    tanks.iter().take(3).map(|tank| (tank.id, place(tank))).collect()
}

/// Each goes to a tank that none beat at it. Those of the people at this screen come first, and then those that
/// honour another tank.
pub fn awards(view: &View, commentary: &Commentary) -> Vec<Award> {
    let mut won = Vec::new();
    let mut offer = |title, words: &str, least: u32, measure: &dyn Fn(&TankState) -> u32| {
        let best = view.now.tanks.iter().max_by_key(|tank| (measure(tank), view.players.contains(&tank.id)));
        if let Some(tank) = best.filter(|tank| measure(tank) >= least) {
            won.push(Award { title, tank: tank.id, reason: format!("{}{words}", measure(tank)) });
        }
    };
    let streak = |tank: &TankState| commentary.feats.get(tank.id.index()).map_or(0, |feats| feats.best_streak);
    let accuracy = |tank: &TankState| match tank.stats.shots {
        ..FEWEST_SHOTS => 0,
        shots => (u64::from(tank.stats.hits) * 100 / u64::from(shots)) as u32,
    };
    offer("Flag runner", " captured", 1, &|tank| tank.stats.captures);
    offer("Unstoppable", " kills in a row", 2, &streak);
    offer("Wrecking ball", " damage", 1, &|tank| tank.stats.damage_dealt.round() as u32);
    offer("Sharpshooter", "% of shots hit", 25, &accuracy);
    offer("Helping hand", " assists", 2, &|tank| tank.stats.assists);
    offer("Scavenger", " boxes", 2, &|tank| tank.stats.bonuses);
    offer("Road runner", " m driven", 100, &|tank| tank.stats.distance as u32);
    offer("Cliff diver", " falls", 2, &|tank| tank.stats.falls);

    let mut given: Vec<Award> = Vec::new();
    while given.len() < MOST_AWARDS && !won.is_empty() {
        let rank = |award: &Award| {
            (given.iter().filter(|other| other.tank == award.tank).count(), !view.players.contains(&award.tank))
        };
        let next = (0..won.len()).min_by_key(|&index| rank(&won[index])).unwrap_or(0);
        given.push(won.remove(next));
    }
    given
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_share_a_step_and_an_award_goes_only_to_the_best_at_it() {
        let mut view = View::of_quick_battle();
        for (tank, score, damage) in [(3, 7, 900.0), (4, 7, 10.0), (0, 2, 50.0)] {
            view.now.tanks[tank].stats.score = score;
            view.now.tanks[tank].stats.damage_dealt = damage;
        }
        view.now.tanks[0].stats.bonuses = 6;
        assert_eq!(podium(&view), [(TankId(3), 0), (TankId(4), 0), (TankId(0), 2)]);
        let given: Vec<_> =
            awards(&view, &Commentary::default()).into_iter().map(|award| (award.tank.0, award.reason)).collect();
        assert_eq!(given, [(0, "6 boxes".to_owned()), (3, "900 damage".to_owned())]);
    }
}
