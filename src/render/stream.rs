//! Runs a writer over a capture's events on several threads, with the output in order.
//!
//! The first thread walks the whole capture. While the others have too little to do, it passes over a stretch of events
//! and hands them its saved cursor. Otherwise it renders the stretch itself, which saves walking that twice.
//! Each thread renders into a buffer of its own and delivers it in its turn, or parks it until then.

use std::collections::BTreeMap;
use std::io::{self, IoSlice};
use std::mem::{self, ManuallyDrop};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};

use rustc_hash::FxHashSet;

use super::{Listings, Sink, Text};
use crate::analysis::Selection;
use crate::fault::Fault;
use crate::machine::{Cursor, Decoder, Event, Kernel, Sha1, Walker};

/// Events in one stretch: their text still fits a core's cache.
const STRETCH_EVENTS: usize = 256;
/// Text that a thread may hold before it waits for its turn.
const MAX_HELD_BYTES: usize = 768 << 10;
/// A shorter listing is quicker to copy than to share between threads.
const MIN_INSERTED_BYTES: usize = 2 << 10;

/// Stretches that may lie finished ahead of their turn, while their threads go on.
const MAX_PARKED: usize = 6;
/// So many stretches keep a helper busy while the first thread renders one.
const WAITING_PER_HELPER: usize = 3;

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
    fn text(&mut self, pieces: &mut [IoSlice<'_>]) -> io::Result<()>;
    fn notice(&mut self, notice: Notice);
}

/// Turns events into text. It must not carry anything from one event to the next that shows.
pub(crate) trait EventWriter<'d> {
    /// Whether it reads the commands that are in force.
    const READS_SETTINGS: bool = true;

    /// `walker` stands just after `event`.
    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>);
}

/// For a process that ends with its decode, and so need not free the writer's caches.
impl<'d, W: EventWriter<'d>> EventWriter<'d> for ManuallyDrop<W> {
    const READS_SETTINGS: bool = W::READS_SETTINGS;

    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        W::write(self, event, walker, out);
    }
}

/// One thread's text and notices, on their way to the destination.
pub(crate) struct Output<'a> {
    pub text: Vec<u8>,
    pub notices: Vec<Notice>,
    inserts: Vec<Insert>,
    turn: u64,
    turnstile: &'a Turnstile<'a>,
}

/// A listing that goes into the text. A game's decode is nearly all listings, and is three times as slow if they are copied.
struct Insert {
    at: usize,
    kernel: Arc<Kernel>,
    /// Only the turnstile knows whether an earlier stretch had it.
    is_only_if_new: bool,
}

/// A finished stretch.
type Parked = (Vec<u8>, Vec<Insert>, Vec<Notice>);

impl Sink for Output<'_> {
    fn text(&mut self) -> &mut Vec<u8> {
        &mut self.text
    }

    fn spill(&mut self) -> bool {
        self.text.len() < MAX_HELD_BYTES || self.deliver(false)
    }

    fn listing(&mut self, kernel: &Arc<Kernel>, listings: Listings) {
        if listings != Listings::All {
            self.text.str("  kernel ").display(kernel.sha1());
        }
        if listings == Listings::None {
            self.text.str("\n");
            return;
        }
        // It is made here, so that no other thread has to wait for that.
        let listing = kernel.listing();
        if listings == Listings::All && listing.len() < MIN_INSERTED_BYTES {
            return self.text.extend_from_slice(listing);
        }
        self.inserts.push(Insert {
            at: self.text.len(),
            kernel: kernel.clone(),
            is_only_if_new: listings == Listings::Once,
        });
    }
}

impl Output<'_> {
    /// False once no more is wanted.
    fn end_stretch(&mut self) -> bool {
        let mut queue = lock(&self.turnstile.queue);
        if queue.turn == self.turn || queue.parked.len() == MAX_PARKED {
            drop(queue);
            return self.deliver(true);
        }
        let text = mem::replace(&mut self.text, queue.spare.pop().unwrap_or_else(new_text));
        queue.parked.insert(
            self.turn,
            (
                text,
                mem::take(&mut self.inserts),
                mem::take(&mut self.notices),
            ),
        );
        queue.result.is_ok()
    }

    fn deliver(&mut self, ends_turn: bool) -> bool {
        let Turnstile { queue, turned } = self.turnstile;
        let waiting = turned.wait_while(lock(queue), |queue| {
            queue.turn != self.turn && queue.result.is_ok()
        });
        let mut queue = waiting.unwrap_or_else(PoisonError::into_inner);
        queue.write(&mut self.text, &mut self.inserts, &mut self.notices);
        if ends_turn {
            queue.next_turn();
        }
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
    parked: BTreeMap<u64, Parked>,
    listed: FxHashSet<Sha1>,
    /// Buffers that were parked and are empty again.
    spare: Vec<Vec<u8>>,
}

impl Queue<'_> {
    fn write(&mut self, text: &mut Vec<u8>, inserts: &mut Vec<Insert>, notices: &mut Vec<Notice>) {
        if self.result.is_ok() {
            let mut pieces = self.pieces(text, inserts);
            self.result = self.destination.text(&mut pieces);
            notices
                .drain(..)
                .for_each(|notice| self.destination.notice(notice));
        }
        text.clear();
        inserts.clear();
    }

    fn pieces<'t>(&mut self, text: &'t [u8], inserts: &'t [Insert]) -> Vec<IoSlice<'t>> {
        let (mut pieces, mut done) = (Vec::with_capacity(3 * inserts.len() + 1), 0);
        for insert in inserts {
            pieces.push(IoSlice::new(&text[done..insert.at]));
            done = insert.at;
            let listing = IoSlice::new(insert.kernel.listing());
            if !insert.is_only_if_new {
                pieces.push(listing);
            } else if self.listed.insert(insert.kernel.sha1()) {
                pieces.extend([IoSlice::new(b":\n"), listing]);
            } else {
                pieces.push(IoSlice::new(b", listed above\n"));
            }
        }
        pieces.push(IoSlice::new(&text[done..]));
        pieces
    }

    fn next_turn(&mut self) {
        self.turn += 1;
        while let Some((mut text, mut inserts, mut notices)) = self.parked.remove(&self.turn) {
            self.write(&mut text, &mut inserts, &mut notices);
            self.spare.push(text);
            self.turn += 1;
        }
    }
}

/// Events that the first thread has passed over, for another to render.
struct Stretch {
    turn: u64,
    start: Cursor,
    events: usize,
}

/// What one thread renders with.
struct Renderer<'a, 'd, W> {
    writer: W,
    walker: Walker<'d>,
    selection: &'a Selection,
    out: Output<'a>,
}

impl<'d, W: EventWriter<'d>> Renderer<'_, 'd, W> {
    /// Renders at most `most` events, and returns how many. `None` once no more is wanted.
    fn render(&mut self, turn: u64, most: usize) -> Option<usize> {
        let Self {
            writer,
            walker,
            selection,
            out,
        } = self;
        out.turn = turn;
        let mut count = 0;
        while count < most
            && let Some(event) = walker.next().filter(|event| !selection.is_past(event))
        {
            count += 1;
            if selection.admits(&event, walker) {
                writer.write(&event, walker, out);
            }
            if let Event::Fault(fault) = event {
                out.notices.push(Notice::Fault(fault));
            }
            if !out.spill() {
                return None;
            }
        }
        out.end_stretch().then_some(count)
    }

    fn pass_over(&mut self, turn: u64) -> Stretch {
        let start = match W::READS_SETTINGS {
            true => self.walker.save(),
            false => self.walker.save_without_settings(),
        };
        let events = self.walker.by_ref().take(STRETCH_EVENTS);
        let events = events
            .take_while(|event| !self.selection.is_past(event))
            .count();
        Stretch {
            turn,
            start,
            events,
        }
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
    let turnstile = Turnstile {
        queue: Mutex::new(Queue {
            turn: 0,
            destination,
            result: Ok(()),
            parked: BTreeMap::new(),
            listed: FxHashSet::default(),
            spare: Vec::new(),
        }),
        turned: Condvar::new(),
    };
    let new_renderer = || Renderer {
        writer: new_writer(),
        walker: decoder.events(),
        selection,
        out: Output {
            text: new_text(),
            notices: Vec::new(),
            inserts: Vec::new(),
            turn: 0,
            turnstile: &turnstile,
        },
    };
    let (sender, stretches) = mpsc::channel::<Stretch>();
    let (stretches, waiting) = (Mutex::new(stretches), AtomicUsize::new(0));
    let (helpers, is_done) = (AtomicUsize::new(0), AtomicBool::new(false));
    let help = |number: usize| {
        // With a thread of its own for this, Linux often leaves the two that render on one core.
        if number == 1 {
            decoder.capture().index_ahead(&is_done);
        }
        helpers.fetch_add(1, Ordering::Relaxed);
        let (mut renderer, next) = (new_renderer(), || lock(&stretches).recv().ok());
        while let Some(Stretch {
            turn,
            start,
            events,
        }) = next()
        {
            waiting.fetch_sub(1, Ordering::Relaxed);
            renderer.walker.resume(start);
            if renderer.render(turn, events).is_none() {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        for number in 1..threads.get() {
            // With fewer threads the work only takes longer.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || help(number));
        }
        // The helpers end when `sender` is dropped, so it must not outlive this closure.
        let (mut renderer, sender) = (new_renderer(), sender);
        for turn in 0.. {
            let wanted = WAITING_PER_HELPER * helpers.load(Ordering::Relaxed);
            let events = if turn > 0 && waiting.load(Ordering::Relaxed) < wanted {
                let stretch = renderer.pass_over(turn);
                let events = stretch.events;
                waiting.fetch_add(1, Ordering::Relaxed);
                sender.send(stretch).ok().map(|()| events)
            } else {
                renderer.render(turn, STRETCH_EVENTS)
            };
            if events != Some(STRETCH_EVENTS) {
                break;
            }
        }
        is_done.store(true, Ordering::Relaxed);
    });
    mem::replace(&mut lock(&turnstile.queue).result, Ok(()))
}

/// It has room for nearly any stretch, since each step of growing would touch new pages.
fn new_text() -> Vec<u8> {
    Vec::with_capacity(MAX_HELD_BYTES + MAX_HELD_BYTES / 8)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
