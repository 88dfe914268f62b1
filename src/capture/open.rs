//! Recognises a file by its contents and settles which GPU it is for.

use std::path::Path;
use std::sync::{Arc, RwLock};

use super::dump::{self, Driver, DumpError, HangDump};
use super::extents::{Extent, Extents};
use super::foreign::Foreign;
use super::hex::{self, HexError};
use super::index::{Index, Space, Start, View};
use super::transcript::{self, TranscriptError};
use super::{Bytes, Capture, Contents, Finish, Indexing, Input, Origin, Pool, TraceFile, aub};
use crate::device::{Device, Engine, EngineClass};
use crate::fault::{Fault, Place};
use crate::text::printable;

/// Why a capture cannot be read at all.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct CaptureError {
    name: String,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Dump(#[from] DumpError),
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("{0}")]
    DamagedStream(String),
    #[error("it is empty")]
    Empty,
    #[error("it is {0}")]
    Foreign(Foreign),
    #[error("it is a list of hex numbers, and does not say what they are")]
    HexText,
    #[error("it is an AUB trace whose first {0} bytes are damaged or belong to something else")]
    DamagedStart(usize),
    #[error("not an AUB trace, i915 error state or Xe devcoredump, nor a text of decoded commands")]
    Unrecognised,
    #[error("it is a whole capture, not a bare batch buffer")]
    NoBareBatch,
    #[error("PCI id {0:#06x} is no known Intel GPU")]
    UnknownDevice(u16),
    #[error("it does not say which GPU it is for")]
    NoDevice,
    #[error("a batch cannot lie at {0:#x}: the address must be a multiple of 4, within 48 bits")]
    BatchAddress(u64),
}

/// What a caller could do about a [`CaptureError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    NameDevice,
    TryBareBatch,
    DropBareBatch,
    /// With this command, which writes to standard output.
    Unpack(&'static str),
    CompareLogs,
}

impl CaptureError {
    pub(crate) fn remedy(&self) -> Option<Remedy> {
        match self.cause {
            Cause::UnknownDevice(_) | Cause::NoDevice => Some(Remedy::NameDevice),
            Cause::Unrecognised | Cause::HexText => Some(Remedy::TryBareBatch),
            Cause::NoBareBatch => Some(Remedy::DropBareBatch),
            Cause::Foreign(Foreign::CompilerLog) => Some(Remedy::CompareLogs),
            Cause::Foreign(kind) | Cause::Code(CodeError::Foreign(kind)) => {
                kind.unpacker().map(Remedy::Unpack)
            }
            _ => None,
        }
    }
}

/// How to open a [`Capture`].
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    device: Option<Device>,
    batch_address: Option<u64>,
}

/// What reading a file of any kind gives.
struct Parts {
    origin: Origin,
    contents: Contents,
    index: Index,
    replay: Option<aub::Replay>,
}

impl OpenOptions {
    /// The defaults: the file says what it is and which GPU it is for.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decodes for `device`, whatever the file says.
    #[must_use]
    pub fn device(mut self, device: Device) -> Self {
        self.device = Some(device);
        self
    }

    /// Takes the file as a bare batch buffer at `address`, in binary or as hex numbers. This needs [`device`](Self::device) too.
    #[must_use]
    pub fn bare_batch(mut self, address: u64) -> Self {
        self.batch_address = Some(address);
        self
    }

    /// Opens a file, plain or packed with gzip, zstd, xz or bzip2; `-` is standard input.
    ///
    /// A plain trace is mapped into memory, so the process gets `SIGBUS` if the file is cut short while it is open.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is no capture, or is for an unknown GPU. Damage further in is a [`Fault`] instead.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Capture, CaptureError> {
        let path = path.as_ref();
        self.named(
            path.as_os_str().as_encoded_bytes(),
            Input::open(path, &mut |_, _| {}),
        )
    }

    /// Opens a capture that is in memory. `name` stands for it in messages.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_bytes(&self, name: &str, bytes: Vec<u8>) -> Result<Capture, CaptureError> {
        self.named(name.as_bytes(), Input::from_vec(bytes))
    }

    /// Opens what has been read from `path`.
    pub(crate) fn open_input(&self, path: &Path, input: Input) -> Result<Capture, CaptureError> {
        self.named(path.as_os_str().as_encoded_bytes(), Ok(input))
    }

    fn named(&self, name: &[u8], input: std::io::Result<Input>) -> Result<Capture, CaptureError> {
        let name = printable(name);
        input
            .map_err(Cause::from)
            .and_then(|input| self.recognise(name.clone(), input))
            .map_err(|cause| CaptureError { name, cause })
    }

    fn recognise(&self, name: String, input: Input) -> Result<Capture, Cause> {
        let Input {
            bytes,
            cut,
            mapped,
            trace,
        } = input;
        let (end, trace) = (Place::Byte(bytes.len() as u64), trace.map(Arc::new));
        let parts = self.read(bytes, trace.clone()).map_err(|cause| {
            if matches!(cause, Cause::NoDevice | Cause::NoBareBatch) {
                return cause;
            }
            // What a damaged stream unpacks to says nothing about what was packed.
            let later = || Some(trace?.finish(Finish::Frame, &mut |_, _| {})?.message);
            cut.clone()
                .or_else(later)
                .map_or(cause, Cause::DamagedStream)
        })?;
        let cut = cut.map(|cause| Fault::in_file(end, cause));
        Ok(Capture {
            name,
            device: self.device_for(&parts.origin)?,
            origin: parts.origin,
            mapped: mapped
                .filter(|_| matches!(parts.contents, Contents::Trace(_) | Contents::BareBatch(..))),
            contents: parts.contents,
            stream_damage: cut.clone(),
            indexing: RwLock::new(Indexing {
                index: parts.index,
                replay: parts.replay,
                cut,
            })
            .into(),
        })
    }

    fn read(&self, bytes: Bytes, trace: Option<Arc<TraceFile>>) -> Result<Parts, Cause> {
        if bytes.is_empty() {
            return Err(Cause::Empty);
        }
        if let Some(address) = self.batch_address {
            return read_bare_batch(bytes, address);
        }
        if aub::is_trace(&bytes) {
            let origin = aub::origin(&bytes);
            let file = trace.unwrap_or_else(|| Arc::new(TraceFile::Whole(bytes)));
            return self.read_trace(origin, file);
        }
        if !dump::is_dump(&bytes) && transcript::is_transcript(&bytes) {
            return self.read_transcript(&bytes);
        }
        match dump::parse(&bytes)? {
            Some(dump) => self.read_dump(dump),
            None => Err(why_unrecognised(&bytes)),
        }
    }

    fn read_trace(&self, origin: Origin, file: Arc<TraceFile>) -> Result<Parts, Cause> {
        // The writer used its own GPU's ports, whichever one the user wants to decode for.
        let hardware = origin.device.map_or_else(|| self.device_for(&origin), Ok)?;
        Ok(Parts {
            replay: Some(aub::Replay::of(&origin, hardware)),
            origin,
            contents: Contents::Trace(file),
            index: Index::default(),
        })
    }

    fn read_dump(&self, dump: HangDump) -> Result<Parts, Cause> {
        let origin = Origin {
            pci_id: dump.pci_id,
            device: dump.device,
            program: dump.process.as_ref().map(ToString::to_string),
            writer: match dump.driver {
                Driver::I915 => "i915",
                Driver::Xe => "Xe",
            },
        };
        let (index, extents) = dump::index(&dump, self.device_for(&origin)?.generation());
        Ok(Parts {
            origin,
            contents: Contents::Dump(Box::new(dump), extents),
            index,
            replay: None,
        })
    }

    fn read_transcript(&self, text: &[u8]) -> Result<Parts, Cause> {
        let origin = transcript::origin(text);
        let (transcript, index) = transcript::read(text, self.device_for(&origin)?)?;
        Ok(Parts {
            origin,
            contents: Contents::Transcript(transcript),
            index,
            replay: None,
        })
    }

    fn device_for(&self, origin: &Origin) -> Result<Device, Cause> {
        self.device
            .or(origin.device)
            .ok_or(origin.pci_id.map_or(Cause::NoDevice, Cause::UnknownDevice))
    }
}

impl Input {
    /// Whether it is a trace or a hang dump, sound or not.
    pub(crate) fn is_capture(&self) -> bool {
        aub::is_trace(&self.bytes) || dump::is_dump(&self.bytes)
    }

    /// Whether it holds a decoder's text, which has commands but no kernel's code.
    pub(crate) fn is_transcript(&self) -> bool {
        transcript::is_transcript(&self.bytes)
    }

    /// Its bytes as machine code: as they are, or as its hex numbers spell them.
    pub(crate) fn into_code(self) -> Result<Bytes, CodeError> {
        code(self.bytes)
    }
}

/// Why a file holds no bare machine code.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CodeError {
    #[error("it is {0}")]
    Foreign(Foreign),
    #[error(transparent)]
    Hex(#[from] HexError),
}

fn code(bytes: Bytes) -> Result<Bytes, CodeError> {
    match Foreign::by_signature(&bytes) {
        Some(kind) => Err(CodeError::Foreign(kind)),
        None if hex::is_text(&bytes) => Ok(hex::parse(&bytes)?.into()),
        None => Ok(bytes),
    }
}

impl Capture {
    /// Opens a file with the default [`OpenOptions`].
    ///
    /// # Errors
    ///
    /// As for [`OpenOptions::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, CaptureError> {
        OpenOptions::new().open(path)
    }
}

fn why_unrecognised(bytes: &[u8]) -> Cause {
    if let Some(kind) = Foreign::by_signature(bytes).or_else(|| Foreign::by_contents(bytes)) {
        Cause::Foreign(kind)
    } else if hex::is_text(bytes) && hex::parse(bytes).is_ok() {
        Cause::HexText
    } else {
        aub::first_record(bytes).map_or(Cause::Unrecognised, Cause::DamagedStart)
    }
}

fn read_bare_batch(bytes: Bytes, address: u64) -> Result<Parts, Cause> {
    let mut index = Index::default();
    let view = View::flat(index.epoch(), Pool::Flat(0));
    if !address.is_multiple_of(4) || address > view.address_mask() {
        return Err(Cause::BatchAddress(address));
    }
    if aub::is_trace(&bytes) || dump::is_dump(&bytes) || transcript::is_transcript(&bytes) {
        return Err(Cause::NoBareBatch);
    }
    let bytes = code(bytes)?;
    let start = Start::Batch {
        space: Space::Ppgtt,
        address,
    };
    index.submit(Engine::new(EngineClass::Render, 0), 0, start, view);
    let whole = Extent {
        space: 0,
        address,
        source: 0..bytes.len(),
    };
    Ok(Parts {
        origin: Origin {
            pci_id: None,
            device: None,
            program: None,
            writer: "unknown",
        },
        contents: Contents::BareBatch(bytes, Extents::new(vec![whole], false)),
        index,
        replay: None,
    })
}
