//! What the commands that open a window do in a build that has none.

use super::arguments::{Play, Replay};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::net::Hello;
use crate::replay::Playback;
use std::net::SocketAddr;

pub fn has_display() -> bool {
    false
}

pub fn check() -> Result<(), Diagnostic> {
    title()
}

pub fn title() -> Result<(), Diagnostic> {
    Err(Diagnostic::new("this build has no display support")
        .with_help("build it with the default features, or use `bjs run`"))
}

pub fn play(_: Setup, _: &Play) -> Result<(), Diagnostic> {
    title()
}

pub fn replay(_: Playback, _: &Replay) -> Result<(), Diagnostic> {
    title()
}

pub fn join(_: SocketAddr, _: Hello) -> Result<(), Diagnostic> {
    title()
}

pub fn show(_: Playback) -> Result<(), Diagnostic> {
    title()
}

pub fn watch(_: Setup) -> Result<(), Diagnostic> {
    title()
}

pub fn survey(_: Setup) -> Result<(), Diagnostic> {
    title()
}
