//! One command, as far as the text gives its dwords.

use crate::capture::index::Space;
use crate::device::{EngineClass, Generation};
use crate::spec::implied_length;

/// Bits 31:23 of the headers that a decoder follows.
const BATCH_END: u32 = 0x0a;
const BATCH_START: u32 = 0x31;

const JUMP_PROCESS_SPACE: u32 = 1 << 8;
const JUMP_PREDICATED: u32 = 1 << 15;
const JUMP_SECOND_LEVEL: u32 = 1 << 22;

/// Mesa's decoder keeps this much of an address.
pub(super) const ADDRESS_MASK: u64 = (1 << 48) - 1;
/// Its text may run this many dwords past a command's end.
const MAX_OVERRUN: usize = 2;

pub(super) struct Command {
    /// The address in the text, which is 0 if that has no offsets.
    pub printed_at: u64,
    pub line: u64,
    pub header: u32,
    /// The text leaves out the dwords behind a command's last field.
    pub dwords: Vec<Option<u32>>,
    /// Whether the text shows more of it than its heading.
    pub has_dword_lines: bool,
    /// Whether those lines are numbered, as Mesa's are and libdrm's are not.
    pub has_numbered_dwords: bool,
    /// What the header's type bits say. Only definitions know the exceptions.
    implied_length: usize,
    /// Whether it is a jump that the decoder could not follow.
    pub leads_nowhere: bool,
}

pub(super) struct Jump {
    pub space: Space,
    pub is_call: bool,
    pub is_predicated: bool,
}

impl Command {
    pub fn new(line: u64, printed_at: u64, header: u32, generation: Generation) -> Self {
        let length = implied_length(header, EngineClass::Render, generation).unwrap_or(1);
        Self {
            printed_at,
            line,
            header,
            dwords: vec![Some(header)],
            implied_length: length as usize,
            has_dword_lines: false,
            has_numbered_dwords: false,
            leads_nowhere: false,
        }
    }

    pub fn dword(&self, index: usize) -> Option<u32> {
        *self.dwords.get(index)?
    }

    pub fn qword(&self, index: usize) -> Option<u64> {
        Some(u64::from(self.dword(index + 1)?) << 32 | u64::from(self.dword(index)?))
    }

    /// Which of its dwords the text shows at `address`, if it were long enough.
    fn index_of(&self, address: u64) -> Option<usize> {
        usize::try_from(address.checked_sub(self.printed_at)? / 4).ok()
    }

    /// Whether `address` lies behind its header and before its end.
    pub fn encloses(&self, address: u64) -> bool {
        let index = self.index_of(address);
        index.is_some_and(|index| (1..self.implied_length).contains(&index))
    }

    /// Takes the dword at `address`, unless that is too far on to be one of its own.
    pub fn take(&mut self, address: u64, value: u32) -> bool {
        let reach = self.implied_length.max(self.dwords.len() + 1);
        let Some(index) = self.index_of(address).filter(|index| *index < reach) else {
            return false;
        };
        self.set(index, value);
        self.has_dword_lines = true;
        true
    }

    pub fn set(&mut self, index: usize, value: u32) {
        if self.dwords.len() <= index {
            self.dwords.resize(index + 1, None);
        }
        self.dwords[index] = Some(value);
    }

    /// In dwords. The next command's address tells, if any width of the header's length field agrees.
    pub fn length(&self, next: Option<u64>) -> usize {
        let next = next.filter(|_| !matches!(self.header >> 23, BATCH_START | BATCH_END));
        let printed = self.dwords.len();
        let could_be = |length: &usize| {
            let field = |bits: u32| (self.header & ((1 << bits) - 1)) as usize;
            *length == printed
                || self.implied_length > 1 && (5..=16).any(|bits| field(bits) + 2 == *length)
        };
        match next.and_then(|next| self.index_of(next)).filter(could_be) {
            Some(length) => length,
            None if printed > self.implied_length + MAX_OVERRUN => printed,
            None => self.implied_length,
        }
    }

    pub fn ends_batch(&self) -> bool {
        self.header >> 23 == BATCH_END
    }

    pub fn jump(&self, generation: Generation) -> Option<Jump> {
        let has = |flag: u32| generation >= Generation::GEN7_5 && self.header & flag != 0;
        (self.header >> 23 == BATCH_START).then(|| Jump {
            space: match self.header & JUMP_PROCESS_SPACE {
                0 => Space::Ggtt,
                _ => Space::Ppgtt,
            },
            is_call: has(JUMP_SECOND_LEVEL),
            is_predicated: has(JUMP_PREDICATED),
        })
    }

    /// Where a jump leads.
    pub fn target(&self) -> Option<u64> {
        let target = match self.implied_length {
            ..=2 => self.dword(1).map(u64::from),
            _ => self.qword(1),
        };
        Some(target? & ADDRESS_MASK & !3)
    }

    pub fn set_target(&mut self, target: u64) {
        self.set(1, target as u32);
        self.set(2, (target >> 32) as u32);
    }
}
