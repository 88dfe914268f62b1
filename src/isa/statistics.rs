//! Counts a kernel's instructions the way Mesa's compilers report them.

use rustc_hash::FxHashSet;

use super::instruction::{
    ArchitectureRegister, Function, Instruction, MathFunction, Operand, SyncFunction,
};
use super::opcode::{Form, Operation};
use super::scoreboard::TokenUse;
use super::{Isa, NATIVE_BYTES};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    /// Less the scoreboard's `sync nop`, the `nop` after a `pow` and the `nop` that pads the end.
    pub(crate) instructions: usize,
    /// Each `while`, and each place that a `goto`, `jmpi`, `brd` or `brc` leads back to.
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
        // A loop that has a `continue` jumps to its start more than once.
        let mut loop_starts = FxHashSet::default();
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
            if !fillers.is_filler(&instruction) {
                statistics.instructions += 1;
            }
            if form == Form::Loop {
                statistics.loops += 1;
            }
            loop_starts.extend(unstructured_loop_start(&instruction, item.offset));
            if let Some(message) = &instruction.message {
                statistics.sends += 1;
                statistics.uses_barrier |= message.is_barrier();
            }
        }
        statistics.loops += loop_starts.len();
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
    /// Must be called with each instruction in turn, since it remembers what came before.
    fn is_filler(&mut self, instruction: &Instruction) -> bool {
        let token = |usage: TokenUse| {
            let (used, token) = instruction.options.scoreboard.token?;
            (used == usage).then_some(token)
        };
        let is_filler = if instruction.function == Some(Function::Sync(SyncFunction::Nop)) {
            let ends_fence =
                self.fence.is_some() && self.fence == token(TokenUse::AwaitDestination);
            if ends_fence {
                self.fence = None;
            }
            !ends_fence && !self.follows_unguarded_access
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
        let kind = |operand: Option<Operand>| operand?.architecture_kind();
        self.follows_unguarded_access = match kind(instruction.destination) {
            Some(ArchitectureRegister::Control) => true,
            Some(ArchitectureRegister::Flag) => {
                kind(instruction.sources[0]) == Some(ArchitectureRegister::ChannelEnable)
            }
            _ => false,
        };
        is_filler
    }
}

/// Where the loop starts that an unstructured jump at `offset` closes, if it closes one.
/// Intel's compiler writes a loop as a `goto` or `jmpi` that leads back.
fn unstructured_loop_start(instruction: &Instruction, offset: usize) -> Option<i64> {
    let is_unstructured = matches!(
        instruction.opcode.operation,
        Operation::Goto
            | Operation::JumpIndexed
            | Operation::BranchDiverging
            | Operation::BranchConverging
    );
    if !is_unstructured {
        return None;
    }
    let earliest = instruction.jump?.targets(offset).min()?;
    (earliest <= offset as i64).then_some(earliest)
}
