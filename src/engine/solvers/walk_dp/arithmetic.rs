//! Exact and modular arithmetic for counts.

use num_bigint::BigUint;
use num_traits::Zero;

pub trait Arithmetic {
    type Number: Zero + Clone + From<u8> + Into<BigUint>;

    fn add_assign(&self, sum: &mut Self::Number, addend: &Self::Number);

    fn estimate_heap_bytes(number: &Self::Number) -> u64;
}

pub struct ExactArithmetic;

impl Arithmetic for ExactArithmetic {
    type Number = BigUint;

    #[inline]
    fn add_assign(&self, sum: &mut BigUint, addend: &BigUint) {
        *sum += addend;
    }

    fn estimate_heap_bytes(number: &BigUint) -> u64 {
        number.bits() / 8 + 32
    }
}

pub struct ModularArithmetic {
    pub modulus: u64,
}

impl Arithmetic for ModularArithmetic {
    type Number = u64;

    #[inline]
    fn add_assign(&self, sum: &mut u64, addend: &u64) {
        let complement = self.modulus - *addend;
        *sum = if *sum >= complement { *sum - complement } else { *sum + *addend };
    }

    fn estimate_heap_bytes(_: &u64) -> u64 {
        0
    }
}
