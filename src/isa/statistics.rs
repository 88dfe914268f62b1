//! Counts a kernel's instructions the way Mesa's compilers report them.

use super::Isa;
use super::instruction::{Function, MathFunction, SyncFunction};
use super::opcode::Form;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    /// Less `sync nop`, the `nop` after a `pow` and the `nop` that pads the end.
    pub(crate) instructions: usize,
    pub(crate) loops: usize,
    /// With spills and fills, which the compiler leaves out.
    pub(crate) sends: usize,
    pub(crate) invalid: usize,
    pub(crate) uses_barrier: bool,
    /// The highest binding table index that a render target write names. A write whose
    /// descriptor is computed at run time does not count.
    pub(crate) highest_render_target: Option<u8>,
}

impl Isa {
    /// Counts all of `code`, with or without its padding.
    pub(crate) fn statistics(self, code: &[u8]) -> Statistics {
        let mut statistics = Statistics::default();
        let mut previous_function = None;
        for item in self.instructions(code) {
            let Some(instruction) = &item.instruction else {
                statistics.invalid += 1;
                continue;
            };
            let is_filler = match instruction.opcode.form {
                Form::Nop => {
                    item.offset + item.bytes.len() == code.len()
                        || previous_function == Some(Function::Math(MathFunction::Pow))
                }
                _ => instruction.function == Some(Function::Sync(SyncFunction::Nop)),
            };
            previous_function = instruction.function;
            statistics.instructions += usize::from(!is_filler);
            statistics.loops += usize::from(instruction.opcode.form == Form::Loop);
            if let Some(message) = &instruction.message {
                statistics.sends += 1;
                statistics.uses_barrier |= message.is_barrier();
                statistics.highest_render_target = statistics
                    .highest_render_target
                    .max(message.render_target());
            }
        }
        statistics
    }
}
