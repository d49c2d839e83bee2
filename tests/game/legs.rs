//! Bots that are told where to go.

use glam::Vec2;

use crate::scene::{CLASSES, Scene, Staged, at};

fn going_to(goal: Vec2) -> String {
    format!("print(tank:go_to({}, {}))", goal.x, goal.y)
}

fn has_arrived(battle: &Staged, name: &str) -> bool {
    battle.prints(name).last() == Some(&"arrived")
}

/// The seconds that `bot` takes to arrive.
#[track_caller]
fn arrive(battle: &mut Staged, within: i32) -> f64 {
    let seconds = battle.run_until(within, |battle| has_arrived(battle, "bot"));
    assert_eq!(battle.result("bot").deaths, 0);
    seconds.unwrap_or_else(|| panic!("it got to {}", battle.tank("bot").at()))
}

/// Two blocks across the whole map, with a lane of this width and length between them.
fn lane(width: f32, length: i32) -> Scene {
    let block = |x: f32| format!("Block(at: ({x}, 0), size: (80, {length}), height: 3)");
    Scene::on(&format!("cell: 0.5, obstacles: [{}, {}]", block(-40.0 - width / 2.0), block(40.0 + width / 2.0)))
}

#[test]
fn a_bot_drives_round_a_wall_and_stops_at_its_goal() {
    let scene = Scene::on("obstacles: [Wall(from: (-20, 0), to: (20, 0), thickness: 1, height: 3)]");
    let mut battle = scene.bot("bot", at(0, 20), &going_to(at(0, -20))).start();
    assert!(arrive(&mut battle, 15) < 7.5);
    let me = battle.run_seconds(2).tank("bot");
    assert!(me.at().distance(at(0, -20)) < 1.6 && me.velocity.length() < 0.1, "{me:?}");
    assert!(me.stats.distance < 66.0, "{}", me.stats.distance);
}

#[test]
fn a_bot_takes_the_ramp_and_not_the_cliff() {
    let plateau = "Plateau(area: Rect(at: (0, 0), size: (30, 30)), height: 4, edge: 2)";
    let scene = Scene::on(&format!(
        "terrain: [{plateau}, Ramp(from: (35, 0), to: (15, 0), width: 10, heights: (0, 4), edge: 2)]"
    ));
    let mut battle = scene.bot("bot", at(0, 30), &going_to(at(0, 0))).start();
    assert!(battle.peak(6, |battle| battle.tank("bot").at().x) > 22.0);
    arrive(&mut battle, 10);
}

#[test]
fn a_gap_that_fits_a_scout_is_closed_to_a_heavy_tank() {
    let crossing = |class: &str| {
        lane(4.0, 4).bot("bot", at(9, 20), &going_to(at(-9, -20))).with(&format!("class: {class:?}")).start()
    };
    arrive(&mut crossing("scout"), 10);
    assert_eq!(crossing("heavy").run_seconds(1).last_print("bot"), "unreachable");
}

#[test]
fn a_bot_goes_round_mud_when_that_is_quicker() {
    let scene = Scene::on("surfaces: [(surface: \"mud\", area: Rect(at: (0, 0), size: (10, 50)))]");
    let mut battle = scene.bot("bot", at(0, 40), &going_to(at(0, -40))).start();
    battle.run_until(8, |battle| battle.tank("bot").at().y < 0.0).unwrap();
    assert!(battle.tank("bot").at().x.abs() > 4.5, "{}", battle.tank("bot").at());
}

#[test]
fn a_bot_brakes_in_time_for_a_goal_by_the_drop_even_on_ice() {
    for surface in ["grass", "ice"] {
        let mut battle = Scene::on(&format!("surface: {surface:?}"))
            .bot("bot", at(0, 0), &going_to(at(0, -76)))
            .with("class: \"scout\"")
            .start();
        arrive(&mut battle, 20);
        assert_eq!(battle.run_seconds(6).result("bot").falls, 0, "{surface}");
    }
}

#[test]
fn an_unreachable_goal_is_answered_at_once_and_the_bot_stays_put() {
    for goal in [at(0, -30), at(500, 0)] {
        let mut battle = Scene::on("terrain: [Hole(area: Rect(at: (0, 0), size: (200, 10)))]")
            .bot("bot", at(0, 30), &going_to(goal))
            .start();
        assert_eq!(battle.run_seconds(2).prints("bot"), ["unreachable"; 20]);
        assert!(battle.result("bot").distance < 0.1);
    }
}

#[test]
fn a_tank_against_a_wall_finds_its_way_out() {
    for facing in [0, 90, 180, 270] {
        let scene = Scene::on("obstacles: [Wall(from: (-20, 0), to: (20, 0), thickness: 1, height: 3)]");
        let start = Vec2::new(0.0, if facing % 180 == 0 { 2.45 } else { 1.85 });
        arrive(&mut scene.bot("bot", start, &going_to(at(0, -15))).with(&format!("facing: {facing}")).start(), 12);
    }
}

#[test]
fn bots_pass_each_other_and_a_parked_tank_without_touching() {
    let scene = Scene::flat().bot("bot", at(0, 40), &going_to(at(0, -40))).tank("parked", at(0, -25));
    let mut battle = scene.bot("other", at(0, -15), &going_to(at(0, 50))).with("facing: 180").start();
    let gap = |battle: &Staged| {
        ["parked", "other"]
            .map(|name| battle.tank(name).at().distance(battle.tank("bot").at()))
            .into_iter()
            .fold(f32::MAX, f32::min)
    };
    let nearest = -battle.peak(9, |battle| -gap(battle));
    assert!(nearest > battle.class("bot").width, "{nearest}");
    assert!(has_arrived(&battle, "bot") && has_arrived(&battle, "other"));
}

#[test]
fn of_two_bots_that_meet_in_a_lane_one_backs_out_and_both_arrive() {
    for (length, head_start) in [(20, 0), (40, 0), (40, 12), (40, -12)] {
        let scene = lane(5.0, length).bot("bot", at(0, 35 - head_start), &going_to(at(0, -50)));
        let mut battle = scene.bot("other", at(0, -35 - head_start), &going_to(at(0, 50))).with("facing: 180").start();
        let arrived = battle.run_until(40, |battle| has_arrived(battle, "bot") && has_arrived(battle, "other"));
        assert!(
            arrived.is_some(),
            "{length}, {head_start}: {} and {}",
            battle.tank("bot").at(),
            battle.tank("other").at()
        );
    }
}

#[test]
fn a_lone_bot_of_each_class_tours_every_bonus_spot_of_mini_arena() {
    let tour = "local spots = tank:bonus_spots()
        tank.memory.next = tank.memory.next or 1
        local spot = spots[tank.memory.next]
        if not spot then print('arrived') elseif tank:go_to(spot.x, spot.z) == 'arrived' then tank.memory.next = tank.memory.next + 1 end";
    for class in ["scout", "medium", "heavy"] {
        let mut battle = Scene::mini_arena().bot("bot", at(-46, 0), tour).with(&format!("class: {class:?}")).start();
        arrive(&mut battle, 130);
        assert_eq!(battle.result("bot").stuck_seconds, 0.0, "{class}");
    }
}

#[test]
fn pushing_against_a_wall_counts_as_stuck_and_standing_still_does_not() {
    let scene = Scene::on("obstacles: [Wall(from: (-20, -3), to: (20, -3), thickness: 1, height: 3)]");
    let mut battle = scene.bot("pusher", at(0, 0), "tank:drive(1, 0)").bot("still", at(10, 0), "tank:stop()").start();
    assert_eq!(battle.run_seconds(1.9).result("pusher").stuck_seconds, 0.0);
    assert_eq!(battle.run_seconds(3.1).result("pusher").stuck_seconds, 5.0);
    assert_eq!(battle.result("still").stuck_seconds, 0.0);
}

#[test]
fn a_bot_holds_its_speed_round_a_corner_that_has_room_for_a_curve() {
    let scene = Scene::on("obstacles: [Block(at: (30, 30), size: (80, 80), height: 3)]");
    let mut battle = scene.bot("bot", at(-13, 50), &going_to(at(50, -13))).start();
    battle.run_seconds(2);
    let slowest = -battle.peak(6, |battle| -battle.tank("bot").speed());
    assert!(battle.tank("bot").at().x > 10.0 && slowest > 0.85 * battle.class("bot").speed, "{slowest}");
}

#[test]
fn a_bot_backs_toward_a_goal_behind_it_as_it_turns() {
    for class in CLASSES {
        let mut battle =
            Scene::flat().bot("bot", at(0, 0), &going_to(at(0, 60))).with(&format!("class: {class:?}")).start();
        assert!(battle.run_seconds(0.9).tank("bot").at().y > 1.0, "{class}: {}", battle.tank("bot").at());
        assert!(battle.run_seconds(3).tank("bot").speed() > 9.0, "{class}");
    }
}

#[test]
fn a_slow_start_on_ice_is_not_taken_for_a_blockage() {
    let scene = Scene::on("surface: \"ice\"").bot("bot", at(0, 0), &going_to(at(0, -60))).with("class: \"heavy\"");
    let mut battle = scene.start();
    let mut speed = 0.0;
    let slowed = battle.run_until(3, |battle| std::mem::replace(&mut speed, battle.tank("bot").speed()) > speed + 0.01);
    assert_eq!(slowed, None);
}

#[test]
fn a_route_keeps_out_of_a_risk_that_is_worth_the_detour() {
    let nearest = |avoid: &str| {
        let mut battle = Scene::flat().bot("bot", at(0, 40), &format!("{avoid} {}", going_to(at(0, -40)))).start();
        let nearest = -battle.peak(10, |battle| -battle.tank("bot").at().length());
        assert!(has_arrived(&battle, "bot"));
        nearest
    };
    assert!(nearest("") < 1.5 && nearest("tank:avoid(0, 0, 15, 1.01)") < 8.0);
    assert!(nearest("tank:avoid(0, 0, 15)") > 14.0);
}

#[test]
fn a_route_can_keep_behind_cover() {
    let furthest_west = |avoid: &str| {
        let scene = Scene::on("obstacles: [Wall(from: (-8, -30), to: (-8, 30), thickness: 1, height: 4)]");
        let mut battle = scene.bot("bot", at(-2, 45), &format!("{avoid} {}", going_to(at(-2, -45)))).start();
        let west = battle.peak(12, |battle| -battle.tank("bot").at().x);
        assert!(has_arrived(&battle, "bot"));
        west
    };
    assert!(furthest_west("") < 4.0);
    assert!(furthest_west("tank:avoid_sight(20, 0, 40)") > 9.0);
}

#[test]
fn a_risk_counts_in_a_path_cost_and_lasts_one_think() {
    let script = "if tank.time == 0 then tank:avoid(0, 0, 500, 3) end print(math.round(tank:path_cost(0, -20)))";
    assert_eq!(Scene::flat().bot("bot", at(0, 0), script).start().run_seconds(0.15).prints("bot"), ["60", "20"]);
    let mut battle = Scene::flat().bot("bot", at(0, 0), "tank:avoid(0, 0, 5, 0.5)").start();
    assert!(
        battle.run_seconds(0.1).errors("bot")[0]
            .ends_with("bot.lua:1: avoid: `cost` must be from 1 to 1000, but it is 0.5")
    );
}

#[test]
fn a_crowd_of_requests_is_answered_over_several_ticks() {
    let mut scene = Scene::on("surfaces: [(surface: \"road\", area: Circle(at: (70, 70), radius: 4))]");
    for column in -15..15 {
        let script = format!("tank:avoid(0, 0, 30) tank:go_to({}, -70)", -5 * column);
        scene = scene.bot(&format!("bot{column}"), at(5 * column, 60), &script);
    }
    let mut battle = scene.start();
    let routed = |battle: &Staged| {
        battle.session.tank_ids().filter(|&tank| !battle.session.route(tank).unwrap().corners.is_empty()).count()
    };
    assert!(routed(battle.run_seconds(0.1)) < 15, "all thirty have asked by now");
    assert!(battle.run_until(5, |battle| routed(battle) == 30).is_some());
}
