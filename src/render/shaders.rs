//! A capture's kernels as a table, listings, JSON Lines, shader-db's lines and C.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::json::{Hex, write_line};
use super::{Palette, Text, columns};
use crate::analysis::shaders::{Draws, Launch, Pressure, Program};
use crate::hw::Width;
use crate::machine::{Kernel, Sha1};

/// A table's cell names this many runs of draws.
const MAX_SHOWN_RUNS: usize = 5;
const WORDS_PER_ROW: usize = 4;

fn cell(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn draws_cell(draws: &Draws) -> String {
    let runs = draws.runs();
    let shown: Vec<String> = runs
        .iter()
        .take(MAX_SHOWN_RUNS)
        .map(ToString::to_string)
        .collect();
    match runs.len() {
        0 => "none".into(),
        1..=MAX_SHOWN_RUNS => shown.join(","),
        _ => format!("{},… ({} in all)", shown.join(","), draws.count()),
    }
}

fn write_heading(cells: &str, palette: &Palette, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{}{cells}{}",
        palette.emphasis.open, palette.emphasis.close
    )
}

/// A row for each kernel, then one for each way that a compute kernel is dispatched.
pub(crate) fn write_table(
    programs: &[Program],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut table = columns(out);
    let heading =
        "SHA-1\tStage\tSIMD\tBytes\tInstructions\tLoops\tSends\tRegister\tSpills\tFills\tDraws";
    let has_names = programs.iter().any(|program| program.kernel_name.is_some());
    let heading = format!("{heading}{}", if has_names { "\tName" } else { "" });
    write_heading(&heading, palette, &mut table)?;
    for program in programs {
        let simd = match program.width {
            Width::Vec4 => "vec4".into(),
            _ => cell(program.simd()),
        };
        let name = program.kernel_name.as_ref().map(|name| format!("\t{name}"));
        writeln!(
            table,
            "{}\t{}\t{simd}\t{}\t{}{}",
            identity(program, 40),
            program.stage_name(),
            figures(program.kernel.as_deref()).map(cell).join("\t"),
            draws_cell(&program.draws),
            name.unwrap_or_default()
        )?;
    }
    if programs.iter().any(|program| !program.launches.is_empty()) {
        writeln!(table)?;
        let heading =
            "Compute\tLocal size\tThreads\tShared memory\tScratch\tBarrier\tPush constants\tDraws";
        write_heading(heading, palette, &mut table)?;
    }
    for program in programs {
        for (launch, draws) in &program.launches {
            let cells = launch_cells(launch).join("\t");
            writeln!(
                table,
                "{}\t{cells}\t{}",
                identity(program, 12),
                draws_cell(draws)
            )?;
        }
    }
    table.flush()
}

fn figures(kernel: Option<&Kernel>) -> [Option<usize>; 7] {
    let Some(kernel) = kernel else {
        return [None; 7];
    };
    let (counts, pressure) = (kernel.statistics(), Pressure::of(kernel));
    [
        Some(kernel.padded_code().len()),
        Some(counts.instructions),
        Some(counts.loops),
        Some(counts.sends),
        pressure.highest_register,
        Some(pressure.spills),
        Some(pressure.fills),
    ]
}

fn identity(program: &Program, digits: usize) -> String {
    match &program.kernel {
        Some(kernel) => format!("{:.digits$}", kernel.sha1()),
        None => format!("(not read, at {:#010x})", program.address),
    }
}

fn launch_cells(launch: &Launch) -> [String; 6] {
    let shape = launch.local_size.map(|[x, y, z]| format!("{x}x{y}x{z}"));
    [
        shape.unwrap_or_else(|| cell(launch.local_invocations)),
        cell(launch.threads),
        cell(launch.shared_memory_bytes),
        cell(launch.scratch_bytes),
        cell(launch.barrier.map(|is_on| if is_on { "yes" } else { "no" })),
        cell(launch.push_constant_bytes),
    ]
}

pub(crate) fn write_listing(
    program: &Program,
    kernel: &Kernel,
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (stage, sha1, address) = (program.db_stage(), kernel.sha1(), program.address);
    writeln!(out)?;
    let title = format!("{stage} shader {sha1}, first at {address:#010x}:");
    write_heading(&title, palette, out)?;
    out.write_all(kernel.listing())
}

impl Serialize for Draws {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[derive(Serialize)]
struct Line<'a> {
    sha1: Option<Sha1>,
    stage: &'static str,
    simd: Option<u8>,
    bytes: Option<usize>,
    instructions: Option<usize>,
    sends: Option<usize>,
    loops: Option<usize>,
    draws: &'a Draws,
    name: &'a str,
    address: Hex,
    uses_barrier: Option<bool>,
    highest_register: Option<usize>,
    spills: Option<usize>,
    fills: Option<usize>,
    kernel: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dispatches: Vec<LaunchLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    listing: Option<std::borrow::Cow<'a, str>>,
}

#[derive(Serialize)]
struct LaunchLine<'a> {
    #[serde(flatten)]
    launch: &'a Launch,
    draws: &'a Draws,
}

pub(crate) fn write_json(program: &Program, with_listing: bool, out: &mut Vec<u8>) {
    let kernel = program.kernel.as_deref();
    let counts = kernel.map(Kernel::statistics);
    let pressure = kernel.map(|kernel| *Pressure::of(kernel));
    let launches = program.launches.iter();
    let line = Line {
        sha1: kernel.map(Kernel::sha1),
        stage: program.stage_name(),
        simd: program.simd(),
        bytes: kernel.map(|kernel| kernel.padded_code().len()),
        instructions: counts.map(|counts| counts.instructions),
        sends: counts.map(|counts| counts.sends),
        loops: counts.map(|counts| counts.loops),
        draws: &program.draws,
        name: &program.name,
        address: Hex(program.address),
        uses_barrier: counts.map(|counts| counts.uses_barrier),
        highest_register: pressure.and_then(|pressure| pressure.highest_register),
        spills: pressure.map(|pressure| pressure.spills),
        fills: pressure.map(|pressure| pressure.fills),
        kernel: program.kernel_name.as_deref(),
        dispatches: launches
            .map(|(launch, draws)| LaunchLine { launch, draws })
            .collect(),
        listing: kernel
            .filter(|_| with_listing)
            .map(|kernel| String::from_utf8_lossy(kernel.listing())),
    };
    write_line(&line, out);
}

/// The compiler's own line, less the figures that a binary cannot tell.
pub(crate) fn write_shader_db(
    program: &Program,
    kernel: &Kernel,
    out: &mut impl Write,
) -> io::Result<()> {
    let counts = kernel.statistics();
    writeln!(
        out,
        "{} - {} shader: {} inst, {} loops, {} sends, compacted {} to {} bytes.",
        program.name,
        program.db_stage(),
        counts.instructions,
        counts.loops,
        counts.sends,
        counts.uncompacted_bytes,
        kernel.padded_code().len()
    )
}

pub(crate) const C_PREAMBLE: &str = "#include <stdint.h>\n";

/// The listing, code and SHA-1 in `intel_clc`'s layout. `prefix` starts each identifier.
pub(crate) fn write_c(program: &Program, kernel: &Kernel, prefix: &str, out: &mut Vec<u8>) {
    let words = format!("{}_{}", program.name, program.db_stage()).to_ascii_lowercase();
    let name = format!(
        "{prefix}_{}",
        words.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    );
    out.str("\n#if 0  /* BEGIN KERNEL ASSEMBLY */\n\n");
    kernel.isa.write_listing(kernel.code(), out);
    out.str("\n#endif /* END KERNEL ASSEMBLY */\n");
    out.str("const uint32_t ").str(&name).str("_code[] = {\n");
    for row in kernel.padded_code().as_chunks().0.chunks(WORDS_PER_ROW) {
        out.str("   ");
        for word in row {
            out.str(" ").hex(u32::from_le_bytes(*word)).str(",");
        }
        out.str("\n");
    }
    out.display(format_args!(
        "}};\nconst char *{name}_sha1 = \"{}\";\n",
        kernel.sha1()
    ));
}
