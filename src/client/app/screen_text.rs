//! For tests: the words that are on screen, so that they can go by what a player would read.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Shape;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use serde::{Deserialize, Serialize};

use crate::client::ui::theme::PANEL;
use crate::files::save;

/// Names a file in which the window keeps its words, as JSON.
const KEPT_IN: &str = "BJS_SCREEN_TEXT";

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScreenText(pub Vec<Label>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    /// Whether it is dark on light, as the row of a menu that is lit is.
    pub is_lit: bool,
    /// Its middle, in the interface's points.
    pub at: [f32; 2],
}

pub fn plugin(app: &mut App) {
    let read = read.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.init_resource::<ScreenText>().add_systems(PostUpdate, read);
}

pub fn keep_if_asked(app: &mut App) {
    let Some(file) = std::env::var_os(KEPT_IN).map(PathBuf::from) else { return };
    let keep = move |text: Res<ScreenText>| -> Result {
        save::replace(&file, &serde_json::to_vec(&*text)?).map_err(|fault| fault.summary())?;
        Ok(())
    };
    app.add_plugins(plugin).add_systems(Last, keep.run_if(resource_changed::<ScreenText>));
}

fn read(output: Single<&EguiFullOutput>, mut text: ResMut<ScreenText>) {
    let mut labels = Vec::new();
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        if let Shape::Text(shape) = &clipped.shape {
            // Words that go on from others in a row start part of the way across their box.
            let ink = Some(shape.galley.mesh_bounds).filter(|ink| ink.is_finite()).unwrap_or(shape.galley.rect);
            let at = (shape.pos + ink.center().to_vec2()).into();
            labels.push(Label { text: shape.galley.text().to_owned(), is_lit: shape.fallback_color == PANEL, at });
        }
    }
    text.set_if_neq(ScreenText(labels));
}
