//! Images as PNG and as bytes, and the lines that describe them.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{Hex, write_line};
use super::{Palette, columns};
use crate::analysis::image::{BoundImage, Image, Part, Picture, Texels};
use crate::hw::surface::{Surface, SurfaceKind};
use crate::machine::Writer;
use crate::text::counted;

/// A line names this many of the draws that wrote an image, and this many reasons why texels are unknown.
const MAX_NAMED: usize = 4;

pub(crate) fn write_png(out: impl Write, picture: &Picture) -> io::Result<()> {
    let [width, height] = picture.size;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// The texels as they are stored. Each byte of an unknown one is `filler`.
pub(crate) fn write_bytes<Cause>(
    mut out: impl Write,
    texels: &Texels<Cause>,
    filler: u8,
) -> io::Result<()> {
    for plane in &texels.planes {
        if texels.causes.is_empty() {
            out.write_all(&plane.bytes)?;
            continue;
        }
        let unknown = vec![filler; plane.format.block_bytes() as usize];
        for (block, is_unknown) in plane
            .bytes
            .chunks_exact(unknown.len())
            .zip(&plane.is_unknown)
        {
            out.write_all(if *is_unknown { &unknown } else { block })?;
        }
    }
    Ok(())
}

fn size(surface: &Surface) -> String {
    let Surface {
        width,
        height,
        depth,
        ..
    } = surface;
    match surface.kind {
        SurfaceKind::ThreeD => format!("{width}x{height}x{depth}"),
        _ => format!("{width}x{height}"),
    }
}

fn span(numbers: std::ops::Range<u32>) -> String {
    match numbers.len() {
        0 | 1 => numbers.start.to_string(),
        _ => format!("{}-{}", numbers.start, numbers.end - 1),
    }
}

/// A row for each image that a draw binds.
pub(crate) fn write_table(
    images: &[BoundImage],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut table = columns(out);
    let (open, close) = (&palette.emphasis.open, &palette.emphasis.close);
    writeln!(
        table,
        "{open}Address\tRole\tSize\tFormat\tTiling\tLevels\tLayers\tSamples{close}"
    )?;
    for BoundImage { role, surface } in images {
        let Surface {
            address,
            format,
            tiling,
            samples,
            ..
        } = surface;
        let levels = span(surface.view_levels());
        let layers = span(surface.view_layers(surface.first_level));
        let size = size(surface);
        writeln!(
            table,
            "{address:#010x}\t{role}\t{size}\t{format}\t{tiling}\t{levels}\t{layers}\t{samples}"
        )?;
    }
    table.flush()
}

#[derive(Serialize)]
struct BoundRow {
    draw: u64,
    address: Hex,
    role: &'static str,
    width: u32,
    height: u32,
    format: String,
    tiling: String,
    first_level: u32,
    levels: u32,
    first_layer: u32,
    layers: u32,
    samples: u32,
}

impl BoundRow {
    fn new(draw: u64, BoundImage { role, surface }: &BoundImage) -> Self {
        Self {
            draw,
            address: Hex(surface.address),
            role: role.name(),
            width: surface.width,
            height: surface.height,
            format: surface.format.to_string(),
            tiling: surface.tiling.to_string(),
            first_level: surface.first_level,
            levels: surface.levels,
            first_layer: surface.first_layer,
            layers: surface.layers,
            samples: surface.samples,
        }
    }
}

pub(crate) fn write_json(draw: u64, image: &BoundImage, out: &mut Vec<u8>) {
    write_line(&BoundRow::new(draw, image), out);
}

/// A file that has been written.
pub(crate) struct Saved<'a> {
    pub file: &'a str,
    pub draw: u64,
    pub bound: &'a BoundImage,
    pub part: Part,
    pub image: &'a Image,
    /// The values that became black and white.
    pub range: Option<[f32; 2]>,
}

#[derive(Serialize)]
struct SavedRow<'a> {
    #[serde(flatten)]
    bound: BoundRow,
    file: &'a str,
    level: u32,
    layer: u32,
    sample: u32,
    size: [u32; 2],
    range: Option<[f32; 2]>,
    unknown: u64,
    written_by: Vec<u64>,
}

impl Saved<'_> {
    pub fn write_text(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let (BoundImage { role, surface }, [width, height]) = (self.bound, self.image.texels.size);
        let Surface {
            address, format, ..
        } = surface;
        write!(
            out,
            "{}: {role} {address:#010x}, {width}x{height} {format}",
            self.file
        )?;
        let Part {
            level,
            layer,
            sample,
        } = self.part;
        for (what, number, count) in [
            ("level", level, surface.view_levels().end),
            ("layer", layer, surface.view_layers(0).end),
            ("sample", sample, surface.samples),
        ] {
            if count > 1 {
                write!(out, ", {what} {number}")?;
            }
        }
        if let Some([black, white]) = self.range {
            write!(out, ", {black} as black and {white} as white")?;
        }
        let writers = Vec::from_iter(self.image.writers.iter().map(Writer::to_string));
        match writers.len() {
            0 => {}
            1..=MAX_NAMED => write!(out, ", from {}", writers.join(", "))?,
            count => write!(out, ", from {} and {} more", writers[0], count - 1)?,
        }
        writeln!(out)
    }

    pub fn write_json(&self, out: &mut Vec<u8>) {
        let draw_of = |writer: &Writer| match writer {
            Writer::Draw(number) => Some(*number),
            Writer::DepthClear { .. } => None,
        };
        let row = SavedRow {
            bound: BoundRow::new(self.draw, self.bound),
            file: self.file,
            level: self.part.level,
            layer: self.part.layer,
            sample: self.part.sample,
            size: self.image.texels.size,
            range: self.range,
            unknown: self.image.texels.unknown_blocks(),
            written_by: self.image.writers.iter().filter_map(draw_of).collect(),
        };
        write_line(&row, out);
    }
}

/// A sentence for each of the chief reasons why texels are unknown.
pub(crate) fn unknown_texels<Cause: std::fmt::Display>(texels: &Texels<Cause>) -> Vec<String> {
    let unit = if texels.format.block() == [1, 1] {
        "texel"
    } else {
        "block"
    };
    let all = counted(texels.blocks(), unit);
    let share = |count: u64| match count {
        1 => format!("1 of {all} is unknown"),
        _ if count == texels.blocks() => format!("all {all} are unknown"),
        _ => format!("{count} of {all} are unknown"),
    };
    let mut causes = Vec::from_iter(&texels.causes);
    causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let (named, others) = causes.split_at(causes.len().min(MAX_NAMED));
    let mut sentences = Vec::from_iter(
        named
            .iter()
            .map(|(cause, count)| format!("{}: {cause}", share(*count))),
    );
    if !others.is_empty() {
        let count = others.iter().map(|(_, count)| count).sum();
        sentences.push(format!(
            "{} for {}",
            share(count),
            counted(others.len() as u64, "other reason")
        ));
    }
    sentences
}
