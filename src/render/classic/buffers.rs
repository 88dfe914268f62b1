//! Constants, vertices and indices as rows of numbers.

use std::hash::BuildHasher;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use crate::capture::Space;
use crate::machine::{Memory, Unknown, Writer};
use crate::model::Buffer;
use crate::render::{Sink, Text};

/// Printed of any one buffer; `dump` reaches the rest.
pub(super) const MAX_BUFFER_BYTES: u64 = 16 << 20;
/// Read at a time, so that a large buffer is never held whole.
const STEP_BYTES: u64 = 16 << 10;
const DWORDS_PER_ROW: u64 = 8;
const INDICES_PER_ROW: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// A row also ends at each multiple of this, unless it is 0.
    pub pitch: u32,
    pub limit: Option<u64>,
}

/// The text of recent dwords. Most constants are those of the draw before, and finding a float's digits is slow.
pub(super) struct Cells {
    floats: bool,
    recent: Box<[Cell; 1 << Self::INDEX_BITS]>,
    /// Whole rows of constants repeat too, and one copy is quicker than eight.
    recent_rows: Vec<(Row, Vec<u8>)>,
    /// Where the last two buffers lay in this process.
    recent_starts: [usize; 2],
}

type Row = [u8; 4 * DWORDS_PER_ROW as usize];

#[derive(Clone, Copy, Default)]
struct Cell {
    dword: u32,
    /// It is 0 until the cell is used.
    length: u8,
    text: [u8; 27],
}

impl Cells {
    const INDEX_BITS: u32 = 9;
    const ROWS: usize = 128;

    pub fn new(floats: bool) -> Self {
        let recent = Box::new([Cell::default(); 1 << Self::INDEX_BITS]);
        Self {
            floats,
            recent,
            recent_rows: vec![Default::default(); Self::ROWS],
            recent_starts: [0; 2],
        }
    }

    /// Drivers lay each draw's constants behind those of the last. Fetching them early saves a tenth of a decode of small draws.
    fn fetch_ahead(&mut self, bytes: &[u8]) {
        const CACHE_LINE: usize = 64;
        let (start, [last, before_last]) = (bytes.as_ptr().addr(), self.recent_starts);
        self.recent_starts = [start, last];
        let step = start.wrapping_sub(before_last);
        for offset in (0..bytes.len().min(4 * CACHE_LINE) + CACHE_LINE).step_by(CACHE_LINE) {
            prefetch_index(bytes, step.wrapping_add(offset));
        }
    }

    fn write_row(&mut self, row: &Row, text: &mut Vec<u8>) {
        let index = FxBuildHasher.hash_one(row) as usize % Self::ROWS;
        let (known, line) = &self.recent_rows[index];
        if known == row && !line.is_empty() {
            return text.extend_from_slice(line);
        }
        let start = text.len();
        text.push(b' ');
        for dword in row.as_chunks().0 {
            self.write(u32::from_le_bytes(*dword), text);
        }
        text.push(b'\n');
        let (known, line) = &mut self.recent_rows[index];
        *known = *row;
        text[start..].clone_into(line);
    }

    #[inline]
    fn write(&mut self, dword: u32, text: &mut Vec<u8>) {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        let index = dword.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - Self::INDEX_BITS);
        let (cell, start) = (&mut self.recent[index as usize], text.len());
        if cell.dword == dword && cell.length > 0 {
            text.extend_from_slice(&cell.text);
            return text.truncate(start + usize::from(cell.length));
        }
        write_cell(dword, self.floats, text.str("   "));
        if let Some(room) = cell.text.get_mut(..text.len() - start) {
            room.copy_from_slice(&text[start..]);
            (cell.dword, cell.length) = (dword, room.len() as u8);
        }
    }
}

pub(super) fn write_dwords(
    buffer: &Buffer,
    rows: Rows,
    cells: &mut Cells,
    memory: &mut Memory<'_>,
    out: &mut dyn Sink,
) {
    let (mut column, mut in_element, mut rows_left) = (0, 0, rows.limit.unwrap_or(u64::MAX));
    let end = read_in_steps(buffer, memory, out, &mut |mut bytes, text| {
        cells.fetch_ahead(bytes);
        while rows.pitch == 0
            && column == 0
            && rows_left > 0
            && let Some((row, rest)) = bytes.split_first_chunk()
        {
            cells.write_row(row, text);
            (bytes, rows_left) = (rest, rows_left - 1);
        }
        let (whole, rest) = bytes.as_chunks();
        let last = (!rest.is_empty()).then(|| little_endian(rest));
        for cell in whole
            .iter()
            .map(|cell| u32::from_le_bytes(*cell))
            .chain(last)
        {
            if rows_left == 0 {
                return false;
            } else if column == 0 {
                text.push(b' ');
            }
            cells.write(cell, text);
            (column, in_element) = (column + 1, in_element + 4);
            let ends_element = rows.pitch != 0 && in_element >= rows.pitch;
            if ends_element {
                in_element %= rows.pitch;
            }
            if ends_element || column == DWORDS_PER_ROW {
                text.str("\n");
                (column, rows_left) = (0, rows_left - 1);
            }
        }
        true
    });
    if column != 0 {
        out.text().str("\n");
    }
    end.explain(out.text());
}

/// One row of indices, or with `all` as many rows as it takes.
pub(super) fn write_indices(
    buffer: &Buffer,
    bytes_each: u8,
    all: bool,
    memory: &mut Memory<'_>,
    out: &mut dyn Sink,
) {
    let mut written = 0;
    let end = read_in_steps(buffer, memory, out, &mut |bytes, text| {
        for index in bytes.chunks_exact(bytes_each.into()) {
            if written > 0 && written % INDICES_PER_ROW == 0 {
                text.str(if all { "\n" } else { "..." });
                if !all {
                    return false;
                }
            }
            text.right_aligned(itoa::Buffer::new().format(little_endian(index)), 3)
                .str(" ");
            written += 1;
        }
        true
    });
    out.text().str("\n");
    end.explain(out.text());
}

/// A float where the dword is plausibly one, with every digit that it takes to tell it from its neighbours; else hex.
#[inline]
pub(crate) fn write_cell(dword: u32, floats: bool, text: &mut Vec<u8>) {
    let number = f32::from_bits(dword);
    let exponent = (dword >> 23 & 0xff) as i32 - 127;
    if floats && dword == 0 {
        text.str("    0.00");
    } else if floats
        && (number == 0.0 || exponent.abs() <= 30 || dword & 0xffff == 0 && number.is_normal())
    {
        write_float(number, text);
    } else {
        text.hex(dword);
    }
}

fn write_float(number: f32, text: &mut Vec<u8>) {
    let mut digits = zmij::Buffer::new();
    let digits = digits.format_finite(number);
    let has_one_decimal = matches!(digits.as_bytes(), [.., b'.', _]);
    text.right_aligned(digits, 8 - usize::from(has_one_decimal));
    if has_one_decimal {
        text.push(b'0');
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .rev()
        .fold(0, |number, byte| number << 8 | u32::from(*byte))
}

enum End {
    /// With the work that wrote what was shown.
    Done(Option<Writer>),
    Unknown {
        after: u64,
        cause: Unknown,
    },
    NotHeld {
        after: u64,
    },
    Limit,
}

impl End {
    #[inline]
    fn explain(self, text: &mut Vec<u8>) {
        match self {
            Self::Done(None) => text,
            Self::Done(Some(writer)) => text.display(format_args!("  written by {writer}\n")),
            Self::Unknown { after: 0, cause } => {
                text.display(format_args!("  contents unknown: {cause}\n"))
            }
            Self::Unknown { after, cause } => {
                text.display(format_args!("  unknown from byte {after}: {cause}\n"))
            }
            Self::NotHeld { after } => text
                .str("  the capture holds only the first ")
                .decimal(after)
                .str(" bytes\n"),
            Self::Limit => text
                .str("  stopped at the limit of ")
                .decimal(MAX_BUFFER_BYTES >> 20)
                .str(" MiB; `aubscope dump` shows the rest\n"),
        };
    }
}

/// Hands the buffer to `write` piece by piece, for as long as that returns true.
fn read_in_steps(
    buffer: &Buffer,
    memory: &mut Memory<'_>,
    out: &mut dyn Sink,
    write: &mut dyn FnMut(&[u8], &mut Vec<u8>) -> bool,
) -> End {
    if let Some(bytes) = memory.untouched(Space::Ppgtt, buffer.address, buffer.size as usize) {
        write(bytes, out.text());
        return End::Done(None);
    }
    let mut writer = None;
    for offset in (0..buffer.size).step_by(STEP_BYTES as usize) {
        if offset == MAX_BUFFER_BYTES {
            return End::Limit;
        }
        let wanted = STEP_BYTES.min(buffer.size - offset);
        let contents = memory.contents(Space::Ppgtt, buffer.address + offset, wanted as usize);
        let gap = contents.gaps().next();
        let known = gap
            .as_ref()
            .map_or(contents.bytes.len(), |(bytes, _)| bytes.start);
        writer = writer.max(
            contents
                .source(0..known)
                .ok()
                .and_then(|source| source.writer()),
        );
        if !write(&contents.bytes[..known], out.text()) || !out.spill() {
            break;
        }
        let after = offset + known as u64;
        match gap {
            Some((_, Unknown::NotCaptured(_))) => return End::NotHeld { after },
            Some((_, cause)) => {
                return End::Unknown {
                    after,
                    cause: cause.clone(),
                };
            }
            None => {}
        }
    }
    End::Done(writer)
}
