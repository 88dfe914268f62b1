//! Reads one operand of a native instruction. `None` means that a field holds a reserved value.

use super::bits::{gather, gather_signed};
use super::encoding::{
    HORIZONTAL_STRIDES, ImmediateFields, OperandFields, PER_ROW, RegionFields, Storage, WIDTHS,
};
use super::instruction::{
    ArchitectureRegister, DataType, Location, Operand, Region, Register, RegisterFile, Value,
};

impl OperandFields {
    pub(super) fn decode(&self, word: u128) -> Option<Operand> {
        let mut operand = self.decode_unchanged(word)?;
        if let Value::Register(register) = &mut operand.value {
            register.select_macro_accumulator();
        }
        Some(operand)
    }

    /// Takes each field at its usual meaning.
    #[inline(always)]
    fn decode_unchanged(&self, word: u128) -> Option<Operand> {
        let file = match self.storage.read(word)? {
            Storage::File(file) => file,
            Storage::ImmediateOrAccumulator if self.data_type.read(word)? == DataType::NF => {
                RegisterFile::Architecture
            }
            Storage::Immediate | Storage::ImmediateOrAccumulator => {
                return self.immediate.as_ref()?.decode(word);
            }
        };
        Some(Operand {
            data_type: self.data_type.read(word)?,
            value: Value::Register(Register {
                negate: self.negate.is_set(word),
                absolute: self.absolute.is_set(word),
                ..Register::plain(self.location(file, word), self.region.decode(word)?)
            }),
        })
    }

    /// Reads a register whose type and region the opcode implies, whatever their fields hold.
    pub(super) fn decode_as(
        &self,
        word: u128,
        data_type: DataType,
        region: Region,
    ) -> Option<Operand> {
        let Storage::File(file) = self.storage.read(word)? else {
            return None;
        };
        Some(Operand {
            data_type,
            value: Value::Register(Register::plain(self.location(file, word), region)),
        })
    }

    /// Reads an operand of an IEEE macro step, which names an accumulator in place of its
    /// swizzle, write mask or subregister.
    pub(super) fn decode_macro(&self, word: u128) -> Option<Operand> {
        let mut operand = self.decode_unchanged(word)?;
        if let Value::Register(register) = &mut operand.value {
            register.macro_accumulator = Some(match register.take_align16_accumulator() {
                Some(accumulator) => accumulator,
                None => {
                    let Location::Direct { offset, .. } = &mut register.location else {
                        return None;
                    };
                    *offset = 0;
                    self.macro_accumulator.byte(word)
                }
            });
        }
        Some(operand)
    }

    pub(super) fn is_immediate(&self, word: u128) -> bool {
        self.storage.read(word) == Some(Storage::Immediate)
    }

    #[inline]
    fn location(&self, file: RegisterFile, word: u128) -> Location {
        match &self.indirect {
            Some(indirect) if indirect.enabled.is_set(word) => Location::Indirect {
                address: indirect.address.byte(word),
                offset: gather_signed(indirect.offset, word) as i16,
            },
            _ => Location::Direct {
                file,
                number: self.number.byte(word),
                offset: gather(self.offset, word) as u8,
            },
        }
    }
}

impl Register {
    fn plain(location: Location, region: Region) -> Self {
        Self {
            location,
            region,
            negate: false,
            invert: false,
            absolute: false,
            macro_accumulator: None,
        }
    }

    /// Reads an align16 write mask or swizzle as the number of a macro accumulator, and leaves the
    /// region whole.
    fn take_align16_accumulator(&mut self) -> Option<u8> {
        match &mut self.region {
            Region::WriteMask(mask) => Some(std::mem::replace(mask, Region::ALL_COMPONENTS)),
            Region::Swizzled { swizzle, .. } => {
                Some(std::mem::replace(swizzle, Region::UNSWIZZLED) & 0xf)
            }
            _ => None,
        }
    }

    /// Code that saves a thread's state reaches `acc2` to `acc9` as `acc2` in align16, with the
    /// choice among them in the write mask or swizzle.
    fn select_macro_accumulator(&mut self) {
        const FIRST: (ArchitectureRegister, u8) = (ArchitectureRegister::Accumulator, 2);
        const COUNT: u8 = 8;
        let mut selected = *self;
        if self.location.architecture_register() == Some(FIRST)
            && let Some(index @ ..COUNT) = selected.take_align16_accumulator()
            && let Location::Direct { number, .. } = &mut selected.location
        {
            *number += index;
            *self = selected;
        }
    }
}

impl ImmediateFields {
    fn decode(&self, word: u128) -> Option<Operand> {
        let data_type = self.data_type.read(word)?;
        let bits = match data_type.size() {
            8 if self.wide_value.is_empty() => return None,
            8 => gather(self.wide_value, word),
            _ => self.value.read(word).into(),
        };
        Some(Operand {
            data_type,
            value: Value::Immediate(bits),
        })
    }
}

impl RegionFields {
    #[inline]
    fn decode(&self, word: u128) -> Option<Region> {
        Some(match self {
            Self::Fixed(region) => *region,
            Self::Stride(stride) => Region::Stride(stride.read(word)?),
            Self::WriteMask(mask) => Region::WriteMask(mask.byte(word)),
            Self::Rows {
                vertical,
                width,
                horizontal,
            } => {
                let width = *WIDTHS.get(width.read(word) as usize)?;
                let horizontal = *HORIZONTAL_STRIDES.get(horizontal.read(word) as usize)?;
                match vertical.read(word)? {
                    PER_ROW => Region::AddressedRows { width, horizontal },
                    vertical => Region::Rows {
                        vertical,
                        width,
                        horizontal,
                    },
                }
            }
            Self::Strides {
                vertical,
                horizontal,
            } => {
                let horizontal = *HORIZONTAL_STRIDES.get(horizontal.read(word) as usize)?;
                let vertical = match vertical {
                    Some(vertical) => vertical.read(word)?,
                    None => horizontal,
                };
                let width = (vertical / horizontal.max(1)).max(1);
                Region::Rows {
                    vertical,
                    width,
                    horizontal,
                }
            }
            Self::Swizzled { vertical, swizzle } => Region::Swizzled {
                vertical: vertical.read(word).filter(|&stride| stride != PER_ROW)?,
                swizzle: gather(swizzle, word) as u8,
            },
            Self::SwizzledOrScalar { scalar, .. } if scalar.is_set(word) => Region::SCALAR,
            Self::SwizzledOrScalar { swizzle, .. } => Region::Swizzled {
                vertical: 4,
                swizzle: swizzle.byte(word),
            },
        })
    }
}
