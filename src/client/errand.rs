//! Work that is done on another thread, so that no frame waits for it.

use std::thread::JoinHandle;

pub struct Errand<T> {
    worker: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Errand<T> {
    pub fn begin(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { worker: Some(std::thread::spawn(work)) }
    }

    pub fn is_taken(&self) -> bool {
        self.worker.is_none()
    }

    /// Gives it once, when it is done, or at once if told to `wait`.
    pub fn take(&mut self, wait: bool) -> Option<T> {
        self.worker.take_if(|worker| wait || worker.is_finished())?.join().ok()
    }
}
