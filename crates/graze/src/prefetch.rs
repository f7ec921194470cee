//! Asking for memory before it is needed. In a large world, most of a query or a test is the wait for it.

/// Begins to bring the start of `value` into the cache, on x86. Elsewhere it does nothing.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_feature = "sse")]
    safe_arch::prefetch_t0(value);
    _ = value;
}

/// Which memory of a shape to ask for. Finding each takes the one before it.
#[derive(Clone, Copy)]
pub enum Reach {
    /// The shape itself.
    Own,
    /// What that points to.
    Shared,
    /// What that points to in turn.
    Lists,
}
