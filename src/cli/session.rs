//! What every subcommand needs: its input, its output, its messages and its exit status.

use std::collections::HashSet;
use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use clap::ColorChoice;

use super::Failure;
use super::args::{Flags, Format};
use super::console::Console;
use super::output::{Inputs, OutputFile};
use super::progress::with_progress;
use crate::analysis::passes::Passes;
use crate::analysis::{Selection, Subject};
use crate::capture::{
    Capture, CaptureError, Change, Finish, Input, OpenOptions, Remedy, TraceFile,
};
use crate::device::Device;
use crate::fault::Fault;
use crate::machine::Decoder;
use crate::model::state::MAX_REGISTERS;
use crate::render::{Notice, Palette};
use crate::text::printable_path;

/// Faults beyond this are only counted.
const MAX_SHOWN_FAULTS: u64 = 100;
const MAX_SHOWN_WARNINGS: usize = 100;

pub(super) struct Session {
    pub flags: Flags,
    /// What `--only` and `--where` look at.
    pub subject: Subject,
    /// How to get the fields that the definitions loaded last leave out.
    pub definitions_advice: String,
    /// Results go here.
    pub out: Console,
    /// Messages that wait for the pager to give back the screen.
    held: Vec<String>,
    inputs: Inputs,
    /// Damage to a compressed stream, which a query that stops early never reaches.
    stream_damage: Vec<String>,
    /// Traces by name, whose checksums may lie beyond what a query reads.
    traces: Vec<(String, Arc<TraceFile>)>,
    shown_faults: HashSet<String>,
    said: HashSet<String>,
    has_unsaid_warnings: bool,
    faults: u64,
    is_negative: bool,
}

impl Session {
    pub fn new(flags: Flags, out: Console) -> Self {
        Self {
            flags,
            subject: Subject::default(),
            definitions_advice: String::new(),
            out,
            held: Vec::new(),
            inputs: Inputs::default(),
            stream_damage: Vec::new(),
            traces: Vec::new(),
            shown_faults: HashSet::new(),
            said: HashSet::new(),
            has_unsaid_warnings: false,
            faults: 0,
            is_negative: false,
        }
    }

    /// Opens a capture and loads the definitions for it.
    pub fn open(&mut self, path: &Path) -> Result<Decoder, Failure> {
        let input = self.read(path)?;
        self.open_input(path, input)
    }

    /// As [`open`](Self::open), for what has been read from `path`.
    pub fn open_input(&mut self, path: &Path, input: Input) -> Result<Decoder, Failure> {
        let capture = self.recognise(path, input)?;
        let definitions = self.definitions(capture.device().generation())?;
        let decoder = Decoder::with_definitions(capture, definitions);
        Ok(if self.flags.no_execute {
            decoder.without_execution()
        } else {
            decoder
        })
    }

    /// A file's bytes, unpacked.
    pub fn read(&mut self, path: &Path) -> Result<Input, Failure> {
        self.inputs.add(path);
        let input = with_progress("Reading", |progress| Input::open(path, progress));
        let name = printable_path(path);
        let input = input.map_err(|error| Failure::refused(format_args!("{name}: {error}")))?;
        if let Some(file) = &input.mapped {
            self.out.watch().add(name, file.clone());
        }
        Ok(input)
    }

    /// Writes a file whole or not at all, and never in the place of an input. The error names the file.
    pub fn write_file<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut OutputFile) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let written = OutputFile::create(path, &self.inputs).and_then(|mut file| {
            let value = write(&mut file)?;
            file.finish().map(|()| value)
        });
        written.map_err(|error| {
            let name = printable_path(path);
            Failure::refused(format_args!("cannot write {name}: {error}"))
        })
    }

    fn recognise(&mut self, path: &Path, input: Input) -> Result<Capture, Failure> {
        let mut options = OpenOptions::new();
        if let Some(device) = self.flags.device {
            options = options.device(device);
        }
        if let Some(address) = self.flags.raw {
            options = options.bare_batch(address);
        }
        let mapped = input.mapped.clone();
        let mut capture = options.open_input(path, input).map_err(advise)?;
        if let Some(file) = mapped.filter(|_| !capture.is_mapped()) {
            self.out.watch().release(&file);
        }
        let damage = capture.stream_damage();
        self.stream_damage
            .extend(damage.map(|fault| format!("{}: {fault}", capture.name())));
        let file = capture.trace_file().cloned();
        self.traces
            .extend(file.map(|file| (capture.name().into(), file)));
        if self.flags.all_bb {
            capture.list_every_buffer();
        }
        Ok(capture)
    }

    /// What `--gen` names, for a subcommand that has no capture to tell it.
    pub fn required_device(&self) -> Result<Device, Failure> {
        self.flags
            .device
            .ok_or_else(|| Failure::refused("name the platform with --gen, such as --gen=tgl"))
    }

    /// What `--submission`, `--draw`, `--frame`, `--engine`, `--only` and `--where` ask for. Asking for what is not there is an error.
    pub fn selection(&self, decoder: &Decoder) -> Result<Selection, Failure> {
        let selection = self.unchecked_selection(decoder)?;
        require_present(&selection, decoder)?;
        Ok(selection)
    }

    /// As [`selection`](Self::selection), with no walk to see that its submissions, draws and engine are there.
    pub fn unchecked_selection(&self, decoder: &Decoder) -> Result<Selection, Failure> {
        let passes = self.flags.frame.map(|_| Passes::of(decoder, &mut |_| {}));
        self.selection_from(passes.as_ref(), decoder)
    }

    /// As [`selection`](Self::selection), for a caller that has found the frames already.
    pub fn selection_among(
        &self,
        passes: &Passes,
        decoder: &Decoder,
    ) -> Result<Selection, Failure> {
        let selection = self.selection_from(Some(passes), decoder)?;
        require_present(&selection, decoder)?;
        Ok(selection)
    }

    fn selection_from(
        &self,
        passes: Option<&Passes>,
        decoder: &Decoder,
    ) -> Result<Selection, Failure> {
        let mut selection = Selection::default();
        selection.subject = self.subject;
        (selection.submissions, selection.draws, selection.engine) =
            (self.flags.submission, self.flags.draw, self.flags.engine);
        if let Some((frames, passes)) = self.flags.frame.zip(passes) {
            let draws = passes.draws_of(frames);
            let name = decoder.capture().name();
            selection.draws =
                Some(draws.map_err(|absence| Failure::refused(format_args!("{name}: {absence}")))?);
        }
        if !self.flags.only.is_empty()
            && let Some(complaint) = selection
                .keep_named(&self.flags.only, decoder.hardware())
                .first()
        {
            return Err(Failure::refused(format_args!("--only: {complaint}")));
        }
        for condition in &self.flags.conditions {
            let kept = selection.keep_where(condition.clone(), decoder.hardware());
            kept.map_err(|complaint| Failure::refused(format_args!("--where: {complaint}")))?;
        }
        Ok(selection)
    }

    pub fn is_json(&self) -> bool {
        self.flags.format == Format::Json
    }

    pub fn is_coloured(&self) -> bool {
        match self.flags.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
                    || env::var_os("TERM").is_some_and(|term| term == "dumb");
                io::stdout().is_terminal() && !is_refused
            }
        }
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.is_coloured())
    }

    /// Reports damage in `capture`, which makes the exit status 1.
    pub fn fault(&mut self, capture: &Capture, fault: &Fault) {
        if !fault.is_error() {
            return self.warn(format_args!("{}: {fault}", capture.name()));
        }
        self.faults += 1;
        if self.faults <= MAX_SHOWN_FAULTS {
            let message = format!("{}: {fault}", capture.name());
            self.shown_faults.insert(message.clone());
            self.incomplete(message);
        }
    }

    pub fn notice(&mut self, capture: &Capture, notice: Notice) {
        match notice {
            Notice::Fault(fault) => self.fault(capture, &fault),
            Notice::PartialDefinition => self.warn(format!(
                "the built-in definitions know some of these commands only by name, so their dwords are shown; \
                 for every field, {}",
                self.definitions_advice,
            )),
            Notice::Unbound { command, missing } => {
                self.warn(format_args!("the definitions have no \"{missing}\", so what {command} points to is not shown"));
            }
        }
    }

    pub fn warn_of_register_limit(&mut self) {
        self.warn(format_args!("a context loads more than the limit of {MAX_REGISTERS} registers, so the later ones are left out"));
    }

    /// Says why the output is incomplete, which makes the exit status 1.
    pub fn incomplete(&mut self, message: impl Display) {
        self.answer_no();
        self.say(format!("aubscope: {message}"));
    }

    /// Says something once, with no effect on the exit status.
    pub fn warn(&mut self, message: impl Display) {
        let message = format!("aubscope: warning: {message}");
        if self.said.len() < MAX_SHOWN_WARNINGS {
            if self.said.insert(message.clone()) {
                self.say(message);
            }
        } else if !self.said.contains(&message) {
            self.has_unsaid_warnings = true;
        }
    }

    /// Makes the exit status 1: `diff` found a difference, or `check` an error.
    pub fn answer_no(&mut self) {
        self.is_negative = true;
    }

    /// Ends the output, says what is left to say, and gives the exit status.
    pub fn finish(mut self, outcome: Result<(), Failure>) -> u8 {
        let closed = self.out.close().map_err(Failure::from);
        for message in std::mem::take(&mut self.held) {
            self.say(message);
        }
        // A query that ran its course leaves no writer of a pipe hanging.
        self.say_what_befell_the_inputs(match (&outcome, &closed) {
            (Ok(()), Ok(())) => Finish::Pipe,
            _ => Finish::Frame,
        });
        if let Some(complaint) = self.out.take_complaint() {
            self.say(format!("aubscope: warning: {complaint}"));
        }
        if self.has_unsaid_warnings {
            self.say(format!(
                "aubscope: warnings after the first {MAX_SHOWN_WARNINGS} were left out"
            ));
        }
        if self.faults > MAX_SHOWN_FAULTS {
            self.incomplete(format_args!(
                "and {} more faults; `aubscope check --all` lists them",
                self.faults - MAX_SHOWN_FAULTS
            ));
        }
        match outcome.and(closed) {
            Ok(()) => {}
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(Failure::Output(error)) => {
                self.incomplete(format_args!("cannot write the output: {error}"))
            }
            Err(Failure::Refused(message)) => {
                self.say(format!("aubscope: {message}"));
                return 2;
            }
        }
        self.is_negative.into()
    }

    fn say_what_befell_the_inputs(&mut self, finish: Finish) {
        let mut damage = std::mem::take(&mut self.stream_damage);
        // Of a file that has been overwritten, that is all there is to say.
        if !self.out.watch().is_any_overwritten() {
            for (name, file) in &self.traces {
                let fault = with_progress("Verifying", |progress| file.finish(finish, progress));
                damage.extend(fault.map(|fault| format!("{name}: {fault}")));
            }
        }
        for message in damage {
            if !self.shown_faults.contains(&message) {
                self.incomplete(message);
            }
        }
        for (change, message) in self.out.watch().changes() {
            match change {
                Change::Grown => self.warn(message),
                Change::Overwritten => self.incomplete(message),
            }
        }
    }

    fn say(&mut self, message: String) {
        if self.out.is_paging() {
            return self.held.push(message);
        }
        // An error on standard output shows at the next write; one on standard error has nowhere to go.
        let _ = self.out.flush();
        let _ = writeln!(io::stderr(), "{message}");
    }
}

/// Adds what to type instead, which the library cannot know.
fn advise(error: CaptureError) -> Failure {
    let advice = match error.remedy() {
        None => return Failure::refused(error),
        Some(Remedy::NameDevice) => "name the platform with --gen, such as --gen=tgl",
        Some(Remedy::TryBareBatch) => "for a bare batch buffer use --raw with --gen",
        Some(Remedy::DropBareBatch) => "leave out --raw",
        Some(Remedy::CompareLogs) => "`aubscope report` compares two of them",
        Some(Remedy::Unpack(command)) => {
            &format!("unpack it first, or pipe it in: {command} FILE | aubscope -")
        }
    };
    Failure::refused(format_args!("{error}; {advice}"))
}

/// Refuses a selection that asks for a submission, draw or engine that is not there.
pub(super) fn require_present(selection: &Selection, decoder: &Decoder) -> Result<(), Failure> {
    let name = decoder.capture().name();
    match selection.absence(decoder.events()) {
        Some(absence) => Err(Failure::refused(format_args!("{name}: {absence}"))),
        None => Ok(()),
    }
}
