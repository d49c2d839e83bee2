//! The order of the modules, and who may use which library.

use crate::folder::{checkout, files_under, read};

const ORDER: [&str; 11] =
    ["content", "nav", "sim", "chart", "bots", "session", "replay", "lab", "net", "client", "cli"];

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
    let folders = std::fs::read_dir(checkout("src")).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    assert!(folders.map(|folder| folder.file_name()).all(|name| ORDER.contains(&name.to_str().unwrap())));
    for (index, module) in ORDER.iter().enumerate() {
        assert_only_in(&format!("crate::{module}::"), &ORDER[index..]);
    }
    // These forms would hide an import from the check above.
    assert_only_in("crate::{", &[]);
    assert_only_in("super::super::super", &[]);
}

#[test]
fn each_library_has_one_user() {
    assert_only_in("rapier3d", &["sim"]);
    assert_only_in("mlua", &["bots/lua"]);
    assert_only_in("renet", &["net/transport"]);
    assert_only_in("snow::", &["net/transport"]);
    assert_only_in("spake2", &["net/transport"]);
    assert_only_in("UdpSocket", &["net/transport"]);
    assert_only_in("bevy::", &["client"]);
}

#[test]
fn the_battle_has_no_clock_and_no_files() {
    assert_only_in("Instant", &["session", "net", "client", "cli"]);
    assert_only_in("std::fs", &["content", "client", "cli"]);
}
