//! A buffer's contents: the kernel's ascii85, with or without zlib inside.
//!
//! Each group is one 32-bit word that is stored little-endian, which stock ascii85 decoders
//! get backwards.

use std::io;
use std::ops::Range;

use flate2::{Decompress, FlushDecompress, Status};

use super::builder::Builder;
use super::lines::{Line, Lines};
use crate::capture::PAGE_SIZE;

/// Characters decoded at a time, so that a line of any length needs little memory.
const SLICE_SIZE: usize = 16 << 10;
const INFLATE_SIZE: usize = 64 << 10;
/// No mail program or terminal wraps lines shorter than this.
const NARROWEST_WRAP: usize = 40;

/// How the end of the data is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    Zlib,
    /// Plain data of a stated size.
    Sized(u64),
    /// Plain data of no stated size, which is always whole pages.
    Pages,
}

pub(super) fn is_ascii85(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| matches!(byte, b'!'..=b'u' | b'z'))
}

#[derive(Default)]
struct Ascii85 {
    group: u64,
    digits: u8,
}

impl Ascii85 {
    fn decode(&mut self, text: &[u8], words: &mut Vec<u8>) -> Result<(), String> {
        for &byte in text {
            match byte {
                b'z' if self.digits == 0 => words.extend_from_slice(&[0; 4]),
                b'!'..=b'u' => {
                    self.group = self.group * 85 + u64::from(byte - b'!');
                    self.digits += 1;
                    if self.digits == 5 {
                        let word = u32::try_from(self.group)
                            .map_err(|_| "has an ascii85 group above 32 bits")?;
                        words.extend_from_slice(&word.to_le_bytes());
                        *self = Self::default();
                    }
                }
                // What is left of a line break after a paste has been reflowed.
                b' ' => {}
                _ => {
                    return Err(format!(
                        "has a stray '{}' in its ascii85",
                        byte.escape_ascii()
                    ));
                }
            }
        }
        Ok(())
    }
}

struct Decoder<'a> {
    builder: &'a mut Builder,
    start: usize,
    framing: Framing,
    ascii85: Ascii85,
    zlib: Option<Decompress>,
    zlib_ended: bool,
}

impl Decoder<'_> {
    fn len(&self) -> usize {
        self.builder.position() - self.start
    }

    fn is_whole(&self) -> bool {
        match self.framing {
            Framing::Zlib => self.zlib_ended,
            Framing::Sized(size) => self.len() as u64 >= size,
            Framing::Pages => {
                self.ascii85.digits == 0 && self.len() > 0 && self.len().is_multiple_of(PAGE_SIZE)
            }
        }
    }

    /// Whether `line` is more of this data, wrapped by a paste or by Linux 6.13's Xe.
    fn continues_on(&self, line: &Line) -> bool {
        let may_go_on = !self.is_whole()
            || (self.framing == Framing::Pages && line.bytes.len() >= NARROWEST_WRAP);
        // Module parameters follow the last buffer, and happen to be valid ascii85.
        may_go_on && !line.bytes.starts_with(b"i915.") && is_ascii85(line.bytes)
    }

    fn feed(&mut self, text: &[u8]) -> io::Result<Result<(), String>> {
        let mut words = Vec::new();
        for slice in text.chunks(SLICE_SIZE) {
            words.clear();
            let decoded = self.ascii85.decode(slice, &mut words);
            let kept = self.keep(&words)?;
            if let Err(why) = kept.and(decoded) {
                return Ok(Err(why));
            }
        }
        Ok(Ok(()))
    }

    fn keep(&mut self, bytes: &[u8]) -> io::Result<Result<(), String>> {
        match self.framing {
            Framing::Zlib => self.inflate(bytes),
            Framing::Sized(size) if (self.len() + bytes.len()) as u64 > size => {
                let room = size as usize - self.len();
                let kept = self.builder.append(self.start, &bytes[..room])?;
                Ok(kept.and(Err("is longer than its stated length".to_owned())))
            }
            Framing::Sized(_) | Framing::Pages => self.builder.append(self.start, bytes),
        }
    }

    fn inflate(&mut self, mut bytes: &[u8]) -> io::Result<Result<(), String>> {
        let zlib = self.zlib.get_or_insert_with(|| Decompress::new(true));
        let mut output = vec![0; INFLATE_SIZE];
        // What follows the end of the stream pads it to a whole word.
        while !self.zlib_ended {
            let before = (zlib.total_in(), zlib.total_out());
            let status = zlib.decompress(bytes, &mut output, FlushDecompress::None);
            let read = (zlib.total_in() - before.0) as usize;
            let written = (zlib.total_out() - before.1) as usize;
            bytes = &bytes[read..];
            if let Err(why) = self.builder.append(self.start, &output[..written])? {
                return Ok(Err(why));
            }
            match status {
                Ok(Status::StreamEnd) => self.zlib_ended = true,
                Ok(_) if read == 0 && written == 0 => break,
                Ok(_) => {}
                Err(error) => {
                    return Ok(Err(format!(
                        "is corrupt and may be wrong throughout ({error})"
                    )));
                }
            }
        }
        Ok(Ok(()))
    }
}

/// Decodes a small blob that is no buffer, as far as it is sound and within `limit` bytes.
pub(super) fn read_aside(lines: &mut Lines, text: &[u8], limit: usize) -> Vec<u8> {
    let (mut ascii85, mut bytes) = (Ascii85::default(), Vec::new());
    let wrapped = std::iter::from_fn(|| lines.next_if(|line| is_ascii85(line.bytes)));
    let pieces = std::iter::once(text).chain(wrapped.map(|line| line.bytes));
    for slice in pieces.flat_map(|piece| piece.chunks(SLICE_SIZE)) {
        if ascii85.decode(slice, &mut bytes).is_err() || bytes.len() >= limit {
            break;
        }
    }
    bytes
}

/// Decodes `text`, and any wrapped lines after it, into the dump's contents. Damage ends the
/// data and is reported against `label`.
pub(super) fn read(
    builder: &mut Builder,
    lines: &mut Lines,
    text: &[u8],
    framing: Framing,
    label: &str,
) -> io::Result<Range<usize>> {
    let start = builder.position();
    let mut decoder = Decoder {
        builder,
        start,
        framing,
        ascii85: Ascii85::default(),
        zlib: None,
        zlib_ended: false,
    };
    let mut outcome = decoder.feed(text)?;
    while outcome.is_ok()
        && let Some(line) = lines.next_if(|line| decoder.continues_on(line))
    {
        decoder.builder.problems.line = line.number;
        outcome = decoder.feed(line.bytes)?;
    }
    let damage = outcome
        .err()
        .or_else(|| (!decoder.is_whole()).then(|| "is cut short".to_owned()));
    let kept = decoder.len();
    if let Some(why) = damage {
        builder
            .problems
            .add(format!("the data of {label} {why}; {kept} bytes were kept"));
        while lines.next_if(|line| is_ascii85(line.bytes)).is_some() {}
    }
    Ok(start..start + kept)
}
