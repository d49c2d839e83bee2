//! What it takes to play a tick again, and the hash that it must come to.

use glam::{Quat, Vec2, Vec3};

use super::tape::Tape;
use crate::sim::{Input, TankCommand, TankId};

#[derive(Clone, Default)]
pub struct Move {
    pub commands: Vec<TankCommand>,
    /// `None` stands for new rules, whose text is in the reel's news.
    pub inputs: Vec<Option<Input>>,
    /// The low half of the state hash after the tick.
    pub hash: u32,
}

pub fn one_move(tape: &mut Tape, Move { commands, inputs, hash }: &mut Move) {
    commands.resize(tape.counts.tanks, TankCommand::default());
    tape.about(("commands", 0), |tape| {
        for TankCommand { throttle, steer, yaw, pitch, fire, weapon } in commands {
            tape.signed(throttle);
            tape.signed(steer);
            tape.signed(yaw);
            tape.signed(pitch);
            tape.flag(fire);
            tape.signed(weapon);
        }
    });
    tape.about(("inputs", 0), |tape| {
        tape.unsigned(hash);
        tape.list(inputs, |tape, slot| {
            let mut present = slot.is_some();
            tape.flag(&mut present);
            if present {
                input(tape, slot.get_or_insert(Input::Life { tank: TankId(0), life: 0.0 }));
            }
        });
    });
}

fn input(tape: &mut Tape, input: &mut Input) {
    let tank = TankId(0);
    let blanks = [
        Input::Place { tank, at: Vec2::ZERO, heading: 0.0 },
        Input::Throw { tank, from: Vec3::ZERO, rotation: Quat::IDENTITY, velocity: Vec3::ZERO },
        Input::Life { tank, life: 0.0 },
        Input::Armour { tank, armour: 0.0 },
        Input::Ammo { tank, weapon: 0, rounds: 0 },
    ];
    tape.variant(input, &blanks);
    match input {
        Input::Place { tank, at, heading } => {
            tape.signed(&mut tank.0);
            tape.exact(at.as_mut());
            tape.exact(std::slice::from_mut(heading));
        }
        Input::Throw { tank, from, rotation, velocity } => {
            let mut parts = rotation.to_array();
            tape.signed(&mut tank.0);
            [&mut from.as_mut()[..], &mut parts, velocity.as_mut()].into_iter().for_each(|values| tape.exact(values));
            *rotation = Quat::from_array(parts);
        }
        Input::Life { tank, life: amount } | Input::Armour { tank, armour: amount } => {
            tape.signed(&mut tank.0);
            tape.exact(std::slice::from_mut(amount));
        }
        Input::Ammo { tank, weapon, rounds } => {
            tape.signed(&mut tank.0);
            tape.signed(weapon);
            tape.signed(rounds);
        }
        Input::Rules(_) => {}
    }
}
