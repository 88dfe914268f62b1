//! `aubscope hang`

use std::collections::hash_map::{Entry, HashMap};
use std::io::Write;
use std::path::PathBuf;

use crate::analysis::hang::{Registers, Suggestion, generations_of, hangs, suggestion, with_work};
use crate::capture::dump::{KernelLog, LoggedHang};
use crate::capture::kernel_dump_path;
use crate::cli::args::Flags;
use crate::cli::{Failure, Session};
use crate::device::Generation;
use crate::render::hang::{write_json, write_log_json, write_log_text, write_text};
use crate::spec::Definitions;
use crate::text::printable_path;

const EXAMPLES: &str = "\
Examples:
  aubscope hang error.txt
  sudo aubscope hang                      The dump that the kernel holds now
  sudo dmesg | aubscope hang -            What the kernel log tells
  aubscope hang --format json dump.zst    A line for each hung engine";

/// Say which engine, batch, command and draw of a kernel dump hung, and how sure that is
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// An i915 error state, an Xe devcoredump, a kernel log or a card's folder; - is standard input
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let no_file = || {
            Failure::refused(
                "the kernel holds no hang dump now; name a saved one, or - for standard input",
            )
        };
        let path = self.file.or_else(kernel_dump_path).ok_or_else(no_file)?;
        let input = session.read(&path)?;
        if let Some(log) = KernelLog::read(&input) {
            return answer_log(log, &printable_path(&path), session);
        }
        let decoder = session.open_input(&path, input)?;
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

fn answer_log(mut log: KernelLog, name: &str, session: &mut Session) -> Result<(), Failure> {
    let wanted = session.flags.engine;
    log.hangs.retain(|hang| {
        wanted.is_none_or(|wanted| match hang.engine {
            Some(engine) => engine == wanted,
            None => hang.class == Some(wanted.class()),
        })
    });
    let (mut loaded, mut answers) = (HashMap::new(), Vec::new());
    for hang in log.hangs {
        let suggestion = suggest(&hang, &mut loaded, session)?;
        answers.push((hang, suggestion));
    }
    if answers.is_empty() {
        let engine = wanted.map_or("an Intel GPU".into(), |engine| engine.to_string());
        session.incomplete(format_args!(
            "{name}: this kernel log tells of no hang of {engine}"
        ));
    } else if session.is_json() {
        let mut text = Vec::new();
        for answer in &answers {
            write_log_json(answer, &mut text);
        }
        session.out.write_all(&text)?;
    } else {
        write_log_text(&answers, &session.palette(), &mut session.out)?;
    }
    if let Some(cause) = log.cut {
        session.incomplete(format_args!("{name}: {cause}"));
    }
    Ok(())
}

/// Tries each generation that the hang may be from. `loaded` keeps definitions for later hangs.
fn suggest(
    hang: &LoggedHang,
    loaded: &mut HashMap<Generation, Definitions>,
    session: &mut Session,
) -> Result<Option<Suggestion>, Failure> {
    let named = session.flags.device.map(|device| vec![device.generation()]);
    for generation in named.unwrap_or_else(|| generations_of(hang).to_vec()) {
        let definitions = match loaded.entry(generation) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(session.definitions(generation)?),
        };
        if let Some(found) = suggestion(hang, definitions) {
            return Ok(Some(found));
        }
    }
    Ok(None)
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
