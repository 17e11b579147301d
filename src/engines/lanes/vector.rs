//! The few operations that some CPUs do better than `pulp`'s portable ones can say.

use pulp::Simd;

/// A set of vector instructions. The compiler fuses two operations on three inputs by itself, where
/// the CPU has an instruction for that, but not the longer formulas here.
pub(super) trait Vector: Simd {
    /// The bits that are set in at least two of the three.
    #[inline(always)]
    fn majority(self, a: Self::u32s, b: Self::u32s, c: Self::u32s) -> Self::u32s {
        self.or_u32s(self.and_u32s(a, b), self.and_u32s(self.or_u32s(a, b), c))
    }

    /// The bits of `yes` where `mask` is set, and those of `no` elsewhere.
    #[inline(always)]
    fn blend(self, mask: Self::u32s, yes: Self::u32s, no: Self::u32s) -> Self::u32s {
        self.or_u32s(self.and_u32s(mask, yes), self.and_u32s(self.not_u32s(mask), no))
    }
}

impl Vector for pulp::Scalar128b {}
#[cfg(test)]
impl Vector for pulp::Scalar512b {}
#[cfg(target_arch = "aarch64")]
impl Vector for pulp::aarch64::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use pulp::x86::{V3, V4};
    use pulp::{cast, u32x16};

    use super::Vector;

    /// A formula of these three is its own truth table, in the form that `vpternlogd` takes.
    const A: i32 = 0b1111_0000;
    const B: i32 = 0b1100_1100;
    const C: i32 = 0b1010_1010;

    impl Vector for V3 {}

    impl Vector for V4 {
        #[inline(always)]
        fn majority(self, a: u32x16, b: u32x16, c: u32x16) -> u32x16 {
            look_up::<{ (A & B) | ((A | B) & C) }>(self, a, b, c)
        }

        #[inline(always)]
        fn blend(self, mask: u32x16, yes: u32x16, no: u32x16) -> u32x16 {
            look_up::<{ (A & B) | (!A & C) }>(self, mask, yes, no)
        }
    }

    #[inline(always)]
    fn look_up<const TABLE: i32>(simd: V4, a: u32x16, b: u32x16, c: u32x16) -> u32x16 {
        cast(simd.avx512f._mm512_ternarylogic_epi32::<TABLE>(cast(a), cast(b), cast(c)))
    }
}
