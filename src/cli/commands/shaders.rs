//! `aubscope shaders`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::analysis::shaders::{Inventory, Order, Program};
use crate::cli::{Failure, Session};
use crate::isa::Isa;
use crate::machine::{Decoder, Kernel};
use crate::render::shaders as render;
use crate::text::{printable, printable_path};

const EXAMPLES: &str = "\
Examples:
  aubscope shaders trace.aub
  aubscope shaders --sort spills trace.aub
  aubscope shaders --draw 3 --disasm trace.aub    The code that one draw runs
  aubscope shaders --out kernels trace.aub        kernels/SHA1.bin and kernels/SHA1.asm
  aubscope shaders --emit c trace.aub > kernels.c
  aubscope shaders --shader-db trace.aub > before.txt";

/// List each distinct kernel, with its statistics and the draws that run it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// Put the greatest first [default: in order of first use]
    #[arg(long, value_name = "FIGURE", ignore_case = true)]
    sort: Option<Order>,

    /// Add each kernel's listing
    #[arg(long, group = "form")]
    disasm: bool,

    /// Also write each kernel's binary and listing to this folder; no file is ever replaced
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print the kernels as source code
    #[arg(long, group = "form", value_name = "LANGUAGE", ignore_case = true)]
    emit: Option<Language>,

    /// Start the identifiers of --emit with this [default: the generation, such as gfx125]
    #[arg(long, requires = "emit", value_name = "NAME", value_parser = identifier)]
    prefix: Option<String>,

    /// Print lines for `aubscope report` and shader-db's report.py
    #[arg(long, group = "form")]
    shader_db: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Language {
    C,
}

fn identifier(text: &str) -> Result<String, &'static str> {
    let is_valid = text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_valid
        .then(|| text.into())
        .ok_or("expected letters, digits and underscores, and no digit first")
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        if session.is_json() && (self.emit.is_some() || self.shader_db) {
            return Err(Failure::refused(
                "--emit and --shader-db have their own formats; leave out --format json",
            ));
        }
        let decoder = session.open(&self.file)?;
        let needs_code = self.disasm || self.shader_db || self.emit.is_some() || self.out.is_some();
        let mut programs = programs(&decoder, needs_code, session)?;
        if let Some(order) = self.sort {
            order.sort(&mut programs);
        }
        if let Some(folder) = &self.out {
            save(&programs, folder, session)?;
        }
        let (palette, mut text) = (session.palette(), Vec::new());
        if let Some(Language::C) = self.emit {
            let prefix = self.prefix.unwrap_or_else(|| default_prefix(&decoder));
            session.out.write_all(render::C_PREAMBLE.as_bytes())?;
            for (program, kernel) in readable(&programs) {
                render::write_c(program, kernel, &prefix, &mut text);
                session.out.write_all(&std::mem::take(&mut text))?;
            }
        } else if self.shader_db {
            for (program, kernel) in readable(&programs) {
                render::write_shader_db(program, kernel, &mut session.out)?;
            }
        } else if session.is_json() {
            for program in &programs {
                render::write_json(program, self.disasm, &mut text);
                session.out.write_all(&std::mem::take(&mut text))?;
            }
        } else if !programs.is_empty() {
            render::write_table(&programs, &palette, &mut session.out)?;
            for (program, kernel) in readable(&programs).filter(|_| self.disasm) {
                render::write_listing(program, kernel, &palette, &mut session.out)?;
            }
        }
        Ok(())
    }
}

fn readable(programs: &[Program]) -> impl Iterator<Item = (&Program, &Kernel)> {
    let programs = programs.iter();
    programs.filter_map(|program| Some((program, program.kernel.as_deref()?)))
}

fn default_prefix(decoder: &Decoder) -> String {
    match decoder.generation().verx10() {
        version if version % 10 == 0 => format!("gfx{}", version / 10),
        version => format!("gfx{version}"),
    }
}

/// The kernels of the selected draws. It says why, where one is missing or its figures are in doubt.
///
/// A sound trace may lack a kernel's code. That leaves only output that `needs_code` incomplete.
pub(super) fn programs(
    decoder: &Decoder,
    needs_code: bool,
    session: &mut Session,
) -> Result<Vec<Program>, Failure> {
    let (capture, selection) = (decoder.capture(), session.selection(decoder)?);
    let inventory = Inventory::of(decoder, &selection, &mut |fault| {
        session.fault(capture, fault)
    });
    let (name, generation, programs) = (capture.name(), decoder.generation(), inventory.programs);
    // Hang dumps hold only the buffers that the driver marked.
    let report_unread = |session: &mut Session, message: String| {
        if needs_code && !capture.is_partial() {
            session.incomplete(message);
        } else {
            session.warn(message);
        }
    };
    for (command, missing) in inventory.unbound {
        let [command, missing] = [command, missing].map(|text| printable(text.as_bytes()));
        session.incomplete(format_args!(
            "{name}: the definitions have no \"{missing}\", so any kernels that {command} points to are left out"
        ));
    }
    if inventory.has_draws && Isa::for_device(capture.device()).is_none() {
        let message = format!(
            "{name}: {generation} kernels cannot be read, only those from Gen6 on; they have no SHA-1, statistics or listing"
        );
        if programs.is_empty() {
            session.incomplete(message);
        } else {
            report_unread(session, message);
        }
        return Ok(programs);
    } else if let Some(command) = inventory.undefined {
        session.incomplete(format!(
            "{name}: the definitions know {generation}'s {command} only by name, so its kernels are left out; \
             {}",
 session.definitions_advice
        ));
    } else if programs.is_empty() {
        session.warn(format_args!("{name}: no draw with a kernel was found"));
    }
    let describe = |program: &Program| {
        let (stage, address) = (program.db_stage(), program.address);
        let draw = program.draws.iter().next().unwrap_or_default();
        format!("{name}: draw {draw}, address {address:#010x}: the {stage} kernel")
    };
    let missing = programs.iter().filter(|program| program.kernel.is_none());
    let missing = missing.map(|program| describe(program) + " is not in the capture");
    let blind = (inventory.blind_dispatches.iter())
        .map(|draw| format!("{name}: draw {draw}: the interface descriptor is not in the capture, so the kernel is unknown"));
    let blind_traces = (inventory.blind_traces.iter())
        .map(|draw| format!("{name}: draw {draw}: the shader tables cannot be read in full, so ray tracing shaders are left out"));
    for message in [first_of(missing), first_of(blind), first_of(blind_traces)]
        .into_iter()
        .flatten()
    {
        report_unread(session, message);
    }
    let doubtful = readable(&programs).filter_map(|(program, kernel)| {
        let doubt = kernel.flaw().or(match kernel.statistics().invalid {
            0 => None,
            count => Some(format!(
                "{count} invalid instructions, which are not counted"
            )),
        });
        Some(format!("{} has {}", describe(program), doubt?.as_str()))
    });
    first_of(doubtful).inspect(|message| session.incomplete(message));
    Ok(programs)
}

fn first_of(mut messages: impl Iterator<Item = String>) -> Option<String> {
    let first = messages.next()?;
    Some(match messages.count() {
        0 => first,
        more => format!("{first} (and {more} more like it)"),
    })
}

fn save(programs: &[Program], folder: &Path, session: &mut Session) -> Result<(), Failure> {
    let named = |path: &Path, error: io::Error| format!("{}: {error}", printable_path(path));
    fs::create_dir_all(folder).map_err(|error| Failure::refused(named(folder, error)))?;
    let files = readable(programs).flat_map(|(_, kernel)| {
        let forms = [("bin", kernel.padded_code()), ("asm", kernel.listing())];
        forms.map(|(ending, bytes)| (folder.join(format!("{}.{ending}", kernel.sha1())), bytes))
    });
    let failures =
        files.filter_map(|(path, bytes)| Some(named(&path, write_new(&path, bytes).err()?)));
    first_of(failures).inspect(|message| session.incomplete(message));
    Ok(())
}

/// A file that is there already may be the input, a link to it, or a listing that someone edited.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file
            .write_all(bytes)
            .inspect_err(|_| drop(fs::remove_file(path))),
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Err(_) if fs::metadata(path)?.len() == bytes.len() as u64 && fs::read(path)? == bytes => {
            Ok(())
        }
        Err(_) => Err(io::Error::other(
            "it exists with other contents, and is left as it is",
        )),
    }
}
