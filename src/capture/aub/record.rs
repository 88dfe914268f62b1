//! The records of an AUB file.

use nom::bytes::complete::take;
use nom::combinator::rest;
use nom::number::complete::{le_u32, le_u64};
use nom::{IResult, Parser};

/// Bits 31:23 of a header: the two opcodes that frame records.
const LEGACY: u32 = 0x1c1;
const MEMORY_TRACE: u32 = 0x1ee;

const HEADER: u32 = 0xe085;
const BLOCK: u32 = 0xe0c1;
const VERSION: u32 = 0xf70e;
const MEMORY_WRITE: u32 = 0xf706;
const SCATTERED_WRITE: u32 = 0xf70b;
const REGISTER_WRITE: u32 = 0xf703;
const COMMENT: u32 = 0xf708;
/// Polls, compares, reserved regions and requests for dumps: they change nothing that a command can see.
const INERT: [u32; 7] = [0xf702, 0xf704, 0xf705, 0xf70d, 0xf710, 0xe094, 0xe095];

const SCATTER_SLOTS: usize = 63;
const SCATTER_SLOT_BYTES: usize = 12;

pub(super) enum Record<'a> {
    Header {
        program: &'a [u8],
        comment: &'a [u8],
    },
    Version {
        device: u8,
        tool: u8,
        product: &'a [u8],
        text: &'a [u8],
    },
    Block {
        operation: u8,
        ring: u8,
        memory: u8,
        address: u64,
        data: &'a [u8],
    },
    MemoryWrite {
        target: Target,
        address: u64,
        data: &'a [u8],
    },
    ScatteredWrite {
        target: Target,
        pieces: Vec<(u64, &'a [u8])>,
    },
    RegisterWrite {
        offset: u32,
        value: u32,
    },
    Comment(&'a [u8]),
    Inert,
    Unknown,
    /// Its fields or data do not fit its length.
    Malformed,
}

/// Which memory a write goes to, and what the writer says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Target {
    pub space: u8,
    pub hint: u8,
}

impl Target {
    fn new(flags: u32) -> Self {
        Self {
            space: (flags >> 28) as u8,
            hint: (flags >> 20) as u8,
        }
    }
}

pub(super) enum FramingError {
    /// The file ends before this many bytes.
    Cut {
        wanted: usize,
    },
    NotARecord,
}

impl FramingError {
    /// How many bytes it takes to tell whether this is damage, and how far that reaches.
    pub fn wanted(&self) -> usize {
        match self {
            Self::Cut { wanted } => *wanted,
            Self::NotARecord => usize::MAX,
        }
    }
}

/// The record that starts `input`, and its length in bytes.
#[inline(always)]
pub(super) fn parse(input: &[u8]) -> Result<(Record<'_>, usize), FramingError> {
    let dword = |index: usize| {
        input
            .as_chunks()
            .0
            .get(index)
            .map(|bytes| u32::from_le_bytes(*bytes))
    };
    let header = dword(0).ok_or(FramingError::Cut { wanted: 4 })?;
    let fields = 4 * match header >> 23 {
        LEGACY => (header & 0xffff) as usize + 2,
        MEMORY_TRACE => (header & 0xffff) as usize + 1,
        _ => return Err(FramingError::NotARecord),
    };
    let trailing = if header >> 16 == BLOCK && fields >= 20 {
        dword(4).unwrap_or(0) as usize
    } else {
        0
    };
    let length = fields.saturating_add(trailing.div_ceil(4).saturating_mul(4));
    let body = input
        .get(4..length)
        .ok_or(FramingError::Cut { wanted: length })?;
    let parsed = match header >> 16 {
        MEMORY_WRITE => memory_write(body),
        REGISTER_WRITE => register_write(body),
        SCATTERED_WRITE => scattered_write(body),
        BLOCK => block(body, fields - 4),
        HEADER => legacy_header(body),
        VERSION => version(body),
        COMMENT => (le_u32, rest)
            .map(|(_, text)| Record::Comment(until_nul(text)))
            .parse(body),
        other if INERT.contains(&other) => Ok((body, Record::Inert)),
        _ => Ok((body, Record::Unknown)),
    };
    Ok((
        parsed.map_or(Record::Malformed, |(_, record)| record),
        length,
    ))
}

/// Whether `input` starts with the header of a known record, whole or not.
pub(super) fn starts_record(input: &[u8]) -> bool {
    let kind = input
        .first_chunk()
        .map_or(0, |bytes| u32::from_le_bytes(*bytes) >> 16);
    [
        HEADER,
        BLOCK,
        VERSION,
        MEMORY_WRITE,
        SCATTERED_WRITE,
        REGISTER_WRITE,
        COMMENT,
    ]
    .contains(&kind)
        || INERT.contains(&kind)
}

/// The first offset in `input`, up to `reach`, where records can be trusted again: a well-formed one, followed by another or the end.
pub(super) fn resynchronise(input: &[u8], reach: usize) -> Option<usize> {
    let last_bytes = memchr::memchr2_iter(
        (MEMORY_WRITE >> 8) as u8,
        (BLOCK >> 8) as u8,
        &input[..reach.min(input.len())],
    );
    last_bytes
        .filter_map(|last| last.checked_sub(3))
        .find(|&start| {
            starts_record(&input[start..])
                && match parse(&input[start..]) {
                    Ok((Record::Malformed, _)) | Err(_) => false,
                    Ok((_, length)) => {
                        start + length == input.len() || starts_record(&input[start + length..])
                    }
                }
        })
}

type Parsed<'a> = IResult<&'a [u8], Record<'a>, ()>;

#[inline]
fn memory_write(body: &[u8]) -> Parsed<'_> {
    let (body, (address, flags, size)) = (le_u64, le_u32, le_u32).parse(body)?;
    take(size)
        .map(|data| Record::MemoryWrite {
            target: Target::new(flags),
            address,
            data,
        })
        .parse(body)
}

fn scattered_write(body: &[u8]) -> Parsed<'_> {
    let (mut data, (flags, mut slots)) =
        (le_u32, take(SCATTER_SLOTS * SCATTER_SLOT_BYTES)).parse(body)?;
    let mut pieces = Vec::new();
    for _ in 0..flags >> 4 & 0xffff {
        let (address, size, piece);
        (slots, (address, size)) = (le_u64, le_u32).parse(slots)?;
        (data, piece) = take(size).parse(data)?;
        pieces.push((address, piece));
    }
    Ok((
        data,
        Record::ScatteredWrite {
            target: Target::new(flags),
            pieces,
        },
    ))
}

fn register_write(body: &[u8]) -> Parsed<'_> {
    const MMIO: u32 = 0;
    let (body, (offset, flags, _mask, value)) = (le_u32, le_u32, le_u64, le_u32).parse(body)?;
    Ok((
        body,
        if flags >> 28 == MMIO {
            Record::RegisterWrite { offset, value }
        } else {
            Record::Inert
        },
    ))
}

fn block(body: &[u8], field_bytes: usize) -> Parsed<'_> {
    let (body, fields) = take(field_bytes).parse(body)?;
    let (fields, (flags, _subtype, low, size)) = (le_u32, le_u32, le_u32, le_u32).parse(fields)?;
    let high = fields
        .first_chunk()
        .map_or(0, |high| u32::from_le_bytes(*high));
    let [operation, ring, memory, _] = flags.to_le_bytes();
    let address = u64::from(high) << 32 | u64::from(low);
    take(size)
        .map(|data| Record::Block {
            operation,
            ring,
            memory,
            address,
            data,
        })
        .parse(body)
}

fn legacy_header(body: &[u8]) -> Parsed<'_> {
    let (body, (_version, program, _time, size)) =
        (le_u32, take(32_usize), le_u64, le_u32).parse(body)?;
    let comment = body.get(..size as usize).unwrap_or(body);
    Ok((
        body,
        Record::Header {
            program: until_nul(program),
            comment: until_nul(comment),
        },
    ))
}

fn version(body: &[u8]) -> Parsed<'_> {
    let (body, (_version, flags, product, text)) =
        (le_u32, le_u32, take(8_usize), rest).parse(body)?;
    Ok((
        body,
        Record::Version {
            device: (flags >> 8) as u8,
            tool: (flags >> 28) as u8,
            product: until_nul(product),
            text: until_nul(text),
        },
    ))
}

fn until_nul(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(0, text).unwrap_or(text.len())]
}
