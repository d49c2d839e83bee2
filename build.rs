//! Rebuilds the program when the content that is built into it changes.

fn main() {
    for folder in ["ai_scripts", "assets", "maps"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
