//! The traces of one recording. An AUB file is for one kind of GPU, so each kind has its own.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Permit;
use crate::capture::writer::{Packing, Sink, Tool, Writer};
use crate::device::{Device, Generation};
use crate::text::printable_path;

/// A finished trace.
pub(crate) struct Written {
    pub path: PathBuf,
    pub device: Device,
    pub submissions: u64,
}

pub(super) struct Trace {
    pub writer: Writer,
    pub submissions: u64,
    device: Device,
    path: PathBuf,
    /// After an error, nothing more is written.
    sink: io::Result<Sink<File>>,
}

impl Trace {
    fn with_sink(&mut self, action: impl FnOnce(&mut Sink<File>, &mut Vec<u8>) -> io::Result<()>) {
        if let Ok(sink) = &mut self.sink
            && let Err(error) = action(sink, &mut self.writer.bytes)
        {
            self.sink = Err(error);
        }
    }

    fn finish(mut self) -> Result<Written, String> {
        self.with_sink(Sink::take);
        match self.sink.and_then(Sink::finish) {
            Ok(_) => Ok(Written {
                path: self.path,
                device: self.device,
                submissions: self.submissions,
            }),
            Err(error) => Err(format!(
                "cannot write {}: {error}",
                printable_path(&self.path)
            )),
        }
    }
}

pub(super) struct Traces {
    output: PathBuf,
    may_write: Permit,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    traces: Vec<Trace>,
    warnings: Vec<String>,
    is_finished: bool,
}

impl Traces {
    pub fn new(output: PathBuf, may_write: Permit) -> Self {
        Self {
            output,
            may_write,
            state: Mutex::default(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn warn(&self, message: String) {
        self.lock().warnings.push(message);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().warnings)
    }

    /// Lets `action` add to the trace for a GPU, which is begun if need be. `None` means that the trace takes no more.
    pub fn add<T>(
        &self,
        pci_id: u16,
        program: &str,
        action: impl FnOnce(&mut Trace) -> T,
    ) -> Option<T> {
        let mut state = self.lock();
        if state.is_finished {
            return None;
        }
        let known = state
            .traces
            .iter()
            .position(|trace| trace.device.pci_id() == Some(pci_id));
        let index = known.or_else(|| self.begin(&mut state, pci_id, program))?;
        let trace = &mut state.traces[index];
        let result = action(trace);
        trace.with_sink(Sink::take);
        trace.sink.is_ok().then_some(result)
    }

    /// Begins a trace for this GPU if there is none at all, so that a program that submits nothing leaves an empty one.
    pub fn ensure_one(&self, pci_id: u16, program: &OsStr) {
        let mut state = self.lock();
        if state.traces.is_empty() {
            let name = Path::new(program).file_name().unwrap_or_default();
            self.begin(&mut state, pci_id, &name.to_string_lossy());
        }
    }

    pub fn flush(&self) {
        for trace in &mut self.lock().traces {
            trace.with_sink(|sink, _| sink.flush());
        }
    }

    pub fn finish(&self) -> Vec<Result<Written, String>> {
        let mut state = self.lock();
        state.is_finished = true;
        state.traces.drain(..).map(Trace::finish).collect()
    }

    fn begin(&self, state: &mut State, pci_id: u16, program: &str) -> Option<usize> {
        let device = Device::from_pci_id(pci_id);
        let Some(device) = device.filter(|device| device.generation() >= Generation::GEN8) else {
            state.warnings.push(format!("the GPU with PCI id {pci_id:#06x} is unknown or older than Gen8, so its work is left out"));
            return None;
        };
        let path = if state.traces.is_empty() {
            self.output.clone()
        } else {
            beside(&self.output, pci_id)
        };
        state.traces.push(Trace {
            writer: Writer::new(device, Tool::Record, program),
            submissions: 0,
            device,
            sink: self.create(&path),
            path,
        });
        Some(state.traces.len() - 1)
    }

    fn create(&self, path: &Path) -> io::Result<Sink<File>> {
        (self.may_write)(path)?;
        Sink::new(File::create(path)?, Packing::for_path(path)?)
    }
}

/// The file for a further kind of GPU: `trace-56a0.aub.zst` beside `trace.aub.zst`.
fn beside(output: &Path, pci_id: u16) -> PathBuf {
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    output.with_file_name(format!("{stem}-{pci_id:04x}{extensions}"))
}
