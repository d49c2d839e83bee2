//! Compiles Luau from the `luau0-src` crate, with the changes in `luau/`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};

type Built<T> = Result<T, Box<dyn Error>>;

/// The parts that mlua links to: those that scripts go through, and those that never run.
const USED: [&str; 6] = ["Ast", "Bytecode", "Common", "Compiler", "Custom", "VM"];
const UNUSED: [&str; 3] = ["Config", "Inliner", "Require"];

/// A package that needs only that crate, so that cargo can say where it is with no network.
const PROBE: &str = r#"
package = { name = "probe", version = "0.0.0", edition = "2024" }
lib = { path = "Cargo.toml" }
dependencies = { luau0-src = "=0.22.0" }
workspace = {}
"#;

/// `stamp` names everything that the library is made from. It is compiled again only when that changes.
pub fn build(stamp: u64) -> Built<()> {
    let folder = PathBuf::from(std::env::var("OUT_DIR")?).join("luau");
    let done = folder.join(format!("{stamp:016x}"));
    if !done.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        copy(&released_source(&folder)?, &folder)?;
        copy(Path::new("luau"), &folder.join("VM/src"))?;
        patch(&folder)?;
        compile(&folder)?;
        fs::write(done, "")?;
    }
    println!("cargo::rustc-link-search=native={}", folder.display());
    // mlua comes after this crate on the linker's command line, so nothing may be left out as unused.
    println!("cargo::rustc-link-lib=static:+whole-archive=luau");
    match std::env::var("TARGET")? {
        target if target.contains("msvc") => {}
        target if target.contains("apple") || target.contains("bsd") => println!("cargo::rustc-link-lib=c++"),
        // Windows has no such library unless the program brings it.
        target if target.contains("windows") => link_mingw_runtime()?,
        _ => println!("cargo::rustc-link-lib=stdc++"),
    }
    Ok(())
}

fn link_mingw_runtime() -> Built<()> {
    let mut compiler = cc::Build::new().cpp(true).cargo_metadata(false).try_get_compiler()?.to_command();
    let library = PathBuf::from(String::from_utf8(compiler.arg("-print-file-name=libstdc++.a").output()?.stdout)?);
    println!("cargo::rustc-link-search=native={}", library.parent().ok_or("there is no libstdc++.a")?.display());
    println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    Ok(())
}

fn released_source(folder: &Path) -> Built<PathBuf> {
    let probe = folder.join("probe/Cargo.toml");
    fs::create_dir_all(folder.join("probe"))?;
    fs::write(&probe, PROBE)?;
    let mut cargo = Command::new(std::env::var("CARGO")?);
    cargo.args(["metadata", "--offline", "--format-version=1", "--filter-platform", &std::env::var("HOST")?]);
    let said = cargo.arg("--manifest-path").arg(probe).output()?;
    if !said.status.success() {
        return Err(format!("cargo cannot find luau0-src: {}", String::from_utf8_lossy(&said.stderr)).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&said.stdout)?;
    let package = metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "luau0-src");
    let manifest = package.and_then(|package| package["manifest_path"].as_str()).ok_or("cargo lists no luau0-src")?;
    Ok(Path::new(manifest).with_file_name("luau"))
}

fn copy(from: &Path, to: &Path) -> Built<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            // Not `fs::copy`, which would keep a read-only file so.
            fs::write(to.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

fn patch(folder: &Path) -> Built<()> {
    let changes = fs::read_to_string("luau/bjs.patch")?;
    for change in PatchSet::parse(&changes, ParseOptions::gitdiff()) {
        let change = change?;
        let (FileOperation::Modify { original, .. }, Some(patch)) =
            (change.operation().strip_prefix(1), change.patch().as_text())
        else {
            return Err("luau/bjs.patch may only change text files".into());
        };
        let file = folder.join(&*original);
        fs::write(&file, diffy::apply(&fs::read_to_string(&file)?, patch)?)?;
    }
    Ok(())
}

fn compile(folder: &Path) -> Built<()> {
    let mut build = cc::Build::new();
    // The prices of work hold only for optimised code with no assertions, whatever the profile.
    build.cpp(true).std("c++17").opt_level(2).debug(false).define("NDEBUG", None).warnings(false);
    build.flag_if_supported("-fno-math-errno").flag_if_supported("/EHs").cargo_metadata(false).out_dir(folder);
    for api in ["LUA_API", "LUACODE_API", "LUAJITINLINER_API"] {
        build.define(api, "extern \"C\"");
    }
    build.define("LUAI_MAXCSTACK", "1000000").define("LUA_VECTOR_SIZE", "3");
    build.include(folder.join("VM/src")).include(folder.join("Bytecode/src"));
    for part in USED.iter().chain(&UNUSED) {
        build.include(folder.join(part).join("include"));
    }
    // The linker keeps the first copy that it meets of a template, so the optimised ones come first.
    let mut objects = build.clone().files(sources(folder, &USED)?).try_compile_intermediates()?;
    objects.extend(build.clone().opt_level(0).files(sources(folder, &UNUSED)?).try_compile_intermediates()?);
    Ok(build.objects(objects).try_compile("luau")?)
}

fn sources(folder: &Path, parts: &[&str]) -> Built<Vec<PathBuf>> {
    let mut files = Vec::new();
    for part in parts {
        files.extend(fs::read_dir(folder.join(part).join("src"))?.flatten().map(|file| file.path()));
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "cpp"));
    files.sort();
    Ok(files)
}
