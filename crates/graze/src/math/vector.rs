//! What the pipeline asks of a vector, and how glam's `Vec2` and `Vec3` answer.

use std::{
    fmt::{Debug, Display},
    ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign},
};

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

/// No vector has more axes.
pub(crate) const MAX_AXES: usize = 3;

/// Calls the macro given with the constants and the methods that mean what they do in glam.
macro_rules! with_glam_items {
    ($macro:ident) => {
        $macro! {
            ZERO ONE MIN MAX INFINITY NEG_INFINITY NAN X Y;
            dot(other: Self) -> f32;
            length() -> f32;
            length_squared() -> f32;
            distance(other: Self) -> f32;
            abs() -> Self;
            min(other: Self) -> Self;
            max(other: Self) -> Self;
            min_element() -> f32;
            max_element() -> f32;
            element_sum() -> f32;
            element_product() -> f32;
            is_finite() -> bool;
            is_nan() -> bool;
            abs_diff_eq(other: Self, tolerance: f32) -> bool;
            try_normalize() -> Option<Self>;
            normalize_or(fallback: Self) -> Self;
            normalize_or_zero() -> Self;
            normalize_and_length() -> (Self, f32);
            reject_from_normalized(axis: Self) -> Self;
            clamp_length_max(most: f32) -> Self;
        }
    };
}

macro_rules! declare {
    ($($constant:ident)*; $($method:ident($($name:ident: $type:ty),*) -> $result:ty;)*) => {
        $(#[doc = concat!("As [`Vec2::", stringify!($constant), "`].")] const $constant: Self;)*
        $(
            #[doc = concat!("As [`Vec2::", stringify!($method), "`].")]
            fn $method(self, $($name: $type),*) -> $result;
        )*
    };
}

macro_rules! forward {
    ($($constant:ident)*; $($method:ident($($name:ident: $type:ty),*) -> $result:ty;)*) => {
        $(const $constant: Self = Self::$constant;)*
        $(
            #[inline(always)]
            fn $method(self, $($name: $type),*) -> $result {
                Self::$method(self, $($name),*)
            }
        )*

        type Array<T: Copy + Send + Sync> = [T; <Self as Vector>::AXES];
        type Across<T: Copy + Send + Sync> = [T; <Self as Vector>::AXES - 1];

        #[inline(always)]
        fn all_le(self, other: Self) -> bool {
            self.cmple(other).all()
        }
    };
}

/// `Vec2` or `Vec3`. Every method gives the same bits on every machine.
pub trait Vector:
    'static
    + Copy
    + Default
    + PartialEq
    + Debug
    + Display
    + Send
    + Sync
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + AddAssign
    + SubAssign
    + IndexMut<usize, Output = f32>
{
    /// 2 or 3.
    const AXES: usize;

    with_glam_items!(declare);

    /// An array with an item for each axis.
    type Array<T: Copy + Send + Sync>: Copy
        + Send
        + Sync
        + IndexMut<usize, Output = T>
        + IntoIterator<Item = T>;

    /// An array with one item fewer: one for each axis of a plane.
    type Across<T: Copy + Send + Sync>: Copy
        + Send
        + Sync
        + Index<usize, Output = T>
        + IntoIterator<Item = T>;

    /// An empty type whose alignment suits a box with 16 more bytes, and wastes none.
    type ProxyAlignment: Copy + Default + Debug + Send + Sync;

    /// The array of what `item` gives for each axis.
    fn array<T: Copy + Send + Sync>(item: impl FnMut(usize) -> T) -> Self::Array<T>;

    /// The same for each axis of a plane.
    fn across<T: Copy + Send + Sync>(item: impl FnMut(usize) -> T) -> Self::Across<T>;

    /// The vector of what `coordinate` gives for each axis.
    fn from_fn(coordinate: impl FnMut(usize) -> f32) -> Self;

    /// Whether no coordinate exceeds that of `other`.
    fn all_le(self, other: Self) -> bool;

    /// The same coordinates in a circle, starting with that of `axis`.
    fn starting_at(self, axis: usize) -> Self;

    /// Unit vectors at right angles to this unit vector and to each other. The first is as nearly in line with
    /// `hint` as it can be, either way round.
    fn tangents(self, hint: Self) -> Self::Across<Self>;

    /// The direction of the line in which two planes with these unit normals meet. Two lines meet in none.
    fn crease(normals: [Self; 2], least_sine: f32) -> Option<Self>;

    /// The point nearest to the origin that is on all of `planes`, each a unit normal and a distance along it.
    /// It takes from two planes to one for each axis, and gives none if they are within `least_sine` of parallel.
    fn meet(planes: &[(Self, f32)], least_sine: f32) -> Option<Self>;

    /// The vector with `value` on each axis.
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::from_fn(|_| value)
    }

    /// The unit vector along `axis`.
    #[inline(always)]
    fn unit(axis: usize) -> Self {
        Self::from_fn(|other| f32::from(other == axis))
    }

    /// The vector with 0 for each coordinate that is not finite.
    #[inline]
    fn finite_part(self) -> Self {
        Self::from_fn(|axis| if self[axis].is_finite() { self[axis] } else { 0.0 })
    }

    /// The length in `f64`, where no square overflows or underflows.
    #[inline]
    fn wide_length(self) -> f64 {
        let square = |axis| f64::from(self[axis]) * f64::from(self[axis]);
        (1..Self::AXES).fold(square(0), |sum, axis| sum + square(axis)).sqrt()
    }

    /// The part of `motion` that runs along a plane with this unit normal.
    #[inline]
    fn along_plane(self, motion: Self) -> Self {
        let tangents = self.tangents(motion);
        let part = |index| tangents[index] * motion.dot(tangents[index]);
        (1..Self::AXES - 1).fold(part(0), |sum, index| sum + part(index))
    }
}

/// With it, a proxy in 2D never straddles two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct HalfCacheLine;

impl Vector for Vec2 {
    const AXES: usize = 2;

    with_glam_items!(forward);

    type ProxyAlignment = HalfCacheLine;

    #[inline(always)]
    fn array<T: Copy + Send + Sync>(mut item: impl FnMut(usize) -> T) -> [T; 2] {
        [item(0), item(1)]
    }

    #[inline(always)]
    fn across<T: Copy + Send + Sync>(mut item: impl FnMut(usize) -> T) -> [T; 1] {
        [item(0)]
    }

    #[inline(always)]
    fn from_fn(mut coordinate: impl FnMut(usize) -> f32) -> Self {
        Self::new(coordinate(0), coordinate(1))
    }

    #[inline(always)]
    fn starting_at(self, axis: usize) -> Self {
        if axis == 0 { self } else { self.yx() }
    }

    #[inline(always)]
    fn tangents(self, _: Self) -> [Self; 1] {
        [self.perp()]
    }

    #[inline(always)]
    fn crease(_: [Self; 2], _: f32) -> Option<Self> {
        None
    }

    #[inline]
    fn meet(planes: &[(Self, f32)], least_sine: f32) -> Option<Self> {
        let &[(a, to_a), (b, to_b)] = planes else { return None };
        (a.perp_dot(b).abs() > least_sine)
            .then(|| (a.perp() * to_b - b.perp() * to_a) / a.perp_dot(b))
    }
}

impl Vector for Vec3 {
    const AXES: usize = 3;

    with_glam_items!(forward);

    type ProxyAlignment = ();

    #[inline(always)]
    fn array<T: Copy + Send + Sync>(mut item: impl FnMut(usize) -> T) -> [T; 3] {
        [item(0), item(1), item(2)]
    }

    #[inline(always)]
    fn across<T: Copy + Send + Sync>(mut item: impl FnMut(usize) -> T) -> [T; 2] {
        [item(0), item(1)]
    }

    #[inline(always)]
    fn from_fn(mut coordinate: impl FnMut(usize) -> f32) -> Self {
        Self::new(coordinate(0), coordinate(1), coordinate(2))
    }

    #[inline(always)]
    fn starting_at(self, axis: usize) -> Self {
        match axis {
            0 => self,
            1 => self.yzx(),
            _ => self.zxy(),
        }
    }

    #[inline]
    fn tangents(self, hint: Self) -> [Self; 2] {
        // A hint that is nearly along this vector leaves mostly rounding, which the second rejection takes out.
        let second =
            self.cross(hint).normalize_or_zero().reject_from_normalized(self).try_normalize();
        let second = second.unwrap_or_else(|| self.any_orthonormal_vector());
        [second.cross(self), second]
    }

    #[inline]
    fn crease([a, b]: [Self; 2], least_sine: f32) -> Option<Self> {
        let (direction, sine) = a.cross(b).normalize_and_length();
        (sine > least_sine).then_some(direction)
    }

    #[inline]
    fn meet(planes: &[(Self, f32)], least_sine: f32) -> Option<Self> {
        let [(a, to_a), (b, to_b), (c, to_c)] = match *planes {
            [a, b] => [a, b, (Self::crease([a.0, b.0], least_sine)?, 0.0)],
            [a, b, c] => [a, b, c],
            _ => return None,
        };
        let volume = a.dot(b.cross(c));
        (volume.abs() > least_sine)
            .then(|| (b.cross(c) * to_a + c.cross(a) * to_b + a.cross(b) * to_c) / volume)
    }
}
