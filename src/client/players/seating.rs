//! Keeping one entity for each person that the match has at this screen, with a gamepad and a tank.

use bevy::prelude::*;

use super::{Actions, LocalPlayer, MouseHold, Pane, Rig, Viewpoint};
use crate::client::playback::{Ceremony, TankControls, View};
use crate::client::state::{MatchStarted, Showing};

/// Whether the player's tank had no lives left in the last frame. If so, a rematch brings their focus back to it.
#[derive(Component, Default)]
pub struct WasOut(bool);

pub fn new_player(number: usize, view: &View) -> impl Bundle + use<> {
    let player = view.players.get(number).copied();
    let viewpoint = Viewpoint { player, focus: player.unwrap_or(view.usual_focus) };
    let input = (Actions::default(), TankControls::default(), MouseHold::default());
    (LocalPlayer { number, pad: None }, Pane::WHOLE, viewpoint, WasOut::default(), input, Rig::default())
}

/// The inspector has the whole window, and meanwhile bots drive for all but the first. So has the ending.
fn count(view: &View, showing: &Showing, ceremony: &Ceremony) -> usize {
    if showing.has_tools() || ceremony.has_left_the_fight() { 1 } else { view.players.len().max(1) }
}

pub fn spawn_and_despawn(
    mut commands: Commands,
    view: Res<View>,
    showing: Showing,
    ceremony: Res<Ceremony>,
    players: Query<(Entity, &LocalPlayer)>,
) {
    let count = count(&view, &showing, &ceremony);
    for (entity, player) in &players {
        if player.number >= count {
            commands.entity(entity).despawn();
        }
    }
    for number in players.iter().len()..count {
        commands.spawn(new_player(number, &view));
    }
}

pub fn assign_gamepads(pads: Query<Entity, With<Gamepad>>, mut players: Query<&mut LocalPlayer>) {
    let mut spare: Vec<Entity> =
        pads.iter().filter(|&pad| players.iter().all(|player| player.pad != Some(pad))).collect();
    spare.reverse();
    let mut players: Vec<_> = players.iter_mut().filter(|player| !player.has_keyboard()).collect();
    players.sort_by_key(|player| player.number);
    for mut player in players {
        if !player.pad.is_some_and(|pad| pads.contains(pad)) {
            player.pad = spare.pop();
        }
    }
}

pub fn follow_the_match(
    view: Res<View>,
    showing: Showing,
    ceremony: Res<Ceremony>,
    mut started: MessageReader<MatchStarted>,
    mut players: Query<(&LocalPlayer, &mut Pane, &mut Viewpoint, &mut WasOut, &mut TankControls)>,
) {
    let started = started.read().copied().reduce(|a, b| MatchStarted { is_rematch: a.is_rematch && b.is_rematch });
    for (player, mut pane, mut viewpoint, mut was_out, mut controls) in &mut players {
        let own = view.players.get(player.number).copied();
        let driven = own.filter(|_| player.has_keyboard() || player.pad.is_some());
        let has_moved = driven != viewpoint.player;
        if let Some(MatchStarted { is_rematch }) = started {
            let can_stay = is_rematch && !has_moved && !was_out.0 && viewpoint.focus.index() < view.seats.len();
            if !can_stay {
                viewpoint.focus = own.unwrap_or(view.usual_focus);
            }
            controls.weapon = 0;
        } else if has_moved
            && let Some(tank) = driven
            && !view.now.tank(tank).is_out()
        {
            viewpoint.focus = tank;
        }
        viewpoint.player = driven;
        controls.tank = driven;
        was_out.0 = own.is_some_and(|tank| view.now.tank(tank).is_out());
        *pane = Pane::of(player.number, count(&view, &showing, &ceremony));
    }
}
