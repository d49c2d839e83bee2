pub mod content;
pub mod nav;
pub mod sim;
