//! Memory as the threads see it: what they wrote, over what was there.

use rustc_hash::FxHashMap;

use super::inputs::Environment;
use super::outcome::WrittenPage;
use super::page::{ByteMask, PAGE_BYTES, Page};
use super::tracked::{Word, from_bytes, to_bytes};

/// One run may read and write this much memory.
pub(super) const MAX_TOUCHED_MIB: usize = 1024;

/// The access was to a page that is not mapped.
pub(super) struct Unmapped;

pub(super) struct Overlay<'a> {
    environment: &'a dyn Environment,
    /// What earlier groups wrote, when these run beside others.
    earlier: Option<&'a Overlay<'a>>,
    slots: Vec<Slot>,
    /// From a page's address to its slot, or to `None` if it is not mapped.
    index: FxHashMap<u64, Option<usize>>,
    /// The page that was used last, and its slot.
    latest: Option<(u64, usize)>,
    group: u64,
}

struct Slot {
    address: u64,
    page: Box<Page>,
    /// Whether the bytes that were not written have been fetched. A page that is only written never needs them.
    is_filled: bool,
    read: ByteMask,
    /// `None` until the first write.
    writes: Option<Box<Writes>>,
}

struct Writes {
    all: ByteMask,
    by_atomics: ByteMask,
    /// What the last group to write here wrote.
    by_group: ByteMask,
    group: u64,
}

impl Slot {
    fn writes(&mut self, group: u64) -> &mut Writes {
        let writes = self.writes.get_or_insert_with(|| {
            Box::new(Writes {
                all: ByteMask::NONE,
                by_atomics: ByteMask::NONE,
                by_group: ByteMask::NONE,
                group,
            })
        });
        if writes.group != group {
            (writes.group, writes.by_group) = (group, ByteMask::NONE);
        }
        writes
    }

    fn lay_over(&self, page: &mut Page) {
        if let Some(writes) = &self.writes {
            page.copy_from(&self.page, &writes.all);
        }
    }
}

impl<'a> Overlay<'a> {
    pub(super) fn new(environment: &'a dyn Environment, earlier: Option<&'a Self>) -> Self {
        Self {
            environment,
            earlier,
            slots: Vec::new(),
            index: FxHashMap::default(),
            latest: None,
            group: 0,
        }
    }

    pub(super) fn start_group(&mut self, group: u64) {
        self.group = group;
    }

    pub(super) fn is_over_limit(&self) -> bool {
        exceeds_limit(self.index.len())
    }

    /// Reads 1 to 8 bytes.
    #[inline]
    pub(super) fn load(&mut self, address: u64, size: usize) -> Result<Word, Unmapped> {
        let Some(bytes) = Within::page(address, size) else {
            return self.load_bytes(address, size);
        };
        let index = self.slot(address).ok_or(Unmapped)?;
        if !self.slots[index].is_filled {
            self.fill(index);
        }
        let slot = &mut self.slots[index];
        slot.read.0[bytes.word] |= bytes.bits;
        let unknown = (slot.page.unknown.0[bytes.word] & bytes.bits) >> (bytes.offset % 64);
        Ok(Word {
            bits: from_bytes(&slot.page.bytes[bytes.offset..][..size]),
            unknown: if unknown == 0 {
                0
            } else {
                bits_to_bytes(unknown)
            },
        })
    }

    /// Writes 1 to 8 bytes. A byte with an unknown bit is unknown as a whole.
    #[inline]
    pub(super) fn store(
        &mut self,
        address: u64,
        size: usize,
        word: Word,
        is_atomic: bool,
    ) -> Result<(), Unmapped> {
        let Some(bytes) = Within::page(address, size) else {
            return self.store_bytes(address, size, word, is_atomic);
        };
        let index = self.slot(address).ok_or(Unmapped)?;
        let slot = &mut self.slots[index];
        to_bytes(word.bits, &mut slot.page.bytes[bytes.offset..][..size]);
        let unknown = &mut slot.page.unknown.0[bytes.word];
        *unknown &= !bytes.bits;
        if word.unknown != 0 {
            *unknown |= bytes_to_bits(word.unknown) << (bytes.offset % 64) & bytes.bits;
        }
        let writes = slot.writes(self.group);
        writes.all.0[bytes.word] |= bytes.bits;
        writes.by_group.0[bytes.word] |= bytes.bits;
        if is_atomic {
            writes.by_atomics.0[bytes.word] |= bytes.bits;
        }
        Ok(())
    }

    #[cold]
    fn load_bytes(&mut self, address: u64, size: usize) -> Result<Word, Unmapped> {
        let mut word = Word::ZERO;
        for byte in 0..size as u64 {
            let part = self.load(address.wrapping_add(byte), 1)?;
            word.bits |= part.bits << (8 * byte);
            word.unknown |= part.unknown << (8 * byte);
        }
        Ok(word)
    }

    #[cold]
    fn store_bytes(
        &mut self,
        address: u64,
        size: usize,
        word: Word,
        is_atomic: bool,
    ) -> Result<(), Unmapped> {
        (0..size as u64).try_for_each(|byte| {
            let part = Word {
                bits: word.bits >> (8 * byte),
                unknown: word.unknown >> (8 * byte),
            };
            self.store(address.wrapping_add(byte), 1, part, is_atomic)
        })
    }

    #[inline]
    fn slot(&mut self, address: u64) -> Option<usize> {
        let page = address & !(PAGE_BYTES as u64 - 1);
        match self.latest {
            Some((latest, index)) if latest == page => Some(index),
            _ => self.find_slot(page),
        }
    }

    fn find_slot(&mut self, address: u64) -> Option<usize> {
        let index = (*self.index.entry(address).or_insert_with(|| {
            self.environment.is_mapped(address).then(|| {
                self.slots.push(Slot {
                    address,
                    page: Page::unknown(),
                    is_filled: false,
                    read: ByteMask::NONE,
                    writes: None,
                });
                self.slots.len() - 1
            })
        }))?;
        self.latest = Some((address, index));
        Some(index)
    }

    fn existing(&self, address: u64) -> Option<&Slot> {
        Some(&self.slots[(*self.index.get(&address)?)?])
    }

    #[cold]
    fn fill(&mut self, index: usize) {
        let address = self.slots[index].address;
        let earlier = self.earlier.and_then(|earlier| earlier.existing(address));
        let mut page = match earlier {
            Some(earlier) if earlier.is_filled => earlier.page.clone(),
            _ => self.environment.page(address).unwrap_or_else(Page::unknown),
        };
        if let Some(earlier) = earlier {
            earlier.lay_over(&mut page);
        }
        let slot = &mut self.slots[index];
        slot.lay_over(&mut page);
        (slot.page, slot.is_filled) = (page, true);
    }

    /// Marks what the current group wrote as unknown, since it might have written there again.
    pub(super) fn doubt_group(&mut self) {
        for slot in &mut self.slots {
            if let Some(writes) = slot
                .writes
                .as_ref()
                .filter(|writes| writes.group == self.group)
            {
                slot.page.unknown.add(&writes.by_group);
            }
        }
    }

    /// Marks the targets of atomics as unknown, since threads that did not run might have changed them.
    pub(super) fn doubt_atomics(&mut self) {
        for slot in &mut self.slots {
            if let Some(writes) = &slot.writes {
                slot.page.unknown.add(&writes.by_atomics);
            }
        }
    }

    pub(super) fn into_changes(self) -> Changes {
        Changes {
            slots: self.slots,
            index: self.index,
        }
    }

    /// Whether all that `changes` touched fits within the limit.
    pub(super) fn has_room_for(&self, changes: &Changes) -> bool {
        !exceeds_limit(self.index.len() + changes.index.len())
    }

    pub(super) fn apply(&mut self, changes: &Changes) {
        for (&address, &theirs) in &changes.index {
            let (Some(own), Some(theirs)) = (self.find_slot(address), theirs) else {
                continue;
            };
            let (own, theirs) = (&mut self.slots[own], &changes.slots[theirs]);
            if theirs.is_filled && !own.is_filled {
                let mut page = theirs.page.clone();
                own.lay_over(&mut page);
                (own.page, own.is_filled) = (page, true);
            }
            if let Some(new) = &theirs.writes {
                theirs.lay_over(&mut own.page);
                let writes = own.writes(new.group);
                writes.all.add(&new.all);
                writes.by_atomics.add(&new.by_atomics);
            }
        }
    }

    pub(super) fn into_pages(self) -> Vec<WrittenPage> {
        let written = self.slots.into_iter().filter_map(|slot| {
            let written = slot.writes?.all;
            let mut page = Box::new(Page {
                bytes: [0; PAGE_BYTES],
                unknown: ByteMask::NONE,
            });
            page.copy_from(&slot.page, &written);
            Some(WrittenPage {
                address: slot.address,
                written,
                page,
            })
        });
        let mut pages = Vec::from_iter(written);
        pages.sort_unstable_by_key(|page| page.address);
        pages
    }
}

/// What some groups read and wrote while they ran beside others.
pub(super) struct Changes {
    slots: Vec<Slot>,
    index: FxHashMap<u64, Option<usize>>,
}

impl Changes {
    /// Whether these groups read a byte that the `earlier` ones wrote.
    pub(super) fn depend_on(&self, earlier: &Self) -> bool {
        self.slots.iter().any(|slot| {
            let index = earlier.index.get(&slot.address).copied().flatten();
            let writes = index.and_then(|index| earlier.slots[index].writes.as_ref());
            writes.is_some_and(|writes| writes.all.overlaps(&slot.read))
        })
    }
}

fn exceeds_limit(pages: usize) -> bool {
    pages > (MAX_TOUCHED_MIB << 20) / PAGE_BYTES
}

/// A few bytes of a page whose bits lie in one word of a [`ByteMask`].
struct Within {
    offset: usize,
    word: usize,
    bits: u64,
}

impl Within {
    #[inline]
    fn page(address: u64, size: usize) -> Option<Self> {
        let offset = (address % PAGE_BYTES as u64) as usize;
        (offset % 64 + size <= 64).then(|| Self {
            offset,
            word: offset / 64,
            bits: ((1 << size) - 1) << (offset % 64),
        })
    }
}

/// Turns each of the low eight bits into a byte of such bits.
fn bits_to_bytes(bits: u64) -> u64 {
    (0..8).fold(0, |bytes, at| bytes | ((bits >> at & 1) * 0xff) << (8 * at))
}

/// A bit for each byte that is not zero.
fn bytes_to_bits(bytes: u64) -> u64 {
    (0..8).fold(0, |bits, at| {
        bits | u64::from(bytes >> (8 * at) & 0xff != 0) << at
    })
}
