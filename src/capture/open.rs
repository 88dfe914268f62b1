//! Recognises a file by its contents and settles which GPU it is for.

use std::path::Path;
use std::sync::RwLock;

use super::dump::{self, Driver, DumpError};
use super::extents::{Extent, Extents};
use super::index::{Index, Space, Start, View};
use super::{Capture, Contents, Indexing, Input, Origin, Pool, aub};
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
    #[error("{0}")]
    CutAtStart(String),
    #[error("it is empty")]
    Empty,
    #[error(
        "not an AUB trace, i915 error state or Xe devcoredump; for a bare batch buffer use --raw with --gen"
    )]
    Foreign,
    #[error("it is {0}; unpack it first, or pipe it in: {1} FILE | aubscope -")]
    Packed(&'static str, &'static str),
    #[error(
        "PCI id {0:#06x} is no known Intel GPU; name the platform with --gen, such as --gen=tgl"
    )]
    UnknownDevice(u16),
    #[error("it does not say which GPU it is for; name the platform with --gen, such as --gen=tgl")]
    NoDevice,
    #[error("a batch cannot lie at {0:#x}: the address must be a multiple of 4, within 48 bits")]
    BatchAddress(u64),
}

/// How to open a [`Capture`].
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    device: Option<Device>,
    batch_address: Option<u64>,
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

    /// Takes the file as a bare batch buffer at `address`. This needs [`device`](Self::device) too.
    #[must_use]
    pub fn bare_batch(mut self, address: u64) -> Self {
        self.batch_address = Some(address);
        self
    }

    /// Opens a file, plain or packed with gzip, zstd, xz or bzip2; `-` is standard input.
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

    fn recognise(&self, name: String, Input { bytes, cut }: Input) -> Result<Capture, Cause> {
        if bytes.is_empty() {
            return Err(cut.map_or(Cause::Empty, Cause::CutAtStart));
        }
        let cut = cut.map(|cause| Fault::in_file(Place::Byte(bytes.len() as u64), cause));
        let (origin, contents, index, replay);
        if let Some(address) = self.batch_address {
            origin = Origin {
                pci_id: None,
                device: None,
                program: None,
                writer: "unknown",
            };
            (index, replay) = (index_bare_batch(address)?, None);
            let whole = Extent {
                space: 0,
                address,
                source: 0..bytes.len(),
            };
            contents = Contents::BareBatch(bytes, Extents::new(vec![whole], false));
        } else if aub::is_trace(&bytes) {
            origin = aub::origin(&bytes);
            // The writer used its own GPU's ports, whichever one the user wants to decode for.
            let hardware = origin.device.map_or_else(|| self.device_for(&origin), Ok)?;
            (index, replay) = (
                Index::default(),
                Some(aub::Replay::new(hardware.generation())),
            );
            contents = Contents::Trace(bytes);
        } else if let Some(dump) = dump::parse(&bytes)? {
            origin = Origin {
                pci_id: dump.pci_id,
                device: dump.device,
                program: dump.process.as_ref().map(ToString::to_string),
                writer: match dump.driver {
                    Driver::I915 => "i915",
                    Driver::Xe => "Xe",
                },
            };
            let extents;
            (index, extents) = dump::index(&dump, self.device_for(&origin)?.generation());
            (contents, replay) = (Contents::Dump(Box::new(dump), extents), None);
        } else {
            return Err(why_foreign(&bytes));
        }
        let device = self.device_for(&origin)?;
        Ok(Capture {
            name,
            device,
            origin,
            contents,
            indexing: RwLock::new(Indexing { index, replay, cut }),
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

/// Bug trackers hold captures in more wrappings than are unpacked here.
fn why_foreign(bytes: &[u8]) -> Cause {
    match bytes {
        [b'P', b'K', 3, 4, ..] => Cause::Packed("a zip archive", "unzip -p"),
        _ if bytes.get(257..262) == Some(b"ustar") => Cause::Packed("a tar archive", "tar -xOf"),
        _ => Cause::Foreign,
    }
}

fn index_bare_batch(address: u64) -> Result<Index, Cause> {
    let mut index = Index::default();
    let view = View::flat(index.epoch(), Pool::Flat(0));
    if !address.is_multiple_of(4) || address > view.address_mask() {
        return Err(Cause::BatchAddress(address));
    }
    index.submit(
        Engine::new(EngineClass::Render, 0),
        0,
        Start::Batch {
            space: Space::Ppgtt,
            address,
        },
        view,
    );
    Ok(index)
}
