//! Each player's pane, ready to be drawn on.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::StrokeKind;

use crate::client::playback::View;
use crate::client::players::{CameraMode, Pane, PlayerView, Rig, Viewpoint};
use crate::client::ui::theme::PANEL;
use crate::client::ui::{Canvas, Canvases};

#[derive(SystemParam)]
pub struct HudPanes<'w, 's> {
    view: Res<'w, View>,
    canvases: Canvases<'w, 's>,
    players: Query<'w, 's, (Entity, &'static Pane, &'static Viewpoint, &'static Rig)>,
}

pub struct HudPane<'a> {
    pub player: Entity,
    pub canvas: Canvas,
    pub view: PlayerView<'a>,
    pub rig: &'a Rig,
    /// Whether it is only a part of the window.
    pub is_split: bool,
}

impl HudPanes<'_, '_> {
    pub fn all(&mut self) -> Result<Vec<HudPane<'_>>> {
        let mut panes = Vec::new();
        for (player, &pane, viewpoint, rig) in &self.players {
            let canvas = self.canvases.pane(pane, rig)?;
            panes.push(HudPane { player, canvas, view: viewpoint.on(&self.view), rig, is_split: pane.is_split() });
        }
        Ok(panes)
    }

    /// Those whose camera is not flying free.
    pub fn on_a_tank(&mut self) -> Result<Vec<HudPane<'_>>> {
        let mut panes = self.all()?;
        panes.retain(|pane| pane.rig.mode != CameraMode::Free || pane.view.is_driving());
        Ok(panes)
    }
}

pub fn draw_borders(mut panes: HudPanes) -> Result {
    for HudPane { canvas, is_split, .. } in panes.all()? {
        if is_split {
            canvas.painter.rect_stroke(canvas.area, 0.0, (2.0, PANEL), StrokeKind::Inside);
        }
    }
    Ok(())
}
