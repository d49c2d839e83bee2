//! The tactician's behaviours. Each test plays one scene twice: with a switch on, and with it off.

use bjs_arena::sim::{Event, Side};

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
        "obstacles: [Block(at: (7, -4), size: (8, 2), height: 4)]",
        |scene| {
            let watches = format!("{AIMS} print(tank:contact(1).visible)");
            scene.with("facing: 90, life: 25, ammo: 0").bot("enemy", at(0, -20), &watches).with("facing: 180")
        },
        |battle| battle.run_seconds(4).prints("enemy").iter().filter(|&&is_seen| is_seen == "false").count(),
    );
    assert!(on > off + 10, "hidden for {on} thinks, and for {off}");
}

#[test]
fn it_turns_its_front_to_a_gun() {
    let (on, off) = on_and_off(
        "angles_hull",
        "",
        |scene| {
            let watches = format!("{AIMS} print(tank:contact(1).side)");
            scene.with("facing: 90").bot("enemy", at(0, -20), &watches).with("facing: 180, armour: 100")
        },
        |battle| battle.run_seconds(6).prints("enemy").iter().filter(|&&side| side == "front").count(),
    );
    assert!(on > 40 && off < on - 15, "its front showed for {on} thinks, and for {off}");
}

#[test]
fn it_works_round_to_the_side_of_an_enemy_whose_gun_is_busy() {
    let (on, off) = on_and_off(
        "flanks",
        "",
        |scene| scene.with("ammo: 30").bot("enemy", at(0, -22), "tank:aim_at(0, -70)").with("facing: 180, armour: 100"),
        |battle| {
            let enemy = battle.id("enemy");
            let is_flanked = |event: &Event| matches!(*event, Event::Damaged { tank, side: Side::Flank | Side::Rear, .. } if tank == enemy);
            battle.run_seconds(10).events.iter().any(is_flanked)
        },
    );
    assert_eq!((on, off), (true, false));
}

#[test]
fn it_shoots_a_barrel_that_an_enemy_is_beside() {
    let (on, off) = on_and_off(
        "shoots_barrels",
        "props: [Barrel(at: (5, -22))]",
        |scene| scene.tank("enemy", at(0, -22)).with("facing: 180"),
        |battle| battle.run_seconds(3).session.snapshot().props.is_empty(),
    );
    assert_eq!((on, off), (true, false));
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
fn it_leaves_a_fight_that_it_would_lose_and_goes_on_shooting() {
    let (on, off) = on_and_off(
        "retreats",
        "",
        |scene| {
            scene
                .with("facing: 90, life: 25, armour: 0")
                .bot("enemy", at(0, -12), AIMS)
                .with("facing: 180, armour: 100")
        },
        |battle| {
            assert!(battle.run_seconds(3).damage("enemy") > 10.0);
            gap(battle, "enemy")
        },
    );
    // A fight is held at about 19 metres.
    assert!(on > 30.0 && off < 22.0, "{on} m and {off} m");
}

#[test]
fn it_drops_a_mine_under_a_pursuer() {
    let (on, off) = on_and_off(
        "lays_mines",
        &one_box("ammo", -70),
        |scene| scene.with(r#"ammo: {"mine": 2}"#).bot("enemy", at(0, 10), "tank:drive(tank.time > 0 and 1 or 0, 0)"),
        |battle| battle.run_seconds(4).damage("enemy"),
    );
    assert!(on > 10.0 && off == 0.0, "{on} and {off} damage");
}

#[test]
fn once_it_has_taken_a_box_it_is_there_when_the_box_comes_back() {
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
            battle.run_until(30, |battle| taken(battle) == 1).expect("it takes the box");
            // The box is away for 12 seconds.
            taken(battle.run_seconds(12.5))
        },
    );
    assert_eq!((on, off), (2, 1));
}

#[test]
fn a_sniper_keeps_further_off_and_a_rammer_charges() {
    let nearest = |class: &str| {
        on_and_off(
            "plays_class",
            "",
            |scene| scene.with(&format!("class: {class:?}")).tank("enemy", at(0, -40)).with("facing: 90, armour: 100"),
            |battle| closest(battle, "enemy", 9),
        )
    };
    let (on, off) = nearest("sniper");
    assert!(on > off + 3.0, "{on} m and {off} m");
    let (on, off) = nearest("rammer");
    assert!(on < 5.0 && off > 12.0, "{on} m and {off} m");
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
