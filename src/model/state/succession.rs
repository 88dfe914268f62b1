//! Tells which parts of a draw's state are plainly those of the draw before, so that nobody has to look at them again.

use super::gather::Needs;
use super::part::Group;
use crate::hw::Pipeline;
use crate::machine::{Registers, Time, Work};

/// What is known of the last draw that was gathered. Its draws must come in order, from one walker.
#[derive(Default)]
pub(crate) struct Succession {
    last: Option<Ground>,
    /// By group.
    marks: Vec<Mark>,
    registers: Registers,
}

/// All that the parts behind a command depend on, besides that command and the memory that the GPU writes.
struct Ground {
    submission: u64,
    memory_version: usize,
    needs: Needs,
    pipeline: Pipeline,
}

/// The time of a group's latest command when it was gathered. `None` if it must be gathered again.
type Mark = Option<Time>;

impl Succession {
    /// Makes the next snapshot a whole one.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Moves on to `work`. Returns whether all its state must be gathered.
    pub(super) fn advance(&mut self, work: &Work<'_, '_>, needs: Needs) -> bool {
        let (submission, memory_version) = (work.command.submission, work.memory.version());
        let pipeline = work.state.pipeline;
        let is_alike = self.last.as_ref().is_some_and(|last| {
            (last.submission, last.memory_version, last.needs)
                == (submission, memory_version, needs)
                && last.pipeline.follows_pointers_as(pipeline)
        });
        if !is_alike {
            self.last = Some(Ground {
                submission,
                memory_version,
                needs,
                pipeline: *pipeline,
            });
            self.marks.clear();
            self.marks.resize(Group::count(work.state.hardware), None);
        }
        !is_alike
    }

    /// Whether `group`, whose latest command has `time`, is as it was.
    #[inline]
    pub(super) fn is_settled(&self, group: Group, time: Time) -> bool {
        self.marks[group.index()] == Some(time)
    }

    /// Takes note that `group` was gathered, and that all the memory which that read stays as it is.
    pub(super) fn settle(&mut self, group: Group, time: Time) {
        self.marks[group.index()] = Some(time);
    }

    /// Returns whether any of `registers` may have been loaded since the last call.
    pub(super) fn take_registers(&mut self, registers: &Registers) -> bool {
        !std::mem::replace(&mut self.registers, registers.clone()).is_clone_of(registers)
    }
}
