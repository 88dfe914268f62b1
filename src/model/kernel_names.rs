//! The names of OpenCL kernels, which Intel's compute runtime leaves in comments.
//!
//! It writes each name as the kernel is enqueued, so the names before a submission are those of its dispatches, in order.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::hw::{DrawKind, Stage};
use crate::machine::{Cursor, Decoder, Event, Sha1, Work};

/// A walk that has got as far as anyone has asked.
#[derive(Default)]
struct Search {
    cursor: Cursor,
    /// Names that no dispatch has taken yet.
    waiting: Vec<Arc<str>>,
    /// The submissions that have been searched to their end.
    submissions: u64,
    by_draw: FxHashMap<u64, Arc<str>>,
    /// A submission that is run again, or on a second tile, comes with no names.
    by_code: FxHashMap<Sha1, Arc<str>>,
}

/// `None` unless `work` is a dispatch that the trace names.
pub(crate) fn kernel_name(work: &Work<'_, '_>) -> Option<Arc<str>> {
    let decoder = work.memory.decoder();
    if work.kind() != Some(DrawKind::Dispatch) || !decoder.capture().origin().names_kernels() {
        return None;
    }
    let search = work.fields(|_| Mutex::new(Search::default()));
    let mut search = search.lock().unwrap_or_else(PoisonError::into_inner);
    if search.submissions <= work.command.submission {
        search.go_through(work.command.submission, decoder);
    }
    search.by_draw.get(&work.command.draws_before).cloned()
}

impl Search {
    fn go_through(&mut self, submission: u64, decoder: &Decoder) {
        /// Starting a walk costs more than a small submission, so several are searched at once.
        const AHEAD: u64 = 64;
        let (mut walker, mut dispatches) = (decoder.events(), Vec::new());
        walker.resume(self.cursor.clone());
        while let Some(event) = walker.next() {
            match &event {
                Event::Command(command) if command.draw_kind == Some(DrawKind::Dispatch) => {
                    let stage = walker
                        .work(command)
                        .and_then(|mut work| work.stage(Stage::Compute));
                    let code = stage.and_then(|stage| Some(stage.kernel?.sha1()));
                    dispatches.push((command.draws_before, code));
                }
                Event::Comment(text) => {
                    self.assign(&mut dispatches);
                    self.waiting
                        .extend(is_identifier(text).then(|| text.as_str().into()));
                }
                Event::Submission(next) => {
                    self.assign(&mut dispatches);
                    if next.number > submission + AHEAD {
                        (self.cursor, self.submissions) = (walker.save(), next.number);
                        return;
                    }
                }
                _ => {}
            }
        }
        self.assign(&mut dispatches);
        self.submissions = u64::MAX;
    }

    /// Takes the `dispatches` of one submission, each with its number and code.
    fn assign(&mut self, dispatches: &mut Vec<(u64, Option<Sha1>)>) {
        if dispatches.is_empty() {
            return;
        }
        // Where the counts differ, nothing says which name goes with which dispatch.
        if self.waiting.len() != dispatches.len() {
            self.waiting.clear();
        }
        let mut names = self.waiting.drain(..);
        for (draw, code) in dispatches.drain(..) {
            let name = names.next().or_else(|| self.by_code.get(&code?).cloned());
            self.by_code.extend(code.zip(name.clone()));
            self.by_draw.extend(name.map(|name| (draw, name)));
        }
    }
}

/// The runtime's other comments all have a colon or a space.
fn is_identifier(text: &str) -> bool {
    !text.is_empty() && !text.contains([' ', ':'])
}
