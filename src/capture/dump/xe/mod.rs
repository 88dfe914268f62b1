//! Xe devcoredumps.

mod guc;
mod image;

use std::io;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::builder::{Builder, MAX_ENTRIES};
use super::lines::Lines;
use super::payload::{self, Framing};
use super::syntax::{self, key_value, split_once, stored, strip_prefix};
use super::{Buffer, BufferKind, Evidence, HangDump, NoContents, NoMemory, QueueContext};
use crate::capture::PAGE_SIZE;
use crate::device::{Device, Engine};
pub(super) use guc::Channel;

const TITLE: &str = "xe device coredump";
/// The GuC's rings take 136 KiB.
const MAX_CHANNEL_BYTES: usize = 16 << 20;
const ENOMEM: i32 = 12;
const ENODEV: i32 = 19;

/// A line that only an Xe devcoredump has.
pub(super) fn is_landmark(words: &str) -> bool {
    section(words)
        .is_some_and(|name| [TITLE, "guc ct", "hw engines", "vm state"].contains(&name.as_str()))
        || block_name(words).is_some()
        || memory_entry(words.as_bytes()).is_some_and(|entry| entry.key == "length")
}

/// The lower-case name in `**** name ****`.
fn section(words: &str) -> Option<String> {
    Some(
        words
            .strip_prefix("**** ")?
            .strip_suffix(" ****")?
            .to_ascii_lowercase(),
    )
}

/// The name in `bcs8 (physical), logical instance=1`.
fn block_name(words: &str) -> Option<&str> {
    split_once(words, " (physical), logical instance").map(|(name, _)| name)
}

/// `[name].key: value`, where the value may be gigabytes long.
struct MemoryEntry<'a> {
    name: &'a str,
    key: String,
    value: &'a [u8],
}

fn memory_entry(line: &[u8]) -> Option<MemoryEntry<'_>> {
    let word = || {
        take_while_m_n(1, 32, |byte: u8| {
            byte.is_ascii_alphanumeric() || byte == b'_'
        })
    };
    let parsed: IResult<_, _, ()> = (
        delimited(tag("["), word(), tag("].")),
        terminated(word(), tag(":")),
    )
        .parse(line);
    let (value, (name, key)) = parsed.ok()?;
    Some(MemoryEntry {
        name: str::from_utf8(name).ok()?,
        key: str::from_utf8(key).ok()?.to_ascii_lowercase(),
        value: value.trim_ascii_start(),
    })
}

/// The GuC's rings, under either name that kernels have given them.
fn channel_data(line: &[u8]) -> Option<&[u8]> {
    ["[CTB].data:", "CTB data:"].iter().find_map(|key| {
        let (start, data) = line.split_at_checked(key.len())?;
        start.eq_ignore_ascii_case(key.as_bytes()).then_some(data)
    })
}

pub(super) fn read(
    mut lines: Lines,
    builder: &mut Builder,
    channel: &mut Channel,
) -> io::Result<()> {
    let mut reader = Reader {
        builder,
        channel,
        scope: Scope::Title,
        by_ip_version: None,
        in_media_gt: false,
        tile: 0,
        announced: None,
    };
    while let Some(line) = lines.next() {
        reader.builder.problems.line = line.number;
        if let Some(data) = channel_data(line.bytes) {
            reader.channel.bytes = payload::read_aside(&mut lines, data, MAX_CHANNEL_BYTES);
        } else if let Some(entry) = memory_entry(line.bytes) {
            reader.memory(&entry, &mut lines)?;
        } else if let Some(words) = line.words() {
            if reader.builder.has_begun() && section(&words).as_deref() == Some(TITLE) {
                reader
                    .builder
                    .problems
                    .add("a second dump starts here, and only the first is read");
                break;
            }
            reader.text(&words);
        }
    }
    reader.finish();
    Ok(())
}

/// Adds what only the dump's contents tell.
pub(super) fn complete(dump: &mut HangDump, channel: &Channel) {
    let batches: Vec<u64> = (dump.batch_addresses.iter())
        .map(|address| dump.masked(*address))
        .collect();
    for buffer in dump.buffers.iter_mut().filter(|buffer| !buffer.global) {
        if batches.iter().any(|batch| buffer.span().contains(batch)) {
            buffer.kind = BufferKind::Batch;
        }
    }
    image::complete_queue(dump);
    dump.fault = (dump.queue.as_ref()).and_then(|queue| channel.fatal_fault(queue));
}

/// What a `key: value` line belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Title,
    Gt,
    Channel,
    Queue,
    Engine(usize),
    Elsewhere,
}

struct Reader<'a> {
    builder: &'a mut Builder,
    channel: &'a mut Channel,
    scope: Scope,
    by_ip_version: Option<Device>,
    in_media_gt: bool,
    tile: u8,
    /// A buffer whose length has been given, and on which line, but not yet its data.
    announced: Option<(Buffer, usize)>,
}

impl Reader<'_> {
    fn text(&mut self, words: &str) {
        if let Some(name) = section(words) {
            self.scope = match name.as_str() {
                TITLE => Scope::Title,
                "guc ct" => Scope::Channel,
                "contexts" => Scope::Queue,
                name if name.starts_with("gt #") => Scope::Gt,
                _ => Scope::Elsewhere,
            };
        } else if let Some(name) = block_name(words) {
            let engine = name
                .parse()
                .ok()
                .map(|engine: Engine| engine.on_tile(self.tile));
            self.scope = self
                .builder
                .add_engine(engine, name)
                .map_or(Scope::Elsewhere, Scope::Engine);
        } else if let Some((key, value)) = key_value(words) {
            let lower = key.to_ascii_lowercase();
            // Kernels have moved the queue and the job between sections, so their keys decide.
            if lower == "guc id" {
                self.scope = Scope::Queue;
            }
            match self.scope {
                _ if lower.starts_with("batch_addr[") => self.batch_address(value),
                Scope::Title => self.title_entry(&lower, value),
                Scope::Gt if lower == "tile" => self.tile = value.parse().unwrap_or(0),
                Scope::Channel => self.channel.entry(&lower, value),
                Scope::Queue => self.queue_entry(&lower, value),
                Scope::Engine(index) if lower == "capture_source" => {
                    self.builder.dump.engines[index].is_saved_by_guc =
                        value.eq_ignore_ascii_case("guc");
                }
                Scope::Engine(index) => self.builder.add_register(Some(index), key, value),
                Scope::Gt | Scope::Elsewhere => {}
            }
        }
    }

    fn batch_address(&mut self, value: &str) {
        let Builder { dump, problems, .. } = &mut *self.builder;
        match syntax::value(value) {
            Some((address, _)) => {
                problems.push(&mut dump.batch_addresses, address, MAX_ENTRIES, "batches");
            }
            None => problems.add("the batch address is cut or damaged"),
        }
    }

    fn title_entry(&mut self, key: &str, value: &str) {
        let dump = &mut self.builder.dump;
        match key {
            "reason" => dump.reason = Some(stored(value)),
            "kernel" => dump.kernel = Some(stored(value)),
            "process" => dump.process = syntax::process(value),
            "pci id" => self.builder.set_pci_id(value),
            "type" => self.in_media_gt = value.eq_ignore_ascii_case("media"),
            "ip ver" if !self.in_media_gt => {
                let mut numbers = value.split('.').map_while(|number| number.parse().ok());
                self.by_ip_version = numbers
                    .next()
                    .zip(numbers.next())
                    .and_then(|(major, minor)| Device::from_ip_version(major, minor));
            }
            _ => {}
        }
    }

    fn queue_entry(&mut self, key: &str, value: &str) {
        let queue = self.builder.dump.queue.get_or_insert_default();
        match key {
            "guc id" => queue.guc_id = value.parse().ok(),
            "name" => {
                queue.name = Some(stored(value));
                let class = value.trim_end_matches(|c: char| c.is_ascii_digit());
                queue.class = class.parse().ok().map(Engine::class);
            }
            "hw indirect ring state" => {
                if let Some(context) = queue.contexts.last_mut() {
                    context.has_indirect_ring = syntax::hex(value) != Some(0);
                }
            }
            "hw context desc" => {
                let context = QueueContext {
                    address: syntax::hex(value),
                    ..QueueContext::default()
                };
                self.builder
                    .problems
                    .push(&mut queue.contexts, context, MAX_ENTRIES, "contexts");
            }
            "hw ring address" | "ring start" | "start seqno" | "seqno" => {
                let mut context = queue.contexts.pop().unwrap_or_default();
                // As in `(memory) -127`.
                let number = value.rsplit(' ').next().unwrap_or(value);
                match key {
                    "start seqno" => context.start_seqno = number.parse().ok(),
                    "seqno" => context.seqno = number.parse().ok(),
                    _ => context.ring_address = context.ring_address.or(syntax::hex(number)),
                }
                queue.contexts.push(context);
            }
            _ => {}
        }
    }

    /// A buffer with no contents yet, or `None` for the firmware's logs and for unknown names.
    fn buffer_named(&self, name: &str) -> Option<Buffer> {
        let context = self
            .builder
            .dump
            .queue
            .as_ref()
            .and_then(|queue| queue.contexts.last()?.address);
        let (kind, address) = match name.to_ascii_lowercase().as_str() {
            "hwsp" => (BufferKind::Status, context),
            "hwctx" => (
                BufferKind::Context,
                context.and_then(|at| at.checked_add(PAGE_SIZE as u64)),
            ),
            _ => (BufferKind::User, Some(syntax::hex(name)?)),
        };
        Some(Buffer {
            engine: None,
            name: stored(name),
            kind,
            global: kind != BufferKind::User,
            address,
            address_mask: u64::MAX,
            size: 0,
            contents: Err(NoContents::NotInFile),
        })
    }

    fn memory(&mut self, entry: &MemoryEntry, lines: &mut Lines) -> io::Result<()> {
        let Some(unannounced) = self.buffer_named(entry.name) else {
            return Ok(());
        };
        if entry.key == "length"
            || self
                .announced
                .as_ref()
                .is_some_and(|(buffer, _)| buffer.name != unannounced.name)
        {
            self.close_announced();
        }
        let label = format!("[{}]", unannounced.name);
        let text = || str::from_utf8(entry.value).unwrap_or_default();
        match entry.key.as_str() {
            "length" => match strip_prefix(text(), "0x").and_then(syntax::hex) {
                Some(size) => {
                    self.announced = Some((
                        Buffer {
                            size,
                            ..unannounced
                        },
                        self.builder.problems.line,
                    ))
                }
                None => self
                    .builder
                    .problems
                    .add(format!("the length of {label} is damaged")),
            },
            "properties" => {
                if text()
                    .split('|')
                    .any(|flag| flag.eq_ignore_ascii_case("null_sparse"))
                    && let Some((buffer, _)) = self.announced.take()
                {
                    self.builder.add_buffer(Buffer {
                        contents: Err(NoContents::Sparse),
                        ..buffer
                    });
                }
            }
            "error" => match text().parse() {
                Ok(errno) => self.capture_error(unannounced, errno),
                Err(_) => self
                    .builder
                    .problems
                    .add(format!("the error number of {label} is damaged")),
            },
            "data" => {
                let announced = self.announced.take().map(|(buffer, _)| buffer);
                let framing = announced
                    .as_ref()
                    .map_or(Framing::Pages, |buffer| Framing::Sized(buffer.size));
                let range = payload::read(self.builder, lines, entry.value, framing, &label)?;
                let buffer = announced.unwrap_or(Buffer {
                    size: range.len() as u64,
                    ..unannounced
                });
                self.builder.add_buffer(Buffer {
                    contents: Ok(range),
                    ..buffer
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn capture_error(&mut self, unannounced: Buffer, errno: i32) {
        let announced = self.announced.take().map(|(buffer, _)| buffer);
        // A lone `[0].error` stands for the whole address space.
        if announced.is_none() && unannounced.address == Some(0) {
            self.builder.dump.no_memory = Some(match errno.saturating_neg() {
                0 => NoMemory::NoAddressSpace,
                ENOMEM => NoMemory::OutOfMemory,
                ENODEV => NoMemory::NothingDumpable,
                _ => NoMemory::Errno(errno),
            });
        } else {
            let contents = Err(NoContents::Errno(errno));
            self.builder.add_buffer(Buffer {
                contents,
                ..announced.unwrap_or(unannounced)
            });
        }
    }

    fn close_announced(&mut self) {
        if let Some((buffer, line)) = self.announced.take() {
            self.builder
                .problems
                .add_at(line, format!("the data of [{}] is missing", buffer.name));
            self.builder.add_buffer(buffer);
        }
    }

    /// A dump may have no engine's block, and then only its queue tells where the job ran.
    fn stand_in_for_engine(&mut self) {
        let dump = &self.builder.dump;
        let class = dump.queue.as_ref().and_then(|queue| queue.class);
        if let Some(class) = class.filter(|_| dump.engines.is_empty()) {
            let engine = Engine::new(class, 0).on_tile(self.tile);
            if let Some(index) = self.builder.add_engine(Some(engine), &engine.to_string()) {
                self.builder.dump.engines[index].hung = Some(Evidence::QueueClass);
            }
        }
    }

    fn finish(mut self) {
        self.close_announced();
        self.builder.settle_device(self.by_ip_version);
        self.stand_in_for_engine();
        let dump = &mut self.builder.dump;
        if dump.buffers.iter().all(|buffer| buffer.global) {
            dump.no_memory.get_or_insert(NoMemory::NotInFile);
        }
    }
}
