//! `aubscope run`

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::analysis::run::{Line, Totals, Written, listing};
use crate::capture::Space;
use crate::cli::progress::with_counted_progress;
use crate::cli::session::require_present;
use crate::cli::{Failure, Session};
use crate::eu::{self, Cause, DEFAULT_BUDGET, Groups, Incident, Observer, Outcome, Step};
use crate::hw::DrawKind;
use crate::isa::MAX_KERNEL_BYTES;
use crate::machine::{Command, Event, Memory, NotRun, ReadyDispatch, Unknown, Walker};
use crate::render::run::{Heading, JsonRun, RunWriter, TextRun};
use crate::text::{counted, parse_integer, printable_path};

const EXAMPLES: &str = "\
Examples:
  aubscope run trace.aub --draw 5
  aubscope run trace.aub --draw 5 --disasm          Where the time goes
  aubscope run trace.aub --draw 5 --step 0,0        Each value that the first thread computes
  aubscope run trace.aub --draw 5 --groups 1,1,1 --kernel edited.bin

The exit status is 1 if a thread faults or stops, or writes a value that is unknown.";

/// Run a dispatch with no GPU, and print the buffers that it wrote and its counters
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// Run this many groups in place of the dispatch's own; a count that is left out is 1
    #[arg(long, value_name = "X,Y,Z", value_parser = groups)]
    groups: Option<[u32; 3]>,

    /// Run this machine code in place of the dispatch's own kernel
    #[arg(long, value_name = "FILE")]
    kernel: Option<PathBuf>,

    /// List the kernel, with how often each instruction ran
    #[arg(long)]
    disasm: bool,

    /// Print each instruction that one thread runs, with the values that it wrote; groups count from 0, along X first
    #[arg(long, value_name = "GROUP,THREAD", value_parser = thread)]
    step: Option<(u64, usize)>,

    /// Stop after this many instructions, all threads together
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET, value_parser = clap::value_parser!(u64).range(1..=MAX_BUDGET))]
    budget: u64,
}

/// It would take weeks, and no counter overflows below it.
const MAX_BUDGET: u64 = 1 << 48;

fn numbers(text: &str) -> Option<Vec<u32>> {
    let number = |part: &str| u32::try_from(parse_integer(part.trim())?).ok();
    text.split(',').map(number).collect()
}

fn groups(text: &str) -> Result<[u32; 3], &'static str> {
    match numbers(text).as_deref() {
        Some(&[x]) => Ok([x, 1, 1]),
        Some(&[x, y]) => Ok([x, y, 1]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err("expected up to three counts, such as 4,2,1"),
    }
}

fn thread(text: &str) -> Result<(u64, usize), &'static str> {
    match numbers(text).as_deref() {
        Some(&[group, thread]) => Ok((group.into(), thread as usize)),
        _ => Err("expected the numbers of a group and of one of its threads, such as 0,0"),
    }
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let span = session.flags.draw.filter(|span| span.first == span.last);
        let advice = "name one dispatch with --draw N; `aubscope draws` lists them";
        let draw = span.ok_or_else(|| Failure::refused(advice))?.first;
        let decoder = session.open(&self.file)?;
        let subject = format!("{}: draw {draw}", decoder.capture().name());
        let refusal = |why: &dyn Display| Failure::refused(format_args!("{subject} {why}"));
        if decoder.capture().dump().is_some() {
            return Err(refusal(
                &"cannot be run: a hang dump's memory is from after the GPU ran",
            ));
        }
        let mut walker = decoder.events();
        let command = find_dispatch(session, &mut walker, draw, &subject)?;
        let mut work = walker
            .work(&command)
            .ok_or_else(|| refusal(&"is not a dispatch"))?;
        let ready =
            ReadyDispatch::new(&mut work, self.groups).map_err(|why| refusal(&cannot_run(why)))?;
        let code = match &self.kernel {
            Some(path) => read_kernel(session, path)?,
            None => ready.kernel.code().to_vec(),
        };
        let kernel = ready
            .runnable(&code)
            .map_err(|why| refusal(&cannot_run(why)))?;
        self.check_step(&ready).map_err(|why| refusal(&why))?;

        let writer = writer(session);
        writer.heading(
            &Heading {
                draw,
                ready: &ready,
            },
            &mut session.out,
        )?;
        let mut lines = listing(ready.kernel.isa, &code);
        let outcome = self.execute(ready.work(&kernel), &lines, &*writer, session)?;
        if self.disasm {
            Line::count(&mut lines, &kernel, &outcome.counters);
            writer.listing(&lines, &mut session.out)?;
        }
        let written = Written {
            outcome: &outcome,
            before: &ready.surroundings,
        };
        for (index, buffer) in written.buffers().iter().enumerate() {
            writer.buffer(index, buffer, &written, &mut session.out)?;
        }
        writer.totals(&Totals::of(&kernel, &outcome.counters), &mut session.out)?;
        for (kind, incident) in incidents(&written) {
            writer.incident(kind, incident, &mut session.out)?;
            let description = describe(incident, &lines, work.memory);
            session.incomplete(format_args!("{subject}: {description}"));
        }
        if written.has_unknown() && incidents(&written).next().is_none() {
            session.incomplete(format_args!(
                "{subject}: it writes values that come from registers, shared memory or scratch space that nothing set"
            ));
        }
        Ok(())
    }

    fn check_step(&self, ready: &ReadyDispatch<'_>) -> Result<(), String> {
        let (groups, threads) = (ready.count(), u64::from(ready.dispatch.threads));
        match self.step {
            Some((group, thread)) if group >= groups || thread as u64 >= threads => Err(format!(
                "has {} of {}, so --step {group},{thread} names none; both count from 0",
                counted(groups, "group"),
                counted(threads, "thread"),
            )),
            _ => Ok(()),
        }
    }

    fn execute(
        &self,
        mut work: eu::Work<'_>,
        lines: &[Line],
        writer: &dyn RunWriter,
        session: &mut Session,
    ) -> io::Result<Outcome> {
        work.budget = self.budget;
        work.cores = session
            .flags
            .threads
            .map_or(work.cores, |threads| work.cores.min(threads.get()));
        let Some((group, thread)) = self.step else {
            return Ok(with_counted_progress(
                "Running groups",
                work.groups.count(),
                |progress| eu::run_with_progress(work, progress),
            ));
        };
        let mut result = Ok(());
        let on_step = &mut |step: Step| {
            if result.is_ok() {
                let text = Line::at(lines, step.offset).map_or("", |line| &line.text);
                result = writer.step(&step, text, &mut session.out);
            }
            result.is_ok()
        };
        let outcome = eu::run_observed(
            work,
            &mut Observer {
                group,
                thread,
                on_step,
            },
        );
        result.map(|()| outcome)
    }
}

fn cannot_run(why: NotRun) -> String {
    match why {
        NotRun::Needs(what) => format!("cannot be run: it needs {what}"),
        NotRun::UnknownInput(cause) => format!("cannot be run, as an input is unknown: {cause}"),
        other => format!("is not run, {other}"),
    }
}

fn writer(session: &Session) -> Box<dyn RunWriter> {
    match session.is_json() {
        true => Box::new(JsonRun),
        false => Box::new(TextRun {
            palette: session.palette(),
            offsets: !session.flags.no_offsets,
        }),
    }
}

/// Walks to the draw, and reports the damage on the way, since that may have lost state or memory.
fn find_dispatch<'d>(
    session: &mut Session,
    walker: &mut Walker<'d>,
    draw: u64,
    subject: &str,
) -> Result<Command<'d>, Failure> {
    let decoder = walker.decoder();
    for event in walker {
        match event {
            Event::Fault(fault) => session.fault(decoder.capture(), &fault),
            Event::Command(command) => match command.draw() {
                Some((number, DrawKind::Dispatch)) if number == draw => {
                    warn_unless_it_executes(session, &command, subject);
                    return Ok(command);
                }
                Some((number, _)) if number == draw => {
                    return Err(Failure::refused(format_args!(
                        "{subject} is not a dispatch; `aubscope dump --after` shows memory after any draw"
                    )));
                }
                _ => {}
            },
            _ => {}
        }
    }
    require_present(&session.unchecked_selection(decoder)?, decoder)?;
    Err(Failure::refused(format_args!(
        "{subject} is not in the capture"
    )))
}

fn warn_unless_it_executes(session: &mut Session, command: &Command<'_>, subject: &str) {
    match &command.executes {
        Ok(true) => {}
        Ok(false) => session.warn(format_args!(
            "{subject} is run here, although its predicate makes the GPU skip it"
        )),
        Err(cause) => session.warn(format_args!(
            "{subject} is run here, although the GPU may skip it: {cause}"
        )),
    }
}

fn read_kernel(session: &mut Session, path: &Path) -> Result<Vec<u8>, Failure> {
    let refusal =
        |why: &dyn Display| Failure::refused(format_args!("{}: {why}", printable_path(path)));
    let input = session.read(path)?;
    if input.is_capture() || input.is_transcript() {
        return Err(refusal(&"it is a capture, not a bare kernel"));
    }
    if let Some(cut) = &input.cut {
        return Err(refusal(cut));
    }
    let code = input.into_code().map_err(|error| refusal(&error))?;
    match code.len() {
        0 => Err(refusal(&"it is empty")),
        1..=MAX_KERNEL_BYTES => Ok(code.to_vec()),
        _ => Err(refusal(&format_args!(
            "it is past the limit of {} MiB",
            MAX_KERNEL_BYTES >> 20
        ))),
    }
}

/// What the user must hear of, each with its kind. An unknown input matters only if it may have had an effect.
fn incidents<'a>(written: &Written<'a>) -> impl Iterator<Item = (&'static str, &'a Incident)> {
    let outcome = written.outcome;
    let matters = written.has_unknown() || !outcome.is_complete();
    let is_news = move |incident: &&Incident| matters && !outcome.faults.contains(incident);
    let faults = outcome.faults.iter().map(|fault| ("fault", fault));
    let unknown = outcome.unknown_inputs.iter().filter(is_news);
    faults
        .chain(unknown.map(|input| ("unknown", input)))
        .chain(outcome.stops.iter().map(|stop| ("stop", stop)))
}

fn describe(incident: &Incident, lines: &[Line], memory: &mut Memory<'_>) -> String {
    let Incident {
        group,
        thread,
        offset,
        cause,
    } = *incident;
    let mut text = format!("group {group}, thread {thread}: ");
    text += &match cause {
        Cause::UnmappedRead(_) | Cause::UnmappedWrite(_) => format!("page fault: {incident}"),
        Cause::Budget(_) => format!("{incident}, which --budget raises"),
        Cause::UnknownMemory(address) => {
            match memory.contents(Space::Ppgtt, address, 1).source(0..1) {
                Err(why @ Unknown::Work(_)) => format!("{incident} ({why})"),
                _ => incident.to_string(),
            }
        }
        _ => incident.to_string(),
    };
    match Line::at(lines, offset) {
        Some(line) => format!("{text}: {}", line.text),
        None => text,
    }
}
