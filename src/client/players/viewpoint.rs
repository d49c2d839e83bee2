//! The match as one player sees it: the tank that they drive, the one that they follow, and what they may be shown.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::FirstPlayer;
use crate::client::playback::View;
use crate::sim::{Awareness, TankId, TankState};

#[derive(Component, Clone, Copy)]
pub struct Viewpoint {
    /// The tank that they drive.
    pub player: Option<TankId>,
    /// The tank that their camera and HUD follow.
    pub focus: TankId,
}

impl Viewpoint {
    pub fn on(self, view: &View) -> PlayerView<'_> {
        PlayerView { view, player: self.player, focus: self.focus }
    }

    /// Follows the tank `by` seats further on, unless that is hidden.
    pub fn shift_focus(&mut self, by: i32, view: &View) {
        let seats = view.seats.len() as i32;
        let mut further =
            (1..=seats).map(|steps| TankId((i32::from(self.focus.0) + by * steps).rem_euclid(seats) as u16));
        if let Some(next) = further.find(|&next| !view.is_in_reserve(next))
            && view.now.tank(next).awareness != Awareness::Hidden
        {
            self.focus = next;
        }
    }
}

/// The view, from a viewpoint.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    view: &'a View,
    pub player: Option<TankId>,
    pub focus: TankId,
}

/// The first player's.
#[derive(SystemParam)]
pub struct MainView<'w, 's> {
    view: Res<'w, View>,
    viewpoint: Single<'w, 's, &'static Viewpoint, With<FirstPlayer>>,
}

impl MainView<'_, '_> {
    pub fn get(&self) -> PlayerView<'_> {
        self.viewpoint.on(&self.view)
    }
}

impl std::ops::Deref for PlayerView<'_> {
    type Target = View;

    fn deref(&self) -> &View {
        self.view
    }
}

impl<'a> PlayerView<'a> {
    pub fn focused(&self) -> &'a TankState {
        self.view.now.tank(self.focus)
    }

    /// Whether the window shows the player's own tank, which is still in the match.
    pub fn is_driving(&self) -> bool {
        self.player == Some(self.focus) && !self.focused().is_out()
    }

    /// Whether `tank` is drawn. A cloak hides it from a player just as it does from a bot.
    pub fn shows(&self, tank: &TankState) -> bool {
        let is_seen_here = || {
            self.players
                .iter()
                .any(|&player| player == tank.id || self.context.observe(self.now.tank(player)).sees(tank))
        };
        tank.is_present() && (tank.boost(&self.context.rules).visibility == 1.0 || self.senses(tank) || is_seen_here())
    }

    /// Whether `tank` may be marked on screen. A player is shown what a bot would sense, and a spectator everything.
    pub fn senses(&self, tank: &TankState) -> bool {
        tank.is_present() && (!self.is_driving() || self.context.observe(self.focused()).senses(tank))
    }

    /// Whether the player has lost their last life, in a match that goes on.
    pub fn is_out(&self) -> bool {
        self.player.is_some_and(|player| self.now.tank(player).is_out()) && !self.now.is_over()
    }

    /// The first tank along a ray, with some allowance, and the distance to it.
    pub fn tank_along(&self, ray: Ray3d, except: Option<TankId>) -> Option<(TankId, f32)> {
        let hits =
            self.now.tanks.iter().filter(|tank| self.shows(tank) && Some(tank.id) != except).filter_map(|tank| {
                let distance = (tank.position - ray.origin).dot(*ray.direction);
                let allowance = tank.half_extents(&self.context.rules).z;
                (distance > 0.0 && ray.get_point(distance).distance(tank.position) < allowance)
                    .then_some((tank.id, distance))
            });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
