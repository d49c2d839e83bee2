//! What it takes to play a tick again, and the hash that it must come to.

use glam::{Quat, Vec2, Vec3};

use crate::codec::DeltaCodec;
use crate::sim::{Coder, Coding, Input, MindSign, StateField, TankCommand, TankId};

#[derive(Clone, Default)]
pub struct TickRecord {
    pub commands: Vec<TankCommand>,
    /// `None` stands for new rules, whose text is in the reel's index.
    pub inputs: Vec<Option<Input>>,
    /// The low half of the state hash after the tick.
    pub hash: u32,
}

pub fn tick_record(codec: &mut DeltaCodec, TickRecord { commands, inputs, hash }: &mut TickRecord) {
    commands.resize(codec.counts.tanks, TankCommand::default());
    codec.about(("commands", 0), |codec| {
        for TankCommand { throttle, steer, yaw, pitch, fire, weapon, dash } in commands {
            codec.signed(throttle);
            codec.signed(steer);
            codec.signed(yaw);
            codec.signed(pitch);
            codec.flag(fire);
            codec.signed(weapon);
            if codec.version() > 1 {
                codec.flag(dash);
            }
        }
    });
    codec.about(("inputs", 0), |codec| {
        codec.unsigned(hash);
        codec.list(inputs, |codec, slot| {
            let mut present = slot.is_some();
            codec.flag(&mut present);
            if present {
                input(codec, slot.get_or_insert(Input::Life { tank: TankId(0), life: 0.0 }));
            }
        });
    });
}

fn input(codec: &mut DeltaCodec, input: &mut Input) {
    let tank = TankId(0);
    let blanks = [
        Input::Place { tank, at: Vec2::ZERO, heading: 0.0 },
        Input::Throw { tank, from: Vec3::ZERO, rotation: Quat::IDENTITY, velocity: Vec3::ZERO },
        Input::Life { tank, life: 0.0 },
        Input::Armour { tank, armour: 0.0 },
        Input::Ammo { tank, weapon: 0, rounds: 0 },
        Input::Sign { tank, sign: MindSign::None },
        Input::Enter { tank },
        Input::Leave { tank },
        Input::AddBox { kind: 0, at: Vec2::ZERO },
        Input::ClearBoxes,
        Input::Board(Box::default()),
    ];
    codec.variant(input, &blanks);
    match input {
        Input::Place { tank, at, heading } => {
            codec.signed(&mut tank.0);
            codec.exact(at.as_mut());
            codec.exact(std::slice::from_mut(heading));
        }
        Input::Throw { tank, from, rotation, velocity } => {
            let mut parts = rotation.to_array();
            codec.signed(&mut tank.0);
            for values in [&mut from.as_mut()[..], &mut parts, velocity.as_mut()] {
                codec.exact(values);
            }
            *rotation = Quat::from_array(parts);
        }
        Input::Life { tank, life: amount } | Input::Armour { tank, armour: amount } => {
            codec.signed(&mut tank.0);
            codec.exact(std::slice::from_mut(amount));
        }
        Input::Ammo { tank, weapon, rounds } => {
            codec.signed(&mut tank.0);
            codec.signed(weapon);
            codec.signed(rounds);
        }
        Input::Sign { tank, sign } => {
            let mut text = sign.text().unwrap_or_default().to_owned();
            codec.signed(&mut tank.0);
            codec.raw_text(&mut text);
            *sign = MindSign::of(&text);
        }
        Input::Enter { tank } | Input::Leave { tank } => codec.signed(&mut tank.0),
        Input::AddBox { kind, at } => {
            codec.signed(kind);
            codec.exact(at.as_mut());
        }
        Input::Board(board) => codec.about(("board", 0), |codec| board.code(codec, Coding::Exact)),
        Input::Rules(_) | Input::ClearBoxes => {}
    }
}
