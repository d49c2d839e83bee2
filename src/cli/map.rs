//! `bjs map`: a map drawn from above, or shown under a free camera.

use super::arguments::Map;
use super::{play, terminal};
use crate::chart::Chart;
use crate::content::{Overrides, Setup};
use crate::files::text::{printable, same_name, suggestion};
use crate::files::{Diagnostic, Kind, Library, save_picture};
use crate::sim::Arena;

/// The match that is played on a map while it is shown.
const TRAFFIC: &str = "hrp_vs_fsm";
const SURVEY_SECONDS: f64 = 24.0 * 3600.0;

/// Pixels along the picture's longer side.
const PICTURE_SIZE: u32 = 1200;

pub fn map(arguments: &Map) -> Result<(), Diagnostic> {
    let overrides =
        Overrides { map: Some(arguments.name.clone()), time_limit: Some(SURVEY_SECONDS), ..Overrides::default() };
    // The map's own folder comes first, as it does for `bjs check`.
    let library = Library::standard().beside(&Library::standard().find(Kind::Map, &arguments.name)?);
    let setup = Setup::from_source(Library::built_in().find(Kind::Match, TRAFFIC)?.read()?, &overrides, &library)?;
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
