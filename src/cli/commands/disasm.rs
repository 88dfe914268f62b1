//! `aubscope disasm`

use std::io::Write;
use std::path::PathBuf;

use crate::capture::Input;
use crate::cli::{Failure, Session};
use crate::isa::{Isa, MAX_KERNEL_BYTES};
use crate::text::printable;

/// List a bare kernel binary
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  aubscope disasm --gen tgl kernel.bin")]
pub(in crate::cli) struct Arguments {
    /// The machine code; - or nothing is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let device = session.required_device()?;
        let unsupported = || {
            Failure::refused(format_args!(
                "listing is not supported on {}, only from Gen6",
                device.generation()
            ))
        };
        let isa = Isa::for_device(device).ok_or_else(unsupported)?;
        let name = printable(self.file.as_os_str().as_encoded_bytes());
        let Input { bytes, cut } = Input::open(&self.file, &mut |_, _| {})
            .map_err(|error| Failure::refused(format_args!("{name}: {error}")))?;
        if bytes.is_empty() {
            return Err(Failure::refused(format_args!(
                "{name}: {}",
                cut.as_deref().unwrap_or("it is empty")
            )));
        }

        let (code, rest) = bytes.split_at(bytes.len().min(MAX_KERNEL_BYTES));
        let mut listing = Vec::new();
        let summary = isa.write_listing(code, &mut listing);
        session.out.write_all(&listing)?;
        if let Some(first) = (summary.invalid > 0)
            .then(|| {
                isa.instructions(code)
                    .find(|item| item.instruction.is_none())
            })
            .flatten()
        {
            let (count, generation) = (summary.invalid, device.generation());
            session.incomplete(format_args!("{name}: offset {:#x}: no {generation} instruction ({count} such in all); is --gen right?", first.offset));
        }
        if !rest.is_empty() {
            session.incomplete(format_args!(
                "{name}: stopped at the limit of {} MiB, with {} bytes left",
                MAX_KERNEL_BYTES >> 20,
                rest.len()
            ));
        }
        cut.inspect(|cut| session.incomplete(format_args!("{name}: {cut}")));
        Ok(())
    }
}
