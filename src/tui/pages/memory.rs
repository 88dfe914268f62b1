//! The memory pane. It has no end, so its page is only what is on the screen.

use crate::capture::Space;
use crate::hw::BufferKind;
use crate::machine::{Event, Known, Memory, Unknown};
use crate::model::{Buffer, Referent};
use crate::render::classic::write_cell;
use crate::render::{Look, Text};
use crate::spec::Slot;
use crate::tui::index::Direction;
use crate::tui::link::{Link, Region};
use crate::tui::page::Page;
use crate::tui::rows::Rows;

/// Above the rows.
const TITLE_LINES: usize = 1;
/// The last rows give way to the reason why a value is unknown.
const CAUSE_LINES: usize = 3;
/// Of a buffer, the page of a command shows this much.
const PREVIEW_BYTES: u64 = 128;
const ADDRESS_COLUMNS: usize = 15;

fn write_title(region: Region, remark: &str, page: &mut Page) {
    page.text()
        .str(region.kind.map_or("memory", BufferKind::name));
    if let Some(index) = region.kind.and_then(BufferKind::index) {
        page.text().str(" ").decimal(index);
    }
    page.text_as(Look::Faint).str("  at ").hex(region.address);
    if let Some(size) = region.size {
        page.text().str(", ").decimal(size).str(" bytes");
    }
    page.text().str(remark);
    page.end_heading(Look::Heading);
}

/// How bytes are laid out in rows.
struct Grid {
    cell: Cell,
    row_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Hex,
    Float,
    Index { bytes: u8 },
}

impl Cell {
    fn bytes(self) -> usize {
        match self {
            Self::Hex | Self::Float => 4,
            Self::Index { bytes } => bytes.clamp(1, 4).into(),
        }
    }

    /// With the gap before it.
    fn columns(self) -> usize {
        match self {
            Self::Hex => 11,
            Self::Float => 15,
            Self::Index { .. } => 7,
        }
    }

    fn write(self, number: &Known<u32>, text: &mut Vec<u8>) {
        let start = text.len();
        match (number, self) {
            (Err(Unknown::NotCaptured(_)), _) => _ = text.str("--"),
            (Err(_), _) => _ = text.str("??"),
            (Ok(number), Self::Index { .. }) => _ = text.decimal(*number),
            (Ok(number), _) => write_cell(*number, self == Self::Float, text),
        }
        let gap = self.columns().saturating_sub(text.len() - start).max(1);
        text.splice(start..start, std::iter::repeat_n(b' ', gap));
    }
}

/// What the rows that were written have met.
#[derive(Default)]
struct Met {
    holds_any: bool,
    /// Why the first value that is shown as `??` is unknown.
    cause: Option<Unknown>,
}

impl Met {
    fn explain(&self, page: &mut Page) {
        if let Some(cause) = &self.cause {
            page.line(Look::Warning, format_args!("?? is unknown, since {cause}"));
        }
    }
}

impl Grid {
    /// Writes the `length` bytes at `address` as one row, with no end.
    fn write_row(
        &self,
        memory: &mut Memory<'_>,
        (space, address): (Space, u64),
        length: usize,
        met: &mut Met,
        page: &mut Page,
    ) {
        page.text().hex(address).str(":");
        for offset in (0..length).step_by(self.cell.bytes()) {
            let address = address.wrapping_add(offset as u64);
            let contents = memory.contents(space, address, self.cell.bytes());
            let number = contents
                .known()
                .map(|bytes| Slot::new(0, 32).read(bytes) as u32);
            self.cell.write(&number, page.text());
            if !matches!(number, Err(Unknown::NotCaptured(_))) {
                met.holds_any = true;
                met.cause = met.cause.take().or(number.err());
            }
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::tui) struct MemoryView {
    /// `None` while the pane follows the selection.
    pub region: Option<Region>,
    /// Floats, or an index buffer's indices, in place of hex.
    pub shows_numbers: bool,
    /// Bytes from the region's start to the first row.
    offset: i64,
}

impl MemoryView {
    pub fn open(&mut self, region: Region) {
        let shows_numbers = !matches!(region.kind, None | Some(BufferKind::BindlessSurfaces));
        *self = Self {
            region: Some(region),
            shows_numbers,
            offset: 0,
        };
    }

    pub fn release(&mut self) {
        (self.region, self.offset) = (None, 0);
    }

    pub fn scroll(&mut self, direction: Direction, rows: usize, width: usize) {
        let bytes = (rows * self.grid(width).row_bytes) as i64;
        let lowest = self
            .region
            .map_or(0, |region| 0_i64.saturating_sub_unsigned(region.address));
        self.offset = match direction {
            Direction::Forward => self.offset.saturating_add(bytes),
            Direction::Backward => self.offset.saturating_sub(bytes).max(lowest),
        };
    }

    /// To the region's start, or to its end if that is known.
    pub fn go_to_edge(&mut self, direction: Direction, width: usize, height: usize) {
        let row_bytes = self.grid(width).row_bytes as u64;
        match (direction, self.region.and_then(|region| region.size)) {
            (Direction::Backward, _) => self.offset = 0,
            (Direction::Forward, Some(size)) => {
                let hidden = size
                    .div_ceil(row_bytes)
                    .saturating_sub(height.saturating_sub(TITLE_LINES) as u64);
                self.offset = i64::try_from(hidden.saturating_mul(row_bytes)).unwrap_or(0);
            }
            (Direction::Forward, None) => {}
        }
    }

    /// A row is one vertex where that fits, and else a power of two.
    fn grid(&self, width: usize) -> Grid {
        let kind = self.region.and_then(|region| region.kind);
        let cell = match kind {
            _ if !self.shows_numbers => Cell::Hex,
            Some(BufferKind::Indices { bytes_each }) => Cell::Index { bytes: bytes_each },
            _ => Cell::Float,
        };
        let fitting = (width.saturating_sub(ADDRESS_COLUMNS) / cell.columns()).max(1);
        let cells = match kind {
            Some(BufferKind::Vertices { pitch, .. })
                if pitch.is_multiple_of(4) && (1..=fitting).contains(&(pitch as usize / 4)) =>
            {
                pitch as usize / 4
            }
            _ => 1 << fitting.ilog2(),
        };
        Grid {
            cell,
            row_bytes: cells * cell.bytes(),
        }
    }
}

/// The first buffer that a command points to, or else the command itself.
pub(in crate::tui) fn region_of<'d>(event: &Event<'d>, rows: &mut Rows<'d>) -> Option<Region> {
    let command = match event {
        Event::Command(command) => command,
        Event::Fault(fault) => return fault.address().map(Region::at),
        _ => return None,
    };
    let buffer = rows
        .referents(command)
        .iter()
        .find_map(|referent| match referent {
            Referent::Buffer(buffer) if buffer.size > 0 && buffer.is_available => {
                Some(Region::of(buffer))
            }
            _ => None,
        });
    Some(buffer.unwrap_or(Region {
        space: Some(command.space),
        size: Some(command.bytes.len() as u64),
        ..Region::at(command.address)
    }))
}

pub(super) fn write<'d>(
    event: &Event<'d>,
    rows: &mut Rows<'d>,
    view: MemoryView,
    [width, height]: [usize; 2],
    page: &mut Page,
) {
    let Some(region) = view.region.or_else(|| region_of(event, rows)) else {
        page.line(Look::Faint, "Select a command, or type :memory ADDRESS.");
        return;
    };
    let memory = rows.walker.memory();
    let region = Region {
        address: memory.masked(region.address),
        ..region
    };
    let mut holding = [Space::Ppgtt, Space::Ggtt].into_iter();
    let space = region
        .space
        .or_else(|| holding.find(|space| memory.holds(*space, region.address)));

    let remark = if view.shows_numbers {
        "; f for hex"
    } else {
        "; f for numbers"
    };
    write_title(region, remark, page);

    let grid = MemoryView {
        region: Some(region),
        ..view
    }
    .grid(width);
    let (space, title_lines) = (space.unwrap_or(Space::Ppgtt), page.len());
    let offsets = (view.offset..i64::MAX).step_by(grid.row_bytes);
    let mut met = Met::default();
    for offset in offsets.take(height.saturating_sub(title_lines)) {
        let address = region.address.wrapping_add_signed(offset);
        grid.write_row(memory, (space, address), grid.row_bytes, &mut met, page);
        let is_inside = region
            .size
            .is_none_or(|size| u64::try_from(offset).is_ok_and(|offset| offset < size));
        page.end_row(if is_inside { Look::Plain } else { Look::Faint });
    }
    if met.cause.is_some() {
        page.truncate(page.len().saturating_sub(CAUSE_LINES).max(title_lines + 1));
        met.explain(page);
    }
    if !met.holds_any {
        page.truncate(title_lines);
        let address = region.address.wrapping_add_signed(view.offset);
        let remark =
            format!("At the selected command, the capture holds no memory at {address:#010x}.");
        page.line(Look::Problem, remark);
    }
}

/// A section with the start of `buffer`. Returns the link to all of it.
pub(super) fn write_preview(buffer: &Buffer, memory: &mut Memory<'_>, page: &mut Page) -> Link {
    let (region, mut view) = (Region::of(buffer), MemoryView::default());
    let link = Link::Memory(region);
    view.open(region);
    write_title(region, "", page);
    page.with_link(Some(link));
    if buffer.size == 0 || buffer.kind == BufferKind::BindlessSurfaces {
        return link;
    } else if !buffer.is_available {
        page.line(Look::Problem, "  The capture does not hold its contents.");
        return link;
    }
    let grid = view.grid(page.width().unwrap_or(u16::MAX.into()));
    let mut met = Met::default();
    let shown = buffer.size.min(PREVIEW_BYTES) as usize;
    for offset in (0..shown).step_by(grid.row_bytes) {
        let (address, length) = (
            buffer.address.wrapping_add(offset as u64),
            grid.row_bytes.min(shown - offset),
        );
        grid.write_row(memory, (Space::Ppgtt, address), length, &mut met, page);
        page.end_row(Look::Plain);
    }
    met.explain(page);
    if buffer.size > PREVIEW_BYTES {
        page.line(Look::Faint, "  the rest").with_link(Some(link));
    }
    link
}
