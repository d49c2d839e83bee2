//! The `bjs` program.

fn main() -> std::process::ExitCode {
    bjs_arena::main()
}
