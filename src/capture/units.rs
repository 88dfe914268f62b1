//! How the index divides memory and time.

pub(crate) const PAGE_SIZE: usize = 4096;
pub(crate) const PAGE_MASK: u64 = PAGE_SIZE as u64 - 1;

/// A moment in a capture: how many submissions came before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Epoch(pub u32);
