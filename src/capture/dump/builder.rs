//! A dump under construction, and the limits on its size.

use std::io::{self, Write};

use super::registers::is_essential;
use super::{Buffer, Driver, EngineState, HangDump, Problem, Register, syntax};
use crate::capture::{Bytes, Spool};
use crate::device::{Device, Engine};

const MAX_PROBLEMS: usize = 100;
const MAX_ENGINES: usize = 256;
const MAX_BUFFERS: usize = 1 << 18;
/// For the registers or requests of one engine, and every other list.
pub(super) const MAX_ENTRIES: usize = 4096;
const MAX_REGISTER_NAME: usize = 64;

/// The most bytes of contents that are kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) buffer: u64,
    pub(super) dump: u64,
}

impl Limits {
    pub(super) const DEFAULT: Self = Self {
        buffer: 4 << 30,
        dump: 16 << 30,
    };
}

#[derive(Debug, Default)]
pub(super) struct Problems {
    listed: Vec<Problem>,
    unlisted: usize,
    /// The line being read.
    pub(super) line: usize,
}

impl Problems {
    pub(super) fn add(&mut self, message: impl Into<String>) {
        self.add_at(self.line, message);
    }

    pub(super) fn add_at(&mut self, line: usize, message: impl Into<String>) {
        if self.listed.len() < MAX_PROBLEMS {
            self.listed.push(Problem {
                line,
                message: message.into(),
            });
        } else {
            self.unlisted += 1;
        }
    }

    /// Appends to a list that has room, and says whether it had.
    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T, limit: usize, what: &str) -> bool {
        let has_room = list.len() < limit;
        if has_room {
            list.push(item);
        } else {
            self.add(format!("skipped: over the limit of {limit} {what}"));
        }
        has_room
    }
}

pub(super) struct Builder {
    pub(super) dump: HangDump,
    pub(super) problems: Problems,
    spool: Spool,
    limits: Limits,
}

impl Builder {
    pub(super) fn new(driver: Driver, limits: Limits) -> Self {
        let dump = HangDump {
            driver,
            device: None,
            pci_id: None,
            kernel: None,
            reason: None,
            ecode: None,
            fault: None,
            process: None,
            registers: Vec::new(),
            engines: Vec::new(),
            buffers: Vec::new(),
            contents: Bytes::default(),
            problems: Vec::new(),
            queue: None,
            batch_addresses: Vec::new(),
            no_memory: None,
        };
        Self {
            dump,
            problems: Problems::default(),
            spool: Spool::default(),
            limits,
        }
    }

    pub(super) fn set_pci_id(&mut self, text: &str) {
        let digits = syntax::strip_prefix(text, "0x").filter(|digits| digits.len() == 4);
        match digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
            Some(id) => self.dump.pci_id = Some(id),
            None => self
                .problems
                .add("the PCI ID is not 0x and four hexadecimal digits"),
        }
    }

    /// Sets the device from the PCI id, or else to what the rest of the dump suggests.
    pub(super) fn settle_device(&mut self, fallback: Option<Device>) {
        self.dump.device = self.dump.pci_id.and_then(Device::from_pci_id).or(fallback);
    }

    /// Whether anything beyond the opening lines has been read.
    pub(super) fn has_begun(&self) -> bool {
        self.dump.queue.is_some() || !self.dump.engines.is_empty() || !self.dump.buffers.is_empty()
    }

    /// Starts an engine's block and returns its index.
    pub(super) fn add_engine(&mut self, engine: Option<Engine>, name: &str) -> Option<usize> {
        let name = syntax::stored(name);
        let Some(engine) = engine else {
            self.problems.add(format!(
                "skipped the registers of the unknown engine \"{name}\""
            ));
            return None;
        };
        let state = EngineState {
            engine,
            name,
            hung: None,
            process: None,
            registers: Vec::new(),
            is_saved_by_guc: false,
            request_head: None,
            request_tail: None,
            requests: Vec::new(),
        };
        let index = self.dump.engines.len();
        self.problems
            .push(&mut self.dump.engines, state, MAX_ENGINES, "engines")
            .then_some(index)
    }

    /// Records `key: text` for an engine, or else as global, if it is a register.
    pub(super) fn add_register(&mut self, engine: Option<usize>, key: &str, text: &str) {
        if key.len() > MAX_REGISTER_NAME {
            return;
        }
        let name = syntax::stored(key);
        match (syntax::value(text), engine) {
            (Some(_), None) if is_essential(key) => {
                self.problems.add(format!(
                    "skipped {name}: the line that names its engine is missing"
                ));
            }
            (Some((value, _)), _) => {
                let list = match engine {
                    Some(index) => &mut self.dump.engines[index].registers,
                    None => &mut self.dump.registers,
                };
                self.problems
                    .push(list, Register { name, value }, MAX_ENTRIES, "registers");
            }
            (None, Some(_)) if is_essential(key) => {
                self.problems
                    .add(format!("the value of {name} is cut or damaged"));
            }
            (None, _) => {}
        }
    }

    pub(super) fn add_buffer(&mut self, buffer: Buffer) {
        self.problems
            .push(&mut self.dump.buffers, buffer, MAX_BUFFERS, "buffers");
    }

    /// Where the next byte of contents will lie.
    pub(super) fn position(&self) -> usize {
        self.spool.len() as usize
    }

    /// Adds to the buffer that began at `start`. At a limit it keeps what fits and says why.
    pub(super) fn append(&mut self, start: usize, bytes: &[u8]) -> io::Result<Result<(), String>> {
        let Limits { buffer, dump } = self.limits;
        let end = (start as u64 + buffer).min(dump);
        let room = usize::try_from(end.saturating_sub(self.spool.len())).unwrap_or(usize::MAX);
        self.spool.write_all(&bytes[..bytes.len().min(room)])?;
        Ok(if bytes.len() <= room {
            Ok(())
        } else {
            Err(format!(
                "is over the limit of {} GiB for a buffer or {} GiB for a dump",
                buffer >> 30,
                dump >> 30
            ))
        })
    }

    pub(super) fn finish(mut self) -> io::Result<HangDump> {
        let mask = self.dump.address_mask();
        for buffer in &mut self.dump.buffers {
            buffer.address_mask = mask;
        }
        if !self.has_begun() {
            self.problems
                .add("the dump ends before any engine, queue or buffer");
        }
        let Problems {
            mut listed,
            unlisted,
            line,
        } = self.problems;
        listed.sort_by_key(|problem| problem.line);
        if unlisted > 0 {
            listed.push(Problem {
                line,
                message: format!("{unlisted} more problems up to here"),
            });
        }
        Ok(HangDump {
            contents: self.spool.finish()?,
            problems: listed,
            ..self.dump
        })
    }
}
