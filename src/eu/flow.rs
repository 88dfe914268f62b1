//! Control flow. A lane that leaves the others waits at the instruction where it goes on.

use super::operand::{Operand, lane_mask};
use super::outcome::Cause;
use super::thread::{Control, Thread};
use super::tracked::Word;
use crate::isa::Isa;
use crate::isa::instruction::{self as decoded, DataType, Instruction, Value};
use crate::isa::opcode::Operation;

/// Targets are indices of instructions.
#[derive(Clone, Debug)]
pub(super) enum Flow {
    /// `if`: lanes whose predicate fails wait at `target`.
    Enter {
        target: usize,
    },
    /// `else`, `break`, `cont`, `halt` and a forward `goto`: lanes whose predicate holds wait at `resume`.
    Leave {
        resume: usize,
        if_none_left: usize,
    },
    /// `endif` and `join`.
    Join {
        if_none_left: usize,
    },
    /// `while` and a backward `goto`: lanes whose predicate fails wait at the next instruction.
    Repeat {
        target: usize,
    },
    /// `jmpi`: the whole thread jumps.
    Jump(Target),
    Call {
        target: Target,
        link: Operand,
    },
    Return {
        link: Operand,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Fixed(usize),
    /// The operand's value plus `base` is an offset in the kernel.
    Computed {
        operand: Operand,
        base: i64,
    },
}

/// Where a kernel's instructions lie.
#[derive(Debug)]
pub(super) struct Offsets {
    pub(super) offsets: Vec<usize>,
    /// The kernel's start, as the instruction pointer counts.
    pub(super) origin: u32,
}

impl Offsets {
    /// An index past the last if no instruction starts at `offset`.
    fn index_of(&self, offset: i64) -> usize {
        let found = usize::try_from(offset)
            .ok()
            .and_then(|offset| self.offsets.binary_search(&offset).ok());
        found.unwrap_or(self.offsets.len())
    }

    pub(super) fn pointer_to(&self, index: usize) -> u32 {
        let offset = self
            .offsets
            .get(index)
            .map_or(u32::MAX, |&offset| offset as u32);
        self.origin.wrapping_add(offset)
    }
}

impl Flow {
    /// `closes_loop` says whether the instruction with some index is a `while`.
    pub(super) fn decode(
        isa: Isa,
        instruction: &Instruction,
        index: usize,
        offsets: &Offsets,
        closes_loop: impl Fn(usize) -> bool,
    ) -> Result<Self, Cause> {
        let offset = offsets.offsets[index] as i64;
        let jump = instruction.jump;
        let jip = jump
            .map(|jump| offsets.index_of(offset + jump.jip))
            .ok_or(Cause::Invalid);
        let uip = jump
            .and_then(|jump| Some(offsets.index_of(offset + jump.uip?)))
            .ok_or(Cause::Invalid);
        let target = |base: i64| match (jip, &instruction.sources[0]) {
            (Ok(index), _) => Ok(Target::Fixed(index)),
            (_, Some(source)) => Ok(Target::Computed {
                operand: Operand::decode(isa, source, 1, false)?,
                base,
            }),
            _ => Err(Cause::Invalid),
        };
        let leave = |resume| {
            Ok(Self::Leave {
                resume,
                if_none_left: jip?,
            })
        };
        match instruction.opcode.operation {
            Operation::If => Ok(Self::Enter { target: jip? }),
            Operation::Else if !instruction.options.branch_control => leave(jip?),
            Operation::Break if closes_loop(uip?) => leave(uip? + 1),
            Operation::Goto if uip? <= index => Ok(Self::Repeat { target: uip? }),
            Operation::Else
            | Operation::Break
            | Operation::Continue
            | Operation::Halt
            | Operation::Goto => leave(uip?),
            Operation::EndIf | Operation::Join => Ok(Self::Join { if_none_left: jip? }),
            Operation::While => Ok(Self::Repeat { target: jip? }),
            // Before Gen12, the distance counts from the next instruction.
            Operation::JumpIndexed if isa.verx10() < 120 => target(offset + 16).map(Self::Jump),
            Operation::JumpIndexed => target(offset).map(Self::Jump),
            operation @ (Operation::Call | Operation::CallAbsolute) => Ok(Self::Call {
                target: target(match operation {
                    Operation::Call => offset,
                    _ => -i64::from(offsets.origin),
                })?,
                link: link(isa, instruction.destination, true)?,
            }),
            Operation::Return => Ok(Self::Return {
                link: link(isa, instruction.sources[0], false)?,
            }),
            _ => Err(Cause::Unsupported(instruction.opcode.mnemonic)),
        }
    }

    /// The thread's next instruction is already the one that follows.
    pub(super) fn run(
        &self,
        thread: &mut Thread,
        control: &Control,
        offsets: &Offsets,
    ) -> Result<(), Cause> {
        let following = thread.next;
        match self {
            &Self::Enter { target } => {
                thread.suspend(thread.active & !chosen(thread, control)?, target);
                skip_if_idle(thread, target);
            }
            &Self::Leave {
                resume,
                if_none_left,
            } => {
                thread.suspend(chosen(thread, control)?, resume);
                skip_if_idle(thread, if_none_left);
            }
            &Self::Join { if_none_left } => skip_if_idle(thread, if_none_left.max(following)),
            &Self::Repeat { target } => {
                let repeating = chosen(thread, control)?;
                if repeating != 0 {
                    thread.suspend(thread.active & !repeating, following);
                    thread.next = target;
                }
            }
            Self::Jump(target) => {
                if first_lane_holds(thread, control)? {
                    thread.next = target.resolve(thread, offsets)?;
                }
            }
            Self::Call { target, link } => call(thread, control, offsets, target, link)?,
            Self::Return { link } => leave_call(thread, control, offsets, link)?,
        }
        Ok(())
    }
}

impl Target {
    fn resolve(&self, thread: &Thread, offsets: &Offsets) -> Result<usize, Cause> {
        match self {
            Self::Fixed(index) => Ok(*index),
            Self::Computed { operand, base } => {
                let value = known_lane(thread, operand, 0)?;
                Ok(offsets.index_of(value.wrapping_add(*base as u32).into()))
            }
        }
    }
}

/// The two dwords in which a call leaves its return address and the lanes of the call around it.
fn link(isa: Isa, operand: Option<decoded::Operand>, is_written: bool) -> Result<Operand, Cause> {
    match operand.map(|operand| operand.value) {
        Some(Value::Register(register)) => {
            Operand::register(isa, &register, DataType::UD, 2, is_written, |lane| lane)
        }
        _ => Err(Cause::Invalid),
    }
}

fn call(
    thread: &mut Thread,
    control: &Control,
    offsets: &Offsets,
    target: &Target,
    link: &Operand,
) -> Result<(), Cause> {
    let calling = chosen(thread, control)?;
    if calling == 0 && !(control.no_mask && first_lane_holds(thread, control)?) {
        return Ok(());
    }
    let (following, target) = (thread.next, target.resolve(thread, offsets)?);
    for (lane, value) in [offsets.pointer_to(following), thread.called]
        .into_iter()
        .enumerate()
    {
        link.write_lane(&mut thread.registers, lane, Word::known(value.into()))?;
    }
    thread.suspend(thread.active & !calling, following);
    (thread.called, thread.next) = (calling, target);
    Ok(())
}

fn leave_call(
    thread: &mut Thread,
    control: &Control,
    offsets: &Offsets,
    link: &Operand,
) -> Result<(), Cause> {
    let returning = chosen(thread, control)?;
    let pointer = known_lane(thread, link, 0)?;
    let target = offsets.index_of(pointer.wrapping_sub(offsets.origin).into());
    thread.suspend(returning, target);
    thread.called &= !returning;
    if thread.called == 0 {
        (thread.called, thread.next) = (known_lane(thread, link, 1)?, target);
    }
    Ok(())
}

fn known_lane(thread: &Thread, operand: &Operand, lane: usize) -> Result<u32, Cause> {
    let value = operand.read_lane(&thread.registers, lane).value();
    value.map(|value| value as u32).ok_or(Cause::UnknownBranch)
}

/// The thread's active lanes whose predicate holds. An instruction of one lane decides for all.
fn chosen(thread: &Thread, control: &Control) -> Result<u32, Cause> {
    if control.predicate.is_none() || thread.active == 0 {
        return Ok(thread.active);
    }
    if control.lanes == 1 {
        return Ok(if first_lane_holds(thread, control)? {
            thread.active
        } else {
            0
        });
    }
    let lanes = thread.active >> control.first & lane_mask(control.lanes);
    let truths = thread.predicate(control).within(lanes);
    match truths.unknown {
        0 => Ok(truths.yes << control.first),
        _ => Err(Cause::UnknownBranch),
    }
}

fn first_lane_holds(thread: &Thread, control: &Control) -> Result<bool, Cause> {
    let truths = thread.predicate(control).within(1);
    match truths.unknown {
        0 => Ok(truths.yes != 0),
        _ => Err(Cause::UnknownBranch),
    }
}

/// Jumps if no lane would run the next instruction.
fn skip_if_idle(thread: &mut Thread, target: usize) {
    if thread.active == 0 && !thread.has_lanes_waiting_at(thread.next) {
        thread.next = target;
    }
}
