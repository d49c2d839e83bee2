//! A map as it stands in the editor, built for bots to fight on, with all that is wrong with it.

use std::sync::Arc;

use glam::Vec2;

use crate::content::{Level, MapFile, Overrides, Setup};
use crate::files::{Diagnostic, Kind, Library, Origin, Source};
use crate::nav::Cell;
use crate::session::{PlayersSeat, Session};
use crate::sim::{Arena, Flaw};
use crate::workshop::{Document, Store};

/// The match that is played on a map while it is edited.
const TRAFFIC: &str = "assets/templates/map_match.ron";

/// The most strips of ground that are marked as cut off.
const MOST_STRIPS: usize = 20_000;

/// The longest of them, in cells, so that each follows the ground.
const LONGEST_STRIP: usize = 4;

pub struct Preview {
    pub setup: Setup,
    pub arena: Arc<Arena>,
    pub flaws: Vec<Flaw>,
    /// Where the widest class could drive but cannot get to, as the two corners of each strip.
    pub cut_off: Vec<[Vec2; 2]>,
}

/// That match, on the map called `name`.
pub fn bots_match(name: &str) -> Result<Setup, Diagnostic> {
    let overrides = Overrides { map: Some(name.to_owned()), ..Overrides::default() };
    // The map's own folder comes first, as it does for `bjs check`.
    let library = Library::standard().beside(&Library::standard().find(Kind::Map, name)?);
    Setup::from_source(Origin::BuiltIn(TRAFFIC.into()).read()?, &overrides, &library)
}

/// The first match of the editor, if the map of `bots_match` is one that it can open.
pub fn open(bots_match: &Setup) -> Result<Session, Diagnostic> {
    let source = &bots_match.map_source;
    if Level::is_named_by(source) {
        return Err(Diagnostic::new("the editor opens only RON maps").in_file(&source.origin));
    }
    Document::open(&source.origin, &source.origin, Store::standard()?)?;
    Preview::build(bots_match, source.clone())?.start(None, PlayersSeat::Bot)
}

impl Preview {
    /// The match `bots_match`, on the map in `source`.
    pub fn build(bots_match: &Setup, source: Source) -> Result<Self, Diagnostic> {
        let rules = &bots_match.rules;
        let map = MapFile::parse(&source, rules, bots_match.seats.len())?;
        let (arena, mut flaws) = Arena::build_without_misfits(&map, &source, rules)?;
        let mut unreached = arena.unreached(&map, rules);
        unreached.retain(|flaw| flaws.iter().all(|known| (known.list, known.index) != (flaw.list, flaw.index)));
        flaws.extend(unreached);
        let mut setup = bots_match.clone();
        setup.map = Arc::new(map);
        setup.map_source = source;
        arena.fits(&setup)?;
        let cut_off = cut_off(&arena, rules.widest_class() as u8);
        Ok(Self { setup, arena: Arc::new(arena), flaws, cut_off })
    }

    /// Its match. See [`Session::on_edited_map`].
    pub fn start(&self, before: Option<&Session>, seat: PlayersSeat) -> Result<Session, Diagnostic> {
        Session::on_edited_map(self.arena.clone(), self.setup.clone(), before, seat)
    }
}

fn cut_off(arena: &Arena, class: u8) -> Vec<[Vec2; 2]> {
    let nav = arena.nav(class);
    let half = nav.side() / 2.0;
    let mut strips = Vec::new();
    for y in 0..nav.grid().height() as i32 {
        let middles = (0..nav.grid().width() as i32).map(|x| nav.middle(Cell::new(x, y)));
        let lost: Vec<Vec2> = middles.filter(|&at| nav.is_open(at) && !arena.reaches(class, at)).collect();
        let runs = lost.chunk_by(|a, b| b.x - a.x < nav.side() + half).flat_map(|run| run.chunks(LONGEST_STRIP));
        strips.extend(runs.map(|run| [run[0] - half, run[run.len() - 1] + half]));
    }
    strips.truncate(MOST_STRIPS);
    strips
}
