//! The hangs of a kernel log, as text or as a JSON line each.

use std::io::{self, Write};

use serde_json::json;

use super::sentences;
use super::sheet::Sheet;
use crate::analysis::hang::Suggestion;
use crate::capture::dump::{Access, Driver, Ecode, LoggedHang, Process};
use crate::render::Palette;
use crate::render::json::{Hex, write_line};
use crate::text::counted;

const ABSENT: &str = "not in the log";
const GROUNDS: &str = "a kernel log holds no commands";

pub(crate) type Logged = (LoggedHang, Option<Suggestion>);

pub(crate) fn write_log_text(
    hangs: &[Logged],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut sheet = Sheet::new(palette);
    let count = counted(hangs.len() as u64, "hang");
    sheet.row("Log", &format!("a kernel log that tells of {count}"));
    for (hang, suggestion) in hangs {
        sheet.text.push(b'\n');
        write_hang(&mut sheet, hang, suggestion.as_ref());
    }
    let saved = hangs.iter().rfind(|(hang, _)| hang.dump_card.is_some());
    if let Some((hang, _)) = saved.or(hangs.first()) {
        sheet.text.push(b'\n');
        sheet.row("Missing", &missing(hang));
        let next = format!("sudo cat {} > hang.txt", dump_path(hang));
        sheet.lines("Next", [&next, "aubscope hang hang.txt"]);
    }
    out.write_all(&sheet.text)
}

fn write_hang(sheet: &mut Sheet<'_>, hang: &LoggedHang, suggestion: Option<&Suggestion>) {
    let card = hang.card.as_ref().map(|card| format!(" on {card}"));
    let (line, driver) = (hang.line, driver(hang));
    sheet.row(
        "Hang",
        &format!("line {line}, {driver}{}", card.unwrap_or_default()),
    );
    sheet.row("Reason", hang.reason.as_deref().unwrap_or_default());
    sheet.row("Engine", &engine(hang).unwrap_or(ABSENT.into()));
    let process = hang.process.as_ref().map(Process::to_string);
    sheet.row("Process", &process.unwrap_or(ABSENT.into()));
    if let Some(id) = hang.guc_id {
        sheet.row("Queue", &format!("GuC id {id}"));
    }
    if let Some(ecode) = &hang.ecode {
        sheet.row("Code", &format!("{ecode}{}", generation(ecode)));
        sheet.row("Blame", &blame(ecode, suggestion));
    }
    let fault = hang.fault.map(sentences::fault);
    sheet.row("Fault", &fault.unwrap_or("none logged".into()));
    sheet.sentences("Notes", &notes(hang, suggestion));
}

pub(crate) fn write_log_json((hang, suggestion): &Logged, out: &mut Vec<u8>) {
    let (process, fault) = (hang.process.as_ref(), hang.fault);
    let line = json!({
        "engine": engine(hang),
        "acthd": null,
        "ipehr": null,
        "command": null,
        "address": null,
        "submission": null,
        "certainty": "unknown",
        "grounds": GROUNDS,
        "ipehr_command": null,
        "in_ring": null,
        "acthd_address": null,
        "engine_inferred": hang.class.map(|_| false),
        "process": process.map(|process| &process.name),
        "pid": process.and_then(|process| process.pid),
        "reason": hang.reason,
        "batch": null,
        "draw": null,
        "shaders": null,
        "busy": null,
        "ignored_registers": [],
        "fault_address": fault.and_then(|fault| fault.address).map(Hex),
        "fault_access": fault.and_then(|fault| fault.access).map(Access::name),
        "video": null,
        "loop": null,
        "notes": notes(hang, suggestion.as_ref()),
        "missing": [missing(hang)],
        "registers": {},
        "line": hang.line,
        "driver": driver(hang),
        "card": hang.card,
        "guc_id": hang.guc_id,
        "ecode": hang.ecode.as_ref().map(Ecode::to_string),
        "suggested_command": suggestion.as_ref().map(|suggestion| &suggestion.command),
        "dump_path": dump_path(hang),
    });
    write_line(&line, out);
}

fn driver(hang: &LoggedHang) -> &'static str {
    match hang.driver {
        Driver::I915 => "i915",
        Driver::Xe => "Xe",
    }
}

/// The engine or, where the log tells no more, its class.
fn engine(hang: &LoggedHang) -> Option<String> {
    let class = hang.class.map(|class| class.abbreviation().to_owned());
    hang.engine.map(|engine| engine.to_string()).or(class)
}

fn generation(ecode: &Ecode) -> String {
    match ecode.version {
        Some(12) => ", from a Gen12 or Gen12.5 GPU".into(),
        Some(version) => format!(", from a Gen{version} GPU"),
        None => String::new(),
    }
}

fn blame(ecode: &Ecode, suggestion: Option<&Suggestion>) -> String {
    match suggestion {
        Some(Suggestion { command, .. }) => format!(
            "perhaps {command}: the code is IPEHR xor INSTDONE, and gives that command's header if few units were busy"
        ),
        None if ecode.signature == Some(0) => {
            "no command: a code of 0 means that the kernel had no engine's registers".into()
        }
        None => "no command: the code is IPEHR xor INSTDONE, and suggests none".into(),
    }
}

fn notes(hang: &LoggedHang, suggestion: Option<&Suggestion>) -> Vec<String> {
    let mut notes = Vec::new();
    if hang.process.as_ref().is_some_and(Process::is_kernel) {
        notes.push(sentences::KERNELS_JOB.into());
    }
    let wait = suggestion.and_then(|suggestion| suggestion.wait);
    notes.extend(
        wait.zip(hang.class)
            .map(|(wait, class)| sentences::wait(wait, class)),
    );
    let classes = hang.ecode.iter().flat_map(|ecode| &ecode.classes);
    let classes: Vec<&str> = classes.map(|class| class.abbreviation()).collect();
    if classes.len() > 1 {
        notes.push(format!("Several engines hung: {}.", classes.join(", ")));
    }
    if hang.faults > 1 {
        notes.push(format!(
            "The log has {} faults of this hang; the last before the queue failed is shown.",
            hang.faults
        ));
    }
    if hang.fault.is_some_and(|fault| fault.address.is_none()) {
        notes.push(
            "A fault's address is on a line with no prefix, which grep drops; give the whole log. \
             Older kernels log it only with drm.debug=2."
                .into(),
        );
    }
    notes
}

fn dump_path(hang: &LoggedHang) -> String {
    let card = match (hang.dump_card, &hang.card) {
        (Some(number), _) => format!("/sys/class/drm/card{number}"),
        (None, Some(address)) => format!("/sys/bus/pci/devices/{address}/drm/card?"),
        (None, None) => "/sys/class/drm/card?".into(),
    };
    match hang.driver {
        Driver::I915 => format!("{card}/error"),
        Driver::Xe => format!("{card}/device/devcoredump/data"),
    }
}

fn missing(hang: &LoggedHang) -> String {
    let kept = match hang.driver {
        Driver::I915 => "until the machine restarts",
        Driver::Xe => "for an hour at most",
    };
    format!(
        "The dump, which names the batch and command. The kernel keeps that of the first hang, {kept}."
    )
}
