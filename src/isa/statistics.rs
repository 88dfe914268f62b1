//! Counts a kernel's instructions the way Mesa's compilers report them.

use super::instruction::{
    Function, Instruction, Location, MathFunction, Operand, RegisterFile, SyncFunction, Value,
};
use super::opcode::Form;
use super::scoreboard::TokenUse;
use super::{Isa, NATIVE_BYTES};

/// The kinds of architecture register, in the high four bits of a number.
const FLAG: u8 = 0x3;
const CHANNEL_ENABLE: u8 = 0x4;
const CONTROL: u8 = 0x8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    /// Less the scoreboard's `sync nop`, the `nop` after a `pow` and the `nop` that pads the end.
    pub(crate) instructions: usize,
    pub(crate) loops: usize,
    /// With spills and fills, which the compiler leaves out.
    pub(crate) sends: usize,
    pub(crate) invalid: usize,
    pub(crate) uses_barrier: bool,
    /// The size if no instruction were compacted, without padding.
    pub(crate) uncompacted_bytes: usize,
}

impl Isa {
    /// Counts all of `code`, with or without its padding.
    pub(crate) fn statistics(self, code: &[u8]) -> Statistics {
        let mut statistics = Statistics::default();
        let mut fillers = Fillers::default();
        for item in self.instructions(code) {
            let Some(instruction) = item.instruction else {
                statistics.invalid += 1;
                continue;
            };
            let form = instruction.opcode.form;
            if form == Form::Nop && item.offset + item.bytes.len() == code.len() {
                break;
            }
            statistics.uncompacted_bytes += NATIVE_BYTES;
            statistics.instructions += usize::from(!fillers.includes(&instruction));
            statistics.loops += usize::from(form == Form::Loop);
            if let Some(message) = &instruction.message {
                statistics.sends += 1;
                statistics.uses_barrier |= message.is_barrier();
            }
        }
        statistics
    }
}

/// Tells the no-ops that come and go with the schedule, which the compiler does not count, from
/// those that are part of an operation. Only what comes before shows which is which.
#[derive(Default)]
struct Fillers {
    follows_pow: bool,
    /// The latest instruction touched a register that a `sync nop` must follow.
    follows_unguarded_access: bool,
    /// The scoreboard token of the latest fence, until the stall that completes it.
    fence: Option<u8>,
}

impl Fillers {
    /// Takes each instruction in turn.
    fn includes(&mut self, instruction: &Instruction) -> bool {
        let token = |usage: TokenUse| {
            let (used, token) = instruction.options.scoreboard.token?;
            (used == usage).then_some(token)
        };
        let is_filler = if instruction.function == Some(Function::Sync(SyncFunction::Nop)) {
            let awaited = token(TokenUse::AwaitDestination);
            let ends_fence = self.fence.take_if(|fence| Some(*fence) == awaited);
            ends_fence.is_none() && !self.follows_unguarded_access
        } else {
            instruction.opcode.form == Form::Nop && self.follows_pow
        };
        if instruction
            .message
            .is_some_and(|message| message.is_fence())
        {
            self.fence = token(TokenUse::Set);
        }
        self.follows_pow = instruction.function == Some(Function::Math(MathFunction::Pow));
        self.follows_unguarded_access = match architecture_kind(instruction.destination) {
            Some(CONTROL) => true,
            Some(FLAG) => architecture_kind(instruction.sources[0]) == Some(CHANNEL_ENABLE),
            _ => false,
        };
        is_filler
    }
}

fn architecture_kind(operand: Option<Operand>) -> Option<u8> {
    let Value::Register(register) = operand?.value else {
        return None;
    };
    match register.location {
        Location::Direct {
            file: RegisterFile::Architecture,
            number,
            ..
        } => Some(number >> 4),
        _ => None,
    }
}
