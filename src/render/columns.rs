//! Aligned text.

use std::io::Write;

use tabwriter::TabWriter;

/// Lines up the tab-separated cells of what is written, when it is flushed. Colours take no room.
pub(crate) fn columns<W: Write>(out: W) -> TabWriter<W> {
    TabWriter::new(out).minwidth(0).padding(2).ansi(true)
}
