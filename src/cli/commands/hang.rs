//! `aubscope hang`

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::hang::{Registers, hangs, with_work};
use crate::capture::kernel_dump_path;
use crate::cli::args::Flags;
use crate::cli::{Failure, Session};
use crate::render::hang::{write_json, write_text};
use crate::text::printable_path;

const EXAMPLES: &str = "\
Examples:
  aubscope hang error.txt
  sudo aubscope hang                      The dump that the kernel holds now
  aubscope hang --format json dump.zst    A line for each hung engine";

/// Say which engine, batch, command and draw of a kernel dump hung, and how sure that is
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// An i915 error state, an Xe devcoredump or a card's folder; - is standard input
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let no_file = || {
            Failure::refused(
                "the kernel holds no hang dump now; name a saved one, or - for standard input",
            )
        };
        let decoder = session.open(&self.file.or_else(kernel_dump_path).ok_or_else(no_file)?)?;
        let (capture, name) = (decoder.capture(), decoder.capture().name());
        let dump = capture.dump().ok_or_else(|| {
            Failure::refused(format_args!(
                "{name}: this {} records no hang; give an i915 error state or Xe devcoredump, or try `aubscope check`",
                capture.format()
            ))
        })?;
        let wanted = session.flags.engine;
        let mut hangs = hangs(&decoder, &mut |fault| session.fault(capture, fault));
        hangs.retain(|hang| wanted.is_none_or(|engine| engine == hang.state.engine));
        let (hangs, registers) = (
            with_work(&decoder, hangs),
            Registers {
                dump,
                definitions: decoder.definitions(),
            },
        );
        if session.is_json() {
            let mut text = Vec::new();
            for (hang, work) in &hangs {
                write_json(registers, hang, work.as_ref(), &mut text);
            }
            session.out.write_all(&text)?;
        } else {
            write_text(
                capture,
                &input_arguments(name, &session.flags),
                registers,
                &hangs,
                &session.palette(),
                &mut session.out,
            )?;
        }
        if dump.engines.is_empty() {
            session.incomplete(format_args!(
                "{name}: the dump has no engine's registers, so nothing can be blamed; give the whole file"
            ));
        } else if hangs.is_empty() {
            let engine = wanted.map_or("any engine".into(), |engine| engine.to_string());
            session.incomplete(format_args!(
                "{name}: the dump does not show {engine} as hung; the decode has all its registers"
            ));
        }
        Ok(())
    }
}

/// What opens the same dump in the same way, quoted for a shell. A pipe cannot be read again.
fn input_arguments(name: &str, flags: &Flags) -> String {
    let xml = flags.xml.as_deref().map(printable_path);
    let words = [
        flags.device.map(|device| vec!["--gen", device.platform()]),
        xml.as_deref().map(|path| vec!["--xml", path]),
        Some(vec![if name == "-" { "FILE" } else { name }]),
    ];
    shlex::try_join(words.into_iter().flatten().flatten()).unwrap_or_default()
}
