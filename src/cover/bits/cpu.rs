//! Population count and bit extraction, by the CPU's own instructions where it has them.

use crate::cover::ones::ones;

/// The instructions that a piece of code is compiled for. They reach only inlined code.
pub(super) trait Cpu: Copy {
    /// The bits of `word` that `mask` selects, moved together at the low end.
    fn extract(self, word: u64, mask: u64) -> u64;
}

/// Code that is compiled once for each [`Cpu`].
pub(super) trait Job {
    type Output;

    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// Runs `job` on the best instructions that this CPU has and `QUADRILLE_SIMD` allows.
pub(super) fn dispatch<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::detect() {
        return cpu.vectorize(
            #[inline(always)]
            || job.run(cpu),
        );
    }
    job.run(Portable)
}

#[derive(Clone, Copy)]
struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        ones(word & mask).fold(0, |packed, bit| packed | 1 << (mask & ((1 << bit) - 1)).count_ones())
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    use pulp::x86::V3;

    pub(super) fn detect() -> Option<V3> {
        static IS_CAPPED: LazyLock<bool> = LazyLock::new(|| {
            let cap = std::env::var_os("QUADRILLE_SIMD").unwrap_or_default();
            cap.eq_ignore_ascii_case("scalar") || cap.eq_ignore_ascii_case("neon")
        });
        V3::try_new().filter(|_| !*IS_CAPPED)
    }

    impl super::Cpu for V3 {
        #[inline(always)]
        #[expect(unsafe_code, reason = "pulp does not wrap this instruction")]
        fn extract(self, word: u64, mask: u64) -> u64 {
            // SAFETY: a `V3` exists only on a CPU that has BMI2.
            unsafe { std::arch::x86_64::_pext_u64(word, mask) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn portable_extraction_packs_the_selected_bits() {
        assert_eq!(Portable.extract(0b1011_0110, 0b1110_0011), 0b1_0110);
        assert_eq!(Portable.extract(1 << 63 | 1, u64::MAX), 1 << 63 | 1);
        assert_eq!(Portable.extract(u64::MAX, 1 << 63 | 4), 0b11);
    }
}
