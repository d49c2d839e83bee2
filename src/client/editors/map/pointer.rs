//! What the mouse and the keys do in the scene: placing, selecting, dragging, and moving the camera.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use bevy_egui::egui::{self, Key, PointerButton, Pos2};

use super::work::{Drag, MapWork};
use crate::client::editors::widgets::{take_key, take_shortcut};
use crate::client::ui::Canvas;
use crate::sim::Arena;
use crate::workshop::map::{Edit, Handle, PieceId, Stock};

/// A handle is taken from this many points away, and a piece from this many metres.
const HANDLE_REACH: f32 = 11.0;
pub const PIECE_REACH: f32 = 0.8;

const TURN_STEP: f32 = 15.0;

/// The place on the map that a point of the window shows. Over a drop, that is at the height of level ground.
fn ground_at(canvas: &Canvas, arena: &Arena, at: Pos2) -> Option<Vec2> {
    let ray = canvas.ray(at)?;
    let level = (ray.direction.y < -0.01).then(|| ray.get_point(-ray.origin.y / ray.direction.y));
    let hit = arena.terrain().cast(ray.origin, *ray.direction, 20_000.0);
    hit.map(|hit| hit.point).or(level).map(|point| point.xz())
}

impl MapWork {
    pub fn snapped(&self, at: Vec2) -> Vec2 {
        (at / self.grid).round() * self.grid
    }

    /// `scene` is the response of the part of the window that shows it.
    pub fn take_pointer(&mut self, scene: &egui::Response, canvas: &Canvas, arena: &Arena) {
        let ground = |at: Option<Pos2>| ground_at(canvas, arena, at?);
        self.pointed = ground(scene.hover_pos().or(scene.interact_pointer_pos()));
        self.move_camera(scene, canvas.area.height());

        let (pressed_at, began) =
            scene.ctx.input(|input| (input.pointer.press_origin(), input.pointer.press_start_time()));
        if scene.secondary_clicked() {
            self.held = None;
        }
        if let (Some(held), Some(at)) = (self.held.clone(), self.pointed) {
            if scene.clicked() || scene.drag_stopped_by(PointerButton::Primary) {
                self.place(held.list, &held.entry, self.snapped(at));
            }
            return;
        }
        if let Some(at) = self.pointed.filter(|_| scene.clicked()) {
            // Each click goes to the next of the pieces that lie over each other.
            let pieces = self.plan.pieces_at(at, PIECE_REACH);
            let after = pieces.iter().position(|&piece| Some(piece) == self.selected).map_or(0, |index| index + 1);
            self.selected = pieces.get(after).or(pieces.first()).copied();
        }
        if let (true, Some(at), Some(from)) =
            (scene.drag_started_by(PointerButton::Primary), pressed_at, ground(pressed_at))
        {
            let handle = self.handle_at(canvas, arena, at).or_else(|| self.select_to_drag(from));
            self.drag = handle.map(|handle| Drag {
                handle,
                from,
                plan: self.plan.clone(),
                gesture: began.unwrap_or_default().to_bits(),
            });
        }
        if let (Some(drag), Some(id), Some(to)) = (&self.drag, self.selected, self.pointed)
            && let Some(piece) = drag.plan.piece(id)
        {
            self.apply(&Edit::Change(piece.dragged(drag.handle, drag.from, to, self.grid)), Some(drag.gesture));
        }
        self.drag.take_if(|_| !scene.dragged_by(PointerButton::Primary));
    }

    fn handle_at(&self, canvas: &Canvas, arena: &Arena, at: Pos2) -> Option<Handle> {
        let handles = self.plan.piece(self.selected?)?.handles().into_iter();
        let distances =
            handles.filter_map(|(handle, place)| Some((handle, canvas.project(arena.on_ground(place))?.distance(at))));
        distances
            .filter(|(_, distance)| *distance < HANDLE_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(handle, _)| handle)
    }

    /// What is selected is dragged if it is there, even under a smaller piece.
    fn select_to_drag(&mut self, at: Vec2) -> Option<Handle> {
        let pieces: Vec<PieceId> = self.plan.pieces_at(at, PIECE_REACH);
        self.selected = self.selected.filter(|selected| pieces.contains(selected)).or(pieces.first().copied());
        self.selected.map(|_| Handle::Whole)
    }

    fn move_camera(&mut self, scene: &egui::Response, height: f32) {
        let moved = scene.drag_delta() / height;
        if scene.dragged_by(PointerButton::Secondary) {
            self.camera.pan(Vec2::new(-moved.x, moved.y) * 1.2);
        } else if scene.dragged_by(PointerButton::Middle) {
            self.camera.turn(Vec2::new(moved.x, -moved.y) * 3.0);
        }
        if scene.hovered() {
            self.camera.zoom((-scene.ctx.input(|input| input.smooth_scroll_delta.y) * 0.003).exp());
        }
    }

    /// `push` is what the keys that drive are held for: to the right, ahead, and round.
    pub fn take_keys(&mut self, context: &egui::Context, push: Vec3) {
        let seconds = context.input(|input| input.stable_dt).min(0.1);
        self.camera.pan(push.xy() * seconds * 0.8);
        self.camera.turn(Vec2::X * push.z * seconds * 1.6);

        let (Some(piece), None) = (self.selected.and_then(|id| self.plan.piece(id)).cloned(), &self.drag) else {
            return;
        };
        let arrows = [
            (Key::ArrowLeft, Vec2::NEG_X),
            (Key::ArrowRight, Vec2::X),
            (Key::ArrowUp, Vec2::NEG_Y),
            (Key::ArrowDown, Vec2::Y),
        ];
        let count = |key| context.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)) as f32;
        let nudge: Vec2 = arrows.into_iter().map(|(key, way)| way * count(key) * self.grid).sum();
        let back = context.input_mut(|input| input.count_and_consume_key(egui::Modifiers::SHIFT, Key::R)) as f32;
        let turn = (count(Key::R) - back) * TURN_STEP;
        if take_key(context, Key::Delete) || take_key(context, Key::Backspace) {
            self.remove_selected();
        } else if take_shortcut(context, Key::D) {
            self.copy_selected();
        } else if nudge != Vec2::ZERO || turn != 0.0 {
            self.apply(&Edit::Change(piece.moved(nudge).turned(turn)), None);
        }
    }

    pub fn remove_selected(&mut self) {
        if let Some(id) = self.selected.take() {
            self.apply(&Edit::Remove(id), None);
        }
    }

    /// The next click places another like it.
    pub fn copy_selected(&mut self) {
        let Some((piece, entry)) = self.selected.and_then(|id| self.plan.piece(id).zip(self.plan.entry(id))) else {
            return;
        };
        self.held = Some(Stock { title: piece.title(), list: piece.id.list, entry: entry.to_owned() });
    }
}
