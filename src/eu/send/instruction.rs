//! A `send` instruction: its descriptors, the registers that it sends, and those that take its response.

use std::ops::Range;

use super::row::Row;
use crate::eu::operand::{MAX_LANES, lane_mask};
use crate::eu::outcome::Cause;
use crate::eu::registers::{self, ADDRESS, GENERAL};
use crate::eu::thread::{Control, Thread, Truths};
use crate::eu::tracked::{Tracked, Word};
use crate::isa::Isa;
use crate::isa::instruction::{Instruction, Location, Operand, RegisterFile, Value};
use crate::isa::message::{Binding, Descriptor, Layout, MemoryRequest, Message, Payloads, Request};
use crate::isa::{Descriptors, Lengths};

#[derive(Debug)]
pub(in crate::eu) struct Send {
    instruction: Instruction,
    message: Message,
    /// `None` if a descriptor is in a register.
    fixed: Option<(Request, Lengths)>,
    payloads: [Registers; 2],
    destination: Registers,
}

/// Offsets count bytes of the thread's registers.
#[derive(Clone, Copy, Debug)]
enum Registers {
    None,
    From(usize),
    /// Their numbers are the bytes from this offset on.
    Listed(usize),
}

impl Registers {
    fn of(isa: Isa, operand: Option<Operand>) -> Result<Self, Cause> {
        let Some(Value::Register(register)) = operand.map(|operand| operand.value) else {
            return Ok(Self::None);
        };
        Ok(match register.location {
            Location::Direct {
                file: RegisterFile::General,
                number,
                ..
            } => Self::From(GENERAL + usize::from(number) * isa.register_bytes()),
            Location::Direct { .. } => Self::None,
            Location::Gathered { number, offset } => {
                let list = registers::locate(isa, RegisterFile::Architecture, number, false)?;
                Self::Listed(list.ok_or(Cause::Invalid)?.start + usize::from(offset))
            }
            Location::Indirect { .. } => {
                return Err(Cause::Unsupported("a message in indirect registers"));
            }
        })
    }

    fn append_to(self, payload: &mut Tracked, registers: &Tracked, count: u8, size: usize) {
        let count = usize::from(count);
        match self {
            Self::None => payload.grow_to(payload.len() + count * size),
            Self::From(start) => payload.extend_from(registers, start..start + count * size),
            Self::Listed(list) => {
                for entry in list..list + count {
                    let number = registers.word(entry, 1).value();
                    let register = number.map_or(Self::None, |number| {
                        Self::From(GENERAL + number as usize * size)
                    });
                    register.append_to(payload, registers, 1, size);
                }
            }
        }
    }
}

impl Send {
    pub(in crate::eu) fn decode(isa: Isa, instruction: &Instruction) -> Result<Self, Cause> {
        let mut send = Self {
            instruction: *instruction,
            message: instruction.message.ok_or(Cause::Invalid)?,
            fixed: None,
            payloads: [
                Registers::of(isa, instruction.sources[0])?,
                Registers::of(isa, instruction.sources[1])?,
            ],
            destination: Registers::of(isa, instruction.destination)?,
        };
        // Among registers that are all unknown, only immediate descriptors can be read.
        send.fixed = send.interpret(isa, &Tracked::default());
        Ok(send)
    }

    pub(super) fn ends_thread(&self) -> bool {
        self.message.end_of_thread
    }

    /// The bytes of the registers that take the response.
    pub(in crate::eu) fn response(&self, isa: Isa, thread: &Thread) -> Range<usize> {
        let lengths = self.interpret(isa, &thread.registers);
        lengths.map_or(0..0, |(_, lengths)| self.response_of(isa, lengths))
    }

    fn response_of(&self, isa: Isa, lengths: Lengths) -> Range<usize> {
        let Registers::From(start) = self.destination else {
            return 0..0;
        };
        let end = start + usize::from(lengths.response) * isa.register_bytes();
        start..end.min(registers::file_bytes(isa))
    }

    #[inline]
    fn interpret(&self, isa: Isa, registers: &Tracked) -> Option<(Request, Lengths)> {
        if self.fixed.is_some() {
            return self.fixed;
        }
        let value = |descriptor| match descriptor {
            Descriptor::Immediate(value) => Some(value),
            Descriptor::Register(dword) => {
                let word = registers.word(ADDRESS + 4 * usize::from(dword), 4);
                word.value().map(|value| value as u32)
            }
        };
        let descriptors = Descriptors {
            isa,
            instruction: &self.instruction,
            message: &self.message,
            descriptor: value(self.message.descriptor)?,
            extended: Some(match self.message.payloads {
                Payloads::One { .. } => 0,
                Payloads::Two { extended, .. } => value(extended)?,
            }),
        };
        Some((descriptors.request(), descriptors.lengths()))
    }

    /// Copies the payloads to `payload`.
    pub(super) fn prepare<'a>(
        &self,
        isa: Isa,
        thread: &'a mut Thread,
        control: &Control,
        enabled: Truths,
        payload: &'a mut Tracked,
    ) -> Result<(Request, Call<'a>), Cause> {
        let (request, lengths) = self
            .interpret(isa, &thread.registers)
            .ok_or(Cause::UnknownMessage)?;
        let register_bytes = isa.register_bytes();
        payload.clear();
        for (registers, count) in self
            .payloads
            .into_iter()
            .zip([lengths.first, lengths.second])
        {
            registers.append_to(payload, &thread.registers, count, register_bytes);
        }
        let call = Call {
            thread,
            control: *control,
            enabled,
            payload,
            second_bytes: usize::from(lengths.second) * register_bytes,
            response: self.response_of(isa, lengths),
            register_bytes,
        };
        Ok((request, call))
    }
}

/// One message on its way.
pub(super) struct Call<'a> {
    pub(super) thread: &'a mut Thread,
    pub(super) control: Control,
    pub(super) enabled: Truths,
    /// Both payloads, end to end.
    pub(super) payload: &'a Tracked,
    /// How much of that is the second.
    pub(super) second_bytes: usize,
    response: Range<usize>,
    pub(super) register_bytes: usize,
}

impl Call<'_> {
    /// The bytes that one value for each of `lanes` lanes takes up. Each such row starts a register.
    pub(super) fn row_bytes(&self, lanes: usize, size: usize) -> usize {
        (lanes * size).next_multiple_of(self.register_bytes)
    }

    /// How many lanes a data port's message has room for, and the size of its header.
    pub(super) fn lanes_and_header(&self, request: &MemoryRequest) -> (usize, usize) {
        match request.layout {
            Layout::Split => (self.control.lanes, 0),
            Layout::Joined { header, lanes } => {
                (lanes.into(), usize::from(header) * self.register_bytes)
            }
        }
    }

    pub(super) fn header_dword(&self, index: usize) -> Word {
        self.payload.word(4 * index, 4)
    }

    /// What a header adds to a 32-bit pointer.
    pub(super) fn header_base(&self) -> Word {
        self.header_dword(5).masked(0xffff_fc00)
    }

    pub(super) fn is_to_scratch(&self, request: &MemoryRequest) -> bool {
        match (request.binding, request.layout) {
            (Binding::Scratch, _) => true,
            (
                Binding::Stateless | Binding::StatelessOrScratch,
                Layout::Joined { header: true, .. },
            ) => {
                let base = self.header_base();
                request.address_bytes == 4
                    && base != Word::ZERO
                    && base == self.thread.scratch_pointer
            }
            _ => false,
        }
    }

    pub(super) fn is_doubtful(&self, lane: usize) -> bool {
        self.enabled.unknown >> lane & 1 != 0
    }

    /// `word`, unless it is not known whether `lane` takes part.
    pub(super) fn if_certain(&self, lane: usize, word: Word) -> Word {
        if self.is_doubtful(lane) {
            Word::UNKNOWN
        } else {
            word
        }
    }

    /// Writes a part of the response. What lies past the response's length is dropped.
    #[inline]
    pub(super) fn respond(&mut self, offset: usize, size: usize, word: Word) {
        if offset + size <= self.response.len() {
            self.thread
                .registers
                .set_word(self.response.start + offset, size, word);
        }
    }

    /// Writes the lanes in `mask` of a row that starts `offset` bytes into the response.
    pub(super) fn respond_row(&mut self, offset: usize, size: usize, mut row: Row, mask: u32) {
        let room = self.response.len().saturating_sub(offset) / size;
        let mask = mask & lane_mask(room.min(MAX_LANES));
        row.unknown |= self.enabled.unknown;
        if mask != 0 {
            row.write(
                &mut self.thread.registers,
                self.response.start + offset,
                size,
                mask,
            );
        }
    }

    pub(super) fn respond_unknown(&mut self) {
        self.thread.registers.set_unknown(self.response.clone());
    }
}
