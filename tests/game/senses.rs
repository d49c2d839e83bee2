//! What a script knows, and how its gun obeys it.

use crate::scene::{Scene, at};

const WALL: &str = "obstacles: [Wall(from: (-15, -10), to: (15, -10), thickness: 1, height: 4)]";

const ENEMIES: &str = "local seen = {}
    for _, enemy in ipairs(tank:enemies()) do table.insert(seen, `{enemy.name} {enemy.visible} {enemy.life} {math.round(enemy.z)}`) end
    print(table.concat(seen, ', '))";

const EVENTS: &str = "for _, e in ipairs(tank:events()) do print(e.kind, e.tank, e.weapon or e.bonus or e.topic) end";

#[test]
fn a_bot_knows_tanks_in_sight_or_on_radar_and_no_others() {
    let scene = Scene::on(WALL).bot("bot", at(0, 0), ENEMIES).tank("hidden", at(0, -50)).tank("open", at(0, 60));
    let mut battle = scene.tank("near", at(0, -20)).tank("distant", at(75, 75)).start();
    assert_eq!(battle.run_seconds(0.5).last_print("bot"), "near false nil -20, open true 100 60");
}

#[test]
fn a_tank_that_slips_away_is_remembered_where_it_was_and_then_forgotten() {
    let mut battle = Scene::on(WALL).bot("bot", at(0, 0), ENEMIES).tank("shy", at(0, 40)).start();
    battle.run_seconds(1).place("shy", at(0, -60));
    assert_eq!(battle.run_seconds(battle.rules().senses.memory - 1.0).last_print("bot"), "shy false 100 40");
    assert_eq!(battle.run_seconds(2).last_print("bot"), "");
}

#[test]
fn a_bot_is_told_of_shots_hits_deaths_kills_and_pickups() {
    let scene = Scene::on("bonuses: [(kind: \"ammo\", at: (0, -20))]").player(at(0, 0));
    let mut battle = scene.bot("bot", at(0, -20), EVENTS).with("life: 1, armour: 0").start();
    battle.run_seconds(1).fire("cannon", "bot").run_seconds(7);
    assert_eq!(battle.prints("bot"), ["pickup nil ammo", "heard nil cannon", "hit 1 cannon", "death 1 nil"]);

    let killer = format!("{EVENTS} if tank.score == 0 then tank:aim_at_tank(2) tank:fire() end");
    let mut battle =
        Scene::flat().bot("bot", at(0, 0), &killer).tank("victim", at(0, -15)).with("life: 1, armour: 0").start();
    assert_eq!(battle.run_seconds(2).prints("bot"), ["struck 2 cannon", "kill 2 nil"]);
}

#[test]
fn a_shot_beyond_earshot_is_not_heard() {
    let mut battle = Scene::flat().player(at(-70, 0)).bot("bot", at(70, 0), EVENTS).start();
    assert!(battle.tap().run_seconds(1).prints("bot").is_empty());
}

#[test]
fn a_message_reaches_team_mates_alone() {
    let hear = "for _, e in ipairs(tank:events()) do print(e.topic, e.tank, e.data.at[2]) end";
    let scene = Scene::flat().set("mode: TeamDeathmatch").bot(
        "caller",
        at(0, 0),
        &format!("{hear} if tank.time == 0 then tank:send('help', {{ at = {{ 4, 5 }} }}) end"),
    );
    let scene = scene.with("team: \"red\"").bot("mate", at(70, 70), hear).with("team: \"red\"");
    let mut battle = scene.bot("enemy", at(9, 0), hear).with("team: \"blue\"").start();
    battle.run_seconds(1);
    assert_eq!(["caller", "mate", "enemy"].map(|name| battle.prints(name)), [vec![], vec!["help 1 5"], vec![]]);
}

#[test]
fn a_bot_can_ask_about_sight_paths_and_ground() {
    let asks = "print(tank:line_of_sight(0, 0, 0, -20), tank:line_of_sight(0, 0, 0, 20), math.round(tank:path_cost(0, 20)),
        tank:path_cost(0, -20) > 40, tank:path_cost(900, 0), tank:ground(40, 40).surface, tank:ground(0, -10).open, tank:ground(900, 0),
        tank:distance_to(3, 4), math.round(tank:bearing_to(5, 0)))";
    let mut battle =
        Scene::on(&format!("{WALL}, surfaces: [(surface: \"ice\", area: Circle(at: (40, 40), radius: 9))]"))
            .bot("bot", at(0, 0), asks)
            .start();
    assert_eq!(battle.run_seconds(0.1).last_print("bot"), "false true 20 true nil ice false nil 5 90");
}

#[test]
fn memory_outlives_a_respawn() {
    let counter = "tank.memory.first = tank.memory.first or tank.time print(tank.memory.first, tank.time > 3)";
    let mut battle = Scene::flat().player(at(0, 0)).bot("bot", at(0, -20), counter).with("life: 1, armour: 0").start();
    battle.fire("cannon", "bot").run_seconds(7);
    assert_eq!(battle.result("bot").deaths, 1);
    assert_eq!(battle.last_print("bot"), battle.prints("bot")[0].replace("false", "true"));
}

#[test]
fn bots_think_ten_times_a_second_and_in_a_small_match_at_the_same_moments() {
    let mut battle =
        Scene::flat().bot("one", at(0, 0), "print(tank.time)").bot("two", at(9, 0), "print(tank.time)").start();
    assert_eq!(battle.run_seconds(1).prints("one").len(), 10);
    assert_eq!(battle.prints("one"), battle.prints("two"));
}

#[test]
fn skill_sets_how_late_and_how_well_a_bot_shoots() {
    let [easy, normal, hard] = ["Easy", "Normal", "Hard"].map(|skill| {
        let scene = Scene::flat().rule("life: 100,", "life: 10000,").rule("push: 5000, recoil: 3200", "push: 0");
        let scene =
            scene.bot("bot", at(0, 0), "tank:aim_at_tank(2) tank:fire()").with(&format!("skill: {skill}, ammo: 30"));
        let mut battle = scene.tank("target", at(0, -50)).start();
        let first_shot = battle.run_until(4, |battle| battle.tank("bot").stats.shots == 1).unwrap();
        (first_shot, battle.run_seconds(36).damage("target"))
    });
    assert!(easy.0 >= 1.5 && normal.0 >= 0.35 && hard.0 >= 0.18 && hard.0 < normal.0, "{easy:?} {normal:?} {hard:?}");
    assert!(easy.1 < normal.1 && normal.1 < hard.1, "{easy:?} {normal:?} {hard:?}");
}

#[test]
fn a_bot_leads_a_moving_tank() {
    let scene = Scene::flat()
        .with_plain_hits()
        .bot("bot", at(0, 0), "tank:aim_at_tank(2) if tank.time > 2 and tank.time < 2.5 then tank:fire() end")
        .with("skill: Hard");
    let mut battle = scene.bot("target", at(-30, -40), "tank:drive(1, 0)").with("facing: 90").start();
    assert_eq!(battle.run_seconds(4).damage("target"), battle.weapon("cannon").damage);
}

#[test]
fn a_bots_gun_stays_on_its_target_while_it_has_mines_in_hand() {
    let mut battle = Scene::flat()
        .bot("bot", at(0, 0), "tank:select_weapon('mine') tank:aim_at_tank(2)")
        .tank("target", at(30, 0))
        .start();
    assert!(battle.run_seconds(2).tank("bot").aim.vector().x > 0.98);
}

#[test]
fn a_bot_cannot_aim_at_a_tank_that_it_does_not_know_of() {
    let mut battle = Scene::on(WALL)
        .bot("bot", at(0, 0), "tank:aim_at_tank(2) tank:fire() print(tank:lead(2))")
        .tank("hidden", at(20, -60))
        .start();
    assert_eq!(battle.run_seconds(2).last_print("bot"), "nil nil nil");
    assert!(battle.tank("bot").aim.yaw.abs() < 0.2 && battle.result("bot").shots == 0);
}

#[test]
fn in_a_crowd_a_bot_watches_the_nearest_enemies() {
    let script = "local all = tank:enemies() print(#all, all[1].name, all[#all].name)";
    let mut scene = Scene::flat().bot("bot", at(0, 70), script);
    for place in 0..50 {
        scene = scene.tank(
            &format!("t{place}"),
            at(
                if place < 14 { 0 } else { 5 * (place - 14) / 2 - 40 },
                if place < 14 { 64 - 6 * place } else { -30 - place % 2 * 9 },
            ),
        );
    }
    assert_eq!(
        scene.start().run_seconds(0.2).last_print("bot").split_whitespace().collect::<Vec<_>>(),
        ["10", "t0", "t9"]
    );
}

#[test]
fn a_list_that_is_refilled_keeps_each_enemy_in_its_own_table() {
    let script = "local list, first = { 1, 2, 3, 4 }, nil
        return function(tank)
          assert(tank:enemies(list) == list)
          first = first or list[1]
          print(#list .. ' ' .. list[1].name .. ' ' .. first.name .. ' ' .. math.round(first.distance))
        end";
    let mut battle = Scene::flat().script("bot", at(0, 0), script).tank("a", at(0, 10)).tank("b", at(0, -20)).start();
    assert_eq!(battle.run_seconds(0.2).last_print("bot"), "2 a a 10");
    assert_eq!(battle.place("a", at(0, 30)).run_seconds(0.2).last_print("bot"), "2 b a 30");
}

#[test]
fn events_and_boxes_can_be_asked_for_in_part() {
    let script = "if #tank:events('hit') > 0 then print(#tank:events('hit'), #tank:events('kill'), #tank:bonuses(nil, 1), tank:bonuses(nil, 1)[1].kind) end";
    let scene = Scene::on("bonuses: [(kind: \"life\", at: (50, 0)), (kind: \"ammo\", at: (20, 0))]");
    let mut battle = scene.player(at(0, 20)).bot("bot", at(0, 0), script).start();
    let words = battle.fire("cannon", "bot").run_seconds(1).last_print("bot").split_whitespace().collect::<Vec<_>>();
    assert_eq!(words, ["1", "0", "1", "ammo"]);
}
