//! The targets of jumps, calls and returns.

use super::Decoder;
use crate::isa::bits::{Fields, gather_signed};
use crate::isa::encoding::{Encoding, OperandFields, Storage};
use crate::isa::instruction::{DataType, Instruction, Jump, Operand, Region, RegisterFile, Value};
use crate::isa::opcode::Form;
use crate::isa::{COMPACTED_BYTES, NATIVE_BYTES};

impl Decoder {
    /// Control flow that can take some channels and leave others.
    pub(super) fn branch(&self, instruction: &mut Instruction) -> Option<()> {
        let jumps = &self.encoding.jumps;
        let first_source = self.encoding.align1.sources[0].storage.read(self.word);
        if matches!(self.form, Form::Diverge | Form::Converge)
            && first_source == Some(Storage::File(RegisterFile::General))
        {
            return self.target_register(instruction, 0);
        }
        instruction.jump = Some(match self.form {
            Form::Branch | Form::Converge => Jump {
                jip: self.distance(jumps.jip),
                uip: Some(self.distance(jumps.uip)),
            },
            _ => Jump {
                jip: self.distance(jumps.lone_jip),
                uip: None,
            },
        });
        if jumps.has_condition {
            self.condition(instruction)?;
        }
        Some(())
    }

    /// `jmpi` and calls.
    pub(super) fn transfer(&self, instruction: &mut Instruction) -> Option<()> {
        let Encoding { jumps, align1, .. } = self.encoding;
        if self.form != Form::JumpIndexed {
            instruction.destination = Some(self.address(&align1.destination, Region::Stride(1))?);
        }
        if !align1.sources[jumps.distance_source].is_immediate(self.word) {
            return self.target_register(instruction, jumps.distance_source);
        }
        let mut jip = self.distance(jumps.distance);
        if self.form == Form::CallAbsolute {
            instruction.sources[0] = Some(Operand {
                data_type: DataType::UD,
                value: Value::Immediate(u64::from(jip as u32)),
            });
            return Some(());
        }
        if self.form == Form::JumpIndexed && jumps.indexed_from_next {
            let own_size = if instruction.options.compacted {
                COMPACTED_BYTES
            } else {
                NATIVE_BYTES
            };
            jip += own_size as i64;
        }
        instruction.jump = Some(Jump { jip, uip: None });
        Some(())
    }

    pub(super) fn target_register(
        &self,
        instruction: &mut Instruction,
        source: usize,
    ) -> Option<()> {
        let fields = &self.encoding.align1.sources[source];
        instruction.sources[0] = Some(self.address(fields, Region::SCALAR)?);
        Some(())
    }

    /// Reads a register that holds an address or distance. From Gen12 its type is implied.
    fn address(&self, fields: &OperandFields, region: Region) -> Option<Operand> {
        let data_type = match fields.data_type.read(self.word) {
            Some(stated @ (DataType::UD | DataType::W)) => stated,
            _ => DataType::D,
        };
        fields.decode_as(self.word, data_type, region)
    }

    fn distance(&self, fields: Fields) -> i64 {
        gather_signed(fields, self.word).into()
    }
}
