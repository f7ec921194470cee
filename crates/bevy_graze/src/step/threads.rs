//! Lends Bevy's threads to the pipeline.
//!
//! Waking a thread that sleeps can take as long as its share of a phase does. So one that has helped stays awake for a
//! moment, in which the next phase mostly comes, and the calling thread does not go to sleep while it waits for them.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use bevy_platform::time::Instant;
use bevy_tasks::{ComputeTaskPool, futures_lite::future::yield_now};
use graze::{OneThread, Threads, share, useful_threads};

/// How long a thread waits awake. It spans the serial work between two phases.
const LINGER: Duration = Duration::from_micros(150);

/// Meanwhile it looks this often for other tasks of the pool.
const LOOK_ROUND: Duration = Duration::from_micros(10);

/// How often work has been handed out. A change ends the wait.
static CALLS: AtomicUsize = AtomicUsize::new(0);

/// The calling thread, and those of the compute pool if the app has one.
pub(crate) struct ComputeThreads;

impl Threads for ComputeThreads {
    fn count(&self) -> usize {
        1 + ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num())
    }

    fn run(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        let Some(pool) = ComputeTaskPool::try_get() else {
            return OneThread.run(copies, work);
        };
        let (busy, caller) = (&AtomicUsize::new(0), thread::current().id());
        pool.scope(|scope| {
            for _ in 1..copies {
                scope.spawn(async move {
                    busy.fetch_add(1, Relaxed);
                    work();
                    // The caller also runs tasks, and on the web all of them.
                    if thread::current().id() != caller {
                        pool.spawn(linger(caller, CALLS.load(Relaxed))).detach();
                    }
                    busy.fetch_sub(1, Relaxed);
                });
            }
            CALLS.fetch_add(1, Relaxed);
            work();
            spin_until(LINGER, || busy.load(Relaxed) == 0);
        });
    }
}

/// Keeps a thread of the pool awake until the call after number `call`. The `caller` also runs tasks, and must go on.
async fn linger(caller: thread::ThreadId, call: usize) {
    let start = Instant::now();
    while start.elapsed() < LINGER
        && thread::current().id() != caller
        && !spin_until(LOOK_ROUND, || CALLS.load(Relaxed) != call)
    {
        yield_now().await;
    }
}

/// Returns whether `is_done` came true in time. It gives way to other threads that want the core.
fn spin_until(patience: Duration, is_done: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !is_done() && start.elapsed() < patience {
        thread::yield_now();
    }
    is_done()
}

impl ComputeThreads {
    /// Does `work` on each of `items`, of which `few` take about as long as waking a thread.
    ///
    /// Bevy's `par_iter` would not count the calling thread, and so use one of two cores.
    pub(crate) fn for_each<T: Send>(items: &mut [T], few: usize, work: impl Fn(&mut T) + Sync) {
        let workers = 0..useful_threads(&Self, items.len(), few);
        share(&Self, workers, items.chunks_mut(few), |_, items| items.iter_mut().for_each(&work));
    }
}
