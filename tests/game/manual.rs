//! The code in the manual works, and its links lead somewhere.

use std::path::PathBuf;

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::Library;
use bjs_arena::replay::{Kept, Recorder};
use bjs_arena::session::{Options, Session};

use crate::folder::{Folder, Ran, checkout, files_under, read};
use crate::scene::thinking;

/// Stands in for `bjs`, and makes its matches short.
const HASTY: &str = r#"#!/bin/sh
case $1 in
  run | tournament) set -- "$@" --time-limit 1 ;;
  compare) set -- "$@" --time-limit 1 --rounds 2 ;;
esac
exec "$BJS" "$@"
"#;

fn pages() -> Vec<PathBuf> {
    files_under(&checkout("docs"), "md").into_iter().chain([checkout("README.md")]).collect()
}

fn all_blocks(language: &str) -> Vec<String> {
    pages().iter().flat_map(|page| blocks(&read(page), language)).collect()
}

/// A folder with each file that the manual takes the reader to have.
fn readers_folder() -> Folder {
    let folder = Folder::new();
    let script = thinking("tank:drive(1, 0.2)");
    let first = |page: &str| blocks(&read(checkout(&format!("docs/{page}.md"))), "ron").swap_remove(0);
    for name in ["ai_scripts/tanks/mine", "mine", "old", "new", "entries/a", "entries/b", "entries/c"] {
        folder.write(&format!("{name}.lua"), &script);
    }
    let duel = r#"(map: "mini_arena", time_limit: 1, tanks: [(driver: Human), (driver: Random)])"#;
    folder.write("duel.ron", duel).write("flags.ron", read(checkout("assets/matches/capture_the_flag.ron")));
    folder
        .write("mine.ron", first("tutorial"))
        .write("my_match.ron", first("matches"))
        .write("maps/quarry.ron", first("maps"));
    let referee = blocks(&read(checkout("docs/missions.md")), "lua").swap_remove(0);
    folder.write("retreat.ron", first("missions")).write("retreat.lua", referee);
    folder.write("big.ron", r#"(bots: ["old.lua", "new.lua"], time_limit: 1)"#);
    folder.write("den520d.map", format!("type octile\nheight 9\nwidth 9\nmap\n{}", ".........\n".repeat(9)));
    folder.write("den520d.map.scen", "version 1\n0 den520d.map 9 9 0 0 8 0 8\n");
    let setup = Setup::load(folder.path("duel.ron").to_str().unwrap(), &Overrides::default(), &Library::built_in());
    let mut session = Session::start(setup.unwrap(), Options::default()).unwrap();
    let mut recorder = Recorder::to_kept(&session, Kept { folder: folder.path("data/replays") });
    while !session.snapshot().is_over() {
        session.step();
        recorder.record(&session).unwrap();
    }
    folder
}

/// The fenced blocks of one language in a page.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

#[test]
fn every_script_of_the_tutorial_plays_its_match() {
    let page = read(checkout("docs/tutorial.md"));
    let folder = Folder::new();
    folder.bjs("init .").succeeded();
    folder.write("mine.ron", &blocks(&page, "ron")[0]);
    let scripts = blocks(&page, "lua");
    assert!(scripts.len() >= 3);
    for script in scripts {
        assert!(script.starts_with("-- ai_scripts/tanks/mine.lua\n"), "{script}");
        let result = folder.write("ai_scripts/tanks/mine.lua", &script).result("mine.ron --time-limit 30");
        let mine = result["tanks"].as_array().unwrap().iter().find(|tank| tank["driver"] == "mine").unwrap();
        assert!(mine["script_errors"] == 0 && mine["distance"].as_f64() > Some(5.0), "{script}\n{mine}");
    }
}

/// Runs a command that needs a window, until that shows something.
#[cfg(all(feature = "client", target_os = "linux"))]
fn opens_a_window(folder: &Folder, line: &str, _: &Ran) {
    let arguments = line.trim_start_matches("bjs ").split('#').next().unwrap();
    let screen = crate::screen::Screen::new();
    let mut game = crate::screen::Game::spawn(screen.bjs(folder, arguments), screen, Folder::new());
    game.read(|labels| !labels.is_empty());
}

/// Where no test can open one, the command is only known to have read its files.
#[cfg(all(unix, not(all(feature = "client", target_os = "linux"))))]
fn opens_a_window(_: &Folder, line: &str, ran: &Ran) {
    assert!(["play", "replay", "map", "join"].contains(&line.split(' ').nth(1).unwrap()), "{line}\n{}", ran.err);
}

#[cfg(unix)]
#[test]
fn every_command_in_the_manual_runs() {
    let folder = readers_folder();
    let mut server = None;
    let mut count = 0;
    folder.write("bin/bjs", HASTY).write("bin/dot", "#!/bin/sh\ngrep digraph").shell("chmod +x bin/*").succeeded();
    for line in all_blocks("sh").iter().flat_map(|block| block.lines()).filter(|line| line.contains("bjs ")) {
        count += 1;
        // Its addresses are examples, so loopback takes their place.
        if let Some(arguments) = line.strip_prefix("bjs serve ") {
            server = Some(crate::serving::serve(&folder, &arguments.replace("--listen 0.0.0.0:47470", "")));
            continue;
        }
        let mut words: Vec<&str> = line.split(' ').collect();
        if words[1] == "join" {
            words[2] = &server.as_ref().unwrap().1;
        }
        let ran = folder.shell(&format!("PATH=$PWD/bin:$PATH; {}", words.join(" ")));
        if ran.status == Some(1) && ran.err.contains("no display") {
            opens_a_window(&folder, &words.join(" "), &ran);
        } else {
            assert_eq!(ran.status, Some(0), "{line}\n{}", ran.err);
        }
    }
    assert!(count > 25);
}

#[test]
fn every_file_in_the_manual_passes_check() {
    let folder = readers_folder();
    let rules = read(checkout("assets/rules.ron"));
    let texts = all_blocks("ron");
    let scripts = all_blocks("lua");
    assert!(texts.len() > 8 && scripts.len() > 12);
    for text in texts {
        // One that ends in a comma is an entry for one of the rules' lists.
        let lists = [("mass:", "classes: ["), ("damage: 60", "weapons: ["), ("respawn:", "bonuses: [")];
        let list = lists.iter().find(|(field, _)| text.ends_with(",\n") && text.contains(field));
        folder.write(
            "shown.ron",
            list.map_or(text.clone(), |(_, list)| rules.replacen(list, &format!("{list}{text}"), 1)),
        );
        folder.bjs("check shown.ron").succeeded();
    }
    // A referee is checked with the mission that names it.
    for script in scripts.into_iter().filter(|script| !script.contains("missions.mission")) {
        let is_whole = script.lines().any(|line| line.starts_with("return "));
        folder.write("shown.lua", if is_whole { script } else { thinking(&script) }).bjs("check shown.lua").succeeded();
    }
}

#[test]
fn every_link_and_picture_in_the_manual_exists() {
    let mut links = 0;
    for page in pages() {
        for link in read(&page)
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
            links += 1;
        }
    }
    assert!(links > 10);
}
