//! Records what a program submits to the GPU.
//!
//! The program runs with the library from `preload/`, which sends each submission here over a socket. This side starts
//! the program and writes the traces, so that they are whole however the program ends.

mod client;
mod program;
#[path = "../../preload/protocol.rs"]
mod protocol;
mod stand_in;
mod traces;

use std::ffi::OsString;
use std::io;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub(crate) use protocol::{Driver, Gpu};
pub(crate) use stand_in::gpu_for;
pub(crate) use traces::Written;

use crate::text::printable_path;
use program::Program;
use traces::Traces;

/// The library to load into the program. It is empty in a build for a system that cannot record.
const PRELOAD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
/// How long a new connection, a signal or the program's end may go unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The most that is lost if the recorder itself is killed.
const FLUSH_INTERVAL: Duration = Duration::from_secs(1);

/// Says why a trace may not be written to a path, if it may not.
pub(crate) type Permit = Arc<dyn Fn(&Path) -> io::Result<()> + Send + Sync>;

pub(crate) struct Request {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The trace of the first GPU that is used. Those of other kinds get files beside it.
    pub output: PathBuf,
    pub may_write: Permit,
    /// With none, the program runs on the real GPUs.
    pub stand_ins: Vec<Gpu>,
    /// Recording ends when the driver's count of frames passes this.
    pub last_frame: u64,
}

pub(crate) struct Outcome {
    pub status: ExitStatus,
    /// Each trace, or why it is not whole.
    pub traces: Vec<Result<Written, String>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error("this build cannot record; that takes one for x86_64-unknown-linux-gnu")]
    Unsupported,
    #[error("at most {} GPUs can be stood in for", protocol::MAX_GPUS)]
    TooManyGpus,
    #[error("cannot prepare to record in {}: {cause}; set TMPDIR to another folder", printable_path(&std::env::temp_dir()))]
    Preparation { cause: io::Error },
    #[error("cannot run {}: {cause}", printable_path(.program.as_ref()))]
    Program { program: OsString, cause: io::Error },
}

/// Runs the program until it has ended, and with it every process of it that has used a GPU.
pub(crate) fn record(
    request: &Request,
    warn: &mut dyn FnMut(String),
) -> Result<Outcome, RecordError> {
    if PRELOAD.is_empty() {
        return Err(RecordError::Unsupported);
    }
    if request.stand_ins.len() > protocol::MAX_GPUS {
        return Err(RecordError::TooManyGpus);
    }
    let (folder, listener) =
        prepare(request).map_err(|cause| RecordError::Preparation { cause })?;
    let failure = |cause| RecordError::Program {
        program: request.program.clone(),
        cause,
    };
    let mut program = Program::start(request, folder.path()).map_err(failure)?;
    let traces = Arc::new(Traces::new(
        request.output.clone(),
        Arc::clone(&request.may_write),
    ));
    let status =
        serve(&mut program, &listener, &traces, request.last_frame, warn).map_err(failure)?;
    if let Some(gpu) = request.stand_ins.first() {
        traces.ensure_one(gpu.pci_id as u16, &request.program);
    }
    Ok(Outcome {
        status,
        traces: traces.finish(),
    })
}

/// Makes a private folder with the library, the socket and the stand-in's files.
fn prepare(request: &Request) -> io::Result<(tempfile::TempDir, UnixListener)> {
    let folder = program::new_folder(PRELOAD)?;
    stand_in::write_file_tree(&folder.path().join(protocol::FILE_TREE), &request.stand_ins)?;
    let listener = UnixListener::bind(folder.path().join(protocol::SOCKET))?;
    listener.set_nonblocking(true)?;
    Ok((folder, listener))
}

fn serve(
    program: &mut Program,
    listener: &UnixListener,
    traces: &Arc<Traces>,
    last_frame: u64,
    warn: &mut dyn FnMut(String),
) -> io::Result<ExitStatus> {
    let mut clients: Vec<JoinHandle<()>> = Vec::new();
    let (mut flushed, mut ended) = (Instant::now(), None);
    loop {
        let status = program.status()?;
        while let Ok((socket, _)) = listener.accept() {
            let traces = Arc::clone(traces);
            let serve = move || client::serve(&socket, &traces, last_frame);
            match thread::Builder::new().spawn(serve) {
                Ok(client) => clients.push(client),
                Err(error) => warn(format!(
                    "a process is not recorded, as no thread can be started for it: {error}"
                )),
            }
        }
        clients.retain(|client| !client.is_finished());
        traces.take_warnings().into_iter().for_each(&mut *warn);
        if let Some(status) = status {
            let has_waited = ended.get_or_insert_with(Instant::now).elapsed() > FLUSH_INTERVAL;
            if clients.is_empty() || has_waited && program.was_signalled() {
                return Ok(status);
            }
            if has_waited {
                warn("the program has ended, but a process that it started still uses the GPU; interrupt to stop recording it".into());
            }
        }
        if flushed.elapsed() > FLUSH_INTERVAL {
            traces.flush();
            flushed = Instant::now();
        }
        thread::sleep(POLL_INTERVAL);
    }
}
