//! Small tricks with the bits of numbers, for the loops that run over every collider.

use wide::u8x16;

/// The place of each bit that is set, from the lowest.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// One bit for each of up to 64 `bytes`, which is set where `test` sets all of a lane.
#[inline]
pub(crate) fn bits_where(bytes: &[u8], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let whole = |bytes: &[u8; 64]| {
        let lanes = bytes.as_chunks().0.iter().rev().map(|&lanes| test(u8x16::from_array(lanes)));
        lanes.fold(0, |bits, lanes| bits << 16 | u64::from(lanes.to_bitmask()))
    };
    bytes.try_into().map(whole).unwrap_or_else(|_| {
        let mut padded = [0; 64];
        padded[..bytes.len()].copy_from_slice(bytes);
        whole(&padded) & ((1 << bytes.len()) - 1)
    })
}

/// The bits of `value` as a number that sorts as it does. Applied to such bits, it undoes itself.
#[inline]
pub(crate) fn ordered(value: f32) -> i32 {
    let bits = value.to_bits().cast_signed();
    bits ^ ((bits >> 31) & i32::MAX)
}
