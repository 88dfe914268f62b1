//! A decoder's text as a capture: what Mesa's drivers print under `INTEL_DEBUG=bat`, aubinator's, and libdrm's.
//!
//! Only what the text gives exactly becomes memory. Each submission has memory of its own, since the text
//! does not say when a driver reuses a buffer.

mod command;
mod gaps;
mod lines;
mod reader;
mod submission;
mod tables;
#[cfg(test)]
mod tests;

use memchr::memmem;

use super::extents::Extents;
use super::index::{Index, Space, View};
use super::{Bytes, Origin, Page};
use crate::device::Device;
use crate::text::printable;
use lines::{Line, lines};
use reader::Reader;
pub(super) use reader::TranscriptError;

/// How far into a file the first command may lie. A compiler's listings may come before it.
const RECOGNITION_WINDOW: usize = 256 << 20;
/// A driver's file of text has no such run, and nearly every binary file has one near its start.
const SIGN_OF_BINARY: [u8; 2] = [0; 2];

pub(super) struct Transcript {
    bytes: Bytes,
    /// By the submission's number.
    memories: Vec<Extents>,
}

impl Transcript {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn page(&self, view: &View, space: Space, address: u64) -> Option<Page<'_>> {
        let memory = self.memories.get(view.epoch.0 as usize)?;
        memory.page(&self.bytes, view, space, address)
    }
}

pub(super) fn is_transcript(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(RECOGNITION_WINDOW)];
    let text = &head[..memmem::find(head, &SIGN_OF_BINARY).unwrap_or(head.len())];
    lines(text).any(|(_, line)| matches!(line, Line::Command { .. }))
}

/// What aubinator's banner says. A driver prints none.
pub(super) fn origin(text: &[u8]) -> Origin {
    let (mut pci_id, mut program) = (None, None);
    for (_, line) in lines(text) {
        match line {
            Line::PciId(id) => pci_id = Some(id),
            Line::Program(name) => program = Some(printable(name.as_bytes())),
            Line::Command { .. } => break,
            _ => {}
        }
    }
    Origin {
        pci_id,
        device: pci_id.and_then(Device::from_pci_id),
        program,
        writer: "a decoder",
    }
}

pub(super) fn read(text: &[u8], device: Device) -> Result<(Transcript, Index), TranscriptError> {
    let mut reader = Reader::new(device.generation(), has_addresses(text));
    for (number, line) in lines(text) {
        reader.take(number, line)?;
    }
    let (bytes, memories, index) = reader.finish()?;
    Ok((Transcript { bytes, memories }, index))
}

/// Without offsets every command is at 0. With them, at most the ring before a batch is.
fn has_addresses(text: &[u8]) -> bool {
    let addresses = lines(text).filter_map(|(_, line)| match line {
        Line::Command { address, .. } => Some(address),
        _ => None,
    });
    let first: Vec<u64> = addresses.take(16).collect();
    first.len() < 2 || first.iter().any(|address| *address != 0)
}
