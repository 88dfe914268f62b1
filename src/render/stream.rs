//! Runs a writer over a capture's events on several threads, with the output in order.
//!
//! A scout walks ahead, printing nothing, and hands out saved cursors a fixed number of events apart.
//! Each thread renders its stretch into a buffer of its own and waits its turn to deliver it.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::Sink;
use crate::analysis::Selection;
use crate::fault::Fault;
use crate::walk::{Cursor, Decoder, Event, Walker};

/// Events in one stretch: their text still fits a core's cache.
const STRETCH_EVENTS: usize = 256;
/// Text that a thread may hold before it waits for its turn.
const MAX_HELD_BYTES: usize = 1 << 20;

/// Something for standard error.
#[derive(Debug)]
pub(crate) enum Notice {
    Fault(Fault),
    /// A command was printed that the definitions know only in part.
    PartialDefinition,
    /// The definitions lack a field or struct that `command`'s handler needs.
    Unbound {
        command: String,
        missing: String,
    },
}

/// Where a decode goes.
pub(crate) trait Destination: Send {
    fn text(&mut self, text: &[u8]) -> io::Result<()>;
    fn notice(&mut self, notice: Notice);
}

/// Turns events into text. Unless it runs on one thread, it must not carry anything from one event to the next that shows.
pub(crate) trait EventWriter<'d> {
    /// `walker` stands just after `event`.
    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>);
}

/// One thread's text and notices, on their way to the destination.
pub(crate) struct Output<'a> {
    pub text: Vec<u8>,
    pub notices: Vec<Notice>,
    turn: u64,
    turnstile: &'a Turnstile<'a>,
}

impl Sink for Output<'_> {
    fn text(&mut self) -> &mut Vec<u8> {
        &mut self.text
    }

    fn spill(&mut self) -> bool {
        self.text.len() < MAX_HELD_BYTES || self.deliver(false)
    }
}

impl Output<'_> {
    fn deliver(&mut self, ends_turn: bool) -> bool {
        let Turnstile { queue, turned } = self.turnstile;
        let waiting = turned.wait_while(lock(queue), |queue| {
            queue.turn != self.turn && queue.result.is_ok()
        });
        let mut queue = waiting.unwrap_or_else(PoisonError::into_inner);
        if queue.result.is_ok() {
            queue.result = queue.destination.text(&self.text);
            self.notices
                .drain(..)
                .for_each(|notice| queue.destination.notice(notice));
        }
        self.text.clear();
        queue.turn += u64::from(ends_turn);
        turned.notify_all();
        queue.result.is_ok()
    }
}

/// A thread that dies would leave the others waiting for its turn.
impl Drop for Output<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.turnstile.queue).result = Err(io::Error::other("a rendering thread failed"));
            self.turnstile.turned.notify_all();
        }
    }
}

struct Turnstile<'a> {
    queue: Mutex<Queue<'a>>,
    turned: Condvar,
}

struct Queue<'a> {
    turn: u64,
    destination: &'a mut dyn Destination,
    result: io::Result<()>,
}

struct Scout<'d> {
    /// `None` once the selection has been passed.
    walker: Option<Walker<'d>>,
    turn: u64,
}

impl Scout<'_> {
    /// The next stretch: its turn, where it starts, and how many events it has.
    fn next(&mut self, selection: &Selection) -> Option<(u64, Cursor, usize)> {
        let walker = self.walker.as_mut()?;
        let cursor = walker.save();
        let events = walker
            .take(STRETCH_EVENTS)
            .take_while(|event| !selection.is_past(event))
            .count();
        if events < STRETCH_EVENTS {
            self.walker = None;
        }
        self.turn += 1;
        Some((self.turn - 1, cursor, events))
    }
}

/// Writes the selected events, and reports every fault up to the selection's end.
pub(crate) fn stream<'d, W: EventWriter<'d>>(
    decoder: &'d Decoder,
    selection: &Selection,
    threads: NonZeroUsize,
    new_writer: impl Fn() -> W + Sync,
    destination: &mut dyn Destination,
) -> io::Result<()> {
    let scout = Mutex::new(Scout {
        walker: Some(decoder.events()),
        turn: 0,
    });
    let turnstile = Turnstile {
        queue: Mutex::new(Queue {
            turn: 0,
            destination,
            result: Ok(()),
        }),
        turned: Condvar::new(),
    };
    let work = || {
        let (mut writer, mut walker) = (new_writer(), decoder.events());
        let mut out = Output {
            text: Vec::new(),
            notices: Vec::new(),
            turn: 0,
            turnstile: &turnstile,
        };
        loop {
            let Some((turn, cursor, events)) = lock(&scout).next(selection) else {
                return;
            };
            out.turn = turn;
            walker.resume(cursor);
            for _ in 0..events {
                let Some(event) = walker.next() else { break };
                if selection.admits(&event, &walker) {
                    writer.write(&event, &mut walker, &mut out);
                }
                if let Event::Fault(fault) = event {
                    out.notices.push(Notice::Fault(fault));
                }
                if !out.spill() {
                    return;
                }
            }
            if !out.deliver(true) {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.get() {
            // With fewer threads the work only takes longer.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    std::mem::replace(&mut lock(&turnstile.queue).result, Ok(()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
