//! What follows a buffer's header: one ascii85 line, or rows of hexadecimal.

use std::io;
use std::ops::Range;

use super::shapes::{BufferHeader, HexRow, hex_row};
use crate::capture::PAGE_SIZE;
use crate::capture::dump::builder::Builder;
use crate::capture::dump::lines::{Line, Lines};
use crate::capture::dump::payload::{self, Framing};
use crate::capture::dump::syntax::stored;
use crate::capture::dump::{Buffer, BufferKind, NoContents};

/// How many lines may stand between two rows of one buffer.
const MAX_INTERRUPTION: usize = 16;
/// What may stand between a header and its data. The second is from Intel's out-of-tree driver.
const REMARKS: [&str; 2] = ["gtt_page_sizes", "metadata UUIDs:"];

pub(super) fn read(
    builder: &mut Builder,
    lines: &mut Lines,
    header: &BufferHeader,
) -> io::Result<()> {
    let label = format!("{} at {:#x}", stored(header.name), header.address);
    while lines.next_if(is_remark).is_some() {}
    if let Some(line) = lines.next_if(|line| matches!(line.bytes, [b':' | b'~', ..])) {
        builder.problems.line = line.number;
        let framing = if line.bytes[0] == b':' {
            Framing::Zlib
        } else {
            Framing::Pages
        };
        let contents = payload::read(builder, lines, &line.bytes[1..], framing, &label)?;
        builder.add_buffer(piece(header, 0, Ok(contents)));
        return Ok(());
    }
    read_rows(builder, lines, header, &label)
}

/// A list of UUIDs may be longer than any other text, so only its start is read.
fn is_remark(line: &Line) -> bool {
    REMARKS.iter().any(|key| {
        let start = line.bytes.get(..key.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(key.as_bytes()))
    })
}

/// The part of a buffer from `offset` on. Only the first part is a place to start decoding.
fn piece(header: &BufferHeader, offset: u64, contents: Result<Range<usize>, NoContents>) -> Buffer {
    let global = !matches!(header.kind, BufferKind::Batch | BufferKind::User);
    Buffer {
        engine: header.engine,
        name: stored(header.name),
        kind: match (offset, global) {
            (0, _) => header.kind,
            (_, true) => BufferKind::Other,
            (_, false) => BufferKind::User,
        },
        global,
        address: header.address.checked_add(offset),
        address_mask: u64::MAX,
        size: contents.as_ref().map_or(0, |range| range.len() as u64),
        contents,
    }
}

/// The next row, looking past a few other lines: damaged rows, or a paste's `[...]`.
fn next_row(lines: &mut Lines) -> Option<(usize, HexRow)> {
    let mut ahead = lines.clone();
    for skipped in 0..MAX_INTERRUPTION {
        let line = ahead.next()?;
        match hex_row(line.bytes) {
            Some(row) if skipped > 0 && row.offset == 0 => break,
            Some(row) => {
                *lines = ahead;
                return Some((line.number, row));
            }
            None if super::is_landmark(&line.words()?) => break,
            None => {}
        }
    }
    None
}

/// Rows that are missing leave a gap between two pieces. They are never made up as zeros.
fn read_rows(
    builder: &mut Builder,
    lines: &mut Lines,
    header: &BufferHeader,
    label: &str,
) -> io::Result<()> {
    let first = builder.position();
    let (mut start, mut start_offset) = (first, 0_u64);
    let mut expected = 0_u64;
    while let Some((number, row)) = next_row(lines) {
        builder.problems.line = number;
        let offset = u64::from(row.offset);
        if offset != expected {
            builder.problems.add(format!(
                "the rows of {label} jump from offset {expected:#x} to {offset:#x}"
            ));
            if offset < expected {
                continue;
            }
            builder.add_buffer(piece(header, start_offset, Ok(start..builder.position())));
            (start, start_offset) = (builder.position(), offset);
        }
        expected = offset + 4 * row.words.len() as u64;
        for word in row.words {
            if let Err(why) = builder.append(first, &word.to_le_bytes())? {
                builder.problems.add(format!("the data of {label} {why}"));
                builder.add_buffer(piece(header, start_offset, Ok(start..builder.position())));
                while next_row(lines).is_some() {}
                return Ok(());
            }
        }
    }
    // Old kernels print only the start of their own pages, but all of a batch or ring.
    let is_printed_whole = matches!(header.kind, BufferKind::Batch | BufferKind::Ring);
    if expected == 0 {
        builder
            .problems
            .add(format!("the data of {label} is missing"));
    } else if is_printed_whole && !expected.is_multiple_of(PAGE_SIZE as u64) {
        builder.problems.add(format!(
            "the data of {label} is cut short at offset {expected:#x}"
        ));
    }
    let contents = if expected == 0 {
        Err(NoContents::NotInFile)
    } else {
        Ok(start..builder.position())
    };
    builder.add_buffer(piece(header, start_offset, contents));
    Ok(())
}
