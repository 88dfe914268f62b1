//! The registers that a command loads or reads, with their names.

use super::referent::{Direction, Referent, RegisterAccess};
use crate::hw::registers::identify;
use crate::machine::Effect;
use crate::spec::Definitions;

pub(super) fn add_accesses<'d>(
    effects: &[Effect],
    definitions: &'d Definitions,
    found: &mut Vec<Referent<'d>>,
) {
    let first = found.len();
    for effect in effects {
        let (direction, register, value) = match effect {
            Effect::Load(register, value) => (Direction::Load, register, value),
            Effect::Read(register, value) => (Direction::Store, register, value),
            _ => continue,
        };
        let identity = identify(register.offset, definitions);
        let access = RegisterAccess {
            direction,
            offset: register.offset,
            name: identity.map(|identity| identity.name),
            value: value
                .value()
                .and_then(|bits| Ok((bits.into(), value.source.clone()?))),
            is_64_bit: identity.is_some_and(|identity| identity.is_64_bit),
            has_both_halves: false,
            layout: identity.and_then(|identity| identity.layout),
        };
        match found[first..].last_mut() {
            Some(Referent::Register(previous)) if are_halves(previous, &access) => {
                *previous = joined(previous.clone(), access)
            }
            _ => found.push(Referent::Register(access)),
        }
    }
}

/// Whether two loads are of the halves of one register, in either order.
fn are_halves(first: &RegisterAccess<'_>, second: &RegisterAccess<'_>) -> bool {
    let (low, high) = if first.offset < second.offset {
        (first, second)
    } else {
        (second, first)
    };
    [first, second]
        .iter()
        .all(|access| access.direction == Direction::Load && access.value.is_ok())
        && low.is_64_bit
        && !first.has_both_halves
        && high.offset == low.offset + 4
        && high.name.is_some_and(|name| name.is_upper_half)
}

fn joined<'d>(first: RegisterAccess<'d>, second: RegisterAccess<'d>) -> RegisterAccess<'d> {
    let (low, high) = if first.offset < second.offset {
        (first, second)
    } else {
        (second, first)
    };
    let value = high.value.and_then(|(upper, _)| {
        low.value
            .map(|(lower, source)| (upper << 32 | lower, source))
    });
    RegisterAccess {
        value,
        has_both_halves: true,
        ..low
    }
}
