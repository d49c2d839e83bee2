//! The editor's two panels, and what their buttons do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res, ResMut, Result};
use bevy_egui::egui::{self, Key, Rect, RichText, Sense, vec2};

use super::chips::{DiagramAction, DiagramView};
use super::live::Live;
use super::outside_editor::open_in_editor;

use super::work::{BotEditor, BotWork, Tab};
use crate::client::Game;
use crate::client::editors::saving;
use crate::client::editors::widgets::{finish_typing, note, panel, take_key, take_shortcut};
use crate::client::inspector::{Inspector, show_diagram, show_tabs};
use crate::client::menu::{Menu, show_lesson};
use crate::client::players::MainView;
use crate::client::state::{Request, UnsavedWork};
use crate::client::ui::theme::{ACCENT, BAD, DIM, GLASS, GOOD, bold};
use crate::client::ui::{Canvases, time_bar};
use crate::files::text::{clipped, printable, with_its_folder};
use crate::files::{Diagnostic, Origin};
use crate::workshop::Document;

/// The shares of the window's width and height that show the fight.
const FIGHT: egui::Vec2 = vec2(0.53, 0.36);

const MOST_PROBLEMS: usize = 3;

/// The rest of the client, as the panels use it.
#[derive(SystemParam)]
pub struct EditorParams<'w, 's> {
    pub(super) game: ResMut<'w, Game>,
    pub(super) view: MainView<'w, 's>,
    inspector: ResMut<'w, Inspector>,
    menu: ResMut<'w, Menu>,
    pub(super) requests: MessageWriter<'w, Request>,
}

pub fn draw(
    mut editor: ResMut<BotEditor>,
    unsaved: Res<UnsavedWork>,
    mut around: EditorParams,
    mut canvases: Canvases,
    mut was_in_a_field: Local<bool>,
) -> Result {
    let Some(work) = &mut editor.0 else { return Ok(()) };
    let canvas = canvases.window()?;
    let context = canvas.context();
    let is_asking = unsaved.waiting.is_some();
    if is_asking {
        work.code.wants_focus = true;
    } else if !*was_in_a_field
        && !egui::Popup::is_any_open(context)
        && take_key(context, Key::Escape)
        && !work.code.close_something()
    {
        around.requests.write(Request::Overlay(work.opened_from));
    }
    let script = around.game.feed.live().and_then(|session| session.script(around.view.get().focus));
    let live = Live::of(&work.files, script, &around.inspector.insight);
    let texts: Vec<_> = work.files.0.iter().map(|file| file.document.text().clone()).collect();

    let mut saves = take_shortcut(context, Key::S);
    if saves || is_asking {
        finish_typing(context);
    }
    let corner = canvas.area.lerp_inside(FIGHT);
    panel(context, "script", canvas.area.with_min_x(corner.x), |ui| {
        saves |= ui.add_enabled_ui(!is_asking, |ui| around.text_side(ui, work, &live)).inner;
    });
    let mut tries = false;
    panel(context, "brain", canvas.area.with_max_x(corner.x).with_min_y(corner.y), |ui| {
        tries = around.brain_side(ui, work, &live);
    });
    around.over_the_fight(context, Rect::from_min_max(canvas.area.min, corner));

    // After the text and the diagram have had this frame's keys.
    if saves
        && !is_asking
        && let Some(session) = around.game.feed.live()
    {
        work.save(session);
    }

    // Esc there gives up what was typed, and has taken the focus away by the time that it is read.
    *was_in_a_field = super::code::other_field(context).is_some_and(|field| field != super::search::id());

    if work.files.0.iter().zip(&texts).any(|(file, before)| file.document.text() != before) {
        work.tryouts.stop();
    }
    if tries {
        work.last_result = around.try_the_change(work).err().map(Err);
    }
    Ok(())
}

fn file_title(document: &Document) -> String {
    let name = clipped(&printable(with_its_folder(&document.path().to_string_lossy())), 40);
    if document.is_unsaved() { name + " •" } else { name }
}

impl EditorParams<'_, '_> {
    fn over_the_fight(&mut self, context: &egui::Context, fight: Rect) {
        let area =
            egui::Area::new("over the fight".into()).pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(fight.left_bottom());
        area.fade_in(false).show(context, |ui| {
            egui::Frame::new().fill(GLASS).inner_margin(4).show(ui, |ui| {
                ui.set_width(fight.width() - 8.0);
                let view = self.view.get();
                if let Some(verdict) = &view.now.board.verdict {
                    let colour = if verdict.passed { GOOD } else { BAD };
                    ui.label(RichText::new(clipped(&printable(&verdict.reason).replace('`', ""), 200)).color(colour));
                }
                ui.horizontal(|ui| {
                    if ui.button("Start again").clicked() {
                        self.requests.write(Request::Rematch);
                    }
                    time_bar::show(ui, &mut self.game, view);
                });
            });
        });
    }

    /// Says whether Save was clicked.
    fn text_side(&mut self, ui: &mut egui::Ui, work: &mut BotWork, live: &Live) -> bool {
        let saves = ui.horizontal(|ui| self.tool_bar(ui, work)).inner;
        for file in &mut work.files.0 {
            saving::questions(ui, &mut file.document);
        }
        if let Err(fault) = work.code.limit_input(ui.ctx(), &work.files.0[work.shown].document) {
            work.last_result = Some(Err(fault));
        }
        ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), |ui| {
            foot(ui, work, live);
            ui.vertical(|ui| {
                if work.code.show(ui, &mut work.files.0[work.shown], work.shown, &work.skills, live) {
                    work.note_typing();
                }
            });
        });
        saves
    }

    /// Says whether Save was clicked.
    fn tool_bar(&mut self, ui: &mut egui::Ui, work: &mut BotWork) -> bool {
        let before = work.shown;
        let title = RichText::new(file_title(&work.files.0[work.shown].document)).font(bold(13.0));
        egui::ComboBox::from_id_salt("file").width(150.0).truncate().selected_text(title).show_ui(ui, |ui| {
            for (index, file) in work.files.0.iter().enumerate() {
                ui.selectable_value(&mut work.shown, index, file_title(&file.document));
            }
        });
        if work.shown != before {
            work.go_to(work.shown, 0);
            work.code.wants_focus = true;
        }
        let is_unsaved = work.files.is_unsaved();
        let document = &mut work.files.0[work.shown].document;
        let saves = saving::buttons(ui, document, is_unsaved);
        if ui.button("Find").on_hover_text("Ctrl+F").clicked() {
            work.code.open_search(document.text());
        }
        if ui.button("Outside editor").on_hover_text("Open the saved file in your own editor").clicked() {
            work.last_result = Some(self.open_outside(document));
        }
        if ui.button("Close").on_hover_text("Esc").clicked() {
            self.requests.write(Request::Overlay(work.opened_from));
        }
        saves
    }

    fn open_outside(&self, document: &Document) -> Result<String, Diagnostic> {
        if let (Some(session), Origin::BuiltIn(_)) = (self.game.feed.live(), document.origin()) {
            session.editable_script(self.view.get().focus)?;
        }
        open_in_editor(document.path());
        Ok(format!("Edit {}, and save it to see the change.", printable(&document.path().to_string_lossy())))
    }

    /// Says whether Try it was clicked.
    fn brain_side(&mut self, ui: &mut egui::Ui, work: &mut BotWork, live: &Live) -> bool {
        // The tab that is left is drawn once more, to take up any number that was being typed in it.
        let shown = work.tab;
        let mut tries = false;
        ui.horizontal(|ui| {
            let lesson = work.lesson.map(|_| Tab::Lesson);
            for tab in lesson.into_iter().chain([Tab::Diagram, Tab::Inspector, Tab::Details, Tab::Versions]) {
                ui.selectable_value(&mut work.tab, tab, format!("{tab:?}"));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let about = "Play your change against the last saved version, in the background";
                tries = work.lesson.is_none()
                    && ui.button(RichText::new("Try it").color(ACCENT)).on_hover_text(about).clicked();
            });
        });
        work.tryouts.show_standing(ui);
        ui.separator();
        match shown {
            Tab::Lesson => self.lesson(ui, work),
            Tab::Diagram => self.diagrams(ui, work, live),
            Tab::Inspector => self.running_brain(ui, work, live),
            Tab::Details => show_tabs(ui, &mut self.inspector, &mut self.game, self.view.get()),
            Tab::Versions => {
                let chosen = work.tryouts.show_versions(ui, work.shown, &work.files.0[work.shown].document);
                if let Some((wanted, number, text)) = chosen {
                    work.last_result = self.use_version(work, wanted, number, &text).err().map(Err);
                }
            }
        }
        tries
    }

    fn lesson(&mut self, ui: &mut egui::Ui, work: &mut BotWork) {
        let (Some(listed), Some(session)) = (work.lesson, self.game.feed.live()) else { return };
        if show_lesson(ui, &mut self.menu, listed, work.files.0[0].document.path()) && work.save(session) {
            work.last_result = self.menu.schoolwork.test().err().map(Err);
        }
    }

    fn diagrams(&mut self, ui: &mut egui::Ui, work: &mut BotWork, live: &Live) {
        let mut actions = Vec::new();
        egui::ScrollArea::vertical().id_salt(work.files.0[0].document.path()).auto_shrink(false).show(ui, |ui| {
            for (index, file) in work.files.0.iter().enumerate() {
                let outline = &file.parsed.outline;
                if index > 0 && outline.nodes.len() < 2 && outline.numbers.is_empty() {
                    continue;
                }
                ui.label(RichText::new(file_title(&file.document)).font(bold(11.5)).color(DIM));
                let mut diagram_view = DiagramView { parsed: &file.parsed, skills: &work.skills, action: None };
                let lit = live.lit(index, &file.parsed, &self.inspector.insight.brain);
                ui.push_id(index, |ui| ui.add_enabled_ui(file.error.is_none(), |ui| diagram_view.show(ui, &lit)));
                ui.add_space(6.0);
                actions.extend(diagram_view.action.map(|action| (index, action)));
            }
        });
        for (file, action) in actions {
            match action {
                DiagramAction::Edit(edit, gesture) => work.apply(file, &edit, gesture),
                DiagramAction::GoTo(byte) => {
                    work.go_to(file, byte);
                    work.code.wants_focus = true;
                }
            }
        }
    }

    /// A node of a shared skill has no line here, and goes to that of the nearest node above it.
    fn running_brain(&mut self, ui: &mut egui::Ui, work: &mut BotWork, live: &Live) {
        let brain = &self.inspector.insight.brain;
        let breakpoints = &self.game.time.breakpoints;
        let clicked = show_diagram(
            ui,
            brain,
            self.view.get().focus,
            breakpoints,
            ui.available_size(),
            "Click to go to its line.",
        );
        let parent =
            |&node: &usize| brain.iter().position(|other| other.children.iter().any(|(child, _)| *child == node));
        if let Some((file, line)) = std::iter::successors(clicked, parent).find_map(|node| *live.spots.get(node)?) {
            work.go_to_line(file, line);
            work.code.wants_focus = true;
        }
    }
}

/// From the bottom up.
fn foot(ui: &mut egui::Ui, work: &mut BotWork, live: &Live) {
    saving::show_result(ui, &work.last_result);
    if work.last_result.is_none() {
        note(
            ui,
            match work.files.0[work.shown].document.origin() {
                Origin::BuiltIn(_) => {
                    "Changes run as you make them. This file is the game's own, so Ctrl+S saves a copy."
                }
                Origin::Disk(_) => "Changes run as you make them. Ctrl+S saves.",
            },
        );
    }
    for problem in live.problems.iter().take(MOST_PROBLEMS).rev() {
        let text =
            RichText::new(clipped(&problem.text, 300)).size(12.0).color(if problem.is_error { BAD } else { ACCENT });
        if ui.add(egui::Label::new(text).wrap().sense(Sense::CLICK)).clicked()
            && let Some((file, line)) = problem.spot
        {
            work.go_to_line(file, line);
            work.code.wants_focus = true;
        }
    }
}
