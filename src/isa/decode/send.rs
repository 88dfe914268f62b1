//! The payloads and descriptors of a message.

use super::{Decoder, source_registers};
use crate::isa::bits::{Field, Fields, bits, gather, scatter};
use crate::isa::encoding::SplitSend;
use crate::isa::instruction::{ArchitectureRegister, DataType, Instruction, Location, Region};
use crate::isa::message::{Descriptor, Message, Payloads};

/// The bits of a lone payload's subregister that belong to the extended descriptor from Gen9.
const PAYLOAD_SUBREGISTER: Field = bits(67, 64);

impl Decoder {
    /// A message with one payload, before Gen12.
    pub(super) fn send(&self, instruction: &mut Instruction) -> Option<()> {
        let (layout, word) = (self.layout()?, self.word);
        let in_register = !layout.sources[1].is_immediate(word);
        let extended = self.encoding.send.extended_descriptor;
        // From Gen9, the extended descriptor lies over the sources' subregisters, regions and
        // types. Mesa still writes a region there if the descriptor is in a register.
        let mut sources_word = word;
        if !in_register {
            scatter(extended, &mut sources_word, 0);
        } else if !extended.is_empty() {
            PAYLOAD_SUBREGISTER.write(&mut sources_word, 0);
        }
        let source = |index: usize| {
            let fields = &layout.sources[index];
            fields
                .decode(sources_word)
                .or_else(|| fields.decode_as(sources_word, DataType::UD, Region::Payload))
        };
        instruction.destination = Some(layout.destination.decode(word)?);
        instruction.sources[0] = Some(source(0)?);
        if in_register {
            instruction.sources[1] = Some(source(1)?);
        }
        instruction.extended_descriptor_bits = gather(extended, word) as u32;
        let last_dword = bits(127, 96).read(word);
        instruction.message = Some(self.message(in_register, Payloads::One { last_dword })?);
        Some(())
    }

    /// A message with two payloads.
    pub(super) fn split_send(&self, instruction: &mut Instruction) -> Option<()> {
        const SECOND_LENGTH: u32 = 0x1f << 6;
        let (send, word) = (self.encoding.split_send.as_ref()?, self.word);
        instruction.destination = Some(send.operands.destination.decode(word)?);
        for (source, fields) in instruction.sources.iter_mut().zip(send.operands.sources) {
            *source = Some(fields.decode(word)?);
        }
        let is_gathered = match send.gather_offset {
            Some(offset) => self.gather_payload(instruction, offset),
            None => false,
        };
        let payloads = if send.extended_in_register.is_set(word) {
            self.extended_in_register(send, instruction, is_gathered)
        } else {
            let mut extended = gather(send.extended_descriptor, word) as u32;
            if is_gathered {
                extended &= !SECOND_LENGTH;
            }
            Payloads::Two {
                extended: Descriptor::Immediate(extended),
                bindless_length: None,
            }
        };
        let in_register = send.descriptor_in_register.is_set(word);
        instruction.message = Some(self.message(in_register, payloads)?);
        Some(())
    }

    /// A first payload that names the scalar register stands for the registers listed there.
    /// Returns whether this one does.
    fn gather_payload(&self, instruction: &mut Instruction, offset: Fields) -> bool {
        let Some(payload) = source_registers(instruction).next() else {
            return false;
        };
        let (
            Some((ArchitectureRegister::ScalarOrStackPointer, _)),
            Location::Direct { number, .. },
        ) = (payload.location.architecture_register(), payload.location)
        else {
            return false;
        };
        payload.location = Location::Gathered {
            number,
            offset: gather(offset, self.word) as u8,
        };
        true
    }

    /// Reads what the instruction holds beside an extended descriptor that is in `a0`.
    fn extended_in_register(
        &self,
        send: &SplitSend,
        instruction: &mut Instruction,
        is_gathered: bool,
    ) -> Payloads {
        /// The bit of the immediate offset that shares its place with `bindless_offset`.
        const SHARED_BIT: u32 = 1 << 15;
        let word = self.word;
        let is_implied = send.always_bindless == Some(self.shared_function());
        let is_stated = !is_implied && send.bindless_offset.is_set(word);
        let length = if is_gathered {
            0
        } else {
            send.second_length.byte(word)
        };
        instruction.second_payload_length = (is_implied || is_stated).then_some(length);
        instruction.extended_descriptor_bits = gather(send.extended_beside_register, word) as u32;
        if !is_implied {
            instruction.extended_descriptor_bits &= !SHARED_BIT;
        }
        Payloads::Two {
            extended: Descriptor::Register(send.extended_subregister.byte(word)),
            bindless_length: is_stated.then_some(length),
        }
    }

    fn shared_function(&self) -> u32 {
        self.encoding.control.condition.read(self.word)
    }

    fn message(&self, descriptor_in_register: bool, payloads: Payloads) -> Option<Message> {
        let Self { encoding, word, .. } = *self;
        Some(Message {
            target: encoding
                .shared_functions
                .get(self.shared_function() as usize)?,
            descriptor: if descriptor_in_register {
                Descriptor::Register(0)
            } else {
                Descriptor::Immediate(gather(encoding.send.descriptor, word) as u32)
            },
            payloads,
            end_of_thread: encoding.send.end_of_thread.is_set(word),
        })
    }
}
