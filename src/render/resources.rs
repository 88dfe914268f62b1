//! Surfaces and buffers as lines of a table and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::json::Hex;
use super::{Palette, columns};
use crate::analysis::Span;
use crate::analysis::resources::{Resource, Resources, Step};
use crate::eu::SurfaceName;
use crate::hw::surface::{AuxMode, Surface, SurfaceKind, Tiling};
use crate::model::bindings::Usage;
use crate::model::purpose::Purpose;
use crate::text::counted;

/// A cell names this many runs of draws.
const MAX_SHOWN_RUNS: usize = 3;

/// Such as `512x512 R8G8B8A8_UNORM`.
pub(crate) fn size_and_format(image: &Surface) -> String {
    let Surface {
        width,
        height,
        depth,
        format,
        ..
    } = *image;
    match image.kind {
        SurfaceKind::ThreeD => format!("{width}x{height}x{depth} {format}"),
        SurfaceKind::Cube => format!("{width}x{height} {format} cube"),
        _ => format!("{width}x{height} {format}"),
    }
}

fn compression(mode: AuxMode) -> Option<&'static str> {
    match mode {
        AuxMode::None | AuxMode::Append => None,
        AuxMode::FastClear | AuxMode::Lossless => Some("CCS"),
        AuxMode::Multisample => Some("MCS"),
        AuxMode::HierarchicalDepth => Some("HiZ"),
        AuxMode::Media => Some("media compression"),
    }
}

/// Such as `512x512 R8G8B8A8_UNORM, Y-tiled, CCS, 10 levels`.
pub(crate) fn image_line(image: &Surface) -> String {
    let tiling = match image.tiling {
        Tiling::Linear | Tiling::Tile4 | Tiling::Tile64 => image.tiling.to_string(),
        tiling => format!("{tiling}-tiled"),
    };
    let several = |count: u32, noun| (count > 1).then(|| counted(count.into(), noun));
    let parts = [
        Some(size_and_format(image)),
        Some(tiling),
        compression(image.aux.mode).map(String::from),
        several(image.samples, "sample"),
        several(image.levels, "level"),
        several(image.layers, "layer").filter(|_| image.kind != SurfaceKind::ThreeD),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// What a buffer holds, by the way in which it is used.
fn contents(usage: Usage) -> Option<&'static str> {
    match usage {
        Usage::Constants => Some("constants"),
        Usage::Vertices(_) => Some("vertices"),
        Usage::Indices => Some("indices"),
        Usage::Arguments => Some("arguments"),
        Usage::StreamOutput => Some("stream output"),
        _ => None,
    }
}

/// An image's line, or a buffer's, such as `4096 bytes, vertices`.
pub(crate) fn line(resource: &Resource) -> String {
    if let Some(image) = &resource.image {
        return image_line(image);
    }
    let size = resource
        .bytes
        .map_or("buffer of unknown size".into(), |bytes| {
            counted(bytes, "byte")
        });
    let contents = Vec::from_iter(resource.usages.iter().filter_map(|usage| contents(*usage)));
    match contents.is_empty() {
        true => size,
        false => format!("{size}, {}", contents.join(" and ")),
    }
}

/// Its address and the least that tells it from others.
pub(crate) fn short_line(resource: &Resource) -> String {
    let what = match &resource.image {
        Some(image) if image.samples > 1 => {
            format!("{} {}x", size_and_format(image), image.samples)
        }
        Some(image) => size_and_format(image),
        None => line(resource),
    };
    format!("{:#x} {what}", resource.address)
}

/// Such as `render target 1` or `texture, entry 3`.
pub(crate) fn usage_name(usage: Usage) -> String {
    let named = |what: &str, name| match name {
        SurfaceName::Entry(entry) => format!("{what}, entry {entry}"),
        SurfaceName::Bindless(offset) | SurfaceName::InHeap(offset) => {
            format!("{what}, handle {offset:#x}")
        }
    };
    match usage {
        Usage::RenderTarget(index) => format!("render target {index}"),
        Usage::Depth => "depth buffer".into(),
        Usage::Stencil => "stencil buffer".into(),
        Usage::Texture(name) => named("texture", name),
        Usage::Storage(name) => named("storage", name),
        Usage::Pointer => "pointer".into(),
        Usage::Constants => "push constants".into(),
        Usage::Vertices(index) => format!("vertex buffer {index}"),
        Usage::Indices => "index buffer".into(),
        Usage::Arguments => "indirect arguments".into(),
        Usage::StreamOutput => "stream output".into(),
        Usage::Blit => "blit".into(),
        Usage::Video(role) => role.name().into(),
    }
}

/// Draws as runs, such as `3 (fast clear), 6-7`, and the count of all if there are more runs than are shown.
pub(crate) fn draws_cell<'a>(steps: impl Iterator<Item = &'a Step> + Clone) -> String {
    let mut runs: Vec<(Span, Option<Purpose>, bool)> = Vec::new();
    for step in steps.clone() {
        let (number, is_draw) = (step.draws_before, step.kind.is_some());
        match runs.last_mut() {
            Some((run, purpose, true))
                if is_draw && *purpose == step.purpose && number == run.last + 1 =>
            {
                run.last = number
            }
            _ => runs.push((
                Span {
                    first: number,
                    last: number,
                },
                step.purpose,
                is_draw,
            )),
        }
        if runs.len() > MAX_SHOWN_RUNS {
            break;
        }
    }
    let mut shown = Vec::from_iter(runs.iter().take(MAX_SHOWN_RUNS).map(
        |(run, purpose, is_draw)| {
            let place = if *is_draw {
                run.to_string()
            } else {
                format!("before {run}")
            };
            match purpose {
                Some(purpose) => format!("{place} ({})", purpose.name()),
                None => place,
            }
        },
    ));
    match runs.len() {
        0 => return "-".into(),
        1..=MAX_SHOWN_RUNS => {}
        _ => shown.push(format!("… ({} in all)", steps.count())),
    }
    shown.join(", ")
}

pub(crate) fn write_table(
    resources: &Resources,
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut table, emphasis) = (columns(out), &palette.emphasis);
    writeln!(
        table,
        "{}Address\tResource\tWritten by\tRead by{}",
        emphasis.open, emphasis.close
    )?;
    for resource in &resources.list {
        let [writers, readers] =
            [&resource.writers, &resource.readers].map(|steps| draws_cell(resources.steps(steps)));
        writeln!(
            table,
            "{:#x}\t{}\t{writers}\t{readers}",
            resource.address,
            line(resource)
        )?;
    }
    table.flush()
}

pub(crate) fn json(resource: &Resource, resources: &Resources) -> Value {
    let draws = |steps| Vec::from_iter(resources.steps(steps).filter_map(Step::draw));
    let mut row = json!({
        "address": Hex(resource.address),
        "kind": if resource.image.is_some() { "surface" } else { "buffer" },
        "bytes": resource.bytes,
    });
    if let Some(image) = &resource.image {
        row["width"] = image.width.into();
        row["height"] = image.height.into();
        row["layers"] = image.layers.max(image.depth).into();
        row["levels"] = image.levels.into();
        row["samples"] = image.samples.into();
        row["format"] = image.format.to_string().into();
        row["tiling"] = image.tiling.to_string().into();
        row["compression"] = compression(image.aux.mode).into();
    }
    row["writers"] = draws(&resource.writers).into();
    row["readers"] = draws(&resource.readers).into();
    row
}
