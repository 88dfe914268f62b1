//! One hardware thread: its registers, its place in the kernel, and which of its lanes are active.

use super::inputs::{Launch, Pixels};
use super::operand::lane_mask;
use super::registers::{
    self, CHANNEL_ENABLE, CONTROL, DISPATCH_MASK, GENERAL, INSTRUCTION_POINTER, VECTOR_MASK,
};
use super::tracked::{Tracked, Word};
use crate::isa::Isa;
use crate::isa::instruction::{Instruction, Predicate, PredicateMode};

#[derive(Default)]
pub(super) struct Thread {
    pub(super) registers: Tracked,
    pub(super) scratch: Tracked,
    /// The index of the next instruction.
    pub(super) next: usize,
    pub(super) active: u32,
    /// Lanes that control flow has disabled, by the index of the instruction at which they resume.
    waiting: Vec<(usize, u32)>,
    /// The lanes that entered the innermost call and have not returned.
    pub(super) called: u32,
    /// How many barriers it has reached.
    pub(super) barriers: u64,
    pub(super) has_ended: bool,
    pub(super) pixels: Option<Pixels>,
    /// The scratch space pointer that it was given in `g0.5`.
    pub(super) scratch_pointer: Word,
}

/// Which lanes an instruction runs on, and the flag that it uses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Control {
    pub(super) lanes: usize,
    /// The lane of the thread that is the instruction's lane 0.
    pub(super) first: usize,
    pub(super) no_mask: bool,
    pub(super) predicate: Option<Predicate>,
    /// The flag subregister's first bit in the thread's registers.
    pub(super) flag_bit: usize,
}

impl Control {
    pub(super) fn of(instruction: &Instruction) -> Self {
        Self {
            lanes: instruction.channels.into(),
            first: instruction.first_channel.into(),
            no_mask: instruction.options.no_mask,
            predicate: instruction.predicate,
            flag_bit: registers::flag_bit(instruction.flag),
        }
    }
}

/// A yes or no for each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Truths {
    pub(super) yes: u32,
    /// Lanes of which it is not known. They are not in `yes`.
    pub(super) unknown: u32,
}

impl Truths {
    pub(super) fn within(self, mask: u32) -> Self {
        Self {
            yes: self.yes & mask,
            unknown: self.unknown & mask,
        }
    }

    pub(super) fn possible(self) -> u32 {
        self.yes | self.unknown
    }
}

impl Thread {
    pub(super) fn start(&mut self, isa: Isa, launch: &Launch, float_control: u32) {
        const SCRATCH_POINTER: u64 = 0xffff_fc00;
        let size = registers::file_bytes(isa);
        let registers = &mut self.registers;
        registers.clear();
        registers.grow_to(GENERAL);
        registers.extend_from(&launch.payload, 0..size - GENERAL);
        registers.set_dword(CONTROL, float_control);
        let covered = launch.pixels.map(|pixels| pixels.covered);
        registers.set_dword(DISPATCH_MASK, covered.unwrap_or(launch.dispatch_mask));
        registers.set_dword(VECTOR_MASK, launch.dispatch_mask);
        self.scratch_pointer = launch.payload.word(20, 4).masked(SCRATCH_POINTER);
        self.scratch.clear();
        self.waiting.clear();
        self.pixels = launch.pixels;
        (self.active, self.called) = (launch.dispatch_mask, u32::MAX);
        (self.next, self.barriers, self.has_ended) = (0, 0, false);
    }

    /// Disables `lanes` until the thread reaches instruction `index`.
    pub(super) fn suspend(&mut self, lanes: u32, index: usize) {
        self.active &= !lanes;
        match self.waiting.iter_mut().find(|(at, _)| *at == index) {
            Some((_, waiting)) => *waiting |= lanes,
            None if lanes != 0 => self.waiting.push((index, lanes)),
            None => {}
        }
    }

    pub(super) fn has_lanes_waiting_at(&self, index: usize) -> bool {
        self.waiting
            .iter()
            .any(|&(at, lanes)| at == index && lanes & self.called != 0)
    }

    /// Enables the lanes that wait for the next instruction.
    #[inline]
    pub(super) fn resume(&mut self) {
        if let Some(found) = self.waiting.iter().position(|&(at, _)| at == self.next) {
            // Lanes of an outer call of the same function go on waiting.
            let lanes = &mut self.waiting[found].1;
            self.active |= *lanes & self.called;
            *lanes &= !self.called;
            if *lanes == 0 {
                self.waiting.swap_remove(found);
            }
        }
    }

    /// Brings `ce0` and `ip` up to date, for an instruction that reads them.
    pub(super) fn expose_position(&mut self, control: &Control, pointer: u32) {
        self.registers
            .set_dword(CHANNEL_ENABLE, self.active >> control.first);
        self.registers.set_dword(INSTRUCTION_POINTER, pointer);
    }

    /// The instruction's lanes that control flow leaves active.
    #[inline]
    pub(super) fn execution_mask(&self, control: &Control) -> u32 {
        let active = if control.no_mask {
            u32::MAX
        } else {
            self.active >> control.first
        };
        active & lane_mask(control.lanes)
    }

    /// The instruction's lanes whose predicate holds.
    #[inline]
    pub(super) fn predicate(&self, control: &Control) -> Truths {
        match control.predicate {
            None => Truths {
                yes: u32::MAX,
                unknown: 0,
            },
            Some(predicate) => self.evaluate(predicate, control),
        }
    }

    fn evaluate(&self, predicate: Predicate, control: &Control) -> Truths {
        let flag = self.registers.word(control.flag_bit / 8, 8);
        // With each unknown bit taken as clear and then as set, every mode gives its least and its most.
        let [least, most] = [flag.bits & !flag.unknown, flag.bits | flag.unknown]
            .map(|bits| combine(predicate.mode, bits, control));
        Truths {
            yes: if predicate.inverted { !most } else { least },
            unknown: most & !least,
        }
    }

    /// Writes the flag bits of the instruction's lanes in `mask`.
    #[inline]
    pub(super) fn set_flags(&mut self, control: &Control, truths: Truths, mask: u32) {
        let offset = control.flag_bit / 8;
        let old = self.registers.word(offset, 4);
        let merge = |old: u64, new: u32| {
            old & !(u64::from(mask) << control.first) | u64::from(new & mask) << control.first
        };
        let new = Word {
            bits: merge(old.bits, truths.yes),
            unknown: merge(old.unknown, truths.unknown),
        };
        self.registers.set_word(offset, 4, new);
    }
}

/// The instruction's lanes that a flag enables. `flags` has the flag register in its low half, and the next above it.
fn combine(mode: PredicateMode, flags: u64, control: &Control) -> u32 {
    let (flag, next) = (flags as u32, (flags >> 32) as u32);
    let by_group = |size: usize, holds: &dyn Fn(u32, u32) -> bool| {
        let groups = (0..32).step_by(size).map(|first| lane_mask(size) << first);
        groups
            .filter(|&group| holds(flag & group, group))
            .fold(0, |lanes, group| lanes | group)
    };
    let any = |size| by_group(size, &|set, _| set != 0);
    let all = |size| by_group(size, &|set, group| set == group);
    let lanes = match mode {
        PredicateMode::PerChannel => flag,
        PredicateMode::Component(component) => {
            by_group(4, &|set, _| set & 0x1111_1111 << component != 0)
        }
        PredicateMode::Any => any(control.lanes),
        PredicateMode::All => all(control.lanes),
        PredicateMode::AnyOf(size) => any(size.into()),
        PredicateMode::AllOf(size) => all(size.into()),
        PredicateMode::AnyVertical => flag | next,
        PredicateMode::AllVertical => flag & next,
    };
    lanes >> control.first
}
