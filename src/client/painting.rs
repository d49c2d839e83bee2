//! A picture that is painted on another thread, so that no frame waits for it.

use std::thread::JoinHandle;

pub struct Painting<T> {
    painter: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Painting<T> {
    pub fn begin(paint: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { painter: Some(std::thread::spawn(paint)) }
    }

    /// Gives it once, when it is done, or at once if told to `wait`.
    pub fn take(&mut self, wait: bool) -> Option<T> {
        self.painter.take_if(|painter| wait || painter.is_finished())?.join().ok()
    }
}
