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
    let mut name = arguments.name.clone();
    if arguments.new {
        name = create_map(&name)?.to_string_lossy().into_owned();
        terminal::log(format!("Wrote {}", printable(&name)));
    }
    let setup = bots_match(&name)?;
    let Some(file) = &arguments.png else { return play::survey(setup) };

    let rules = &setup.rules;
    let arena = Arena::build(&setup.map, &setup.map_source, &setup.rules)?;
    let index = match &arguments.class {
        Some(name) => rules.class_names().position(|known| same_name(known, name)).ok_or_else(|| {
            Diagnostic::new(format!("there is no class called `{name}`"))
                .with_help(suggestion(name, rules.class_names()))
        })?,
        None => rules.widest_class(),
    };
    let mut chart = Chart::new(&arena, rules, &setup.map, PICTURE_SIZE);
    chart.mark_grid(&arena, index as u8);
    chart.mark_props(&arena);
    chart.mark_starts(&arena);
    chart.mark_bonuses(&arena, rules);
    save_picture(file, chart.size.x, &chart.rgb())?;
    terminal::print(format!(
        "Wrote {}. For a {} tank, red is closed and purple is cut off.\nWhite discs are spawn points, black discs are bases, and squares are bonuses.\nBarrels are bright red, and crates and walls that break are orange.",
        printable(&file.to_string_lossy()),
        printable(&rules.classes[index].name)
    ))
}
