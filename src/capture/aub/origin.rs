//! What the opening records of a trace say about the GPU and the program.

use super::record::{self, Record};
use crate::capture::Origin;
use crate::capture::writer::read_mark;
use crate::device::Device;
use crate::text::printable;

/// Every writer opens with its header; this allows for comments in front.
const OPENING_RECORDS: usize = 16;

pub(in crate::capture) const MESA: &str = "Mesa";
pub(in crate::capture) const COMPUTE_RUNTIME: &str = "compute-runtime";

pub(in crate::capture) fn origin(mut file: &[u8]) -> Origin {
    for _ in 0..OPENING_RECORDS {
        let Ok((record, length)) = record::parse(file) else {
            break;
        };
        match record {
            Record::Header { program, comment } => {
                return Origin {
                    program: Some(printable(program)),
                    ..from_text(comment)
                };
            }
            Record::Version {
                device,
                tool,
                product,
                text,
            } => {
                let mut origin = from_text(text);
                if origin.pci_id.is_none() {
                    origin.device =
                        Device::from_aub_number(device).or_else(|| printable(product).parse().ok());
                    origin.writer = match tool {
                        1 => COMPUTE_RUNTIME,
                        5 => "aubstream",
                        _ => origin.writer,
                    };
                }
                return origin;
            }
            _ => file = &file[length..],
        }
    }
    from_text(b"")
}

/// Mesa writes `PCI-ID=0x9a49 program`. The id decides, since its device number is the same from DG2 on.
fn from_text(text: &[u8]) -> Origin {
    let text = printable(text);
    let found = text
        .to_ascii_uppercase()
        .find("PCI-ID=")
        .map(|at| &text[at + "PCI-ID=".len()..]);
    let (id, program) = found.map_or(("", &*text), |rest| {
        rest.split_once(' ').unwrap_or((rest, ""))
    });
    let pci_id = crate::text::parse_integer(id).and_then(|id| u16::try_from(id).ok());
    let unmarked = if pci_id.is_some() { MESA } else { "unknown" };
    let (writer, program) = read_mark(program).unwrap_or((unmarked, program));
    Origin {
        pci_id,
        device: pci_id.and_then(Device::from_pci_id),
        program: Some(program.trim().to_owned()).filter(|program| !program.is_empty()),
        writer,
    }
}
