//! Borrowed threads. This crate starts none of its own.

use std::sync::{Mutex, PoisonError};

/// Threads that an engine lends to a step.
pub trait Threads {
    /// How many threads [`Self::run`] can use, the calling one included.
    fn count(&self) -> usize;

    /// Calls `work` `copies` times, at once where it can, and returns when every call has.
    fn run(&self, copies: usize, work: &(dyn Fn() + Sync));
}

/// Does everything on the calling thread.
pub struct OneThread;

impl Threads for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        (0..copies).for_each(|_| work());
    }
}

/// How many threads `items` pieces of work can keep busy, if waking one costs as much as
/// `items_per_thread` pieces do. A small world gets one, and never touches the pool.
pub fn useful_threads(threads: &dyn Threads, items: usize, items_per_thread: usize) -> usize {
    (items / items_per_thread).clamp(1, threads.count().max(1))
}

/// Gives each task to whichever of `workers` is free, each worker on a thread of its own.
///
/// A task brings the place for its output, so results do not depend on who ran what.
pub fn share<Worker: Send, Task>(
    threads: &dyn Threads,
    workers: impl ExactSizeIterator<Item = Worker> + Send,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(&mut Worker, Task) + Sync,
) {
    let copies = workers.len();
    let (workers, tasks) = (Mutex::new(workers), Mutex::new(tasks));
    let drain = || {
        if let Some(mut worker) = next(&workers) {
            while let Some(task) = next(&tasks) {
                work(&mut worker, task);
            }
        }
    };
    if copies > 1 { threads.run(copies, &drain) } else { drain() }
}

fn next<I: Iterator>(queue: &Mutex<I>) -> Option<I::Item> {
    queue.lock().unwrap_or_else(PoisonError::into_inner).next()
}
