//! `aubscope disasm`

use std::io::Write;
use std::path::PathBuf;

use crate::cli::{Failure, Session};
use crate::isa::{Invalid, Isa, MAX_KERNEL_BYTES};
use crate::render::disasm::write_instructions;
use crate::text::printable_path;

/// List a bare kernel binary
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  aubscope disasm --gen tgl kernel.bin")]
pub(in crate::cli) struct Arguments {
    /// The machine code, in binary, as hex rows or as a C array; - or nothing is standard input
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
        let name = printable_path(&self.file);
        let input = session.read(&self.file)?;
        if input.is_capture() {
            return Err(Failure::refused(format_args!(
                "{name}: it is a capture, not a bare kernel; `aubscope shaders --disasm` lists its kernels"
            )));
        }
        if input.is_transcript() {
            return Err(Failure::refused(format_args!(
                "{name}: it is a text of decoded commands, which holds no kernel's machine code"
            )));
        }
        let cut = input.cut.clone();
        // What a damaged stream unpacks to says nothing about what was packed.
        let refusal = |cause: &str| {
            Failure::refused(format_args!("{name}: {}", cut.as_deref().unwrap_or(cause)))
        };
        let bytes = input
            .into_code()
            .map_err(|error| refusal(&error.to_string()))?;
        if bytes.is_empty() {
            return Err(refusal("it is empty"));
        }

        let (code, rest) = bytes.split_at(bytes.len().min(MAX_KERNEL_BYTES));
        let mut listing = Vec::new();
        let Invalid {
            first_offset,
            count,
        } = if session.is_json() {
            write_instructions(isa, code, &mut listing)
        } else {
            isa.write_listing(code, &mut listing)
        };
        cut.inspect(|cut| session.incomplete(format_args!("{name}: {cut}")));
        session.out.write_all(&listing)?;
        if let Some(offset) = first_offset {
            let generation = device.generation();
            session.incomplete(format_args!("{name}: offset {offset:#x}: no {generation} instruction ({count} such in all); is --gen right?"));
        }
        if !rest.is_empty() {
            session.incomplete(format_args!(
                "{name}: stopped at the limit of {} MiB, with {} bytes left",
                MAX_KERNEL_BYTES >> 20,
                rest.len()
            ));
        }
        Ok(())
    }
}
