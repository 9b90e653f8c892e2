//! Plain threads that share out work.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

/// Work in two stages: each task is begun by one thread, and its steps may be shared by many.
pub trait Tasks: Sync {
    type Task: Send + Sync;

    /// `None` when the task is complete without any step.
    fn begin(&self, index: usize) -> Option<Self::Task>;
    /// Takes one step, or returns `false` if none is left to take.
    fn step(&self, task: &Self::Task) -> bool;
    fn finish(&self, task: Self::Task);
}

/// A thread keeps to its own task while there are more to begin, which bounds how many are open.
/// After that it joins another's, so that no core idles beside one slow task.
pub fn run<W: Tasks>(tasks: &W, count: usize, threads: usize) {
    let board = Board {
        state: Mutex::new(State { next: 0, beginning: 0, open: Vec::new() }),
        changed: Condvar::new(),
    };
    let work = || {
        while let Some(task) = board.next_task(tasks, count) {
            while tasks.step(&task) {}
            board.lock().open.retain(|open| !Arc::ptr_eq(open, &task));
            // Exactly one thread gets it: the last to leave.
            if let Some(task) = Arc::into_inner(task) {
                tasks.finish(task);
            }
        }
    };
    on_threads(threads, work);
}

fn on_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..threads {
            // A host that refuses more threads gets the same work done by fewer.
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

/// Applies `function` to each item on several threads, and keeps the order.
pub fn map<T: Sync, R: Send + Sync>(
    items: &[T],
    threads: usize,
    function: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let waiting = Mutex::new(items.iter().zip(&results));
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(threads.min(items.len()), || {
        while let Some((item, result)) = next() {
            result.get_or_init(|| function(item));
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

struct Board<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    next: usize,
    beginning: usize,
    open: Vec<Arc<T>>,
}

impl<T> Board<T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_task(&self, tasks: &impl Tasks<Task = T>, count: usize) -> Option<Arc<T>> {
        let mut state = self.lock();
        while state.next < count {
            let index = state.next;
            (state.next, state.beginning) = (index + 1, state.beginning + 1);
            drop(state);
            let beginning = Beginning(self);
            if let Some(task) = tasks.begin(index).map(Arc::new) {
                self.lock().open.push(task.clone());
                return Some(task);
            }
            drop(beginning);
            state = self.lock();
        }
        let waited =
            self.changed.wait_while(state, |state| state.open.is_empty() && state.beginning > 0);
        waited.unwrap_or_else(PoisonError::into_inner).open.first().cloned()
    }
}

/// Wakes the waiting threads even after a panic, which would otherwise become a hang.
struct Beginning<'a, T>(&'a Board<T>);

impl<T> Drop for Beginning<'_, T> {
    fn drop(&mut self) {
        self.0.lock().beginning -= 1;
        self.0.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn results_keep_the_order_of_their_items() {
        let items: Vec<_> = (0..500).collect();
        assert_eq!(map(&items, 4, |item| item + 1), (1..=500).collect::<Vec<_>>());
    }

    /// Its one task has three steps that can only pass together.
    struct Rendezvous(Barrier, AtomicUsize);

    impl Tasks for Rendezvous {
        type Task = AtomicUsize;
        fn begin(&self, _: usize) -> Option<AtomicUsize> {
            Some(AtomicUsize::new(0))
        }
        fn step(&self, taken: &AtomicUsize) -> bool {
            (taken.fetch_add(1, Ordering::SeqCst) < 3).then(|| self.0.wait()).is_some()
        }
        fn finish(&self, _: AtomicUsize) {
            self.1.fetch_add(1, Ordering::SeqCst);
        }
    }

    #[test]
    fn idle_threads_share_the_last_task_and_one_finishes_it() {
        let tasks = Rendezvous(Barrier::new(3), AtomicUsize::new(0));
        run(&tasks, 1, 3);
        assert_eq!(tasks.1.into_inner(), 1);
    }
}
