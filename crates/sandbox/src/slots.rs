//! Bounds how many jobs run at once, whichever threads ask.

use std::sync::{Condvar, Mutex, PoisonError};

pub struct Slots {
    count: usize,
    free: Mutex<usize>,
    freed: Condvar,
    /// Held while waiting, so that a job that needs every slot is not overtaken for ever.
    front_of_queue: Mutex<()>,
}

pub struct Taken<'a>(&'a Slots, usize);

impl Slots {
    pub fn new(count: usize) -> Self {
        Self {
            count,
            free: Mutex::new(count),
            freed: Condvar::new(),
            front_of_queue: Mutex::new(()),
        }
    }

    /// Waits for one slot, or for all of them to be `alone`.
    pub fn take(&self, alone: bool) -> Taken<'_> {
        let wanted = if alone { self.count } else { 1 };
        let _turn = self.front_of_queue.lock();
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *self
            .freed
            .wait_while(free, |free| *free < wanted)
            .unwrap_or_else(PoisonError::into_inner) -= wanted;
        Taken(self, wanted)
    }
}

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += self.1;
        self.0.freed.notify_one();
    }
}
