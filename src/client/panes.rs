//! Split screen. The controls, camera and HUD are written for one player, and each pane takes its turn at being that one.
//!
//! Outside a turn, the resources are those of the first pane, which has the keyboard and the mouse.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use super::FramePhase;
use super::actions::Actions;
use super::camera::Rig;
use super::input::Controls;
use super::inspector::Inspector;
use super::view::View;
use crate::sim::{TankCommand, TankId};

pub const MOST_PANES: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Panes>().add_systems(
        Update,
        (arrange.before(FramePhase::Devices), arrange.after(FramePhase::Advance).before(FramePhase::Camera)),
    );
}

#[derive(Default)]
struct Pane {
    actions: Actions,
    controls: Controls,
    rig: Rig,
    /// `None` while it has no gamepad, and a bot drives its tank.
    player: Option<TankId>,
    focus: TankId,
    pad: Option<Entity>,
}

#[derive(Resource, Default)]
pub struct Panes {
    /// Those after the first.
    others: Vec<Pane>,
    /// Whose turn it is.
    turn: Option<usize>,
    generation: u32,
}

impl Panes {
    pub fn count(&self) -> usize {
        self.others.len() + 1
    }

    pub fn is_split(&self) -> bool {
        !self.others.is_empty()
    }

    /// Whether the pane in hand is the one with the keyboard and the mouse.
    pub fn has_desk(&self) -> bool {
        self.turn.unwrap_or(0) == 0
    }

    /// Whether a gamepad belongs to the pane in hand. The first has any that are left over.
    pub fn has_pad(&self, pad: Entity) -> bool {
        self.others.iter().position(|pane| pane.pad == Some(pad)).map_or(0, |other| other + 1) == self.turn.unwrap_or(0)
    }

    /// A pane's part of the window, in shares of that. The upper half is split last.
    pub fn area(&self, pane: usize) -> Rect {
        match (self.count(), pane) {
            (1, _) => Rect::new(0.0, 0.0, 1.0, 1.0),
            (2 | 3, 0) => Rect::new(0.0, 0.0, 1.0, 0.5),
            (2, _) => Rect::new(0.0, 0.5, 1.0, 1.0),
            (count, _) => {
                let quarter = pane + MOST_PANES - count;
                let corner = Vec2::new((quarter % 2) as f32, (quarter / 2) as f32) / 2.0;
                Rect::from_corners(corner, corner + 0.5)
            }
        }
    }

    /// That of the pane in hand, and outside a turn the whole window.
    pub fn area_in_hand(&self) -> Rect {
        self.turn.map_or(Rect::new(0.0, 0.0, 1.0, 1.0), |pane| self.area(pane))
    }

    /// Those of the panes after the first.
    pub fn rigs(&self) -> impl Iterator<Item = &Rig> {
        self.others.iter().map(|pane| &pane.rig)
    }

    /// One tick's command for each player after the first. `None` leaves the tank to its bot.
    pub fn commands(&mut self, view: &View) -> impl Iterator<Item = (TankId, Option<TankCommand>)> {
        let commands = self.others.iter_mut().map(|pane| pane.player.map(|_| pane.controls.next_command()));
        view.players.iter().skip(1).copied().zip(commands.chain(std::iter::repeat(None)))
    }

    fn deal_pads(&mut self, pads: &[Entity]) {
        for pane in 0..self.others.len() {
            let spare = pads.iter().find(|&&pad| self.others.iter().all(|pane| pane.pad != Some(pad)));
            self.others[pane].pad = self.others[pane].pad.filter(|pad| pads.contains(pad)).or(spare.copied());
        }
    }
}

/// The inspector has the whole window.
fn arrange(view: Res<View>, inspector: Res<Inspector>, pads: Query<Entity, With<Gamepad>>, mut panes: ResMut<Panes>) {
    let others = if inspector.open { &[] } else { view.players.get(1..).unwrap_or_default() };
    let is_new = std::mem::replace(&mut panes.generation, view.generation) != view.generation
        || others.len() != panes.others.len();
    panes.others.resize_with(others.len(), Pane::default);
    panes.deal_pads(&pads.iter().collect::<Vec<_>>());
    for (pane, &tank) in panes.others.iter_mut().zip(others) {
        (pane.player, pane.focus) = (pane.pad.map(|_| tank), if is_new { tank } else { pane.focus });
    }
}

/// Begins a pane's turn, or ends it.
fn change_hands(world: &mut World, pane: usize) {
    world.resource_scope(|world, mut panes: Mut<Panes>| {
        panes.turn = panes.turn.is_none().then_some(pane);
        if let Some(pane) = pane.checked_sub(1).and_then(|other| panes.others.get_mut(other)) {
            std::mem::swap(&mut pane.actions, &mut world.resource_mut());
            std::mem::swap(&mut pane.controls, &mut world.resource_mut());
            std::mem::swap(&mut pane.rig, &mut world.resource_mut());
            let view = world.resource_mut::<View>().into_inner();
            std::mem::swap(&mut pane.player, &mut view.player);
            std::mem::swap(&mut pane.focus, &mut view.focus);
        }
    });
}

/// Runs a copy of `systems`, with locals of its own, for each pane.
pub fn in_turn<M, S: IntoScheduleConfigs<ScheduleSystem, M>>(
    systems: impl Fn() -> S,
) -> ScheduleConfigs<ScheduleSystem> {
    let turn = |pane: usize| {
        let change = move |world: &mut World| change_hands(world, pane);
        (change, systems(), change).chain().run_if(move |panes: Res<Panes>| pane < panes.count())
    };
    (turn(0), turn(1), turn(2), turn(3)).chain()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::feed::Feed;
    use crate::client::game::Game;
    use crate::client::menu::Menu;
    use crate::client::settings::Settings;
    use crate::client::{actions, game, input, recording};
    use crate::content::{Library, Overrides, Setup, Source};

    #[test]
    fn panes_cover_the_window_and_do_not_overlap() {
        for count in 1..=MOST_PANES {
            let panes = Panes { others: (1..count).map(|_| Pane::default()).collect(), ..Panes::default() };
            for point in [(0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)] {
                assert_eq!((0..count).filter(|&pane| panes.area(pane).contains(point.into())).count(), 1);
            }
        }
    }

    #[test]
    fn the_keyboard_and_each_gamepad_drive_their_own_tank_and_a_bot_drives_one_with_none() {
        let text = r#"(map: "harvest", tanks: [(driver: Human, count: 4)])"#;
        let setup = Setup::from_source(Source::new("m.ron", text), &Overrides::default(), &Library::built_in());
        let (feed, mut app) = (Feed::shared(&setup.unwrap(), 4).unwrap(), App::new());
        app.insert_resource(View::new(&feed))
            .insert_resource(Game::new(feed, recording::Recording::default(), |_| {}, std::sync::mpsc::channel().0))
            .init_resource::<Time>()
            .init_resource::<Settings>()
            .init_resource::<Rig>()
            .init_resource::<Menu>()
            .init_resource::<Inspector>()
            .init_resource::<Controls>()
            .init_resource::<ButtonInput<KeyCode>>()
            .init_resource::<ButtonInput<MouseButton>>()
            .init_resource::<bevy::input::mouse::AccumulatedMouseMotion>()
            .init_resource::<bevy::input::mouse::AccumulatedMouseScroll>()
            .configure_sets(
                Update,
                (FramePhase::Devices, FramePhase::Input, FramePhase::Advance, FramePhase::Camera).chain(),
            )
            .add_plugins((plugin, actions::plugin, game::plugin))
            .add_systems(Update, input::of_each_player().in_set(FramePhase::Input));
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::KeyS);
        for (axis, push) in [(GamepadAxis::LeftStickY, 1.0), (GamepadAxis::LeftStickX, -1.0)] {
            let mut pad = Gamepad::default();
            pad.analog_mut().set(axis, push);
            app.world_mut().spawn(pad);
        }
        app.world_mut().resource_mut::<Time>().advance_by(std::time::Duration::from_millis(17));
        app.update();

        let session = app.world().resource::<Game>().feed.live().unwrap();
        let levers: Vec<_> = session.commands().iter().map(|command| (command.throttle, command.steer)).collect();
        assert_eq!(levers[..3], [(-127, 0), (127, 0), (0, -127)]);
        assert_eq!([2, 3].map(|tank| session.script(TankId(tank)).is_some()), [false, true]);
        assert_eq!(app.world().resource::<View>().player, Some(TankId(0)));
    }
}
