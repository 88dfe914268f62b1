//! A run of a dispatch: its shape, one thread's steps, the listing, the buffers and the counters.

mod json;
mod text;

use std::io::{self, Write};

pub(crate) use json::JsonRun;
pub(crate) use text::TextRun;

use crate::analysis::run::{Buffer, Line, Totals, Written};
use crate::eu::{Incident, LaneValue, Step, SurfaceName};
use crate::isa::instruction::DataType;
use crate::machine::ReadyDispatch;

/// The dispatch that is about to run.
pub(crate) struct Heading<'a> {
    pub draw: u64,
    pub ready: &'a ReadyDispatch<'a>,
}

/// Writes the parts of a run in one format.
pub(crate) trait RunWriter {
    fn heading(&self, heading: &Heading<'_>, out: &mut dyn Write) -> io::Result<()>;
    /// `text` is that of the step's instruction.
    fn step(&self, step: &Step, text: &str, out: &mut dyn Write) -> io::Result<()>;
    fn listing(&self, lines: &[Line], out: &mut dyn Write) -> io::Result<()>;
    fn buffer(
        &self,
        index: usize,
        buffer: &Buffer,
        written: &Written<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()>;
    fn totals(&self, totals: &Totals, out: &mut dyn Write) -> io::Result<()>;
    /// `kind` is `fault`, `stop` or `unknown`.
    fn incident(&self, kind: &str, incident: &Incident, out: &mut dyn Write) -> io::Result<()>;
}

/// How the kernel names `buffer`.
fn binding(buffer: &Buffer) -> String {
    match buffer.surface {
        Some((SurfaceName::Entry(entry), _)) => format!("binding table entry {entry}"),
        Some((SurfaceName::Bindless(offset), _)) => format!("bindless surface {offset:#x}"),
        Some((SurfaceName::InHeap(offset), _)) => format!("surface state {offset:#x}"),
        None => "pointers".into(),
    }
}

/// Floats and signed integers are in decimal, and other bits in hex. A flag has no type.
fn lane_text(value: LaneValue, data_type: Option<DataType>) -> String {
    use DataType::{B, D, DF, F, HF, Q, W};
    let (bits, data_type) = match (value, data_type) {
        (LaneValue::Inactive, _) => return "-".into(),
        (LaneValue::Unknown, _) => return "?".into(),
        (LaneValue::Bits(bits), None) => return bits.to_string(),
        (LaneValue::Bits(bits), Some(data_type)) => (bits, data_type),
    };
    let unused = 64 - u32::from(data_type.bits());
    match data_type {
        HF => format!("{:?}", half::f16::from_bits(bits as u16).to_f32()),
        F => format!("{:?}", f32::from_bits(bits as u32)),
        DF => format!("{:?}", f64::from_bits(bits)),
        B | W | D | Q => ((bits << unused) as i64 >> unused).to_string(),
        _ => format!("{bits:#x}"),
    }
}
