//! Draws as rows of a table, as one-line summaries and as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::Hex;
use super::{Palette, Text};
use crate::analysis::draws::{Area, Draw, Groups, Size, Source, Topology, Vertices, Work};

/// Rows are printed as they are found, so the columns have fixed widths.
const HEADING: &str = "   Draw  Submission  Engine  Address         Kind      Target       Work";
const ENGINE_WIDTH: usize = 8;
const ADDRESS_WIDTH: usize = 16;
const KIND_WIDTH: usize = 10;
const TARGET_WIDTH: usize = 13;

/// One line without its end, such as `TRILIST, 12 indices, 7 instances, base vertex -5, target 160x120`.
pub(crate) fn summary(draw: &Draw<'_>) -> String {
    let mut out = Vec::new();
    write_work(draw, &mut out);
    if let Some(target) = draw.target {
        write_size(target, out.str(", target "));
    }
    String::from_utf8_lossy(&out).into_owned()
}

/// The same, for a place that names the command already, as a blit's summary does.
pub(crate) fn summary_beside_name(draw: &Draw<'_>) -> String {
    summary(draw)
        .trim_start_matches(draw.command)
        .trim_start_matches(", ")
        .to_owned()
}

pub(crate) fn write_heading(palette: &Palette, out: &mut Vec<u8>) {
    palette.emphasis.write(HEADING, out);
    out.str("\n");
}

pub(crate) fn write_row(draw: &Draw<'_>, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    out.right_aligned(digits.format(draw.number), 7).str("  ");
    out.right_aligned(digits.format(draw.submission), 10)
        .str("  ");
    cell(ENGINE_WIDTH, out, |out| _ = out.display(draw.engine));
    cell(ADDRESS_WIDTH, out, |out| _ = out.hex(draw.address));
    cell(KIND_WIDTH, out, |out| _ = out.str(draw.kind.name()));
    cell(TARGET_WIDTH, out, |out| match draw.target {
        Some(target) => write_size(target, out),
        None => _ = out.str("-"),
    });
    write_work(draw, out);
    out.str("\n");
}

fn cell(width: usize, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let end = out.len() + width;
    write(out);
    out.resize(end.max(out.len() + 1), b' ');
}

fn write_work(draw: &Draw<'_>, out: &mut Vec<u8>) {
    match draw.work {
        Work::Vertices(vertices) => write_vertices(vertices, out),
        Work::Groups(groups) => write_groups(groups, out),
        Work::Blit(area) => {
            out.str(draw.command);
            if let Some(Area { size, is_in_bytes }) = area {
                write_size(size, out.str(", "));
                out.str(if is_in_bytes { " bytes" } else { " pixels" });
            }
        }
    }
    match draw.source {
        Source::Command => {}
        Source::Registers | Source::Buffer { sets: Some(1) } => _ = out.str(", indirect"),
        Source::Buffer { sets } => _ = known(sets, out.str(", indirect, first of ")).str(" sets"),
    }
    if draw.is_predicated {
        out.str(", predicated");
    }
}

fn write_vertices(vertices: Vertices<'_>, out: &mut Vec<u8>) {
    match vertices.topology {
        Some(Topology {
            name: Some(name), ..
        }) => out.str(name),
        Some(Topology { number, .. }) => out.str("topology ").decimal(number),
        None => out.str("unknown topology"),
    };
    known(vertices.count, out.str(", ")).str(match (vertices.is_indexed, vertices.count) {
        (true, Some(1)) => " index",
        (true, _) => " indices",
        (false, Some(1)) => " vertex",
        (false, _) => " vertices",
    });
    if vertices.first != Some(0) {
        known(vertices.first, out.str(" from "));
    }
    if (vertices.instances, vertices.first_instance) != (Some(1), Some(0)) {
        let noun = if vertices.instances == Some(1) {
            " instance"
        } else {
            " instances"
        };
        known(vertices.instances, out.str(", ")).str(noun);
        if vertices.first_instance != Some(0) {
            known(vertices.first_instance, out.str(" from "));
        }
    }
    if vertices.is_indexed && vertices.base_vertex != Some(0) {
        known(vertices.base_vertex, out.str(", base vertex "));
    }
}

fn write_groups(Groups { counts, local }: Groups, out: &mut Vec<u8>) {
    match counts {
        [None, None, None] => _ = out.str("unknown"),
        counts => write_product(&counts, out),
    }
    out.str(" groups");
    match (local.dimensions, local.invocations) {
        (Some(dimensions), _) => write_product(&dimensions.map(Some), out.str(" of ")),
        (None, Some(invocations)) => _ = out.str(" of ").decimal(invocations),
        (None, None) => {}
    }
    if let Some(simd) = local.simd {
        out.str(", SIMD").decimal(simd);
    }
}

fn write_size(size: Size, out: &mut Vec<u8>) {
    write_product(&[Some(size.width), Some(size.height)], out);
}

fn write_product(factors: &[Option<u32>], out: &mut Vec<u8>) {
    for (index, factor) in factors.iter().enumerate() {
        out.str(if index == 0 { "" } else { "x" });
        match factor {
            Some(factor) => out.decimal(*factor),
            None => out.str("?"),
        };
    }
}

fn known(number: Option<impl itoa::Integer>, out: &mut Vec<u8>) -> &mut Vec<u8> {
    match number {
        Some(number) => out.decimal(number),
        None => out.str("unknown"),
    }
}

/// A draw as a JSON object. What the capture cannot tell is null.
pub(crate) struct Json<'a>(pub &'a Draw<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let draw = self.0;
        let pair = |size: Size| [size.width, size.height];
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("draw", &draw.number)?;
        map.serialize_entry("submission", &draw.submission)?;
        map.serialize_entry("engine", &format_args!("{}", draw.engine))?;
        map.serialize_entry("kind", draw.kind.name())?;
        map.serialize_entry("command", draw.command)?;
        map.serialize_entry("address", &Hex(draw.address))?;
        match draw.work {
            Work::Vertices(vertices) => {
                map.serialize_entry("vertices", &vertices.count)?;
                map.serialize_entry("instances", &vertices.instances)?;
                map.serialize_entry("base_vertex", &vertices.base_vertex)?;
                map.serialize_entry("indexed", &vertices.is_indexed)?;
                match vertices.topology {
                    Some(Topology { number, name: None }) => {
                        map.serialize_entry("topology", &format_args!("{number}"))?
                    }
                    topology => map.serialize_entry(
                        "topology",
                        &topology.and_then(|topology| topology.name),
                    )?,
                }
                map.serialize_entry("first_vertex", &vertices.first)?;
                map.serialize_entry("first_instance", &vertices.first_instance)?;
            }
            Work::Groups(Groups { counts, local }) => {
                map.serialize_entry("groups", &counts)?;
                map.serialize_entry("simd", &local.simd)?;
                map.serialize_entry("local_size", &local.dimensions)?;
                map.serialize_entry("local_invocations", &local.invocations)?;
            }
            Work::Blit(area) => {
                map.serialize_entry("size", &area.map(|area| pair(area.size)))?;
                let unit = area.map(|area| if area.is_in_bytes { "bytes" } else { "pixels" });
                map.serialize_entry("unit", &unit)?;
            }
        }
        map.serialize_entry("target", &draw.target.map(pair))?;
        map.serialize_entry("indirect", &(draw.source != Source::Command))?;
        if let Source::Buffer { sets } = draw.source {
            map.serialize_entry("sets", &sets)?;
        }
        map.serialize_entry("predicated", &draw.is_predicated)?;
        map.end()
    }
}
