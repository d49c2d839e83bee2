//! One way in for whoever controls a seat: its bot, orders from outside, or commands.

use bjs_arena::bots::{Controller, GunOrders, Movement, Orders, Target};
use bjs_arena::sim::{Aim, TankCommand};

use crate::scene::{Scene, at};

#[test]
fn orders_from_outside_are_driven_and_aimed_exactly_as_a_scripts_are() {
    let stage = |body: &str| {
        let scene = Scene::on("obstacles: [Block(at: (0, -20), size: (16, 4), height: 4)]");
        scene.bot("bot", at(0, 0), body).tank("target", at(25, 0)).start()
    };
    let mut scripted = stage("tank:go_to(0, -40) tank:aim_at_tank(2) tank:fire()");
    let mut ordered = stage("");
    let gun = GunOrders { target: Target::Tank(ordered.id("target")), fire: true, weapon: 0 };
    let orders = Orders { movement: Movement::GoTo(at(0, -40)), gun, ..Orders::default() };
    ordered.session.control(ordered.id("bot"), Controller::Orders(orders));

    assert!(ordered.run_seconds(3).damage("target") > 0.0);
    assert_eq!(scripted.run_seconds(3).prints("bot"), [""; 0]);
    assert_eq!(ordered.session.snapshot(), scripted.session.snapshot());
    assert!(ordered.run_seconds(7).tank("bot").at().distance(at(0, -40)) < 3.0);
}

#[test]
fn a_bot_waits_while_commands_drive_its_tank_and_then_takes_it_back() {
    let mut battle = Scene::flat().bot("bot", at(0, 0), "tank:drive(1, 0) print('thinking')").start();
    let bot = battle.id("bot");
    battle.session.control(bot, Controller::Command(TankCommand::new(-1.0, 0.0, Aim::default(), false, 0)));
    assert!(battle.run_seconds(2).tank("bot").speed() < -1.0);
    assert!(battle.prints("bot").is_empty());

    battle.session.control(bot, Controller::Bot);
    assert!(battle.run_seconds(3).tank("bot").speed() > 1.0);
    assert_eq!(battle.last_print("bot"), "thinking");
}
