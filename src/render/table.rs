//! Small tables whose numbers line up on the right.

use std::ops::Range;

use super::{Palette, Text};

/// Writes a table after an empty line, unless it has no rows. The columns in `numbers` are aligned right.
pub(super) fn write_table<const N: usize>(
    titles: [&str; N],
    numbers: Range<usize>,
    rows: impl IntoIterator<Item = [String; N]>,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    let rows = Vec::from_iter(rows);
    if rows.is_empty() {
        return;
    }
    let widths: [usize; N] = std::array::from_fn(|column| {
        let lengths = rows.iter().map(|row| row[column].chars().count());
        lengths.fold(titles[column].len(), usize::max)
    });
    let line = |cells: &[String; N]| {
        let padded = (0..N).map(|column| match (&cells[column], widths[column]) {
            (cell, width) if numbers.contains(&column) => format!("{cell:>width$}"),
            (cell, width) => format!("{cell:width$}"),
        });
        Vec::from_iter(padded).join("  ").trim_end().to_owned()
    };
    palette
        .emphasis
        .write(&line(&titles.map(String::from)), out.str("\n"));
    out.str("\n");
    for row in &rows {
        out.str(&line(row)).str("\n");
    }
}

/// Such as `35.7%`.
pub(super) fn share(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
