//! What the benchmarks that play matches share.

use std::path::Path;

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::Library;

/// What was typed, without the flags that cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect()
}

pub fn name(map: &str) -> String {
    Path::new(map).file_stem().unwrap_or_default().display().to_string()
}

/// A match of these `tanks`, in which `script` is saved as `bot.lua`. It uses only the content that is built in.
pub fn setup(map: &str, seconds: u32, tanks: &str, script: &str) -> Setup {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!(
        "{}-{:?}",
        std::process::id(),
        std::thread::current().id()
    ));
    let map = std::fs::canonicalize(map).map_or(map.to_owned(), |path| path.display().to_string());
    let text = format!("(map: {map:?}, seed: 1, time_limit: {seconds}, tanks: [{tanks}])");
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(folder.join("bot.lua"), script))
        .and_then(|()| std::fs::write(folder.join("match.ron"), text))
        .expect("the target folder can be written");
    Setup::load(&folder.join("match.ron").to_string_lossy(), &Overrides::default(), &Library::built_in())
        .unwrap_or_else(|fault| panic!("{fault}"))
}
