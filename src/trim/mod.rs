//! Cuts a capture down to some of its work, as a trace that stands alone.
//!
//! Each submission of the result starts from the memory that the original had at that point, and each context from its
//! state. The commands then do the rest again, so a reader finds the same values.

mod copier;
mod jumps;
mod opening;
mod output;
mod pages;
mod piece;
mod uses;

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::analysis::Span;
use crate::capture::writer::Sink;
use crate::device::Engine;
use crate::fault::Fault;
use crate::hw::DrawKind;
use crate::machine::{Command, Decoder, Event, Walker};
use copier::Copier;
use piece::{Form, Piece};

/// The work to keep.
#[derive(Clone, Copy)]
pub(crate) enum Cut {
    /// These draws and the depth clears that lead up to them, with the commands between laid end to end.
    Draws(Span),
    /// Their batches stay as they are, at their own addresses.
    Submissions(Span),
}

/// What was kept, and where the result falls short of the original.
#[derive(Default)]
pub(crate) struct Trimmed {
    pub submissions: u64,
    has_batch: bool,
    /// The numbers that the first and the last draw have in the original.
    pub draws: Option<Span>,
    /// The first draw whose shaders reach memory that only run time tells.
    pub untold_draw: Option<u64>,
    /// The address of the first command that a jump may have passed over, and that now runs.
    pub doubtful_command: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrimError {
    #[error("a decoder's text lacks the memory that a trace needs")]
    Transcript,
    #[error("submission {0} uses more than the limit of {limit} GiB", limit = pages::MAX_BYTES >> 30)]
    TooMuchMemory(u64),
    #[error("submission {0} has more than the limit of {limit} bytes in its ring; choose draws instead", limit = crate::capture::writer::MAX_RING_BYTES)]
    LongRing(u64),
    #[error("a trace for a GPU before Gen8 cannot hold work for {0}")]
    NoRing(Engine),
    #[error("it holds none of the batches, so there is nothing to make a trace of")]
    NoBatch,
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// The kinds of work that each context does within the cut.
type Workloads = FxHashMap<u64, Vec<DrawKind>>;

/// Writes the trace to `sink`. `report` gets the faults that lie within the cut.
pub(crate) fn trim(
    decoder: &Decoder,
    cut: Cut,
    sink: &mut Sink<impl Write>,
    report: &mut dyn FnMut(&Fault),
) -> Result<Trimmed, TrimError> {
    if decoder.capture().is_transcript() {
        return Err(TrimError::Transcript);
    }
    let form = match cut {
        Cut::Draws(_) => Form::LaidOut,
        Cut::Submissions(_) => Form::InPlace,
    };
    let (mut workloads, mut trimmed) = (workloads(decoder, cut), Trimmed::default());
    let mut copier = Copier::new(decoder, sink);
    let mut piece: Option<Piece<'_>> = None;
    let mut steps = Steps::new(decoder, cut);
    while let Some(event) = steps.next() {
        let walker = &mut steps.walker;
        if let Some(whole) = piece.take_if(|_| matches!(event, Event::Submission(_))) {
            whole.write(&mut copier, &mut trimmed)?;
        }
        let submission = walker.submission().copied();
        if let (None, Some(submission)) = (
            &piece,
            submission.filter(|submission| submission.is_executed()),
        ) {
            // A context needs its state only the first time.
            let kinds = workloads.remove(&submission.context);
            piece = Some(Piece::begin(walker, submission, form, kinds.as_deref()));
        }
        match (event, &mut piece) {
            (Event::Command(command), Some(piece)) => piece.add(walker, &command, &mut trimmed),
            (Event::Fault(fault), _) => report(&fault),
            _ => {}
        }
    }
    piece.map_or(Ok(()), |last| last.write(&mut copier, &mut trimmed))?;
    copier.finish()?;
    trimmed
        .has_batch
        .then_some(trimmed)
        .ok_or(TrimError::NoBatch)
}

fn workloads(decoder: &Decoder, cut: Cut) -> Workloads {
    let (mut steps, mut workloads) = (Steps::new(decoder, cut), Workloads::default());
    while let Some(event) = steps.next() {
        let Some(submission) = steps.walker.submission() else {
            continue;
        };
        let kinds = workloads.entry(submission.context).or_default();
        if let Event::Command(command) = event
            && let Some(work) = steps.walker.work(&command)
        {
            let kind = work.kind().unwrap_or(DrawKind::Draw);
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
    }
    workloads
}

/// The events within a cut.
struct Steps<'d> {
    walker: Walker<'d>,
    cut: Cut,
    /// The event at which the walker stands, until it is handed out.
    first: Option<Event<'d>>,
    has_ended: bool,
}

impl<'d> Steps<'d> {
    fn new(decoder: &'d Decoder, cut: Cut) -> Self {
        let mut walker = decoder.events();
        let first = match cut {
            Cut::Draws(span) => seek_work_of(span.first, &mut walker).map(Event::Command),
            Cut::Submissions(span) => walker.find(|event| matches!(event, Event::Submission(submission) if submission.number() == span.first)),
        };
        Self {
            walker,
            cut,
            has_ended: first.is_none(),
            first,
        }
    }

    fn next(&mut self) -> Option<Event<'d>> {
        if self.has_ended {
            return None;
        }
        let event = self.first.take().or_else(|| self.walker.next())?;
        let is_last_draw = |command: &Command<'_>, span: Span| {
            command
                .draw()
                .is_some_and(|(number, _)| number == span.last)
        };
        match (&event, self.cut) {
            (Event::Submission(submission), Cut::Submissions(span))
                if submission.number() > span.last =>
            {
                return None;
            }
            (Event::Command(command), Cut::Draws(span)) => {
                self.has_ended = is_last_draw(command, span)
            }
            _ => {}
        }
        Some(event)
    }
}

/// Goes to the first work after the draw before `number`: that draw itself, or a depth clear, which has no number.
fn seek_work_of<'d>(number: u64, walker: &mut Walker<'d>) -> Option<Command<'d>> {
    if let Some(before) = number.checked_sub(1) {
        walker.seek_draw(before)?;
    }
    loop {
        if let Event::Command(command) = walker.next()?
            && walker.work(&command).is_some()
        {
            return Some(command);
        }
    }
}
