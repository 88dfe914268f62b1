//! The mark by which a trace says that aubscope wrote it, and in which format.

use super::records;
use crate::device::Device;

const PREFIX: &str = "WRITER=aubscope-";
/// Raised whenever a reader would have to tell new traces from old ones. Every earlier format must stay readable.
const FORMAT: u32 = 1;
const MAX_PROGRAM_CHARACTERS: usize = 255;

/// The subcommand that writes a trace.
#[derive(Clone, Copy)]
pub(crate) enum Tool {
    Record,
    Trim,
}

/// Appends the opening record, whose text is `PCI-ID=0x9a49 WRITER=aubscope-record/1 program`.
pub(super) fn write(out: &mut Vec<u8>, device: Device, tool: Tool, program: &str) {
    let tool = match tool {
        Tool::Record => "record",
        Tool::Trim => "trim",
    };
    let pci_id = device
        .pci_id()
        .map_or_else(String::new, |id| format!("PCI-ID={id:#x} "));
    let program: String = program.chars().take(MAX_PROGRAM_CHARACTERS).collect();
    records::version(
        out,
        device.platform(),
        &format!("{pci_id}{PREFIX}{tool}/{FORMAT} {program}\0"),
    );
}

/// If the text behind a trace's PCI id starts with the mark: the writer in words, and the program's name.
pub(crate) fn read_mark(text: &str) -> Option<(&'static str, &str)> {
    let marked = text.strip_prefix(PREFIX)?;
    let (mark, program) = marked.split_once(' ').unwrap_or((marked, ""));
    let writer = match mark {
        "record/1" => "aubscope record, format 1",
        "trim/1" => "aubscope trim, format 1",
        _ => "a later aubscope, in a format that this one may misread",
    };
    Some((writer, program))
}
