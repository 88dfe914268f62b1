//! A kernel, decoded once into the form in which it runs.

use super::alu::Alu;
use super::flow::{Flow, Offsets};
use super::operand::MAX_LANES;
use super::outcome::Cause;
use super::send::Send;
use super::thread::Control;
use crate::isa::Isa;
use crate::isa::instruction::{Function, Instruction, SyncFunction};
use crate::isa::opcode::{Form, Opcode};

#[derive(Debug)]
pub(crate) struct Kernel {
    pub(super) isa: Isa,
    pub(super) instructions: Vec<Prepared>,
    pub(super) offsets: Offsets,
}

#[derive(Debug)]
pub(super) struct Prepared {
    /// `None` for bytes that are no instruction.
    opcode: Option<&'static Opcode>,
    pub(super) control: Control,
    pub(super) effect: Effect,
}

#[derive(Debug)]
pub(super) enum Effect {
    /// A `nop`, or a wait for results, which are never late here.
    Nothing,
    Alu(Alu),
    Flow(Box<Flow>),
    Send(Box<Send>),
    AwaitBarrier,
    /// It cannot be run. That matters only to a thread that gets here.
    Stop(Cause),
}

/// One instruction of a kernel, for reading [`super::Counters`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listed {
    pub(crate) offset: usize,
    pub(crate) mnemonic: &'static str,
    /// How many lanes it has, if control flow can disable them.
    pub(crate) masked_lanes: Option<usize>,
}

impl Kernel {
    /// `origin` is the kernel's offset from the instruction base, which absolute calls count from.
    ///
    /// Returns `None` before Gen9.
    pub(crate) fn new(isa: Isa, code: &[u8], origin: u32) -> Option<Self> {
        if isa.verx10() < 90 {
            return None;
        }
        let items = Vec::from_iter(isa.instructions(code));
        let offsets = Offsets {
            offsets: items.iter().map(|item| item.offset).collect(),
            origin,
        };
        let closes_loop = |index: usize| {
            let instruction = items.get(index).and_then(|item| item.instruction.as_ref());
            instruction.is_some_and(|instruction| instruction.opcode.form == Form::Loop)
        };
        let prepare = |index: usize, instruction: &Instruction| {
            let control = Control::of(instruction);
            if control.lanes == 0 || control.first + control.lanes > MAX_LANES {
                return Err(Cause::Invalid);
            }
            let effect = match instruction.opcode.form {
                Form::Wait => Effect::AwaitBarrier,
                Form::Sync
                    if instruction.function == Some(Function::Sync(SyncFunction::Barrier)) =>
                {
                    Effect::AwaitBarrier
                }
                Form::Nop | Form::Sync => Effect::Nothing,
                form if form.is_send() => Effect::Send(Box::new(Send::decode(isa, instruction)?)),
                form if form.is_control_flow() => Effect::Flow(Box::new(Flow::decode(
                    isa,
                    instruction,
                    index,
                    &offsets,
                    closes_loop,
                )?)),
                _ => Effect::Alu(Alu::decode(isa, instruction)?),
            };
            Ok((control, effect))
        };
        let instructions = items.iter().enumerate().map(|(index, item)| {
            let instruction = item.instruction.as_ref();
            let (control, effect) = instruction
                .ok_or(Cause::Invalid)
                .and_then(|instruction| prepare(index, instruction))
                .unwrap_or_else(|cause| (Control::default(), Effect::Stop(cause)));
            Prepared {
                opcode: instruction.map(|instruction| instruction.opcode),
                control,
                effect,
            }
        });
        Some(Self {
            isa,
            instructions: instructions.collect(),
            offsets,
        })
    }

    /// Its instructions, in the order of the code.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Listed> {
        let instructions = self.instructions.iter().zip(&self.offsets.offsets);
        instructions.map(|(instruction, &offset)| {
            let has_lanes = matches!(instruction.effect, Effect::Alu(_) | Effect::Send(_));
            Listed {
                offset,
                mnemonic: instruction
                    .opcode
                    .map_or("invalid", |opcode| opcode.mnemonic),
                masked_lanes: (has_lanes && !instruction.control.no_mask)
                    .then_some(instruction.control.lanes),
            }
        })
    }
}
