//! `aubscope record`

use std::ffi::OsString;
use std::io;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{self, ExitStatus};
use std::sync::Arc;

use clap::ValueEnum;
use signal_hook::consts::SIGINT;

use crate::analysis::Span;
use crate::analysis::passes::Passes;
use crate::capture::Capture;
use crate::capture::writer::Packing;
use crate::cli::output::{Inputs, OutputFile};
use crate::cli::{Failure, Session};
use crate::device::Device;
use crate::machine::Decoder;
use crate::record::{self, Driver, Request, Written};
use crate::text::{counted, printable_path};
use crate::trim::Cut;

const EXAMPLES: &str = "\
Examples:
  aubscope record -o cube.aub.zst -- vkcube --c 10
  aubscope record -o cube.aub.zst --stand-in lnl -- vkcube --c 10
                                          With no Intel GPU: what the driver would send to Lunar Lake
  aubscope record -o frames.aub.zst --frames 100-102 -- ./game

The exit status is the program's, or 2 if it cannot be run or the trace cannot be written.";

/// Run an OpenGL or Vulkan program, and write a trace of what it submits to the GPU
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The trace to write; a name that ends in .zst packs it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Use no GPU, and answer the driver as this one would: a platform (lnl) or a PCI id; may be repeated
    #[arg(long, value_name = "PLATFORM", value_delimiter = ',')]
    stand_in: Vec<Device>,

    /// The kernel driver to stand in for [default: the one that the platform ships with]
    #[arg(long, value_name = "DRIVER", requires = "stand_in", ignore_case = true)]
    kmd: Option<KernelDriver>,

    /// Keep only these frames, counted as by `aubscope passes`
    #[arg(long, value_name = "N[-M]")]
    frames: Option<Span>,

    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum KernelDriver {
    I915,
    Xe,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let request = self.request()?;
        let outcome = record::record(&request, &mut |warning| session.warn(warning))
            .map_err(Failure::refused)?;
        let traces: Vec<Written> = outcome
            .traces
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(Failure::Refused)?;
        self.report(&traces, session);
        if let Some(frames) = self.frames {
            for trace in traces.iter().filter(|trace| trace.submissions > 0) {
                keep_frames(&trace.path, frames, session)?;
            }
        }
        end_as(outcome.status)
    }

    fn request(&self) -> Result<Request, Failure> {
        let driver = self.kmd.map(|kmd| match kmd {
            KernelDriver::I915 => Driver::I915,
            KernelDriver::Xe => Driver::Xe,
        });
        let stand_ins = self
            .stand_in
            .iter()
            .map(|device| record::gpu_for(*device, driver));
        let stand_ins = stand_ins
            .collect::<Result<_, _>>()
            .map_err(Failure::Refused)?;
        if self.frames.is_some() && self.output.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(Failure::refused(
                "--frames reads the trace back, so -o must name a plain file",
            ));
        }
        let inputs = self.inputs();
        check_output(&self.output, &inputs).map_err(|error| {
            Failure::refused(format_args!(
                "cannot write {}: {error}",
                printable_path(&self.output)
            ))
        })?;
        Ok(Request {
            program: self.command[0].clone(),
            arguments: self.command[1..].to_vec(),
            output: self.output.clone(),
            may_write: Arc::new(move |path| check_output(path, &inputs)),
            stand_ins,
            // The frame after the last shows that the driver counts frames at all.
            last_frame: self
                .frames
                .map_or(u64::MAX, |frames| frames.last.saturating_add(1)),
        })
    }

    /// The program's standard input, and each file that its command line names.
    fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        inputs.add(Path::new("-"));
        for word in &self.command {
            inputs.add(Path::new(word));
            if let Some((_flag, value)) = word.to_string_lossy().split_once('=') {
                inputs.add(Path::new(value));
            }
        }
        inputs
    }

    fn report(&self, traces: &[Written], session: &mut Session) {
        if traces.iter().all(|trace| trace.submissions == 0) {
            let advice = if self.stand_in.is_empty() {
                "so no trace was written; without an Intel GPU, use --stand-in"
            } else {
                "so the trace is empty; the program may have used a software driver, or one too old for this GPU"
            };
            session.warn(format_args!(
                "nothing was submitted to an Intel GPU, {advice}"
            ));
        }
        for Written {
            path,
            device,
            submissions,
        } in traces.iter().skip(1)
        {
            let (work, name, path) = (
                counted(*submissions, "submission"),
                device.name(),
                printable_path(path),
            );
            session.warn(format_args!(
                "a trace is for one kind of GPU, so {path} has the {work} to {name}"
            ));
        }
    }
}

/// Replaces a whole recording by some of its frames. The earlier ones were needed for their state and their uploads.
fn keep_frames(path: &Path, frames: Span, session: &mut Session) -> Result<(), Failure> {
    let kept_whole = |cause: String| {
        Failure::refused(format_args!(
            "{cause}; {} holds the whole recording",
            printable_path(path)
        ))
    };
    let capture = Capture::open(path).map_err(|error| kept_whole(error.to_string()))?;
    let decoder = Decoder::new(capture).map_err(|error| kept_whole(error.to_string()))?;
    let draws = Passes::of(&decoder, &mut |_| {})
        .draws_of(frames)
        .map_err(kept_whole)?;
    super::trim::write(&decoder, Cut::Draws(draws), path, session).map(drop)
}

/// A trace is written in place, so that it outlasts a machine that hangs. This finds out beforehand whether it may be.
fn check_output(path: &Path, inputs: &Inputs) -> io::Result<()> {
    if path == Path::new("-") {
        return Err(io::Error::other(
            "standard output is the program's; name a file",
        ));
    }
    Packing::for_path(path)?;
    // Opening a pipe and closing it again would end its reader.
    if path.metadata().is_ok_and(|old| old.file_type().is_fifo()) {
        return Ok(());
    }
    OutputFile::create(path, inputs).map(drop)
}

/// Ends this process as the program ended.
fn end_as(status: ExitStatus) -> ! {
    // A shell stops its script only for a command that the interrupt itself has ended.
    if status.signal() == Some(SIGINT) {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    process::exit(
        status
            .code()
            .unwrap_or_else(|| 128 + status.signal().unwrap_or(0)),
    )
}
