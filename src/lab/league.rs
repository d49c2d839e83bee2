//! A league, with its rules and maps read: setting up each of its matches, and playing them all.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::arenas::Arenas;
use super::fingerprint::{Fingerprint, Scripts, asked_in};
use super::fixtures::{self, Fixture};
use super::record::{BotRecord, LeagueMatch};
use super::series::play_out;
use super::shell::shell_word;
use super::{Outcome, Record, Series};
use crate::bots::{Asked, Script};
use crate::content::check::At;
use crate::content::{LeagueFile, MatchFile, Overrides, Rules, Setup};
use crate::files::{Diagnostic, Kind, Library, Origin, Source};
use crate::session::{MatchResult, Notice, Options, ScriptMode, Session};
use crate::sim::{Arena, Battle, Event, TICK_RATE, TankId};

const MOST_MATCHES: u64 = 1_000_000;

/// What a folder of scripts stands for.
const FOLDER_LEAGUE: &str = r#"(folder: ".")"#;

/// A script that cannot load then leaves its tank waiting, and can be told from the others.
const LENIENT: Options = Options { player: false, scripts: ScriptMode::Lenient };

pub struct League {
    /// What the user calls it on a command line, and what a report calls it.
    argument: String,
    name: String,
    file: LeagueFile,
    origin: Origin,
    library: Library,
    rules: Source,
    maps: Vec<Source>,
    arenas: Arenas,
}

/// A match, as far as it can be played.
struct Started {
    /// `None` if under two bots are left.
    session: Option<Session>,
    /// Each bot that cannot load, and why.
    forfeits: Vec<(usize, Diagnostic)>,
    /// The modules that were asked for on the way.
    asked: Vec<Asked>,
}

impl League {
    /// Loads a league file, a shipped league, or a folder of scripts.
    pub fn load(argument: &str) -> Result<Self, Diagnostic> {
        if !Path::new(argument).is_dir() {
            return Self::of(argument, Library::standard().find(Kind::League, argument)?.read()?);
        }
        let source = Source::new(Path::new(argument).join("league.ron"), FOLDER_LEAGUE);
        let own = source.origin.to_string();
        let league = Self::of(argument, source).map_err(|fault| {
            if fault.file == Some(own) { Diagnostic { place: None, ..fault }.in_file(argument) } else { fault }
        })?;
        let folder = Path::new(argument).file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(Self { name: folder.unwrap_or(league.name), ..league })
    }

    pub fn of(argument: &str, source: Source) -> Result<Self, Diagnostic> {
        let library = Library::standard().beside(&source.origin);
        let at = At::top(&source);
        let file = LeagueFile::parse(&source, &library)?;
        let find = |kind, at: At, name: &str| library.find(kind, name).map_err(|fault| at.place(fault))?.read();
        let rules = find(Kind::Rules, at.field("rules"), file.rules.as_deref().unwrap_or("rules"))?;
        let parsed = Rules::parse(&rules)?;
        for (index, class) in file.bots.iter().enumerate().filter_map(|(index, bot)| Some((index, bot.class.as_ref()?)))
        {
            at.field("bots").index(index).field("class").one_of("class", class, parsed.class_names())?;
        }
        let maps = file.maps.iter().enumerate().map(|(index, map)| find(Kind::Map, at.field("maps").index(index), map));
        let maps = maps.collect::<Result<_, _>>()?;
        let matches = fixtures::count(&file);
        if matches > MOST_MATCHES {
            return Err(at
                .field("rounds")
                .fault(format!("a league can have {MOST_MATCHES} matches, and this has {matches}")));
        }
        let argument = argument.to_owned();
        let name = source.stem();
        let origin = source.origin.clone();
        Ok(Self { argument, name, file, origin, library, rules, maps, arenas: Arenas::default() })
    }

    /// Match `number`, as it is played: without the bots that forfeit it.
    pub fn setup_of(&self, number: u64) -> Result<Setup, Diagnostic> {
        let last = fixtures::count(&self.file);
        if !(1..=last).contains(&number) {
            return Err(Diagnostic::new(format!("this league has matches 1 to {last}")).in_file(&self.argument));
        }
        match self.start(&fixtures::fixture(&self.file, number), &self.library)? {
            Started { session: None, mut forfeits, .. } => {
                Err(forfeits.remove(0).1.with_help("so this match is forfeited"))
            }
            Started { session: Some(session), .. } => Ok(session.setup().clone()),
        }
    }

    /// Builds every map and loads every script, and gives the name and fault of each bot that does not load.
    pub fn try_out(&self) -> Result<Vec<(String, Diagnostic)>, Diagnostic> {
        let everyone: Vec<usize> = (0..self.file.bots.len()).collect();
        // As many at a time as the largest match has, so that no map is asked for more room than it will be.
        let size = self.file.melee_size().unwrap_or(2);
        let groups =
            || (0..everyone.len()).step_by(size).map(|first| &everyone[first.min(everyone.len() - size)..][..size]);
        for map in 0..self.maps.len() {
            let setup = self.setup(&everyone[..size], map, self.file.seed, &self.library)?;
            let arena = self.arena(map, &setup)?;
            let seated = Battle::new(&setup, arena.clone()).has_room(&setup);
            let fit = |bots| arena.fits(&self.setup(bots, map, self.file.seed, &self.library)?);
            seated.and_then(|()| groups().try_for_each(fit)).map_err(|fault| self.of_map(fault, map))?;
        }
        let mut forfeits = BTreeMap::new();
        for bots in groups() {
            forfeits.extend(
                self.start(&Fixture { bots: bots.to_vec(), map: 0, seed: self.file.seed }, &self.library)?.forfeits,
            );
        }
        Ok(forfeits.into_iter().map(|(bot, fault)| (self.file.bots[bot].name(), fault)).collect())
    }

    pub fn play(&self, series: &Series) -> Result<Outcome, Diagnostic> {
        let library = self.library.frozen();
        let setup = self.setup_from(self.file.roster(), 0, &library)?;
        // The rounds are no part of it, so a results file can be carried on to more of them.
        let LeagueFile { maps, duels, melee, mode, .. } = &self.file;
        let plan = format!("{}{maps:?}{duels}{melee}{mode:?}{}", setup.file, self.file.tanks_each());
        let scripts = Scripts::of(&setup);
        let played_with = Fingerprint::new(&plan, &setup.rules, self.maps.iter(), &scripts);
        series.play(&played_with, &scripts, 1..=fixtures::count(&self.file), |number| {
            self.play_match(number, &library, &played_with, &scripts)
        })
    }

    fn setup(&self, bots: &[usize], map: usize, seed: u64, library: &Library) -> Result<Setup, Diagnostic> {
        self.setup_from(self.file.match_of(bots, map, seed), map, library)
    }

    fn setup_from(&self, file: MatchFile, map: usize, library: &Library) -> Result<Setup, Diagnostic> {
        let sources = [file.source(&self.origin), self.rules.clone(), self.maps[map].clone()];
        Ok(Setup::from_parts(file, sources, &Overrides::default(), library.clone())?.unsaved())
    }

    fn arena(&self, map: usize, setup: &Setup) -> Result<Arc<Arena>, Diagnostic> {
        self.arenas.get(map, setup).map_err(|fault| self.of_map(fault, map))
    }

    /// A fault at a line of a match that nobody wrote is put down to its map.
    fn of_map(&self, fault: Diagnostic, map: usize) -> Diagnostic {
        if fault.file == Some(self.origin.to_string()) {
            Diagnostic { place: None, ..fault }.in_file(&self.maps[map].origin)
        } else {
            fault
        }
    }

    /// Starts a match without the bots that cannot load.
    fn start(&self, fixture: &Fixture, library: &Library) -> Result<Started, Diagnostic> {
        let mut bots = fixture.bots.clone();
        let mut started = Started { session: None, forfeits: Vec::new(), asked: Vec::new() };
        while bots.len() > 1 && started.session.is_none() {
            let setup = self.setup(&bots, fixture.map, fixture.seed, library)?;
            let session = Session::start_in(self.arena(fixture.map, &setup)?, setup, LENIENT);
            let session = session.map_err(|fault| self.of_map(fault, fixture.map))?;
            let fault =
                |(tank, &bot): (TankId, &usize)| Some((bot, session.script(tank).and_then(Script::problem)?.clone()));
            let failed: Vec<_> =
                session.tank_ids().step_by(self.file.tanks_each()).zip(&bots).filter_map(fault).collect();
            bots.retain(|bot| failed.iter().all(|(failed, _)| failed != bot));
            if failed.is_empty() {
                started.session = Some(session);
            } else {
                started.asked.extend(asked_in(&session));
                started.forfeits.extend(failed);
            }
        }
        Ok(started)
    }

    fn play_match(
        &self,
        number: u64,
        library: &Library,
        played_with: &Fingerprint,
        scripts: &Scripts,
    ) -> Result<(Record, Option<Notice>), Diagnostic> {
        let fixture = fixtures::fixture(&self.file, number);
        let Started { session, forfeits, mut asked } = self.start(&fixture, library)?;
        let map = &self.maps[fixture.map];
        let bot_record = |&bot: &usize| {
            let forfeit = forfeits.iter().find(|(failed, _)| *failed == bot).map(|(_, fault)| fault.summary());
            BotRecord { name: self.file.bots[bot].name(), forfeit, ..BotRecord::default() }
        };
        let mut league_match = LeagueMatch {
            name: self.name.clone(),
            number,
            command: format!("bjs play {} --match {number}", shell_word(&self.argument)),
            map_file: if let Origin::Disk(path) = &map.origin {
                path.to_string_lossy().into_owned()
            } else {
                map.stem()
            },
            map_size: session.as_ref().map_or([0.0; 2], |session| session.context().arena.terrain().size().into()),
            bots: fixture.bots.iter().map(bot_record).collect(),
        };
        let (result, error) = match session {
            None => (MatchResult::unplayed(map.stem(), fixture.seed), None),
            Some(mut session) => {
                let mut playing: Vec<&mut BotRecord> =
                    league_match.bots.iter_mut().filter(|bot| bot.forfeit.is_none()).collect();
                let error = play_out(&mut session, |session| watch(session, &mut playing));
                asked.extend(asked_in(&session));
                (session.result(), error)
            }
        };
        Ok((
            Record {
                result,
                league: Some(league_match),
                played_with: played_with.clone(),
                modules: scripts.used(asked),
            },
            error,
        ))
    }
}

/// Notes each death, and once a second what each bot is doing.
fn watch(session: &Session, bots: &mut [&mut BotRecord]) {
    let tanks_each = session.snapshot().tanks.len() / bots.len();
    for event in session.events() {
        if let Event::Died { tank, at, .. } = event {
            bots[tank.index() / tanks_each].died_at.push([at.x, at.z].map(|metres| metres.round() as i32));
        }
    }
    if session.snapshot().tick.0.is_multiple_of(TICK_RATE) {
        for tank in session.snapshot().tanks.iter().filter(|tank| tank.alive()) {
            let bot = &mut bots[tank.id.index() / tanks_each];
            let doing = session.route(tank.id).map(|route| route.doing).unwrap_or_default();
            let outermost = doing.split(" › ").take(2).collect::<Vec<_>>().join(" › ");
            *bot.states.entry(if outermost.is_empty() { "nothing".into() } else { outermost }).or_default() += 1;
        }
    }
}
