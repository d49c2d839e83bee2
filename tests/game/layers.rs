//! The order of the modules, and who may use which library.

use crate::folder::{checkout, files_under, read};
use crate::imports::Imports;

const ORDER: [&str; 17] = [
    "sync", "files", "content", "nav", "sim", "codec", "chart", "bots", "missions", "session", "replay", "lab",
    "agents", "workshop", "net", "client", "cli",
];

/// A row of the client imports only from the rows above it.
const CLIENT_ROWS: [&[&str]; 9] = [
    &["state"],
    &["settings"],
    &["playback"],
    &["players"],
    &["camera", "ui"],
    &["controls", "scene", "sound"],
    &["hud", "inspector", "timeline", "menu"],
    &["editors"],
    &["app"],
];

/// Fails unless each part of `module` is in one of `rows`, and uses only the parts of earlier rows.
fn assert_in_rows(module: &[&str], rows: &[&[&str]]) {
    let row =
        |part: &str| rows.iter().position(|row| row.contains(&part)).unwrap_or_else(|| panic!("no row has {part}"));
    let module: Vec<String> = module.iter().map(|name| name.to_string()).collect();
    for (user, used) in &Imports::of_folder(&checkout("src")).between_parts()[&module] {
        assert!(row(used) < row(user), "{user} uses {used}");
    }
}

/// Fails if a file under `src/` that is not in one of `folders` has `text` in it.
fn assert_only_in(text: &str, folders: &[&str]) {
    let (allowed, others): (Vec<_>, Vec<_>) = files_under(&checkout("src"), "rs")
        .into_iter()
        .filter(|file| read(file).contains(text))
        .partition(|file| folders.iter().any(|folder| file.starts_with(checkout("src").join(folder))));
    assert!(others.is_empty(), "`{text}` is in {others:?}, and not only in {allowed:?}");
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    assert_in_rows(&[], &ORDER.each_ref().map(std::slice::from_ref));
}

#[test]
fn a_row_of_the_client_imports_only_from_those_above_it() {
    assert_in_rows(&["client"], &CLIENT_ROWS);
}

#[test]
fn no_parts_of_any_module_import_each_other_in_a_circle() {
    assert_eq!(Imports::of_folder(&checkout("src")).circles(), [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_re_export_an_alias_a_macro_or_a_modules_own_file() {
    let circles = |first: &str, second: &str, own: &str| {
        let mut imports = Imports::default();
        imports.add("", "");
        imports.add("m", &format!("pub use a::A; {own}"));
        imports.add("m::a", first);
        imports.add("m::b", second);
        imports.circles()
    };
    let both_ways = ["m: a -> b", "m: b -> a"];
    assert_eq!(circles("use super::b::B;", "use super::{A as Other};", ""), both_ways);
    assert_eq!(circles("use super::b; fn f() { b::g() }", "fn g() { dbg!(crate::m::A); }", ""), both_ways);
    assert_eq!(circles("use super::Own;", "", "struct Own(A);"), ["m: a -> mod", "m: mod -> a"]);
    assert_eq!(circles("use super::b::B;", "mod tests { use crate::m::A; }", "fn f() { b::g() }"), [""; 0]);
}

#[test]
fn each_library_has_one_user() {
    assert_only_in("rapier3d", &["sim"]);
    assert_only_in("mlua", &["bots/lua"]);
    assert_only_in("renet", &["net/transport"]);
    assert_only_in("snow::", &["net/transport"]);
    assert_only_in("spake2", &["net/transport"]);
    assert_only_in("UdpSocket", &["net/transport"]);
    // The physics plugin asks for the engine's `Time`, and does not read it.
    assert_only_in("bevy::", &["client", "sim/physics.rs"]);
    assert_only_in("full_moon", &["files"]);
}

#[test]
fn the_battle_has_no_clock_and_no_files() {
    assert_only_in("Instant", &["files", "session", "net", "client", "cli"]);
    assert_only_in("std::fs", &["files", "client", "cli"]);
}
