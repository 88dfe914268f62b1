//! What the command streamer did for one command.

use super::value::{Dword, Known};
use crate::hw::streamer::Operand;
use crate::hw::{AluInstruction, Register};

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// It wrote a register. The value is the command's, before any write mask is applied.
    Load(Register, Dword),
    /// It read a register, to copy it to memory or another register.
    Read(Register, Dword),
    /// It wrote a dword that is not in the command itself.
    Store(Operand, Dword),
    /// One step of the ALU, with the value that it gave, if it gives one.
    Alu(AluInstruction, Option<Known<u64>>),
    /// The new result of the predicate, on which draws run.
    Predicate(Known<bool>),
    /// Whether the commands from here on do nothing.
    Skipping(Known<bool>),
    /// Whether a conditional end ends the batch.
    End(Known<bool>),
    /// Whether a wait finds at once what it waits for.
    Wait(Known<bool>),
}
