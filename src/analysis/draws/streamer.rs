//! The command streamer's registers, as far as the commands so far determine them.
//!
//! These commands keep their layout across generations, so nothing here depends on the definitions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::overwritten::Overwritten;
use crate::capture::Space;
use crate::device::Generation;
use crate::memory::Memory;
use crate::spec::dword;
use crate::walk::Command;

/// Bits 31:23 of a header.
const MI_SET_PREDICATE: u32 = 0x01;
const MI_MATH: u32 = 0x1a;
const MI_STORE_DATA_IMM: u32 = 0x20;
const MI_LOAD_REGISTER_IMM: u32 = 0x22;
const MI_STORE_REGISTER_MEM: u32 = 0x24;
const MI_LOAD_REGISTER_MEM: u32 = 0x29;
const MI_LOAD_REGISTER_REG: u32 = 0x2a;
const MI_COPY_MEM_MEM: u32 = 0x2e;
const MI_ATOMIC: u32 = 0x2f;

const BYTE_WRITE_DISABLES: u32 = 0xf << 8;
const ATOMIC_RETURNS_DATA: u32 = 1 << 16;
const SOURCE_IS_RELATIVE: u32 = 1 << 18;
const IS_RELATIVE: u32 = 1 << 19;
const STORE_IS_PREDICATED: u32 = 1 << 21;
const COPY_TO_GLOBAL: u32 = 1 << 21;
const IS_GLOBAL: u32 = 1 << 22;

/// `LOADIND`, `STORE` and `STOREINV`: the ALU instructions that write their first operand.
const ALU_WRITES: [u32; 3] = [0x082, 0x180, 0x580];

const RENDER_BASE: u32 = 0x2000;
const ENGINE_BLOCK_BYTES: u32 = 0x800;
const GENERAL_PURPOSE: u32 = 0x2600;
/// `MI_ATOMIC` returns the old value in general purpose registers 4 and 5.
const ATOMIC_RESULT: u32 = 4;

/// A register, by the render engine's offset for it, and the value that it is given.
pub(crate) type Load = (u32, Option<u32>);

#[derive(Clone, Default)]
pub(super) struct Streamer {
    known: Arc<FxHashMap<u32, u32>>,
    /// `MI_SET_PREDICATE` may be turning commands into no-ops.
    pub is_predicating: bool,
}

impl Streamer {
    pub fn register(&self, offset: u32) -> Option<u32> {
        self.known.get(&offset).copied()
    }

    /// Runs an `MI_*` command, and appends the registers that it writes to `loads`.
    pub fn run(
        &mut self,
        command: &Command<'_>,
        generation: Generation,
        overwritten: &mut Overwritten,
        memory: &mut Memory<'_>,
        loads: &mut Vec<Load>,
    ) {
        let (header, bytes) = (command.header(), &*command.bytes);
        let register = |index: usize, relative: u32| {
            let offset = dword(bytes, index) & 0x7f_fffc;
            if generation >= Generation::GEN11 && header & relative != 0 {
                return RENDER_BASE + offset;
            }
            match offset.checked_sub(command.engine.mmio_base(generation)) {
                Some(relative) if relative < ENGINE_BLOCK_BYTES => RENDER_BASE + relative,
                _ => offset,
            }
        };
        let is_wide = generation >= Generation::GEN8;
        let address = |index: usize| {
            let upper = if is_wide { dword(bytes, index + 1) } else { 0 };
            u64::from(upper) << 32 | u64::from(dword(bytes, index) & !3)
        };
        let space = |global: u32| {
            if header & global != 0 {
                Space::Ggtt
            } else {
                Space::Ppgtt
            }
        };
        let is_certain = !self.is_predicating;
        let mut clobber = |number: u32| {
            loads.extend([0, 4].map(|half| (GENERAL_PURPOSE + 8 * number + half, None)));
        };
        let dwords = bytes.len() / 4;
        match header >> 23 {
            MI_SET_PREDICATE if generation >= Generation::GEN7_5 => {
                self.is_predicating = header & 0xf != 0
            }
            MI_MATH => {
                for instruction in command.dwords().skip(1) {
                    let operand = instruction >> 10 & 0x3ff;
                    if ALU_WRITES.contains(&(instruction >> 20)) && operand < 16 {
                        clobber(operand);
                    }
                }
            }
            MI_LOAD_REGISTER_IMM => loads.extend((2..dwords).step_by(2).map(|index| {
                let is_whole = header & BYTE_WRITE_DISABLES == 0;
                (
                    register(index - 1, IS_RELATIVE),
                    is_whole.then(|| dword(bytes, index)),
                )
            })),
            MI_LOAD_REGISTER_MEM => loads.push((
                register(1, IS_RELATIVE),
                overwritten.read(memory, space(IS_GLOBAL), address(2)),
            )),
            MI_LOAD_REGISTER_REG => loads.push((
                register(2, IS_RELATIVE),
                self.register(register(1, SOURCE_IS_RELATIVE)),
            )),
            MI_STORE_REGISTER_MEM => {
                let value = self
                    .register(register(1, IS_RELATIVE))
                    .filter(|_| is_certain && header & STORE_IS_PREDICATED == 0);
                overwritten.store(memory, space(IS_GLOBAL), address(2), value);
            }
            MI_STORE_DATA_IMM => {
                let start = address(if is_wide { 1 } else { 2 });
                for (index, value) in (0..).zip(command.dwords().skip(3)) {
                    let at = start.wrapping_add(4 * index);
                    overwritten.store(memory, space(IS_GLOBAL), at, is_certain.then_some(value));
                }
            }
            MI_COPY_MEM_MEM => {
                let source = address(if is_wide { 3 } else { 2 });
                let value = overwritten
                    .read(memory, space(IS_GLOBAL), source)
                    .filter(|_| is_certain);
                overwritten.store(memory, space(COPY_TO_GLOBAL), address(1), value);
            }
            MI_ATOMIC => {
                for index in 0..1 << (header >> 19 & 3) {
                    overwritten.store(
                        memory,
                        space(IS_GLOBAL),
                        address(1).wrapping_add(4 * index),
                        None,
                    );
                }
                if header & ATOMIC_RETURNS_DATA != 0 {
                    clobber(ATOMIC_RESULT);
                    clobber(ATOMIC_RESULT + 1);
                }
            }
            _ => {}
        }
        for (offset, value) in loads {
            *value = value.filter(|_| is_certain);
            let known = Arc::make_mut(&mut self.known);
            match value.filter(|_| holds_its_value(*offset)) {
                Some(value) => known.insert(*offset, value),
                None => known.remove(offset),
            };
        }
    }
}

/// Only the predicate's sources, the draw and dispatch parameters and the general purpose registers
/// stay as they are loaded. Many others count, such as `SO_WRITE_OFFSET`.
fn holds_its_value(offset: u32) -> bool {
    matches!(offset, 0x2400..0x2410 | 0x2420..0x2444 | 0x2500..0x250c | 0x2600..0x269c | 0x26f0..0x26f8)
}
