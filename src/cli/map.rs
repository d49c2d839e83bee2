//! `bjs map`: a map drawn from above, or opened in the editor.

use super::arguments::Map;
use super::{play, terminal};
use crate::chart::Chart;

use crate::files::text::{printable, same_name, suggestion};
use crate::files::{Diagnostic, save_picture};
use crate::sim::Arena;
use crate::workshop::create_map;
use crate::workshop::map::bots_match;

/// Pixels along the picture's longer side.
const PICTURE_SIZE: u32 = 1200;

pub fn map(arguments: &Map) -> Result<(), Diagnostic> {
    let name = match arguments.new {
        true => create_map(&arguments.name)?.to_string_lossy().into_owned(),
        false => arguments.name.clone(),
    };
    let setup = bots_match(&name)?;
    let Some(file) = &arguments.png else { return play::survey(setup) };

    let rules = &setup.rules;
    let arena = Arena::build(&setup.map, &setup.map_source, &setup.rules)?;
    let mut classes = (0..).zip(&rules.classes);
    let found = match &arguments.class {
        Some(name) => classes.find(|(_, class)| same_name(&class.name, name)),
        None => classes.max_by(|a, b| a.1.width.total_cmp(&b.1.width)),
    };
    let name = arguments.class.as_deref().unwrap_or_default();
    let (index, class) = found.ok_or_else(|| {
        Diagnostic::new(format!("there is no class called `{name}`")).with_help(suggestion(name, rules.class_names()))
    })?;
    let mut chart = Chart::new(&arena, rules, &setup.map, PICTURE_SIZE);
    chart.mark_grid(&arena, index);
    chart.mark_props(&arena);
    chart.mark_starts(&arena);
    chart.mark_bonuses(&arena, rules);
    save_picture(file, chart.size.x, &chart.rgb())?;
    terminal::print(format!(
        "Wrote {}. For a {} tank, red is closed and purple is cut off.\nWhite discs are spawn points, black discs are bases, and squares are bonuses.\nBarrels are bright red, and crates and walls that break are orange.",
        printable(&file.to_string_lossy()),
        printable(&class.name)
    ))
}
