//! The answer to "what hung?", as one screen of text or a JSON line for each engine.

mod json;
mod sentences;

use std::io::{self, Write};

pub(crate) use json::write_json;

use super::{Compact, Palette, columns, draws};
use crate::analysis::hang::{Busy, Hang, Registers, Verdict, Work};
use crate::capture::dump::{PageFault, Register};
use crate::capture::{Capture, Stop};
use crate::spec::Value;
use crate::walk::{Command, Shader, Width};

const LABEL_WIDTH: usize = 11;
const TEXT_WIDTH: usize = 100 - LABEL_WIDTH;
/// Of the blamed command's fields. A compute walker has dozens.
const MAX_FIELD_LINES: usize = 3;

/// Labelled rows, wrapped to fit a terminal.
struct Sheet<'a> {
    palette: &'a Palette,
    text: Vec<u8>,
}

impl Sheet<'_> {
    fn row(&mut self, label: &str, value: &str) {
        self.lines(label, wrapped(value));
    }

    fn lines(&mut self, mut label: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.palette
                .emphasis
                .write(&format!("{label:LABEL_WIDTH$}"), &mut self.text);
            self.text.extend(line.as_ref().bytes().chain([b'\n']));
            label = "";
        }
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < TEXT_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// `input` is the arguments that open the same dump again.
pub(crate) fn write_text(
    capture: &Capture,
    input: &str,
    registers: Registers<'_>,
    hangs: &[(Hang<'_>, Option<Work<'_>>)],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (dump, mut sheet) = (
        registers.dump,
        Sheet {
            palette,
            text: Vec::new(),
        },
    );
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
        write_hardware(&mut sheet, registers, hang);
        sheet.lines(
            "Notes",
            sentences::notes(dump, hang, work.as_ref())
                .iter()
                .flat_map(|note| wrapped(note)),
        );
        sheet.lines(
            "Missing",
            sentences::missing(dump, hang, work.as_ref())
                .iter()
                .flat_map(|note| wrapped(note)),
        );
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

fn named(command: &Command<'_>) -> String {
    match command.name() {
        Some(name) => format!("{name} at {:#010x}", command.address),
        None => format!(
            "the unknown command {:#010x} at {:#010x}",
            command.header(),
            command.address
        ),
    }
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
    let meaning = hang.ipehr_name.map_or("no known command".into(), |name| {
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
    let blamed = match (&hang.blamed, &hang.verdict, hang.ipehr_name) {
        (Some(command), ..) => named(command),
        (None, Verdict::NoMemory, Some(name)) => format!("perhaps {name}, at an unknown address"),
        _ => "no command".into(),
    };
    let paint = &sheet.palette.error;
    sheet.lines("Blame", [format!("{}{blamed}{}", paint.open, paint.close)]);
    if let Some(record) = hang.blamed.as_ref().and_then(Command::record) {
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
    let Some(Work { draw, shaders, .. }) = work else {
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

fn write_hardware(sheet: &mut Sheet<'_>, registers: Registers<'_>, hang: &Hang<'_>) {
    match registers.busy(hang.state) {
        None => sheet.row(
            "Busy",
            "unknown: the dump has no INSTDONE register that could be read",
        ),
        Some(busy) if busy.is_empty() => sheet.row("Busy", "no unit"),
        Some(busy) => sheet.lines(
            "Busy",
            busy.iter().flat_map(|busy| wrapped(&busy_line(busy))),
        ),
    }
    let fault = match registers.dump.page_fault(hang.state) {
        Some(PageFault {
            address,
            global,
            register,
        }) => {
            let space = if global { "global" } else { "process's" };
            let page = address.map_or("a page that the dump does not name".into(), |address| {
                format!("page {address:#010x} of the {space} address space")
            });
            format!("{page} (FAULT_REG {register:#010x})")
        }
        None => "none recorded".into(),
    };
    sheet.row("Fault", &fault);
    let describe = |register: &Register| {
        let bits = registers.plain_fields(register).into_iter();
        let set = bits.filter(|(_, value)| matches!(value, Value::Bool(true)));
        set.fold(
            format!("{} {:#010x}", register.name, register.value),
            |text, (name, _)| text + ", " + name,
        )
    };
    sheet.lines(
        "Errors",
        registers.errors(hang.state).into_iter().map(describe),
    );
}

fn busy_line(
    Busy {
        registers, units, ..
    }: &Busy<'_>,
) -> String {
    let Some((first, others)) = registers.split_first() else {
        return String::new();
    };
    let others = match others.len() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    match units {
        Some(units) => format!("{} ({}{others})", units.join(", "), first.name),
        None => format!(
            "clear bits {:#010x} of {}{others}, which the definitions do not name",
            !first.value as u32, first.name
        ),
    }
}
