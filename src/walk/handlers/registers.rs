//! Commands that load and store registers.

use super::{Binder, Bound, Executed, Handler, read_or_zero};
use crate::capture::Space;
use crate::device::{Engine, Generation};
use crate::memory::Memory;
use crate::spec::{Slot, dword};
use crate::walk::follow::Follower;
use crate::walk::registers::{identify, render_offset};
use crate::walk::state::State;
use crate::walk::{Command, Direction, Referent, RegisterAccess};

const REGISTER_OFFSET: u32 = 0x7f_fffc;

const INSTPM: u32 = 0x20c0;
const CS_DEBUG_MODE2: u32 = 0x20d8;
const GT_MODE: u32 = 0x7008;

/// Turns the offset in a command into the register's own.
#[derive(Clone, Copy)]
struct Addressing {
    generation: Generation,
    /// From Gen11, offsets may count from the engine's base.
    relative: Option<Slot>,
}

impl Addressing {
    fn bind(binder: Binder<'_>, flag: &str) -> Self {
        Self {
            generation: binder.generation(),
            relative: binder.optional(flag),
        }
    }

    fn offset(self, bytes: &[u8], written: u32, engine: Engine) -> u32 {
        let base = if read_or_zero(self.relative, bytes) != 0 {
            engine.mmio_base(self.generation)
        } else {
            0
        };
        (written & REGISTER_OFFSET) + base
    }

    /// The register that dword `index` of `command` names.
    fn access<'d>(
        self,
        command: &Command<'_>,
        index: usize,
        direction: Direction,
        follower: &Follower<'d, '_>,
    ) -> RegisterAccess<'d> {
        let definitions = follower.decoder.definitions();
        let offset = self.offset(&command.bytes, dword(&command.bytes, index), command.engine);
        let render_offset = render_offset(offset, definitions);
        let identity = identify(offset, render_offset, definitions);
        RegisterAccess {
            direction,
            offset,
            name: identity.map(|identity| identity.name),
            value: None,
            is_64_bit: identity.is_some_and(|identity| identity.is_64_bit),
            has_both_halves: false,
            layout: identity.and_then(|identity| identity.layout),
        }
    }
}

struct Immediate(Addressing);

pub(super) fn immediate(binder: Binder<'_>) -> Bound {
    Ok(Box::new(Immediate(Addressing::bind(
        binder,
        "Add CS MMIO Start Offset",
    ))))
}

impl Handler for Immediate {
    fn track(
        &self,
        Executed { bytes, engine }: Executed<'_>,
        state: &mut State,
        _: &mut Memory<'_>,
    ) {
        for pair in bytes.get(4..).unwrap_or_default().chunks_exact(8) {
            // The upper half of these registers says which bits of the lower half to write.
            let written = |bit: u32| {
                let value = dword(pair, 1) >> bit;
                (value >> 16 & 1 != 0).then_some(value & 1 != 0)
            };
            match self.0.offset(bytes, dword(pair, 0), engine) {
                GT_MODE if self.0.generation >= Generation::GEN11 => {
                    state.wide_binding_tables = written(10).unwrap_or(state.wide_binding_tables);
                }
                CS_DEBUG_MODE2 if self.0.generation >= Generation::GEN9 => {
                    state.absolute_constants = written(4).or(state.absolute_constants);
                }
                INSTPM if self.0.generation < Generation::GEN9 => {
                    state.absolute_constants = written(6).or(state.absolute_constants);
                }
                _ => {}
            }
        }
    }

    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let first = follower.found.len();
        for index in (1..command.bytes.len() / 4 - 1).step_by(2) {
            let value = u64::from(dword(&command.bytes, index + 1));
            let access = RegisterAccess {
                value: Some(value),
                ..self.0.access(command, index, Direction::Load, follower)
            };
            let merged = match follower.found[first..].last_mut() {
                Some(Referent::Register(previous)) => {
                    both_halves(previous, &access).map(|both| *previous = both)
                }
                _ => None,
            };
            if merged.is_none() {
                follower.found.push(Referent::Register(access));
            }
        }
    }
}

/// One access for two that load the halves of one register, in either order.
fn both_halves<'d>(
    first: &RegisterAccess<'d>,
    second: &RegisterAccess<'d>,
) -> Option<RegisterAccess<'d>> {
    let (low, high) = if first.offset < second.offset {
        (first, second)
    } else {
        (second, first)
    };
    let is_pair = low.is_64_bit
        && !first.has_both_halves
        && high.offset == low.offset + 4
        && high.name?.is_upper_half;
    is_pair.then_some(RegisterAccess {
        value: Some(high.value? << 32 | low.value?),
        has_both_halves: true,
        ..*low
    })
}

struct FromMemory {
    addressing: Addressing,
    address: Slot,
    is_global: Option<Slot>,
}

pub(super) fn from_memory(binder: Binder<'_>) -> Bound {
    Ok(Box::new(FromMemory {
        addressing: Addressing::bind(binder, "Add CS MMIO Start Offset"),
        address: binder.field("Memory Address")?,
        is_global: binder.optional("Use Global GTT"),
    }))
}

impl Handler for FromMemory {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let space = if read_or_zero(self.is_global, &command.bytes) != 0 {
            Space::Ggtt
        } else {
            Space::Ppgtt
        };
        let value = follower
            .memory
            .dword(space, self.address.read(&command.bytes))
            .map(u64::from);
        let access = RegisterAccess {
            value,
            ..self
                .addressing
                .access(command, 1, Direction::Load, follower)
        };
        follower.found.push(Referent::Register(access));
    }
}

/// A command whose dwords from 1 on each name a register, and whose values the capture cannot know.
struct Transfer(Vec<(Addressing, Direction)>);

pub(super) fn to_memory(binder: Binder<'_>) -> Bound {
    Ok(Box::new(Transfer(vec![(
        Addressing::bind(binder, "Add CS MMIO Start Offset"),
        Direction::Store,
    )])))
}

pub(super) fn between(binder: Binder<'_>) -> Bound {
    Ok(Box::new(Transfer(vec![
        (
            Addressing::bind(binder, "Add CS MMIO Start Offset Source"),
            Direction::Store,
        ),
        (
            Addressing::bind(binder, "Add CS MMIO Start Offset Destination"),
            Direction::Load,
        ),
    ])))
}

impl Handler for Transfer {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        for (index, (addressing, direction)) in (1..).zip(&self.0) {
            let access = addressing.access(command, index, *direction, follower);
            follower.found.push(Referent::Register(access));
        }
    }
}
