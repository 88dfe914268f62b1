//! Operands with their regions worked out, and how to read and write all their lanes at once.

use super::outcome::Cause;
use super::registers::{self, ACCUMULATORS, ADDRESS, GENERAL};
use super::tracked::{Tracked, Word, ones};
use crate::isa::Isa;
use crate::isa::instruction::{DataType, Location, Operand as Decoded, Region, Register, Value};

pub(super) const MAX_LANES: usize = 32;

/// Each lane's bits, padded with zeros.
pub(super) type Lanes = [u64; MAX_LANES];

/// A bit for each of the first `count` lanes.
pub(super) fn lane_mask(count: usize) -> u32 {
    ((1_u64 << count) - 1) as u32
}

/// The numbers of the lanes in `mask`, in rising order.
pub(super) fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub(super) place: Place,
    pub(super) data_type: DataType,
    pub(super) size: usize,
    /// The sign bit of a signed integer, and otherwise 0.
    pub(super) sign: u64,
    pub(super) negate: bool,
    pub(super) invert: bool,
    pub(super) absolute: bool,
}

/// Where each lane's element is. Offsets count bytes of the thread's registers, and direct ones are in bounds.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Null,
    Constant(u64),
    Constants(Box<Lanes>),
    /// Evenly spaced.
    Linear {
        start: usize,
        step: usize,
    },
    Listed(Box<[usize; MAX_LANES]>),
    /// Each lane has a subregister of `a0`, and an offset from the address in it.
    Indirect(Box<[(usize, i32); MAX_LANES]>),
}

impl Operand {
    pub(super) fn new(place: Place, data_type: DataType) -> Self {
        let size = usize::from(data_type.size());
        let is_signed = matches!(
            data_type,
            DataType::B | DataType::W | DataType::D | DataType::Q
        );
        Self {
            place,
            data_type,
            size,
            sign: u64::from(is_signed) << (8 * size - 1),
            negate: false,
            invert: false,
            absolute: false,
        }
    }

    pub(super) fn decode(
        isa: Isa,
        operand: &Decoded,
        lanes: usize,
        is_written: bool,
    ) -> Result<Self, Cause> {
        let data_type = match operand.data_type {
            DataType::NF => DataType::F,
            DataType::U2 | DataType::S2 | DataType::U4 | DataType::S4 => {
                return Err(Cause::Invalid);
            }
            other => other,
        };
        match operand.value {
            Value::Immediate(_) if is_written => Err(Cause::Invalid),
            Value::Immediate(bits) => Ok(Self::immediate(data_type, bits)),
            Value::Register(register) => {
                let element = |lane| register.region.element(lane);
                Self::register(isa, &register, data_type, lanes, is_written, element)
            }
        }
    }

    /// A register of which each lane takes the element that `element` gives.
    pub(super) fn register(
        isa: Isa,
        register: &Register,
        data_type: DataType,
        lanes: usize,
        is_written: bool,
        element: impl Fn(usize) -> usize,
    ) -> Result<Self, Cause> {
        let size = usize::from(data_type.size());
        let place = match register.location {
            Location::Direct {
                file,
                number,
                offset,
            } => match registers::locate(isa, file, number, is_written)? {
                None => Place::Null,
                Some(bytes) => {
                    let first = bytes.start + usize::from(offset);
                    Place::direct(lanes, bytes.end - size, |lane| first + element(lane) * size)?
                }
            },
            Location::Indirect { address, offset } => {
                let row = |lane| match register.region {
                    Region::AddressedRows { width, .. } => lane / usize::from(width.max(1)),
                    _ => 0,
                };
                Place::Indirect(Box::new(std::array::from_fn(|lane| {
                    let subregister = (usize::from(address) + row(lane)) % MAX_LANES;
                    (
                        subregister,
                        i32::from(offset) + (element(lane) * size) as i32,
                    )
                })))
            }
            Location::Gathered { .. } => return Err(Cause::Invalid),
        };
        Ok(Self {
            negate: register.negate,
            invert: register.invert,
            absolute: register.absolute,
            ..Self::new(place, data_type)
        })
    }

    fn immediate(data_type: DataType, bits: u64) -> Self {
        let vector = |data_type, element: &dyn Fn(usize) -> u64| {
            Self::new(
                Place::Constants(Box::new(std::array::from_fn(element))),
                data_type,
            )
        };
        let nibble = |lane: usize| bits >> (lane % 8 * 4) & 0xf;
        match data_type {
            DataType::UV => vector(DataType::UW, &nibble),
            DataType::V => vector(DataType::W, &|lane| {
                (nibble(lane) ^ 8).wrapping_sub(8) & 0xffff
            }),
            DataType::VF => vector(DataType::F, &|lane| {
                tiny_float(bits >> (lane % 4 * 8) & 0xff)
            }),
            _ => Self::new(
                Place::Constant(bits & ones(data_type.size().into())),
                data_type,
            ),
        }
    }

    pub(super) fn has_modifier(&self) -> bool {
        self.negate || self.invert || self.absolute
    }

    /// Changes its type to the unsigned integer of the same size.
    pub(super) fn take_as_bits(&mut self) {
        self.data_type = match self.size {
            1 => DataType::UB,
            2 => DataType::UW,
            4 => DataType::UD,
            _ => DataType::UQ,
        };
    }

    pub(super) fn is_accumulator(&self) -> bool {
        self.starts_in(ACCUMULATORS..GENERAL)
    }

    /// Whether its first lane lies in these bytes of the registers.
    pub(super) fn starts_in(&self, bytes: std::ops::Range<usize>) -> bool {
        match &self.place {
            Place::Linear { start, .. } => bytes.contains(start),
            Place::Listed(offsets) => bytes.contains(&offsets[0]),
            _ => false,
        }
    }

    /// Reads as many lanes as `values` has, and returns whether any bit of them is unknown.
    #[inline]
    pub(super) fn read(&self, registers: &Tracked, values: &mut [u64]) -> bool {
        match (&self.place, self.size) {
            (&Place::Constant(bits), _) => {
                values.fill(bits);
                false
            }
            (&Place::Linear { start, step: 0 }, size) => {
                let word = registers.word(start, size);
                values.fill(word.bits);
                word.unknown != 0
            }
            (&Place::Linear { start, step }, 1) => read_linear::<1>(registers, start, step, values),
            (&Place::Linear { start, step }, 2) => read_linear::<2>(registers, start, step, values),
            (&Place::Linear { start, step }, 4) => read_linear::<4>(registers, start, step, values),
            (&Place::Linear { start, step }, 8) => read_linear::<8>(registers, start, step, values),
            (Place::Constants(lanes), _) => {
                values.copy_from_slice(&lanes[..values.len()]);
                false
            }
            (Place::Listed(offsets), 2) => read_listed::<2>(registers, offsets, values),
            (Place::Listed(offsets), 4) => read_listed::<4>(registers, offsets, values),
            _ => {
                let mut unknown = 0;
                for (lane, value) in values.iter_mut().enumerate() {
                    let word = self.read_lane(registers, lane);
                    *value = word.bits;
                    unknown |= word.unknown;
                }
                unknown != 0
            }
        }
    }

    #[inline]
    pub(super) fn read_lane(&self, registers: &Tracked, lane: usize) -> Word {
        match &self.place {
            Place::Constant(bits) => Word::known(*bits),
            Place::Constants(lanes) => Word::known(lanes[lane]),
            _ => match self.offset_of(registers, lane) {
                Some(offset) => registers.word(offset, self.size),
                None => Word::UNKNOWN.masked(ones(self.size)),
            },
        }
    }

    /// Writes known values to the lanes in `mask`.
    #[inline]
    pub(super) fn write(
        &self,
        registers: &mut Tracked,
        values: &[u64],
        mask: u32,
    ) -> Result<(), Cause> {
        match (&self.place, self.size) {
            (Place::Null, _) => {}
            (&Place::Linear { start, step }, 2) => {
                write_linear::<2>(registers, start, step, values, mask)
            }
            (&Place::Linear { start, step }, 4) => {
                write_linear::<4>(registers, start, step, values, mask)
            }
            (&Place::Linear { start, step }, 8) => {
                write_linear::<8>(registers, start, step, values, mask)
            }
            _ => {
                for lane in lanes_of(mask) {
                    self.write_lane(registers, lane, Word::known(values[lane]))?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn write_lane(
        &self,
        registers: &mut Tracked,
        lane: usize,
        word: Word,
    ) -> Result<(), Cause> {
        if !matches!(self.place, Place::Null) {
            let offset = self
                .offset_of(registers, lane)
                .ok_or(Cause::UnknownAddress)?;
            registers.set_word(offset, self.size, word);
        }
        Ok(())
    }

    /// `None` if the lane is in no register, or its address is unknown.
    #[inline]
    pub(super) fn offset_of(&self, registers: &Tracked, lane: usize) -> Option<usize> {
        match &self.place {
            Place::Null | Place::Constant(_) | Place::Constants(_) => None,
            Place::Linear { start, step } => Some(start + lane * step),
            Place::Listed(offsets) => Some(offsets[lane]),
            Place::Indirect(lanes) => {
                let (subregister, offset) = lanes[lane];
                let address = registers.word(ADDRESS + 2 * subregister, 2).value()?;
                let offset = GENERAL + usize::from((address as u16).wrapping_add(offset as u16));
                (offset + self.size <= registers.len()).then_some(offset)
            }
        }
    }
}

impl Place {
    /// No lane's offset may be past `last`.
    pub(super) fn direct(
        lanes: usize,
        last: usize,
        offset: impl Fn(usize) -> usize,
    ) -> Result<Self, Cause> {
        let offsets: [usize; MAX_LANES] = std::array::from_fn(|lane| offset(lane.min(lanes - 1)));
        if offsets.iter().any(|&offset| offset > last) {
            return Err(Cause::Invalid);
        }
        let (start, step) = (offsets[0], offsets[1].saturating_sub(offsets[0]));
        Ok(
            if (0..lanes).all(|lane| offsets[lane] == start + lane * step) {
                Self::Linear { start, step }
            } else {
                Self::Listed(Box::new(offsets))
            },
        )
    }
}

/// Widens a float of one sign bit, three exponent bits and four mantissa bits to single precision.
fn tiny_float(bits: u64) -> u64 {
    let (sign, magnitude) = (bits >> 7 << 31, bits & 0x7f);
    match magnitude {
        0 => sign,
        _ => sign | ((magnitude << 19) + (124 << 23)),
    }
}

#[inline]
fn widen<const SIZE: usize>(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..SIZE].copy_from_slice(&bytes[..SIZE]);
    u64::from_le_bytes(word)
}

#[inline]
fn read_linear<const SIZE: usize>(
    registers: &Tracked,
    start: usize,
    step: usize,
    values: &mut [u64],
) -> bool {
    let span = start..start + (values.len() - 1) * step + SIZE;
    let (bytes, unknown) = (&registers.bytes[span.clone()], &registers.unknown[span]);
    let mut unknown_bits = 0;
    if step == SIZE {
        let elements = bytes.chunks_exact(SIZE).zip(unknown.chunks_exact(SIZE));
        for (value, (bytes, unknown)) in values.iter_mut().zip(elements) {
            *value = widen::<SIZE>(bytes);
            unknown_bits |= widen::<SIZE>(unknown);
        }
    } else {
        for (lane, value) in values.iter_mut().enumerate() {
            *value = widen::<SIZE>(&bytes[lane * step..]);
            unknown_bits |= widen::<SIZE>(&unknown[lane * step..]);
        }
    }
    unknown_bits != 0
}

#[inline]
fn read_listed<const SIZE: usize>(
    registers: &Tracked,
    offsets: &[usize; MAX_LANES],
    values: &mut [u64],
) -> bool {
    let mut unknown_bits = 0;
    for (value, &offset) in values.iter_mut().zip(offsets) {
        *value = widen::<SIZE>(&registers.bytes[offset..]);
        unknown_bits |= widen::<SIZE>(&registers.unknown[offset..]);
    }
    unknown_bits != 0
}

#[inline]
fn write_linear<const SIZE: usize>(
    registers: &mut Tracked,
    start: usize,
    step: usize,
    values: &[u64],
    mask: u32,
) {
    let span = start..start + (values.len() - 1) * step + SIZE;
    let (bytes, unknown) = (
        &mut registers.bytes[span.clone()],
        &mut registers.unknown[span],
    );
    if step == SIZE && mask == lane_mask(values.len()) {
        for (element, value) in bytes.chunks_exact_mut(SIZE).zip(values) {
            element.copy_from_slice(&value.to_le_bytes()[..SIZE]);
        }
        unknown.fill(0);
        return;
    }
    for lane in lanes_of(mask) {
        bytes[lane * step..][..SIZE].copy_from_slice(&values[lane].to_le_bytes()[..SIZE]);
        unknown[lane * step..][..SIZE].fill(0);
    }
}

/// The value of an operand's bits, before its modifiers.
#[inline]
pub(super) fn extend(operand: &Operand, bits: u64) -> i128 {
    i128::from(bits ^ operand.sign) - i128::from(operand.sign)
}

/// The values that an operand's type can hold.
#[inline]
pub(super) fn limits(operand: &Operand) -> (i128, i128) {
    let least = -i128::from(operand.sign);
    (least, least + i128::from(ones(operand.size)))
}
