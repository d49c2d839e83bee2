//! The tactician's behaviours. Each test plays one scene twice: with a switch on, and with it off.

use crate::scene::{Scene, Staged, at};

/// Keeps its gun on the tactician, which is always the first tank.
const AIMS: &str = "tank:aim_at_tank(1)";

/// What `measure` finds with the switch on, and with it off. The tactician, `bot`, is in the middle of `map`.
fn on_and_off<T>(
    switch: &str,
    map: &str,
    stage: impl Fn(Scene) -> Scene,
    measure: impl Fn(&mut Staged) -> T,
) -> (T, T) {
    let play = |is_on: bool| {
        let script = format!("return require('brains.tactician') {{ {switch} = {is_on} }}");
        let mut battle = stage(Scene::on(map).set("seed: 1").script("bot", at(0, 0), &script)).start();
        let found = measure(&mut battle);
        for tank in battle.session.result().tanks {
            assert_eq!(battle.errors(&tank.name), [""; 0]);
        }
        found
    };
    (play(true), play(false))
}

/// The metres from the tactician to another tank.
fn gap(battle: &Staged, name: &str) -> f32 {
    battle.tank("bot").at().distance(battle.tank(name).at())
}

/// The least that gap is over the next `seconds`.
fn closest(battle: &mut Staged, name: &str, seconds: i32) -> f32 {
    -battle.peak(seconds, |battle| -gap(battle, name))
}

fn one_box(kind: &str, south: i32) -> String {
    format!("bonuses: [(kind: {kind:?}, at: (0, {south}))]")
}

#[test]
fn it_hides_behind_a_block_from_an_enemy_that_outmatches_it() {
    let (on, off) = on_and_off(
        "takes_cover",
        "obstacles: [Block(at: (9, 2), size: (8, 2), height: 4)]",
        |scene| {
            let watches = format!("{AIMS} print(tank:contact(1).visible)");
            scene
                .with("facing: 180, life: 40, armour: 0, ammo: 0")
                .bot("enemy", at(0, -20), &watches)
                .with("facing: 180")
        },
        |battle| {
            let hid = battle.peak(2, |battle| f32::from(battle.is_in("bot", "take cover"))) > 0.0;
            (hid, battle.last_print("enemy") == "false")
        },
    );
    assert_eq!((on, off), ((true, true), (false, false)));
}

#[test]
fn it_swerves_from_a_shell() {
    let (on, off) = on_and_off(
        "dodges",
        &one_box("ammo", -50),
        |scene| {
            let fires = format!("{AIMS} if tank:contact(1).distance < 45 then tank:fire() end");
            scene.with("ammo: 0").bot("enemy", at(0, -60), &fires).with(r#"facing: 180, ammo: {"cannon": 1}"#)
        },
        |battle| (battle.run_seconds(4).result("enemy").shots, battle.damage("bot") > 0.0),
    );
    assert_eq!((on, off), ((1, false), (1, true)));
}

#[test]
fn it_drives_round_a_mine_on_its_way_to_a_box() {
    let lays = "tank:select_weapon('mine') tank:fire() tank:drive(tank.time > 0.6 and tank.time < 3 and 1 or 0, 0)";
    let play = |north: i32| {
        on_and_off(
            "avoids_mines",
            &one_box("ammo", -60),
            |scene| scene.with("ammo: 0").bot("enemy", at(3, -north), lays).with(r#"facing: 90, ammo: {"mine": 1}"#),
            |battle| (battle.run_seconds(10).result("bot").bonuses, battle.damage("bot") > 0.0),
        )
    };
    let (on, off): (Vec<_>, Vec<_>) = (30..40).map(play).unzip();
    let unhurt_with_the_box = on.iter().filter(|&&outcome| outcome == (1, false)).count();
    assert!(unhurt_with_the_box >= 8 && off.iter().filter(|(_, is_hurt)| *is_hurt).count() >= 8, "{on:?} and {off:?}");
}

#[test]
fn it_keeps_away_from_a_tough_enemy_on_its_way_to_a_box() {
    let (on, off) = on_and_off(
        "avoids_crossfire",
        &one_box("ammo", -70),
        |scene| scene.with("ammo: 0").bot("enemy", at(5, -35), AIMS).with("facing: 180, armour: 100"),
        |battle| {
            let metres = closest(battle, "enemy", 7);
            assert_eq!(battle.result("bot").bonuses, 1);
            metres
        },
    );
    assert!(on > 15.0 && off < 8.0, "{on} m and {off} m");
}

#[test]
fn it_leaves_a_fight_that_it_would_lose_and_goes_on_shooting() {
    let (on, off) = on_and_off(
        "retreats",
        "",
        |scene| {
            scene
                .with("facing: 90, life: 50, armour: 0")
                .bot("enemy", at(0, -12), AIMS)
                .with("facing: 180, armour: 100")
        },
        |battle| {
            assert!(battle.run_seconds(2.5).damage("enemy") > 10.0);
            gap(battle, "enemy")
        },
    );
    assert!(on > 25.0 && off < 12.0, "{on} m and {off} m");
}

#[test]
fn it_drops_a_mine_under_a_pursuer() {
    let (on, off) = on_and_off(
        "lays_mines",
        &one_box("ammo", -70),
        |scene| scene.with(r#"ammo: {"mine": 2}"#).bot("enemy", at(0, 10), "tank:drive(tank.time > 0 and 1 or 0, 0)"),
        |battle| battle.run_seconds(4).damage("enemy"),
    );
    assert!(on > 50.0 && off == 0.0, "{on} and {off} damage");
}

#[test]
fn once_it_has_timed_a_box_it_is_there_when_the_box_comes_back() {
    let (on, off) = on_and_off(
        "times_boxes",
        &one_box("armour", -8),
        |scene| {
            scene
                .with(r#"class: "heavy", armour: 0, ammo: 0"#)
                .tank("enemy", at(0, 25))
                .with(r#"class: "heavy", armour: 140"#)
        },
        |battle| {
            let taken = |battle: &Staged| battle.tank("bot").stats.bonuses;
            battle.run_until(30, |battle| taken(battle) == 2).expect("it takes the box twice");
            // The box is away for 14 seconds.
            taken(battle.run_seconds(15))
        },
    );
    assert_eq!((on, off), (3, 2));
}

#[test]
fn it_shoots_a_life_box_away_from_a_hurt_enemy() {
    let (on, off) = on_and_off(
        "denies_boxes",
        &one_box("life", -30),
        |scene| {
            let scene = scene.with(r#"ammo: {"cannon": 5}"#).bot("enemy", at(-20, -40), "tank:go_to(0, -30)");
            scene.with("facing: 115, life: 40, armour: 0")
        },
        |battle| {
            let denied = battle.run_until(2, |battle| battle.is_in("bot", "deny a box")).is_some();
            (denied, battle.run_seconds(3).result("enemy").bonuses)
        },
    );
    assert_eq!((on, off), ((true, 0), (false, 1)));
}

#[test]
fn a_sniper_keeps_its_distance_and_a_scout_keeps_out_of_a_tougher_enemys_reach() {
    for class in ["sniper", "scout"] {
        let (on, off) = on_and_off(
            "plays_class",
            "",
            |scene| {
                scene.with(&format!("class: {class:?}, ammo: 0")).bot("enemy", at(0, -30), AIMS).with("facing: 180")
            },
            |battle| closest(battle, "enemy", 8),
        );
        assert!(on > 14.0 && off < 8.0, "{class}: {on} m and {off} m");
    }
}

#[test]
fn a_heavy_tank_holds_its_ground_against_an_enemy_that_is_coming() {
    let (on, off) = on_and_off(
        "plays_class",
        "",
        |scene| {
            scene
                .with(r#"class: "heavy""#)
                .bot("enemy", at(0, -34), "tank:drive(0.5, 0)")
                .with("facing: 180, armour: 100")
        },
        |battle| battle.run_seconds(1.6).tank("bot").speed().abs(),
    );
    assert!(on < 1.0 && off > 6.0, "{on} m/s and {off} m/s");
}

#[test]
fn it_drives_to_an_enemy_that_only_a_team_mate_can_see() {
    let (on, off) = on_and_off(
        "shares_targets",
        "",
        |scene| {
            let scene =
                scene.set("mode: TeamDeathmatch").with(r#"team: "a""#).tank("enemy", at(-70, 70)).with(r#"team: "b""#);
            scene.driven_by("mate", at(-40, 70), r#"Script("tactician")"#).with(r#"team: "a", ammo: 0"#)
        },
        |battle| {
            let answered = battle.run_until(2, |battle| battle.is_in("bot", "answer a call")).is_some();
            (answered, closest(battle, "enemy", 7) < 40.0)
        },
    );
    assert_eq!((on, off), ((true, true), (false, false)));
}

#[test]
fn it_captures_a_flag() {
    let (on, off) = on_and_off(
        "plays_objective",
        "bases: [(-30, 0), (30, 0)]",
        |scene| scene.set("mode: CaptureTheFlag").with(r#"team: "a""#).tank("enemy", at(0, -70)).with(r#"team: "b""#),
        |battle| battle.run_seconds(12).result("bot").captures,
    );
    assert_eq!((on, off), (1, 0));
}
