//! The answer to "what hung?", as one screen of text or a JSON line for each engine.

mod hardware;
mod json;
mod log;
mod sentences;
mod sheet;

use std::io::{self, Write};

pub(crate) use json::{json, write_json};
pub(crate) use log::{write_log_json, write_log_text};

use super::{Compact, Palette, columns, draws};
use crate::analysis::hang::{Hang, Registers, Spot, Verdict, Work};
use crate::capture::{Capture, Stop};
use crate::device::EngineClass;
use crate::hw::Width;
use crate::model::Shader;
use sentences::named;
use sheet::{Sheet, wrapped};

/// Of the blamed command's fields. A compute walker has dozens.
const MAX_FIELD_LINES: usize = 3;

/// `input` is the arguments that open the same dump again.
pub(crate) fn write_text(
    capture: &Capture,
    input: &str,
    registers: Registers<'_>,
    hangs: &[(Hang<'_>, Option<Work<'_>>)],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (dump, mut sheet) = (registers.dump, Sheet::new(palette));
    let pci_id = dump.pci_id.map(|id| format!(", PCI id {id:#06x}"));
    sheet.row(
        "GPU",
        &format!("{}{}", capture.device().name(), pci_id.unwrap_or_default()),
    );
    let kernel = dump
        .kernel
        .as_ref()
        .map(|kernel| format!(", Linux {kernel}"));
    sheet.row(
        "Dump",
        &format!("{}{}", capture.format(), kernel.unwrap_or_default()),
    );
    sheet.row("Reason", dump.reason.as_deref().unwrap_or_default());
    // A paste often ends before its engines, and the process is then all that it tells.
    if let Some(process) = dump.process.as_ref().filter(|_| hangs.is_empty()) {
        sheet.row("Process", &process.to_string());
    }
    for (hang, work) in hangs {
        sheet.text.push(b'\n');
        write_place(&mut sheet, registers, hang);
        write_blame(&mut sheet, hang);
        write_work(&mut sheet, hang, work.as_ref())?;
        hardware::write(&mut sheet, registers, hang);
        sheet.sentences("Notes", &sentences::notes(dump, hang, work.as_ref()));
        sheet.sentences("Missing", &sentences::missing(dump, hang, work.as_ref()));
        if let Some(work) = work {
            sheet.lines(
                "Next",
                [format!(
                    "aubscope state --draw {} {input}",
                    work.draw.number
                )],
            );
        }
    }
    out.write_all(&sheet.text)
}

fn write_place(sheet: &mut Sheet<'_>, registers: Registers<'_>, hang: &Hang<'_>) {
    const ABSENT: &str = "not in the dump";
    let state = hang.state;
    if let Some(evidence) = state.hung {
        let standing = if evidence.is_certain() {
            ""
        } else {
            " (inferred)"
        };
        sheet.row("Engine", &format!("{}{standing}: {evidence}", state.engine));
    }
    let process = state.process.as_ref().or(registers.dump.process.as_ref());
    sheet.row(
        "Process",
        &process.map_or(ABSENT.into(), ToString::to_string),
    );
    if let Some(queue) = &registers.dump.queue {
        sheet.row("Queue", &sentences::queue(queue));
    }
    let progress = if hang.has_left_batch {
        ", parsed to its end"
    } else {
        ""
    };
    sheet.row(
        "Batch",
        &hang
            .batch
            .map_or(ABSENT.into(), |batch| format!("{batch:#010x}{progress}")),
    );

    let place = match (hang.stop, state.head().filter(|_| state.in_ring())) {
        _ if hang.in_ring.is_none() => String::new(),
        (Some(Stop::Ring(address)), Some(head)) => {
            format!(", in the ring at offset {head:#x}, address {address:#010x}")
        }
        (_, Some(head)) => format!(", in the ring at offset {head:#x}"),
        _ => ", in a batch".into(),
    };
    sheet.row(
        "ACTHD",
        &state
            .acthd()
            .map_or(ABSENT.into(), |acthd| format!("{acthd:#010x}{place}")),
    );
    for (what, command) in [("at it", &hang.at), ("before it", &hang.before)] {
        sheet.lines(
            "",
            command
                .iter()
                .map(|command| format!("{what}: {}", named(command))),
        );
    }
    let meaning = hang.ipehr_name().map_or("no known command".into(), |name| {
        format!("the header of {name}")
    });
    sheet.row(
        "IPEHR",
        &state
            .ipehr()
            .map_or(ABSENT.into(), |ipehr| format!("{ipehr:#010x}, {meaning}")),
    );
}

fn write_blame(sheet: &mut Sheet<'_>, hang: &Hang<'_>) {
    let blamed = match (&hang.blamed, &hang.verdict, hang.ipehr_name()) {
        (Some(command), ..) => named(command),
        (None, Verdict::NoMemory, Some(name)) => format!("perhaps {name}, at an unknown address"),
        _ => "no command".into(),
    };
    let paint = &sheet.palette.error;
    sheet.lines("Blame", [format!("{}{blamed}{}", paint.open, paint.close)]);
    if let Some(record) = hang.blamed.as_ref().and_then(Spot::record) {
        let mut fields = Vec::new();
        Compact::new(Palette::default()).write_fields(record, &mut fields);
        let mut lines = wrapped(&String::from_utf8_lossy(&fields));
        if lines.len() > MAX_FIELD_LINES {
            lines.truncate(MAX_FIELD_LINES);
            lines[MAX_FIELD_LINES - 1] += " ...";
        }
        sheet.lines("", lines);
    }
    sheet.row(
        "Certainty",
        &format!("{}: {}", hang.verdict.certainty(), sentences::grounds(hang)),
    );
}

fn write_work(sheet: &mut Sheet<'_>, hang: &Hang<'_>, work: Option<&Work<'_>>) -> io::Result<()> {
    if let Some(video) = hang.video {
        sheet.row("Video", &video.to_string());
    }
    let Some(Work { draw, shaders, .. }) = work else {
        if matches!(
            hang.state.engine.class(),
            EngineClass::Video | EngineClass::VideoEnhance
        ) {
            return Ok(());
        }
        let why = if hang.is_placed && !hang.lacks_batch {
            "none before this point of the submission"
        } else {
            "unknown"
        };
        sheet.row("Draw", why);
        return Ok(());
    };
    sheet.row(
        "Draw",
        &format!(
            "{}: {} at {:#010x}",
            draw.number, draw.command, draw.address
        ),
    );
    sheet.row("", &draws::summary_beside_name(draw));
    let mut table = Vec::new();
    let mut cells = columns(&mut table);
    for Shader {
        stage,
        width,
        address,
        kernel,
    } in shaders
    {
        let lanes = match width {
            Width::Simd(lanes) => format!(" SIMD{lanes}"),
            Width::Vec4 | Width::Unknown => String::new(),
        };
        write!(cells, "{}{lanes}\t{address:#010x}", stage.name())?;
        match kernel {
            Some(kernel) => writeln!(
                cells,
                "\t{}\t{} instructions",
                kernel.sha1(),
                kernel.statistics().instructions
            ),
            None => writeln!(cells, "\tno listing"),
        }?;
    }
    cells.flush()?;
    drop(cells);
    sheet.lines("Shaders", String::from_utf8_lossy(&table).lines());
    Ok(())
}
