//! Where one submission ends and the next begins. The text does not say, so this retraces the decoder's jumps.

use std::io::{self, Write};

use super::command::{ADDRESS_MASK, Command};
use crate::capture::extents::{Extent, Extents};
use crate::capture::index::{Space, Start, View};
use crate::capture::mapping::Mapping;
use crate::capture::{Epoch, Pool, Spool};
use crate::device::Generation;

pub(super) struct Submission {
    epoch: Epoch,
    start: Start,
    /// Where the next command lies, or `None` once the outermost batch has ended.
    position: Option<(Space, u64)>,
    returns: Vec<(Space, u64)>,
    extents: Vec<Extent>,
}

impl Submission {
    /// A driver prints from its batch on, and aubinator from the ring's jump to it.
    pub fn new(epoch: Epoch, first: &Command, generation: Generation, has_addresses: bool) -> Self {
        let jump = first.jump(generation);
        let is_ring = jump.is_some_and(|jump| !jump.is_call && !jump.is_predicated);
        // With no address of its own, a batch is kept out of the way of state, which has.
        let space = if is_ring || !has_addresses {
            Space::Ggtt
        } else {
            Space::Ppgtt
        };
        let address = first.printed_at;
        Self {
            epoch,
            start: if is_ring {
                Start::Ring {
                    base: address,
                    size: 0,
                    head: 0,
                    length: 0,
                }
            } else {
                Start::Batch { space, address }
            },
            position: Some((space, address)),
            returns: Vec::new(),
            extents: Vec::new(),
        }
    }

    fn is_in_ring(&self) -> bool {
        matches!(self.start, Start::Ring { .. }) && self.returns.is_empty()
    }

    /// Where the next command must be, if a batch is under way.
    pub fn awaited_address(&self) -> Option<u64> {
        let position = self.position.filter(|_| !self.is_in_ring());
        position.map(|(_, address)| address)
    }

    pub fn goes_on_with(&self, command: &Command, has_addresses: bool) -> bool {
        match self.position {
            None => false,
            Some((_, address)) if has_addresses => address == command.printed_at,
            // A recorder's ring has only padding behind its jump.
            Some(_) => !self.is_in_ring() || command.header == 0,
        }
    }

    /// Puts `command` into memory, and moves on. `next` is the address of the command that the text has next.
    pub fn run(
        &mut self,
        mut command: Command,
        next: Option<u64>,
        generation: Generation,
        spool: &mut Spool,
    ) -> io::Result<()> {
        let Some((space, address)) = self.position else {
            return Ok(());
        };
        let jump = command.jump(generation);
        let length = command.length(next);
        let after = (address + 4 * length as u64) & ADDRESS_MASK;
        let jump =
            jump.filter(|jump| !jump.is_predicated || next.is_some_and(|next| next != after));
        if jump.is_some()
            && command.target().is_none()
            && let Some(next) = next.filter(|_| !command.leads_nowhere)
        {
            command.set_target(next);
        }
        for (index, value) in (0..).zip(command.dwords.iter().take(length)) {
            if let Some(value) = value {
                self.write(space, address + 4 * index, &value.to_le_bytes(), spool)?;
            }
        }

        let is_in_ring = self.is_in_ring();
        if let Start::Ring {
            size, length: used, ..
        } = &mut self.start
            && is_in_ring
        {
            *used = used.saturating_add(4 * length as u32);
            *size = *used;
        }
        self.position = match jump {
            Some(jump) => {
                if jump.is_call || is_in_ring {
                    self.returns.push((space, after));
                }
                match command.target().filter(|_| !command.leads_nowhere) {
                    Some(target) => Some((jump.space, target)),
                    None => self.returns.pop(),
                }
            }
            None if command.ends_batch() => self.returns.pop(),
            None => Some((space, after)),
        };
        Ok(())
    }

    pub fn write(
        &mut self,
        space: Space,
        address: u64,
        bytes: &[u8],
        spool: &mut Spool,
    ) -> io::Result<()> {
        let (space, address) = (self.pool_number(space), address & ADDRESS_MASK);
        let start = spool.len() as usize;
        spool.write_all(bytes)?;
        match self.extents.last_mut() {
            Some(last)
                if (last.space, last.address + last.source.len() as u64) == (space, address) =>
            {
                last.source.end += bytes.len();
            }
            _ => self.extents.push(Extent {
                space,
                address,
                source: start..start + bytes.len(),
            }),
        }
        Ok(())
    }

    /// Pools of its own keep what its commands store from showing through the next submission's memory.
    fn pool_number(&self, space: Space) -> u16 {
        (self.epoch.0 as u16) << 1 | u16::from(space == Space::Ppgtt)
    }

    pub fn finish(self) -> (Start, View, Extents) {
        let mapping = |space| Mapping::Flat(Pool::Flat(self.pool_number(space)));
        let view = View {
            global: mapping(Space::Ggtt),
            process: mapping(Space::Ppgtt),
            ..View::flat(self.epoch, Pool::Flat(0))
        };
        (self.start, view, Extents::new(self.extents, false))
    }
}
