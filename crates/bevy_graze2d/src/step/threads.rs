//! Lends Bevy's threads to the pipeline.

use bevy_tasks::ComputeTaskPool;
use graze2d::internal::{OneThread, Threads};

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
