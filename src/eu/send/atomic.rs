//! What an atomic leaves in memory.

use crate::eu::alu::{FloatFormat, Rounding};
use crate::eu::tracked::{Word, ones};
use crate::isa::message::Atomic;

/// The new value of an element of `size` bytes.
pub(super) fn apply(operation: Atomic, size: usize, old: Word, operands: [Word; 2]) -> Word {
    let [first, second] = operands.map(|operand| operand.masked(ones(size)));
    let unless_different = |is_equal: Option<bool>| match is_equal {
        Some(true) => second,
        Some(false) => old,
        None => Word::UNKNOWN,
    };
    let both = old.value().zip(first.value());
    let format = match size {
        2 => FloatFormat::HALF,
        4 => FloatFormat::SINGLE,
        _ => FloatFormat::DOUBLE,
    };
    let integers =
        |function: &dyn Fn(u64, u64) -> u64| Word::from(both.map(|(a, b)| function(a, b)));
    let floats = |function: fn(f64, f64) -> f64| {
        integers(&|a, b| {
            format.narrow(
                function(format.widen(a), format.widen(b)),
                Rounding::NearestEven,
            )
        })
    };
    // Flipping the sign bit puts signed values in the order of unsigned ones.
    let sign = 1 << (8 * size - 1);
    let new = match operation {
        Atomic::Load => old,
        Atomic::Store => first,
        Atomic::Increment => old.value().map(|old| old.wrapping_add(1)).into(),
        Atomic::Decrement | Atomic::PreDecrement => {
            old.value().map(|old| old.wrapping_sub(1)).into()
        }
        Atomic::Add => integers(&u64::wrapping_add),
        Atomic::Subtract => integers(&u64::wrapping_sub),
        Atomic::ReverseSubtract => integers(&|a, b| b.wrapping_sub(a)),
        Atomic::SignedMin => integers(&|a, b| (a ^ sign).min(b ^ sign) ^ sign),
        Atomic::SignedMax => integers(&|a, b| (a ^ sign).max(b ^ sign) ^ sign),
        Atomic::UnsignedMin => integers(&u64::min),
        Atomic::UnsignedMax => integers(&u64::max),
        Atomic::And => integers(&|a, b| a & b),
        Atomic::Or => integers(&|a, b| a | b),
        Atomic::Xor => integers(&|a, b| a ^ b),
        Atomic::CompareExchange => unless_different(both.map(|(a, b)| a == b)),
        Atomic::FloatAdd => floats(|a, b| a + b),
        Atomic::FloatSubtract => floats(|a, b| a - b),
        Atomic::FloatMin => floats(f64::min),
        Atomic::FloatMax => floats(f64::max),
        Atomic::FloatCompareExchange => {
            unless_different(both.map(|(a, b)| format.widen(a) == format.widen(b)))
        }
        Atomic::Other => Word::UNKNOWN,
    };
    new.masked(ones(size))
}
