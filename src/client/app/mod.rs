//! The whole: opening the window, carrying out requests, and the runs that nobody plays.

mod backdrop;
mod benchmark;
mod display;
mod film;
mod graphics_fault;
mod opening;
mod platform;
mod requests;
mod screen_text;
mod screenshot;
pub use backdrop::title_battle;
pub use benchmark::Benchmark;
pub use opening::{Opening, open, without_window};
pub use platform::{check_graphics, has_display};
pub use screen_text::{Label, ScreenText};
pub use screenshot::Screenshot;
