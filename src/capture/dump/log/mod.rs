//! The hangs that a kernel log tells of, however `dmesg`, `journalctl` or syslog prefix its lines.

mod message;
mod prefix;

use super::lines::Lines;
use super::{Driver, Ecode, HangDump, PageFault, Process};
use crate::capture::{Input, aub};
use crate::device::{Engine, EngineClass};
use message::Kind;

/// The messages of one hang lie no further apart. Xe times a job out some seconds after its fault.
const MAX_SECONDS_APART: u32 = 30;
/// How many hangs, of several cards or queues, may have their messages mixed.
const MAX_INTERLEAVED: usize = 16;

/// What one or several messages say of a hang.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LoggedHang {
    /// Of its first message, counted from 1.
    pub(crate) line: usize,
    pub(crate) driver: Driver,
    /// The card's PCI address, such as `0000:03:00.0`.
    pub(crate) card: Option<String>,
    /// Most messages give only the class.
    pub(crate) engine: Option<Engine>,
    pub(crate) class: Option<EngineClass>,
    pub(crate) process: Option<Process>,
    pub(crate) reason: Option<String>,
    pub(crate) ecode: Option<Ecode>,
    /// The last one before the queue's memory error, as in a dump.
    pub(crate) fault: Option<PageFault>,
    /// How many faults were logged with an address.
    pub(crate) faults: u64,
    pub(crate) guc_id: Option<u32>,
    pub(crate) seqno: Option<u32>,
    /// The N of `/sys/class/drm/cardN`, if the log says that this hang's dump was saved there.
    pub(crate) dump_card: Option<u32>,
    /// The address space that faulted.
    space_id: Option<u32>,
    /// The time of its latest message.
    seconds: Option<u32>,
    /// Those of its messages, each once. Never empty.
    kinds: Vec<Kind>,
}

/// A file that holds a kernel log and no dump.
pub(crate) struct KernelLog {
    pub(crate) hangs: Vec<LoggedHang>,
    /// Why a compressed file ended early.
    pub(crate) cut: Option<String>,
}

impl KernelLog {
    /// `None` if `input` is a capture, or no log.
    pub(crate) fn read(input: &Input) -> Option<Self> {
        let text = &*input.bytes;
        if aub::is_trace(text) || matches!(super::recognise(text), Ok(Some(_))) {
            return None;
        }
        let hangs = hangs_in(text);
        let is_log = !hangs.is_empty() || prefix::is_kernel_log(text);
        is_log.then(|| Self {
            hangs,
            cut: input.cut.clone(),
        })
    }
}

pub(super) fn hangs_in(text: &[u8]) -> Vec<LoggedHang> {
    let mut hangs: Vec<LoggedHang> = Vec::new();
    for message in message::all(Lines::new(text, usize::MAX)) {
        let recent = hangs.iter_mut().rev().take(MAX_INTERLEAVED);
        let same_card = recent.filter(|hang| agree(&hang.card, &message.card));
        // Xe's messages name their queue. Those of i915 can only go on from the one before.
        let reach = match message.driver {
            Driver::Xe if message.guc_id.is_some() || message.class.is_some() => MAX_INTERLEAVED,
            _ => 1,
        };
        match same_card
            .take(reach)
            .find(|hang| hang.goes_on_with(&message))
        {
            Some(hang) => hang.absorb(message),
            None => hangs.push(message),
        }
    }
    hangs
}

/// Whether `words` is a message about a hang.
pub(super) fn tells_of_hang(words: &str) -> bool {
    message::read(words, 0).is_some()
}

/// Adds what a log in the same file says of the dump's hang.
pub(super) fn complete(dump: &mut HangDump, text: &[u8]) {
    let hangs = hangs_in(text).into_iter();
    // The kernel keeps the first dump until it is read, so of equally good matches the first counts.
    let doubts = |hang: &LoggedHang| (hang.guc_id.is_none(), hang.dump_card.is_none());
    let Some(hang) = hangs
        .filter(|hang| hang.is_that_of(dump))
        .min_by_key(doubts)
    else {
        return;
    };
    if dump.fault.is_none_or(|fault| fault.address.is_none()) {
        dump.fault = hang.fault.or(dump.fault);
    }
    dump.reason = dump.reason.take().or(hang.reason);
    // Linux 6.12 gives the pid only in the log.
    if dump.process.as_ref().is_none_or(|own| own.pid.is_none()) {
        dump.process = hang.process.or(dump.process.take());
    }
}

/// Whether two values are equal, as far as both are known.
fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}

fn pid(process: &Option<Process>) -> Option<u32> {
    process.as_ref()?.pid
}

impl LoggedHang {
    fn first_kind(&self) -> Kind {
        self.kinds[0]
    }

    fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    fn goes_on_with(&self, message: &Self) -> bool {
        let times = self.seconds.zip(message.seconds);
        let is_near = times.is_none_or(|(one, other)| one.abs_diff(other) <= MAX_SECONDS_APART);
        if !is_near || self.driver != message.driver {
            return false;
        }
        if self.driver == Driver::I915 {
            // Each request of a stuck context times out, and one access may fault many times.
            let kind = message.first_kind();
            let is_news = !self.has(kind) || matches!(kind, Kind::Fault | Kind::Timeout);
            return is_news
                && agree(&pid(&self.process), &pid(&message.process))
                && agree(&self.class, &message.class);
        }
        let is_same_queue = agree(&self.guc_id, &message.guc_id)
            && agree(&self.class, &message.class)
            && agree(&self.space_id, &message.space_id)
            && agree(&self.process, &message.process);
        let is_over = self.has(Kind::Reset) || self.has(Kind::Timeout);
        is_same_queue
            && match message.first_kind() {
                // Threads that were in flight go on faulting after the reset.
                Kind::Fault if message.faults == 0 => true,
                Kind::Fault => !is_over || self.space_id.and(message.space_id).is_some(),
                Kind::MemoryError => !self.has(Kind::Timeout),
                Kind::Reset => !is_over,
                // The later jobs of a failed queue time out too.
                _ => true,
            }
    }

    fn absorb(&mut self, message: Self) {
        let kind = message.first_kind();
        let is_placed = self.fault.is_some_and(|fault| fault.address.is_some());
        let is_newer = message.faults > 0 && self.guc_id.is_none();
        if !is_placed || is_newer {
            self.fault = message.fault.or(self.fault);
        }
        self.faults += message.faults;
        // i915's headline names the thread that hung, and its other messages only the context.
        self.process = if kind == Kind::Headline {
            message.process.or(self.process.take())
        } else {
            self.process.take().or(message.process)
        };
        self.card = self.card.take().or(message.card);
        self.engine = self.engine.or(message.engine);
        self.class = (self.engine.map(Engine::class).or(self.class)).or(message.class);
        self.reason = self.reason.take().or(message.reason);
        self.ecode = self.ecode.take().or(message.ecode);
        self.guc_id = self.guc_id.or(message.guc_id);
        self.seqno = self.seqno.or(message.seqno);
        self.dump_card = self.dump_card.or(message.dump_card);
        self.space_id = self.space_id.or(message.space_id);
        self.seconds = message.seconds.or(self.seconds);
        if !self.has(kind) {
            self.kinds.push(kind);
        }
    }

    fn is_that_of(&self, dump: &HangDump) -> bool {
        let name = |process: &Option<Process>| Some(process.as_ref()?.name.to_lowercase());
        let is_same_process = agree(&name(&self.process), &name(&dump.process))
            && agree(&pid(&self.process), &pid(&dump.process));
        let is_same_work = match &dump.queue {
            Some(queue) => {
                let space_id = queue.contexts.first().and_then(|context| context.space_id);
                agree(&self.guc_id, &queue.guc_id)
                    && agree(&self.class, &queue.class)
                    && agree(&self.space_id, &space_id)
                    && agree(
                        &self.seqno,
                        &dump.reason.as_deref().and_then(message::seqno),
                    )
            }
            None => self.ecode.is_some() && self.ecode == dump.ecode.as_deref().map(Ecode::parse),
        };
        self.driver == dump.driver && is_same_process && is_same_work
    }
}
