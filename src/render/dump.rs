//! Rows of GPU memory, in the layout of freedreno's computerator.

use serde::Serialize;

use super::cells::Cells;
use super::json::{Hex, write_line};
use super::{Palette, Text};
use crate::analysis::dump::{Moment, Row};
use crate::capture::Space;
use crate::machine::Writer;

pub(crate) struct RowWriter<'a> {
    pub moment: &'a Moment,
    pub palette: Palette,
    pub as_floats: bool,
    pub offsets: bool,
}

#[derive(Serialize)]
struct Line {
    submission: u64,
    space: &'static str,
    address: Hex,
    #[serde(flatten)]
    contents: Contents,
    #[serde(skip_serializing_if = "Option::is_none")]
    written_by: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Contents {
    Dwords(Vec<u32>),
    Floats(Vec<Float>),
    Missing(u64),
    Unknown(u64),
}

/// JSON has no number for infinities and NaN.
#[derive(Serialize)]
#[serde(untagged)]
enum Float {
    Finite(f32),
    Named(String),
}

impl RowWriter<'_> {
    pub fn heading(&self, out: &mut Vec<u8>) {
        let Moment {
            submission,
            draw,
            is_after,
            ..
        } = self.moment;
        let draw = draw
            .map(|draw| format!("draw {draw}, "))
            .unwrap_or_default();
        let heading = format!(
            "{} {} {draw}submission {} ({}):",
            self.space().to_uppercase(),
            if *is_after { "after" } else { "at" },
            submission.number,
            submission.engine
        );
        self.palette.emphasis.write(&heading, out);
        out.push(b'\n');
    }

    pub fn text(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        let (Row::Data { address, .. } | Row::Hole { address, .. } | Row::Unknown { address, .. }) =
            row;
        if self.offsets {
            out.hex(*address).str(":");
        }
        match row {
            Row::Data {
                bytes, written_by, ..
            } => {
                for (index, dword) in dwords(bytes).enumerate() {
                    out.push(if index == 0 { b'\t' } else { b' ' });
                    self.cell(dword, out);
                }
                if let Some(writer) = written_by.filter(|_| self.offsets) {
                    out.display(format_args!("\tfrom {writer}"));
                }
            }
            Row::Unknown { length, cause, .. } => self
                .palette
                .error
                .write(&format!("\t{length} bytes are unknown: {cause}"), out),
            Row::Hole { length: 1, .. } => self
                .palette
                .error
                .write("\t1 byte is not in the capture", out),
            Row::Hole { length, .. } => self
                .palette
                .error
                .write(&format!("\t{length} bytes are not in the capture"), out),
        }
        out.push(b'\n');
    }

    pub fn json(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        let float = |dword: u32| match f32::from_bits(dword) {
            number if number.is_finite() => Float::Finite(number),
            number => Float::Named(number.to_string()),
        };
        let (address, contents) = match row {
            Row::Data { address, bytes, .. } if self.as_floats => (
                address,
                Contents::Floats(dwords(bytes).map(float).collect()),
            ),
            Row::Data { address, bytes, .. } => {
                (address, Contents::Dwords(dwords(bytes).collect()))
            }
            Row::Hole { address, length } => (address, Contents::Missing(*length)),
            Row::Unknown {
                address, length, ..
            } => (address, Contents::Unknown(*length)),
        };
        let (written_by, cause) = match row {
            Row::Data { written_by, .. } => (written_by.and_then(Writer::draw), None),
            Row::Unknown { cause, .. } => (None, Some(cause.to_string())),
            Row::Hole { .. } => (None, None),
        };
        write_line(
            &Line {
                submission: self.moment.submission.number,
                space: self.space(),
                address: Hex(*address),
                contents,
                written_by,
                cause,
            },
            out,
        );
    }

    fn cell(&self, dword: u32, out: &mut Vec<u8>) {
        let cells = match self.as_floats {
            true => Cells::floats(self.offsets),
            false => Cells::Hex,
        };
        cells.write(Some(dword), out);
    }

    fn space(&self) -> &'static str {
        match self.moment.space {
            Space::Ggtt => "ggtt",
            Space::Ppgtt => "ppgtt",
        }
    }
}

pub(super) fn dwords(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|bytes| u32::from_le_bytes(*bytes))
}
