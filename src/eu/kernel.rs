//! A kernel, decoded once into the form in which it runs.

use super::alu::Alu;
use super::flow::{Flow, Offsets};
use super::operand::MAX_LANES;
use super::outcome::Cause;
use super::send::Send;
use super::systolic::Systolic;
use super::thread::Control;
use crate::isa::Isa;
use crate::isa::instruction::{Function, Instruction, SyncFunction};
use crate::isa::opcode::{Form, Opcode, Operation};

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
    Systolic(Box<Systolic>),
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
    /// Returns `None` before Gen8.
    pub(crate) fn new(isa: Isa, code: &[u8], origin: u32) -> Option<Self> {
        let items = isa
            .instructions(code)
            .map(|item| (item.offset, item.instruction));
        (isa.verx10() >= 80).then(|| Self::from_instructions(isa, items, origin))
    }

    /// Each item is an offset and the instruction there, if the bytes are one.
    pub(super) fn from_instructions(
        isa: Isa,
        items: impl Iterator<Item = (usize, Option<Instruction>)>,
        origin: u32,
    ) -> Self {
        let (offsets, decoded): (Vec<_>, Vec<_>) = items.unzip();
        let offsets = Offsets { offsets, origin };
        let prepare = |index: usize| {
            let (control, effect) = prepare(isa, &decoded, index, &offsets)
                .unwrap_or_else(|cause| (Control::default(), Effect::Stop(cause)));
            Prepared {
                opcode: decoded[index].map(|instruction| instruction.opcode),
                control,
                effect,
            }
        };
        Self {
            isa,
            instructions: (0..decoded.len()).map(prepare).collect(),
            offsets,
        }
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

fn prepare(
    isa: Isa,
    instructions: &[Option<Instruction>],
    index: usize,
    offsets: &Offsets,
) -> Result<(Control, Effect), Cause> {
    let instruction = instructions[index].as_ref().ok_or(Cause::Invalid)?;
    let control = Control::of(instruction);
    if control.lanes == 0 || control.first + control.lanes > MAX_LANES {
        return Err(Cause::Invalid);
    }
    let closes_loop = |index: usize| {
        let instruction = instructions.get(index).and_then(Option::as_ref);
        instruction.is_some_and(|instruction| instruction.opcode.form == Form::Loop)
    };
    let awaits_barrier = instruction.function == Some(Function::Sync(SyncFunction::Barrier));
    let effect = match instruction.opcode.form {
        Form::Wait => Effect::AwaitBarrier,
        Form::Sync if awaits_barrier => Effect::AwaitBarrier,
        Form::Nop | Form::Sync => Effect::Nothing,
        Form::Systolic if instruction.opcode.operation == Operation::Systolic => {
            Effect::Systolic(Box::new(Systolic::decode(isa, instruction)?))
        }
        Form::Systolic => return Err(Cause::Unsupported(instruction.opcode.mnemonic)),
        form if form.is_send() => Effect::Send(Box::new(Send::decode(isa, instruction)?)),
        form if form.is_control_flow() => {
            let flow = Flow::decode(isa, instruction, index, offsets, closes_loop)?;
            Effect::Flow(Box::new(flow))
        }
        _ => Effect::Alu(Alu::decode(isa, instruction)?),
    };
    Ok((control, effect))
}
