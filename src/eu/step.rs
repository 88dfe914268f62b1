//! What one instruction of one thread did, for following that thread step by step.

use std::ops::Range;

use super::kernel::{Effect, Kernel};
use super::operand::Operand;
use super::registers;
use super::thread::{Control, Thread};
use crate::isa::instruction::DataType;

/// Hears of each instruction that one thread runs.
pub(crate) struct Observer<'a> {
    pub(crate) group: u64,
    pub(crate) thread: usize,
    /// Returns whether the run is to go on.
    pub(crate) on_step: &'a mut dyn FnMut(Step) -> bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    /// The instruction's, from the kernel's start.
    pub(crate) offset: usize,
    /// The thread's lanes that ran it.
    pub(crate) lanes: u32,
    /// What its destinations hold afterwards.
    pub(crate) written: Vec<Written>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Written {
    /// Such as `g12`, `g4.2` or `f0.1`.
    pub(crate) register: String,
    /// `None` for a flag, whose values are 0 and 1.
    pub(crate) data_type: Option<DataType>,
    pub(crate) values: Vec<LaneValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaneValue {
    Inactive,
    Unknown,
    Bits(u64),
}

impl Step {
    /// `mask` has the lanes of instruction `index` that were active.
    pub(super) fn after(kernel: &Kernel, index: usize, thread: &Thread, mask: u32) -> Self {
        let instruction = &kernel.instructions[index];
        let control = &instruction.control;
        let mut written = Vec::new();
        match &instruction.effect {
            Effect::Alu(alu) => {
                let destinations = alu.destinations();
                written.extend(
                    destinations.filter_map(|to| operand(kernel, thread, to, control, mask)),
                );
                written.extend(
                    alu.writes_flag()
                        .then(|| flag(kernel, thread, control, mask)),
                );
            }
            Effect::Send(send) => {
                written = whole_registers(kernel, thread, send.response(kernel.isa, thread));
            }
            Effect::Systolic(systolic) => {
                written = whole_registers(kernel, thread, systolic.written(control));
            }
            _ => {}
        }
        Self {
            offset: kernel.offsets.offsets[index],
            lanes: mask << control.first,
            written,
        }
    }
}

fn lane_values(lanes: usize, mask: u32, value: impl Fn(usize) -> Option<u64>) -> Vec<LaneValue> {
    let lane_value = |lane: usize| match mask >> lane & 1 {
        0 => LaneValue::Inactive,
        _ => value(lane).map_or(LaneValue::Unknown, LaneValue::Bits),
    };
    (0..lanes).map(lane_value).collect()
}

fn name(kernel: &Kernel, offset: usize, element_bytes: usize) -> String {
    match registers::name(kernel.isa, offset) {
        (name, 0) => name,
        (name, byte) => format!("{name}.{}", byte / element_bytes),
    }
}

fn operand(
    kernel: &Kernel,
    thread: &Thread,
    operand: &Operand,
    control: &Control,
    mask: u32,
) -> Option<Written> {
    let registers = &thread.registers;
    Some(Written {
        register: name(kernel, operand.offset_of(registers, 0)?, operand.size),
        data_type: Some(operand.data_type),
        values: lane_values(control.lanes, mask, |lane| {
            operand.read_lane(registers, lane).value()
        }),
    })
}

fn flag(kernel: &Kernel, thread: &Thread, control: &Control, mask: u32) -> Written {
    let (register, byte) = registers::name(kernel.isa, control.flag_bit / 8);
    let flags = thread.registers.word(control.flag_bit / 8, 4);
    let bit = |lane: usize| flags.masked(1 << (control.first + lane)).value();
    Written {
        register: format!("{register}.{}", byte / 2),
        data_type: None,
        values: lane_values(control.lanes, mask, |lane| Some(u64::from(bit(lane)? != 0))),
    }
}

fn whole_registers(kernel: &Kernel, thread: &Thread, bytes: Range<usize>) -> Vec<Written> {
    let size = kernel.isa.register_bytes();
    let register = |start: usize| Written {
        register: name(kernel, start, 4),
        data_type: Some(DataType::UD),
        values: lane_values(size / 4, u32::MAX, |at| {
            thread.registers.word(start + 4 * at, 4).value()
        }),
    };
    bytes.step_by(size).map(register).collect()
}
