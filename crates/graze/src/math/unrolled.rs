//! Short arrays in hot code.

/// An array of 2 to 4 values of an expression of their index, written out. With `map` and `from_fn`, the compiler often
/// leaves a call for each, and passes the arrays through memory.
#[macro_export]
macro_rules! unrolled {
    (2, |$index:ident| $value:expr) => { $crate::unrolled!([0, 1], |$index| $value) };
    (3, |$index:ident| $value:expr) => { $crate::unrolled!([0, 1, 2], |$index| $value) };
    (4, |$index:ident| $value:expr) => { $crate::unrolled!([0, 1, 2, 3], |$index| $value) };
    ([$($each:literal),*], |$index:ident| $value:expr) => {
        [$({
            let $index: usize = $each;
            $value
        }),*]
    };
}
