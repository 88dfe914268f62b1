//! Dwords that commands have stored during a submission, laid over what the file holds.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rpds::HashTrieMapSync;
use rustc_hash::FxBuildHasher;

use crate::capture::{PAGE_MASK, Space};

/// The different places that one submission may store to.
pub(crate) const MAX_STORED_DWORDS: usize = 1 << 22;
pub(crate) const MAX_STORED_PAGES: usize = 1 << 16;

/// A page's stored dwords, by byte offset.
type Patches = Vec<(u16, u32)>;

/// Cloning is free, so a saved cursor can carry its own.
#[derive(Clone)]
pub(crate) struct Stores {
    pages: HashTrieMapSync<(Space, u64), Patches, FxBuildHasher>,
    fingerprint: u64,
    /// A bit for each page that was stored to, by its number's low bits.
    touched: u128,
    dwords: usize,
}

impl Default for Stores {
    fn default() -> Self {
        Self {
            pages: HashTrieMapSync::new_with_hasher_and_ptr_kind(FxBuildHasher),
            fingerprint: 0,
            touched: 0,
            dwords: 0,
        }
    }
}

impl Stores {
    /// Equal whenever the stored values are, however they came about.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn is_full(&self) -> bool {
        self.dwords >= MAX_STORED_DWORDS || self.pages.size() >= MAX_STORED_PAGES
    }

    pub(super) fn store(&mut self, space: Space, address: u64, value: u32) {
        let hash = |value: u32| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((space, address, value))
        };
        let (page, offset) = ((space, address & !PAGE_MASK), (address & PAGE_MASK) as u16);
        self.fingerprint ^= hash(value);
        self.touched |= page_bit(address);
        let Some(patches) = self.pages.get_mut(&page) else {
            self.dwords += 1;
            return self.pages.insert_mut(page, vec![(offset, value)]);
        };
        match patches.binary_search_by_key(&offset, |(offset, _)| *offset) {
            Ok(index) => self.fingerprint ^= hash(std::mem::replace(&mut patches[index].1, value)),
            Err(index) => {
                self.dwords += 1;
                patches.insert(index, (offset, value));
            }
        }
    }

    /// False only if nothing was stored to the page that holds `address`.
    #[inline]
    pub(super) fn may_touch(&self, address: u64) -> bool {
        self.touched & page_bit(address) != 0
    }

    /// Applies the stores to `bytes`, which lie at `address` within one page.
    #[inline]
    pub(super) fn patch(&self, space: Space, address: u64, bytes: &mut Cow<'_, [u8]>) {
        if !self.may_touch(address) {
            return;
        }
        let Some(patches) = self.pages.get(&(space, address & !PAGE_MASK)) else {
            return;
        };
        let start = (address & PAGE_MASK) as usize;
        let range = start..start + bytes.len();
        let first = patches.partition_point(|(offset, _)| usize::from(*offset) + 4 <= range.start);
        for (offset, value) in patches[first..]
            .iter()
            .take_while(|(offset, _)| usize::from(*offset) < range.end)
        {
            for (at, byte) in (usize::from(*offset)..)
                .zip(value.to_le_bytes())
                .filter(|(at, _)| range.contains(at))
            {
                bytes.to_mut()[at - start] = byte;
            }
        }
    }
}

#[inline]
fn page_bit(address: u64) -> u128 {
    1 << (address >> 12 & 127)
}
