//! A run as text. The rows of a buffer are laid out as `dump` has them.

use std::io::{self, Write};

use super::{Heading, RunWriter, binding, lane_text};
use crate::analysis::run::{Buffer, Line, Totals, Written};
use crate::eu::{Incident, Step};
use crate::render::cells::Cells;
use crate::render::{Palette, Text, columns};
use crate::text::counted;

pub(crate) struct TextRun {
    pub palette: Palette,
    /// Whether each row of a buffer starts with its address.
    pub offsets: bool,
}

impl TextRun {
    fn title(&self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let paint = &self.palette.emphasis;
        writeln!(out, "{}{title}{}", paint.open, paint.close)
    }

    fn rows(
        &self,
        buffer: &Buffer,
        written: &Written<'_>,
        cells: Cells,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut text, mut expected) = (Vec::new(), None);
        for row in written.rows(&buffer.addresses) {
            text.clear();
            if expected.is_some_and(|address| address != row.address) {
                text.str("...\n");
            }
            expected = Some(row.address + 4 * row.dwords.len() as u64);
            if self.offsets {
                text.hex(row.address).str(":");
            }
            for (index, dword) in row.dwords.into_iter().enumerate() {
                text.push(if index == 0 { b'\t' } else { b' ' });
                cells.write(dword, &mut text);
            }
            text.push(b'\n');
            out.write_all(&text)?;
        }
        Ok(())
    }

    fn table(&self, title: &str, rows: &[(&str, String)], out: &mut dyn Write) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        self.title(title, out)?;
        let width = rows.iter().map(|(_, value)| value.len()).max().unwrap_or(0);
        let mut table = columns(out);
        for (name, value) in rows {
            writeln!(table, "  {name}\t{value:>width$}")?;
        }
        table.flush()
    }
}

impl RunWriter for TextRun {
    fn heading(&self, heading: &Heading<'_>, out: &mut dyn Write) -> io::Result<()> {
        let (dispatch, [x, y, z]) = (&heading.ready.dispatch, heading.ready.groups);
        self.title(&format!("Draw {}: {x}x{y}x{z} groups", heading.draw), out)?;
        let size = match (
            heading.ready.local.dimensions,
            heading.ready.local.invocations,
        ) {
            (Some([x, y, z]), _) => format!("{x}x{y}x{z}"),
            (None, Some(count)) => counted(count.into(), "invocation"),
            (None, None) => "unknown".into(),
        };
        let threads = counted(dispatch.threads.into(), "thread");
        write!(
            out,
            "local size: {size}, in {threads} of SIMD{}",
            dispatch.simd
        )?;
        match dispatch.shared_bytes {
            0 => writeln!(out),
            bytes => writeln!(out, ", with {} KiB of shared memory", bytes / 1024),
        }
    }

    fn step(&self, step: &Step, text: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{:#06x}: {text}", step.offset)?;
        for written in &step.written {
            write!(out, "        {} =", written.register)?;
            for value in &written.values {
                write!(out, " {}", lane_text(*value, written.data_type))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn listing(&self, lines: &[Line], out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        self.title("      runs  lanes  offset  instruction", out)?;
        for line in lines {
            if let Some(label) = line.label {
                writeln!(out, "LABEL{label}:")?;
            }
            let lanes = line
                .active_share
                .map(|share| format!("{:.0}%", 100.0 * share));
            let lanes = lanes.unwrap_or_default();
            writeln!(
                out,
                "{:>10}  {lanes:>5}  {:#06x}  {}",
                line.runs, line.offset, line.text
            )?;
        }
        Ok(())
    }

    fn buffer(
        &self,
        index: usize,
        buffer: &Buffer,
        written: &Written<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (addresses, binding) = (&buffer.addresses, binding(buffer));
        let extent = match buffer.image() {
            Some(image) => format!("a {}x{} {} image", image.width, image.height, image.format),
            None => counted(addresses.end - addresses.start, "byte"),
        };
        let count = counted(written.bytes_within(addresses), "byte");
        writeln!(out)?;
        let title = format!(
            "buf[{index}]: {extent} at {:#010x}, {count} written through {binding}",
            addresses.start
        );
        self.title(&title, out)?;
        if buffer.image().is_some() {
            return Ok(());
        }
        self.rows(buffer, written, Cells::Hex, out)?;
        self.title(&format!("buf[{index}] as floats:"), out)?;
        self.rows(buffer, written, Cells::floats(self.offsets), out)
    }

    fn totals(&self, totals: &Totals, out: &mut dyn Write) -> io::Result<()> {
        let as_text = |counts: &[(&'static str, u64)]| {
            Vec::from_iter(
                counts
                    .iter()
                    .map(|(name, count)| (*name, count.to_string())),
            )
        };
        let mut rows = as_text(&[
            ("groups", totals.groups),
            ("threads", totals.threads),
            ("instructions", totals.instructions),
            ("lane operations", totals.lane_operations),
            ("bytes read", totals.bytes_read),
            ("bytes written", totals.bytes_written),
        ]);
        if let Some(share) = totals.active_share {
            rows.push(("lanes active", format!("{:.1}%", 100.0 * share)));
        }
        self.table("Counters", &rows, out)?;
        self.table("Instructions run", &as_text(&totals.opcodes), out)?;
        self.table("Messages", &as_text(&totals.messages), out)
    }

    /// Standard error has them.
    fn incident(&self, _: &str, _: &Incident, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
