//! The connection to the command, and what has been sent over it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::{env, mem};

use super::buffer::Buffer;
use crate::bindings::{Binding, Bindings};
use crate::protocol::{FOLDER_VARIABLE, HEADER_WORDS, MAX_PAYLOAD_BYTES, SOCKET, kind};
use crate::sys::{self, Errno, Result, Status};
use crate::uapi::PAGE_BYTES;

const PAGE: usize = PAGE_BYTES as usize;
static ZERO_PAGE: [u8; PAGE] = [0; PAGE];

/// A hardware context: one engine of a queue, with its address space.
#[derive(Clone, Copy)]
pub struct Context {
    pub id: u64,
    pub space: u64,
    pub class: u16,
    pub instance: u16,
    pub tile: u16,
}

pub struct Link {
    pci_id: u16,
    /// Made at the first message, since many files are opened only to ask what the GPU is.
    connection: Option<Connection>,
    has_ended: bool,
}

impl Link {
    pub fn new(pci_id: u16) -> Self {
        Self {
            pci_id,
            connection: None,
            has_ended: false,
        }
    }

    /// Whether the command wants no more, or has gone.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn disconnect(&mut self) {
        self.connection = None;
    }

    /// Sends the layout of an address space, and the changed pages of the bindings that are in use.
    pub fn send_memory(
        &mut self,
        space: u64,
        bindings: &Bindings<Buffer>,
        is_in_use: impl Fn(&Buffer) -> bool,
    ) {
        self.with_connection(|connection| connection.send_memory(space, bindings, is_in_use));
    }

    /// Returns once the submission is in the trace, which keeps the order of submissions among processes.
    pub fn submit(&mut self, context: Context, batch: u64) {
        let Context {
            id,
            space,
            class,
            instance,
            tile,
        } = context;
        self.with_connection(|connection| {
            connection.queue(
                kind::SUBMIT,
                &[space, id, class.into(), instance.into(), tile.into(), batch],
                &[],
            );
            connection.flush()?;
            Ok((&connection.socket).read_exact(&mut [0])?)
        });
    }

    pub fn warn(&mut self, message: &str) {
        self.with_connection(|connection| {
            connection.queue(kind::WARNING, &[], message.as_bytes());
            connection.flush()
        });
    }

    fn with_connection(&mut self, action: impl FnOnce(&mut Connection) -> Result<()>) {
        if self.has_ended {
            return;
        }
        // A program may close descriptors that it did not open. Their numbers may now be its own files'.
        mem::forget(
            self.connection
                .take_if(|connection| !connection.owns_its_files()),
        );
        if self.connection.is_none() {
            self.connection = Connection::open(self.pci_id).ok();
        }
        if !matches!(self.connection.as_mut().map(action), Some(Ok(()))) {
            (self.connection, self.has_ended) = (None, true);
        }
    }
}

/// What the trace holds for a page of a buffer.
#[derive(Clone)]
enum Sent {
    Nothing,
    Zeros,
    Bytes(Box<[u8]>),
}

impl Sent {
    /// Takes a page's present bytes, and gives the kind of message that brings the trace up to date.
    fn update(&mut self, page: &[u8]) -> Option<u64> {
        match self {
            Self::Bytes(bytes) if **bytes == *page => None,
            Self::Zeros if page == ZERO_PAGE => None,
            Self::Nothing if page == ZERO_PAGE => {
                *self = Self::Zeros;
                Some(kind::ZEROS)
            }
            _ => {
                *self = Self::Bytes(page.into());
                Some(kind::DATA)
            }
        }
    }
}

/// A copy of what the trace holds for a buffer.
struct Shadow {
    buffer: Weak<Buffer>,
    pages: Vec<Sent>,
    is_unreadable: bool,
}

struct Connection {
    socket: UnixStream,
    scratch: File,
    identities: [Result<(u64, u64)>; 2],
    unsent: Vec<u8>,
    shadows: BTreeMap<u64, Shadow>,
}

fn identities(socket: &UnixStream, scratch: &File) -> [Result<(u64, u64)>; 2] {
    [socket.as_raw_fd(), scratch.as_raw_fd()].map(|fd| Ok(Status::of(fd)?.identity()))
}

impl Connection {
    fn open(pci_id: u16) -> Result<Self> {
        let folder = env::var_os(FOLDER_VARIABLE).ok_or(Errno::NO_ENTRY)?;
        let socket = UnixStream::connect(Path::new(&folder).join(SOCKET))?;
        let scratch = sys::memory_file(c"aubscope scratch")?;
        let mut connection = Self {
            identities: identities(&socket, &scratch),
            socket,
            scratch,
            unsent: Vec::new(),
            shadows: BTreeMap::new(),
        };
        let program = env::current_exe().unwrap_or_default();
        connection.queue(
            kind::HELLO,
            &[pci_id.into()],
            program.file_name().unwrap_or_default().as_bytes(),
        );
        Ok(connection)
    }

    fn owns_its_files(&self) -> bool {
        identities(&self.socket, &self.scratch) == self.identities
    }

    fn queue(&mut self, kind: u64, arguments: &[u64], payload: &[u8]) {
        let mut header = [0; HEADER_WORDS];
        (header[0], header[1]) = (kind, payload.len() as u64);
        header[2..][..arguments.len()].copy_from_slice(arguments);
        self.unsent
            .extend(header.map(u64::to_le_bytes).as_flattened());
        self.unsent.extend(payload);
    }

    fn flush(&mut self) -> Result<()> {
        let result = sys::send(&self.socket, &self.unsent);
        self.unsent.clear();
        result
    }

    fn send_memory(
        &mut self,
        space: u64,
        bindings: &Bindings<Buffer>,
        is_in_use: impl Fn(&Buffer) -> bool,
    ) -> Result<()> {
        self.shadows
            .retain(|_, shadow| shadow.buffer.strong_count() > 0);
        self.queue_layout(space, bindings);
        let mut room = vec![0; MAX_PAYLOAD_BYTES];
        let mut has_lost_a_buffer = false;
        for binding in bindings.iter().filter(|binding| is_in_use(&binding.buffer)) {
            let buffer = &binding.buffer;
            let mut shadow = self.shadows.remove(&buffer.id).unwrap_or_else(|| Shadow {
                buffer: Arc::downgrade(buffer),
                pages: vec![Sent::Nothing; (buffer.size / PAGE_BYTES) as usize],
                is_unreadable: false,
            });
            if !shadow.is_unreadable {
                self.send_changes(binding, &mut shadow, &mut room)?;
                has_lost_a_buffer |= shadow.is_unreadable;
            }
            self.shadows.insert(buffer.id, shadow);
        }
        if has_lost_a_buffer {
            self.queue_layout(space, bindings);
        }
        Ok(())
    }

    fn queue_layout(&mut self, space: u64, bindings: &Bindings<Buffer>) {
        for Binding {
            address,
            length,
            buffer,
            offset,
        } in bindings.iter()
        {
            self.queue(
                kind::BINDING,
                &[buffer.id, buffer.size, *offset, *address, *length],
                &[],
            );
        }
        self.queue(kind::SPACE, &[space], &[]);
    }

    fn send_changes(
        &mut self,
        binding: &Binding<Buffer>,
        shadow: &mut Shadow,
        room: &mut [u8],
    ) -> Result<()> {
        let buffer = &binding.buffer;
        let end = binding
            .offset
            .saturating_add(binding.length)
            .min(buffer.size);
        for offset in (binding.offset..end).step_by(MAX_PAYLOAD_BYTES) {
            let bytes = &mut room[..MAX_PAYLOAD_BYTES.min((end - offset) as usize)];
            match buffer
                .address()
                .and_then(|start| sys::read_mapped(&self.scratch, start + offset, bytes))
            {
                Ok(()) => self.queue_changes(buffer.id, offset, bytes, shadow),
                Err(cause) => {
                    shadow.is_unreadable = true;
                    let message = format!(
                        "the CPU cannot read some of the GPU's buffers, so they are left out: {cause}"
                    );
                    self.queue(kind::WARNING, &[], message.as_bytes());
                    self.queue(kind::LOST, &[buffer.id], &[]);
                    break;
                }
            }
            if self.unsent.len() >= MAX_PAYLOAD_BYTES {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Queues a message for each run of pages that changed.
    fn queue_changes(&mut self, buffer: u64, offset: u64, bytes: &[u8], shadow: &mut Shadow) {
        let sent = shadow.pages.iter_mut().skip((offset / PAGE_BYTES) as usize);
        let changes: Vec<Option<u64>> = sent
            .zip(bytes.chunks(PAGE))
            .map(|(sent, page)| sent.update(page))
            .collect();
        let mut start = 0;
        for run in changes.chunk_by(PartialEq::eq) {
            let (at, length) = (offset + start as u64, run.len() * PAGE);
            match run[0] {
                Some(kind::ZEROS) => self.queue(kind::ZEROS, &[buffer, at, length as u64], &[]),
                Some(kind) => self.queue(
                    kind,
                    &[buffer, at],
                    &bytes[start..bytes.len().min(start + length)],
                ),
                None => {}
            }
            start += length;
        }
    }
}
