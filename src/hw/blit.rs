//! The blitter's copies and fills.

use std::ops::Range;

use super::binder::{Binder, Optional};
use super::surface::{Format, Run, Surface, SurfaceKind, Tiling};
use crate::device::Generation;

/// The raster operations that only copy the source, or only fill with the pattern.
const SOURCE_COPY: u64 = 0xcc;
const PATTERN_COPY: u64 = 0xf0;
/// `MEM_COPY` can count its width in units of this many bytes.
const COPY_PAGE_BYTES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

/// What a blit writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub size: Size,
    /// The width counts bytes, not pixels.
    pub is_in_bytes: bool,
}

pub(crate) struct Blit {
    pub destination: BlitRectangle,
    pub source: BlitSource,
}

impl Blit {
    /// The destination, and the source if it has one.
    pub fn surfaces(&mut self) -> impl Iterator<Item = &mut Surface> {
        let source = match &mut self.source {
            BlitSource::Copy(source) => Some(&mut source.surface),
            BlitSource::Fill(_) | BlitSource::Other => None,
        };
        std::iter::once(&mut self.destination.surface).chain(source)
    }
}

pub(crate) enum BlitSource {
    /// One pixel, in the first bytes.
    Fill([u8; 16]),
    Copy(BlitRectangle),
    /// A pattern, a raster operation or a clip, none of which is run.
    Other,
}

/// The pixels that a blit reads or writes.
#[derive(Clone, Copy)]
pub(crate) struct BlitRectangle {
    /// Its view is the one level and layer.
    pub surface: Surface,
    corner: [u32; 2],
    pub size: Size,
}

impl BlitRectangle {
    /// The memory from its first byte to its last; `None` if it is empty or its surface is damaged.
    pub fn byte_range(&self) -> Option<Range<u64>> {
        let last_row = self
            .size
            .height
            .checked_sub(1)
            .filter(|_| self.size.width > 0)?;
        if self.is_plain_rows() {
            let last = self.plain_row(last_row);
            let end = last.address.checked_add(last.length as u64)?;
            return Some(self.plain_row(0).address..end);
        }
        let layout = self.surface.layout().ok()?;
        let slice = layout.slice(self.surface.first_level, self.surface.first_layer, 0)?;
        let (columns, rows) = (self.columns(), self.rows());
        (columns.end <= slice.width && rows.end <= slice.height)
            .then(|| slice.range_of(columns, rows))
    }

    /// The pieces of memory that hold each row, from left to right.
    pub fn runs_by_row(&self) -> Option<impl Iterator<Item = Vec<Run>>> {
        self.byte_range()?;
        let layout = match self.is_plain_rows() {
            true => None,
            false => Some(self.surface.layout().ok()?),
        };
        let (level, layer) = (self.surface.first_level, self.surface.first_layer);
        Some((0..self.size.height).map(move |row| {
            match layout
                .as_ref()
                .and_then(|layout| layout.slice(level, layer, 0))
            {
                Some(slice) => slice.runs(self.corner[1] + row, self.columns()).collect(),
                None => vec![self.plain_row(row)],
            }
        }))
    }

    /// Buffers are copied as rows that may be wider than any surface.
    fn is_plain_rows(&self) -> bool {
        let surface = &self.surface;
        surface.tiling == Tiling::Linear && (surface.first_level, surface.first_layer) == (0, 0)
    }

    fn plain_row(&self, row: u32) -> Run {
        let pixel_bytes = u64::from(self.surface.format.block_bytes());
        let [x, y] = [0, 1].map(|axis| u64::from(self.corner[axis] + self.surface.offset[axis]));
        let offset = (y + u64::from(row)) * u64::from(self.surface.pitch) + x * pixel_bytes;
        Run {
            address: self.surface.address.wrapping_add(offset),
            length: (u64::from(self.size.width) * pixel_bytes) as usize,
        }
    }

    fn columns(&self) -> Range<u32> {
        self.corner[0]..self.corner[0].saturating_add(self.size.width)
    }

    fn rows(&self) -> Range<u32> {
        self.corner[1]..self.corner[1].saturating_add(self.size.height)
    }
}

/// The families of blits, which encode depth, pitch and tiling each in its own way.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Legacy,
    FastCopy,
    Block,
    Memory,
}

pub(crate) struct BlitFields {
    family: Family,
    generation: Generation,
    destination: SideFields,
    source: SideFields,
    /// X2 and Y2.
    far_corner: [Optional; 2],
    /// Width and height, of the oldest blits.
    bytes: [Optional; 2],
    /// Width and height less one, of `MEM_COPY` and `MEM_SET`.
    last_bytes: [Optional; 2],
    is_matrix: Optional,
    counts_pages: Optional,
    depth: Optional,
    raster_operation: Optional,
    byte_mask: Optional,
    /// Clipping, a resolve or an eviction.
    special_mode: Optional,
    fill: [Optional; 4],
}

/// The fields of the source, or of the destination.
struct SideFields {
    address: Optional,
    pitch: Optional,
    tiling: Optional,
    is_yf: Optional,
    corner: [Optional; 2],
    offset: [Optional; 2],
    level: Optional,
    layer: Optional,
    /// What places a level or layer: the width, height and depth less one, the type, QPitch, alignments and mip tail.
    image: [Optional; 8],
}

impl SideFields {
    fn bind(binder: Binder<'_>, side: &str) -> Self {
        let any = |endings: &[&str]| {
            let names: Vec<String> = endings.iter().map(|end| format!("{side} {end}")).collect();
            binder.optional_any(&names.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let tiling = any(&["Tiling", "Tiling Method", "Tiling Enable"]);
        Self {
            address: any(&["Base Address", "Address"]),
            pitch: any(&["Pitch"]),
            tiling: Optional(tiling.0.or(binder.optional("Tiling Enable").0)),
            is_yf: any(&["Tile Y Type"]),
            corner: [any(&["X1", "X1 Coordinate"]), any(&["Y1", "Y1 Coordinate"])],
            offset: [any(&["X Offset"]), any(&["Y Offset"])],
            level: any(&["LOD"]),
            layer: any(&["Array Index"]),
            image: [
                "Surface Width",
                "Surface Height",
                "Surface Depth",
                "Surface Type",
                "Surface QPitch",
                "Horizontal Align",
                "Vertical Align",
                "Mip Tail Start LOD",
            ]
            .map(|name| any(&[name])),
        }
    }

    /// Describes the whole image, where the blit is of a later level or layer.
    fn place_in_image(&self, surface: &mut Surface, bytes: &[u8]) {
        const THREE_D: u32 = 2;
        let [
            width,
            height,
            depth,
            kind,
            qpitch,
            horizontal,
            vertical,
            tail,
        ] = self.image.map(|field| field.read_or_zero(bytes) as u32);
        (surface.width, surface.height) = (width.saturating_add(1), height.saturating_add(1));
        if kind == THREE_D {
            (surface.kind, surface.depth) = (SurfaceKind::ThreeD, depth.saturating_add(1));
        }
        surface.qpitch = qpitch.saturating_mul(4);
        let horizontal_bytes = 16 << (horizontal & 3);
        let pixel_bytes = surface.format.block_bytes().max(1);
        surface.alignment = [(horizontal_bytes / pixel_bytes).max(1), 2 << (vertical & 3)];
        surface.mip_tail_start = tail;
    }
}

impl BlitFields {
    pub(super) fn bind(binder: Binder<'_>) -> Self {
        let any = |names: &[&str]| binder.optional_any(names);
        let name = binder.layout.name.as_str();
        let of_command = |command: &str, field: &str| match name == command {
            true => binder.optional(field),
            false => Optional::default(),
        };
        let mut fill = [0, 1, 2, 3].map(|index| binder.optional(&format!("Fill Color[{index}]")));
        fill[0] = any(&["Fill Color[0]", "Solid Pattern Color", "Fill Data"]);
        Self {
            family: match name {
                "XY_FAST_COPY_BLT" => Family::FastCopy,
                "XY_BLOCK_COPY_BLT" | "XY_FAST_COLOR_BLT" => Family::Block,
                "MEM_COPY" | "MEM_SET" => Family::Memory,
                _ => Family::Legacy,
            },
            generation: binder.generation(),
            destination: SideFields::bind(binder, "Destination"),
            source: SideFields::bind(binder, "Source"),
            far_corner: [
                any(&["Destination X2", "Destination X2 Coordinate"]),
                any(&["Destination Y2", "Destination Y2 Coordinate"]),
            ],
            bytes: [
                any(&["Destination Width In Bytes"]),
                any(&["Destination Height"]),
            ],
            last_bytes: [
                any(&["Transfer Width", "Fill Width"]),
                any(&["Transfer Height", "Fill Height"]),
            ],
            is_matrix: any(&["Copy Type", "Fill Type"]),
            counts_pages: of_command("MEM_COPY", "Mode"),
            depth: any(&["Color Depth"]),
            raster_operation: any(&["Raster Operation"]),
            byte_mask: any(&["32bpp Byte Mask"]),
            special_mode: Optional(
                (any(&["Clipping Enabled", "Special Mode of Operation"]).0)
                    .or(of_command("MEM_SET", "Mode").0),
            ),
            fill,
        }
    }

    pub fn area(&self, bytes: &[u8]) -> Option<Area> {
        let signed = |field: Optional| Some(i32::from(field.read(bytes)? as i16));
        let side = |axis: usize| {
            let near = signed(self.destination.corner[axis])?;
            Some((signed(self.far_corner[axis])? - near).max(0) as u32)
        };
        let area = |width: u32, height: u32, is_in_bytes: bool| Area {
            size: Size { width, height },
            is_in_bytes,
        };
        if let (Some(width), Some(height)) = (side(0), side(1)) {
            return Some(area(width, height, false));
        }
        if let [Some(width), Some(height)] = self.bytes.map(|field| field.read_u32(bytes)) {
            return Some(area(width, height, true));
        }
        let [width, height] = self.last_bytes.map(|field| field.read_count(bytes));
        let unit = if self.counts_pages.is_set(bytes) {
            COPY_PAGE_BYTES
        } else {
            1
        };
        let is_matrix = self.is_matrix.read_or_zero(bytes) & 1 != 0;
        let height = if is_matrix { height? } else { 1 };
        Some(area(width?.checked_mul(unit)?, height, true))
    }

    /// `None` if the definitions do not say what it writes. `tiling_control` is the value of `BCS_SWCTRL`.
    pub fn read(&self, bytes: &[u8], tiling_control: u32) -> Option<Blit> {
        let area = self.area(bytes)?;
        let rectangle = |side: &SideFields, y_bit: u32| {
            self.rectangle(side, area, tiling_control & y_bit != 0, bytes)
        };
        let destination = rectangle(&self.destination, 2)?;
        let operation_is = |plain: u64| self.raster_operation.read(bytes).unwrap_or(plain) == plain;
        let is_masked = destination.surface.format.block_bytes() == 4
            && self.byte_mask.read(bytes).is_some_and(|mask| mask != 3);
        let source = match rectangle(&self.source, 1) {
            _ if is_masked || self.special_mode.is_set(bytes) => BlitSource::Other,
            Some(source) if operation_is(SOURCE_COPY) => BlitSource::Copy(source),
            None if self.fill[0].exists() && operation_is(PATTERN_COPY) => {
                let dwords = self.fill.map(|field| field.read_or_zero(bytes) as u32);
                BlitSource::Fill(dwords.map(u32::to_le_bytes).concat().try_into().ok()?)
            }
            _ => BlitSource::Other,
        };
        Some(Blit {
            destination,
            source,
        })
    }

    fn rectangle(
        &self,
        side: &SideFields,
        area: Area,
        is_y_tiled: bool,
        bytes: &[u8],
    ) -> Option<BlitRectangle> {
        let number = |field: Optional| field.read_or_zero(bytes) as u32;
        let format = Format::of_size(if area.is_in_bytes {
            1
        } else {
            self.pixel_bytes(bytes)?
        })?;
        let tiling = self.tiling(side, is_y_tiled, bytes);
        let pitch = match self.family {
            Family::Legacy | Family::FastCopy => number(side.pitch),
            Family::Block | Family::Memory => side.pitch.read_count(bytes)?,
        };
        // A tiled surface's pitch counts dwords.
        let pitch = pitch.checked_mul(if tiling == Tiling::Linear { 1 } else { 4 })?;
        let corner = side.corner.map(|field| number(field) & 0xffff);
        let far = [
            corner[0].checked_add(area.size.width)?,
            corner[1].checked_add(area.size.height)?,
        ];
        let address = side.address.read(bytes)?;
        let mut surface = Surface::plain(self.generation, address, format, far, pitch, tiling);
        surface.offset = side.offset.map(|field| number(field) & 0xffff);
        (surface.first_level, surface.first_layer) = (number(side.level), number(side.layer));
        if (surface.first_level, surface.first_layer) != (0, 0) {
            side.place_in_image(&mut surface, bytes);
        }
        Some(BlitRectangle {
            surface,
            corner,
            size: area.size,
        })
    }

    fn pixel_bytes(&self, bytes: &[u8]) -> Option<u32> {
        let by_code: &[u32] = match self.family {
            Family::Legacy | Family::FastCopy => &[1, 2, 2, 4, 8, 16],
            Family::Block | Family::Memory => &[1, 2, 4, 8, 12, 16],
        };
        by_code.get(self.depth.read(bytes)? as usize).copied()
    }

    fn tiling(&self, side: &SideFields, is_y_tiled: bool, bytes: &[u8]) -> Tiling {
        let has_tile4 = self.generation >= Generation::GEN12_5;
        let y_tiling = if has_tile4 { Tiling::Tile4 } else { Tiling::Y };
        match (self.family, side.tiling.read_or_zero(bytes)) {
            (_, 0) => Tiling::Linear,
            (Family::Legacy, _) if is_y_tiled => y_tiling,
            (Family::Block, 1) if !has_tile4 => Tiling::Y,
            (_, 1) => Tiling::X,
            (_, 2) if !has_tile4 && side.is_yf.is_set(bytes) => Tiling::Yf,
            (_, 2) => y_tiling,
            _ if has_tile4 => Tiling::Tile64,
            _ => Tiling::Ys,
        }
    }
}
