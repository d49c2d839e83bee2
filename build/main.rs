//! Compiles Luau, rebuilds the program when the content that is built into it changes, and names the build.

mod luau;

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

/// What decides how a match goes, beside its files. The window and the command line do not.
const ENGINE: [&str; 9] =
    ["Cargo.lock", "luau", "src/files", "src/content", "src/nav", "src/sim", "src/bots", "src/missions", "src/session"];

fn main() -> Result<(), Box<dyn Error>> {
    for path in ["ai_scripts", "assets", "maps"].into_iter().chain(ENGINE) {
        println!("cargo::rerun-if-changed={path}");
    }
    // Clippy links nothing.
    if !cfg!(clippy) {
        luau::build(hash_of(&["luau", "build/luau.rs"]).finish())?;
    }

    let mut hash = hash_of(&ENGINE);
    let compiler = std::env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("--version").output().ok());
    (compiler.map(|said| said.stdout), std::env::var("TARGET").ok()).hash(&mut hash);
    println!("cargo::rustc-env=BJS_BUILD={:08x}", hash.finish() as u32);
    Ok(())
}

fn hash_of(paths: &[&str]) -> DefaultHasher {
    let mut hash = DefaultHasher::new();
    for path in paths.iter() {
        feed(Path::new(path), &mut hash);
    }
    hash
}

fn feed(path: &Path, hash: &mut DefaultHasher) {
    let mut inside: Vec<_> = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    inside.sort();
    for path in inside.iter() {
        feed(path, hash);
    }
    std::fs::read(path).ok().hash(hash);
}
