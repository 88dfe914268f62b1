//! Predicated jumps among commands that are laid end to end. They stay, so that what they pass over stays skipped or in doubt.

use std::ops::Range;

use crate::hw::encode;

#[derive(Default)]
pub(super) struct Jumps {
    /// The bytes of each jump whose target the walk has yet to reach, with that address.
    open: Vec<(Range<usize>, u64)>,
    /// The bytes of each other jump, with the offset of its target.
    closed: Vec<(Range<usize>, usize)>,
}

impl Jumps {
    /// More than drivers nest. It keeps a damaged batch from costing much.
    const MAX_OPEN: usize = 64;

    /// Returns whether there is room for it.
    pub fn add(&mut self, bytes: Range<usize>, target: u64) -> bool {
        let has_room = self.open.len() < Self::MAX_OPEN;
        self.open.extend(has_room.then_some((bytes, target)));
        has_room
    }

    pub fn is_any_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The command that was at `address` goes to `offset`.
    pub fn arrive(&mut self, address: u64, offset: usize) {
        let arrived = self.open.extract_if(.., |(_, target)| *target == address);
        self.closed
            .extend(arrived.map(|(bytes, _)| (bytes, offset)));
    }

    /// Points the jumps among `commands` at their targets, now that the first lies at `start`. The rest lead to the end.
    pub fn place(self, commands: &mut [u8], start: u64) {
        let end = commands.len();
        let open = self.open.into_iter().map(|(bytes, _)| (bytes, end));
        for (bytes, target) in self.closed.into_iter().chain(open) {
            encode::redirect_jump(&mut commands[bytes], start + target as u64);
        }
    }
}
