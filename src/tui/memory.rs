//! The memory pane. It has no end, so its page is only what is on the screen.

use super::index::Direction;
use super::page::{Link, Page};
use super::pane::Subject;
use super::reader::Reader;
use super::theme::Look;
use crate::capture::Space;
use crate::hw::BufferKind;
use crate::machine::Event;
use crate::machine::Memory;
use crate::model::{Buffer, Referent};
use crate::render::Text;
use crate::render::classic::write_cell;
use crate::spec::Slot;

/// Above the rows.
const TITLE_LINES: usize = 1;
/// Of a buffer, the page of a command shows this much.
const PREVIEW_BYTES: u64 = 128;
const ADDRESS_COLUMNS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub address: u64,
    /// `None` for whichever holds the address.
    space: Option<Space>,
    size: Option<u64>,
    kind: Option<BufferKind>,
}

impl Region {
    pub fn at(address: u64) -> Self {
        Self {
            address,
            space: None,
            size: None,
            kind: None,
        }
    }

    pub fn of(buffer: &Buffer) -> Self {
        Self {
            address: buffer.address,
            space: Some(Space::Ppgtt),
            size: Some(buffer.size),
            kind: Some(buffer.kind),
        }
    }

    pub fn is_buffer(self) -> bool {
        self.kind.is_some()
    }

    fn name(self) -> String {
        let name = self.kind.map_or("memory", BufferKind::name);
        match self.kind.and_then(BufferKind::index) {
            Some(index) => format!("{name} {index}"),
            None => name.into(),
        }
    }

    fn write_title(self, remark: &str, page: &mut Page) {
        page.text().str(&self.name());
        let column = page.column();
        page.text().str("  at ").hex(self.address);
        if let Some(size) = self.size {
            page.text().str(", ").decimal(size).str(" bytes");
        }
        page.text().str(remark);
        page.end_heading(Look::Heading)
            .with_tail(column, Look::Faint);
    }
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

    fn write(self, bytes: &[u8], text: &mut Vec<u8>) {
        let (start, number) = (text.len(), Slot::new(0, 32).read(bytes) as u32);
        match self {
            _ if bytes.is_empty() => _ = text.str("--"),
            Self::Hex | Self::Float => write_cell(number, self == Self::Float, text),
            Self::Index { .. } => _ = text.decimal(number),
        }
        let gap = self.columns().saturating_sub(text.len() - start).max(1);
        text.splice(start..start, std::iter::repeat_n(b' ', gap));
    }
}

impl Grid {
    /// Writes the `length` bytes at `address` as one row, and says whether the capture holds any.
    fn write_row(
        &self,
        memory: &mut Memory<'_>,
        space: Space,
        address: u64,
        length: usize,
        page: &mut Page,
    ) -> bool {
        page.text().hex(address).str(":");
        let mut holds_any = false;
        for offset in (0..length).step_by(self.cell.bytes()) {
            let bytes = memory.read(
                space,
                address.wrapping_add(offset as u64),
                self.cell.bytes(),
            );
            holds_any |= !bytes.is_empty();
            self.cell.write(&bytes, page.text());
        }
        holds_any
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct MemoryView {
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
pub(super) fn region_of<'d>(event: &Event<'d>, reader: &mut Reader<'d>) -> Option<Region> {
    let command = match event {
        Event::Command(command) => command,
        Event::Fault(fault) => return fault.address().map(Region::at),
        _ => return None,
    };
    let buffer = reader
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
    reader: &mut Reader<'d>,
    subject: &Subject,
    page: &mut Page,
) {
    let view = subject.memory;
    let Some(region) = view.region.or_else(|| region_of(event, reader)) else {
        page.sentence(Look::Faint, "Select a command, or type :memory ADDRESS.");
        return;
    };
    let memory = reader.walker.memory();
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
    region.write_title(remark, page);

    let grid = MemoryView {
        region: Some(region),
        ..view
    }
    .grid(subject.width);
    let offsets = (view.offset..i64::MAX).step_by(grid.row_bytes);
    let (space, mut holds_any) = (space.unwrap_or(Space::Ppgtt), false);
    for offset in offsets.take(subject.height.saturating_sub(TITLE_LINES)) {
        let address = region.address.wrapping_add_signed(offset);
        let is_held = grid.write_row(memory, space, address, grid.row_bytes, page);
        let is_inside = region
            .size
            .is_none_or(|size| u64::try_from(offset).is_ok_and(|offset| offset < size));
        page.end_line(if is_inside && is_held {
            Look::Plain
        } else {
            Look::Faint
        });
        holds_any |= is_held;
    }
    if !holds_any {
        page.truncate(TITLE_LINES);
        let address = region.address.wrapping_add_signed(view.offset);
        let remark =
            format!("At the selected command, the capture holds no memory at {address:#010x}.");
        page.sentence(Look::Problem, remark);
    }
}

/// A section with the start of `buffer`. Returns the link to all of it.
pub(super) fn write_preview(buffer: &Buffer, memory: &mut Memory<'_>, page: &mut Page) -> Link {
    let (region, mut view) = (Region::of(buffer), MemoryView::default());
    let link = Link::Memory(region);
    view.open(region);
    region.write_title("", page);
    page.with_link(Some(link));
    if buffer.size == 0 || buffer.kind == BufferKind::BindlessSurfaces {
        return link;
    } else if !buffer.is_available {
        page.line(Look::Problem, "  The capture does not hold its contents.");
        return link;
    }
    let grid = view.grid(page.width().unwrap_or(u16::MAX.into()));
    let shown = buffer.size.min(PREVIEW_BYTES) as usize;
    for offset in (0..shown).step_by(grid.row_bytes) {
        let (address, length) = (
            buffer.address.wrapping_add(offset as u64),
            grid.row_bytes.min(shown - offset),
        );
        grid.write_row(memory, Space::Ppgtt, address, length, page);
        page.end_line(Look::Plain);
    }
    if buffer.size > PREVIEW_BYTES {
        page.line(Look::Faint, "  the rest").with_link(Some(link));
    }
    link
}
