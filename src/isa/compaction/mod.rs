//! Expands a compacted, 64-bit instruction to its native form.
//!
//! Most fields of a compacted instruction index tables that are built into the hardware.

mod gen12;
mod gen6;
mod gen8;
mod xe2;
mod xe_hpc;

pub(super) use gen6::{GEN6, GEN7};
pub(super) use gen8::{GEN8, GEN11};
pub(super) use gen12::{GEN12, GEN12_5};
pub(super) use xe_hpc::XE_HPC;
pub(super) use xe2::XE2;

use super::bits::{Field, Fields, bit, bits, gather, gather_signed, scatter};
use super::instruction::DataType;
use super::opcode::Form;

#[derive(Clone, Copy, Debug)]
pub(super) struct Compaction {
    /// Instructions with up to two sources, less the second source.
    basic: &'static [Step],
    /// These two share their bits.
    second_source: &'static [Step],
    immediate: Immediate,
    ternary: Option<&'static [Step]>,
    /// Where `dpas` has tables of its own.
    systolic: Option<&'static [Step]>,
}

/// Takes bits of the compacted instruction to bits of the native one.
#[derive(Debug)]
enum Step {
    Copy {
        from: Field,
        to: Field,
    },
    Lookup {
        index: Fields,
        table: &'static [u64],
        to: Fields,
    },
}

const fn copy(from: Field, to: Field) -> Step {
    Step::Copy { from, to }
}

const fn lookup(index: Fields, table: &'static [u64], to: Fields) -> Step {
    Step::Lookup { index, table, to }
}

#[derive(Clone, Copy, Debug)]
enum Immediate {
    SignExtended(Fields),
    /// Twelve bits: the high ones of a float, the low ones of an integer.
    ByType(Field),
}

const NATIVE_IMMEDIATE: Field = bits(127, 96);

// Each of these returns `None` if the bits stand for no native instruction.
impl Compaction {
    pub fn expand_ternary(&self, form: Form, compacted: u128, native: &mut u128) -> Option<()> {
        let own_steps = self.systolic.filter(|_| form == Form::Systolic);
        apply(own_steps.or(self.ternary)?, compacted, native)
    }

    /// All but the second source or the immediate. What it gives tells which of those there is.
    pub fn expand_basic(&self, compacted: u128, native: &mut u128) -> Option<()> {
        apply(self.basic, compacted, native)
    }

    pub fn expand_second_source(&self, compacted: u128, native: &mut u128) -> Option<()> {
        apply(self.second_source, compacted, native)
    }

    pub fn expand_immediate(
        &self,
        data_type: DataType,
        compacted: u128,
        native: &mut u128,
    ) -> Option<()> {
        NATIVE_IMMEDIATE.write(native, self.immediate.expand(compacted, data_type)?);
        Some(())
    }
}

fn apply(steps: &[Step], compacted: u128, native: &mut u128) -> Option<()> {
    for step in steps {
        match *step {
            Step::Copy { from, to } => to.write(native, from.read(compacted)),
            Step::Lookup { index, table, to } => {
                scatter(to, native, *table.get(gather(index, compacted) as usize)?)
            }
        }
    }
    Some(())
}

impl Immediate {
    fn expand(self, compacted: u128, data_type: DataType) -> Option<u32> {
        let field = match self {
            Self::SignExtended(fields) => return Some(gather_signed(fields, compacted) as u32),
            Self::ByType(field) => field,
        };
        let unsigned = field.read(compacted);
        let signed = gather_signed(&[field], compacted) as u32;
        let in_both_halves = |word: u32| (word & 0xffff) * 0x1_0001;
        match data_type {
            DataType::F => Some(unsigned << 20),
            DataType::HF => Some(in_both_halves(unsigned << 4)),
            DataType::D => Some(signed),
            DataType::W => Some(in_both_halves(signed)),
            DataType::UW => Some(in_both_halves(unsigned)),
            DataType::UD | DataType::UV | DataType::V | DataType::VF => Some(unsigned),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::bits::width;

    #[test]
    fn every_index_has_an_entry_that_fits_its_native_bits() {
        for compaction in [&GEN6, &GEN7, &GEN8, &GEN11, &GEN12, &GEN12_5, &XE_HPC, &XE2] {
            let forms = [
                Some(compaction.basic),
                Some(compaction.second_source),
                compaction.ternary,
                compaction.systolic,
            ];
            for step in forms.into_iter().flatten().flatten() {
                match *step {
                    Step::Copy { from, to } => assert_eq!(width(&[from]), width(&[to])),
                    Step::Lookup { index, table, to } => {
                        assert_eq!(table.len(), 1 << width(index), "{step:?}");
                        assert!(
                            table.iter().all(|entry| entry >> width(to) == 0),
                            "{step:?}"
                        );
                    }
                }
            }
        }
    }
}
