//! Several vectors at once.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;
use graze::unrolled;
use wide::f32x4;

pub(crate) const LANES: usize = 4;

/// A vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vectors {
    pub(crate) x: f32x4,
    pub(crate) y: f32x4,
    pub(crate) z: f32x4,
}

impl Vectors {
    #[inline(always)]
    pub(crate) fn of(vectors: [Vec3; LANES]) -> Self {
        let [x, y, z] =
            unrolled!(3, |axis| f32x4::from_array(unrolled!(4, |lane| vectors[lane][axis])));
        Self { x, y, z }
    }

    #[inline(always)]
    pub(crate) fn splat(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: f32x4::splat(x), y: f32x4::splat(y), z: f32x4::splat(z) }
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Vec3 {
        let of = |axis: &f32x4| axis.as_array()[lane % LANES];
        Vec3::new(of(&self.x), of(&self.y), of(&self.z))
    }

    /// Each lane has the vector of the next, and the last that of the first.
    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        self.map(|axis| axis.shuffle_consts::<1, 2, 3, 0>())
    }

    #[inline(always)]
    pub(crate) fn map(self, change: impl Fn(f32x4) -> f32x4) -> Self {
        Self { x: change(self.x), y: change(self.y), z: change(self.z) }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// The greatest size of a coordinate.
    #[inline(always)]
    pub(crate) fn magnitude(self) -> f32x4 {
        self.x.abs().fast_max(self.y.abs()).fast_max(self.z.abs())
    }

    /// Taken through the matrix that has these `columns`.
    #[inline(always)]
    pub(crate) fn mapped(self, [x, y, z]: &[Self; 3]) -> Self {
        *x * self.x + *y * self.y + *z * self.z
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        self.map(|axis| axis * factor)
    }
}

/// The greatest of at most 64 numbers, which are not NaN, and the place of the first that is so great.
#[inline(always)]
pub(crate) fn greatest(blocks: impl Iterator<Item = f32x4>) -> (f32, usize) {
    let (mut most, mut places) = (f32x4::splat(f32::NEG_INFINITY), f32x4::ZERO);
    let mut place = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
    for block in blocks {
        places = places.fast_max(block.simd_gt(most) & place);
        (most, place) = (most.fast_max(block), place + LANES as f32);
    }
    let all = most.fast_reduce_max();
    // Adding zero turns -0 into 0, since CPUs differ in which of the two is the greater.
    (
        all + 0.0,
        (places + (most.simd_lt(all) & f32x4::splat(64.0))).fast_reduce_min() as i32 as usize % 64,
    )
}

/// The place of the first of `blocks` that is `value`.
#[inline(always)]
pub(crate) fn first_at<const N: usize>(blocks: [f32x4; N], value: f32) -> usize {
    let bits = (0..N)
        .fold(0, |bits, block| bits | blocks[block].simd_eq(value).to_bitmask() << (LANES * block));
    bits.trailing_zeros() as usize
}

/// Each lane from 0 to 1. A NaN becomes 0.
#[inline(always)]
pub(crate) fn saturated(shares: f32x4) -> f32x4 {
    (shares & shares.simd_gt(0.0)).fast_min(f32x4::ONE)
}
