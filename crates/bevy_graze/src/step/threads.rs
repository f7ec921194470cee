//! Lends Bevy's threads to the pipeline.

use bevy_tasks::ComputeTaskPool;
use graze::{OneThread, Threads, share, useful_threads};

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
        pool.scope(|scope| {
            for _ in 1..copies {
                scope.spawn(async move { work() });
            }
            work();
        });
    }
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
