//! One connection from the traced program, which is about one open file of a GPU.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufReader, Read, Write};
use std::mem;
use std::os::unix::net::UnixStream;

use super::protocol::{HEADER_WORDS, MAX_PAYLOAD_BYTES, kind};
use super::traces::{Trace, Traces};
use crate::capture::frame_in;
use crate::capture::writer::{Context, SpaceId, Writer};
use crate::device::{Engine, EngineClass};
use crate::text::printable;

/// Far above any GPU's memory. It keeps a damaged message from costing much.
const MAX_BUFFER_BYTES: u64 = 1 << 40;
const MAX_ADDRESS: u64 = 1 << 48;

struct Message {
    kind: u64,
    arguments: [u64; HEADER_WORDS - 2],
    payload: Vec<u8>,
}

impl Message {
    fn read(input: &mut impl Read) -> io::Result<Self> {
        let mut header = [[0; 8]; HEADER_WORDS];
        input.read_exact(header.as_flattened_mut())?;
        let [kind, length, arguments @ ..] = header.map(u64::from_le_bytes);
        if length > MAX_PAYLOAD_BYTES as u64 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut payload = vec![0; length as usize];
        input.read_exact(&mut payload)?;
        Ok(Self {
            kind,
            arguments,
            payload,
        })
    }
}

/// Writes what the program sends, until either side hangs up. A message that a crash has cut short is dropped.
pub(super) fn serve(mut socket: &UnixStream, traces: &Traces, last_frame: u64) {
    let mut input = BufReader::with_capacity(MAX_PAYLOAD_BYTES, socket);
    let (mut pci_id, mut program) = (0, String::new());
    let mut client = Client::default();
    while let Ok(message) = Message::read(&mut input) {
        match message.kind {
            kind::HELLO => {
                pci_id = message.arguments[0] as u16;
                program = String::from_utf8_lossy(&message.payload).into_owned();
            }
            kind::WARNING => traces.warn(format!(
                "{}: {}",
                printable(program.as_bytes()),
                printable(&message.payload)
            )),
            kind::DATA if frame_in(&message.payload).is_some_and(|frame| frame > last_frame) => {
                return;
            }
            _ => match traces.add(pci_id, &program, |trace| client.apply(&message, trace)) {
                Some(Some(())) if message.kind == kind::SUBMIT => _ = socket.write_all(&[0]),
                Some(Some(())) => {}
                Some(None) => {
                    let program = printable(program.as_bytes());
                    return traces.warn(format!("{program}: a buffer or an engine is out of range, so the rest of this work is left out"));
                }
                None => return,
            },
        }
    }
}

/// A run of physical pages at a GPU address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mapped {
    address: u64,
    length: u64,
    physical: u64,
}

struct Space {
    id: SpaceId,
    mapped: BTreeSet<Mapped>,
}

#[derive(Default)]
struct Client {
    /// Each buffer's physical address and size.
    buffers: HashMap<u64, (u64, u64)>,
    spaces: HashMap<u64, Space>,
    /// By context and space.
    contexts: HashMap<(u64, u64), Context>,
    /// The bindings of the space that is being described.
    described: BTreeSet<Mapped>,
}

impl Client {
    /// Gives `None` for a message that makes no sense.
    fn apply(&mut self, message: &Message, trace: &mut Trace) -> Option<()> {
        let writer = &mut trace.writer;
        match (message.kind, message.arguments) {
            (
                kind::BINDING,
                [
                    buffer,
                    size @ ..=MAX_BUFFER_BYTES,
                    offset,
                    address @ ..MAX_ADDRESS,
                    length,
                    _,
                ],
            ) => {
                self.buffers
                    .entry(buffer)
                    .or_insert_with(|| (writer.allocate(size), size));
                let physical = self.physical(buffer, offset, length)?;
                self.described.insert(Mapped {
                    address,
                    length,
                    physical,
                });
            }
            (kind::LOST, [buffer, ..]) => _ = self.buffers.remove(&buffer),
            (kind::SPACE, [space, ..]) => self.update_space(space, writer),
            (kind::DATA, [buffer, offset, ..]) => {
                writer.write(
                    self.physical(buffer, offset, message.payload.len() as u64)?,
                    &message.payload,
                );
            }
            (kind::ZEROS, [buffer, offset, length, ..]) => {
                writer.write_fresh_zeros(self.physical(buffer, offset, length)?, length)
            }
            (kind::SUBMIT, [space, context, class, instance, tile, batch]) => {
                let (space_id, engine) =
                    (self.spaces.get(&space)?.id, engine(class, instance, tile)?);
                let context = self
                    .contexts
                    .entry((context, space))
                    .or_insert_with(|| writer.new_context(engine, space_id));
                writer.submit(*context, batch);
                trace.submissions += 1;
            }
            _ => return None,
        }
        Some(())
    }

    fn physical(&self, buffer: u64, offset: u64, length: u64) -> Option<u64> {
        let (start, size) = self.buffers.get(&buffer)?;
        (offset.checked_add(length)? <= *size).then(|| start + offset)
    }

    /// Brings a space's page tables in line with its description.
    fn update_space(&mut self, space: u64, writer: &mut Writer) {
        let space = self.spaces.entry(space).or_insert_with(|| Space {
            id: writer.new_space(),
            mapped: BTreeSet::new(),
        });
        let before = mem::replace(&mut space.mapped, mem::take(&mut self.described));
        for gone in before.difference(&space.mapped) {
            writer.unmap(space.id, gone.address, gone.length);
        }
        for new in space.mapped.difference(&before) {
            writer.map(space.id, new.address, new.physical, new.length);
        }
    }
}

/// `class` is numbered as by the kernel.
fn engine(class: u64, instance: u64, tile: u64) -> Option<Engine> {
    use EngineClass::{Compute, Copy, Render, Video, VideoEnhance};
    let class = *[Render, Copy, Video, VideoEnhance, Compute].get(class as usize)?;
    Some(Engine::new(class, instance.try_into().ok()?).on_tile(tile.try_into().ok()?))
}
