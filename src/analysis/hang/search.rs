//! One walk of a dump that finds, for each engine, the commands around its ACTHD.

use rustc_hash::FxHashMap;

use super::Spot;
use crate::capture::dump::HangDump;
use crate::capture::{Space, Start, Stop, Submission};
use crate::device::Engine;
use crate::fault::{Fault, FaultKind};
use crate::hw::hang::VideoWork;
use crate::machine::{Command, Decoder, Event, JumpKind};

/// A command, and what the engine had met by then.
#[derive(Clone)]
pub(super) struct Site<'d> {
    pub command: Spot<'d>,
    pub is_in_ring: bool,
    pub ends_batch: bool,
    /// Where the latest batch that the ring or the job started begins.
    pub batch: Option<u64>,
    /// The number of the latest draw, which may be the command itself.
    pub draw: Option<u64>,
    pub video: Option<VideoWork>,
}

/// A jump that leads back to itself with nothing changed, so that the batch never ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loop {
    pub jump: u64,
    pub target: u64,
    pub holds_acthd: bool,
}

/// What the walk found of one engine. Of a command that runs several times, the first run is kept.
#[derive(Default)]
pub(super) struct Search<'d> {
    /// The first one that it executes.
    pub submission: Option<Submission>,
    /// The command in which ACTHD lies, and how often the walk meets it.
    pub at: Option<Site<'d>>,
    pub runs: u64,
    /// The command that ran before that one.
    pub before: Option<Site<'d>>,
    /// The command that ends at ACTHD. After a jump, return or end it is not the one before.
    pub ending: Option<Site<'d>>,
    /// The batch's command in or at the end of which BBADDR lies.
    pub at_bbaddr: Option<Site<'d>>,
    /// Whether a batch was jumped to that the dump lacks.
    pub lacks_batch: bool,
    pub endless_loop: Option<Loop>,
    /// How many commands have been met, and how many had been when ACTHD was last passed.
    steps: u64,
    last_at_acthd: Option<u64>,
    /// The step at which each jump was first met, by its address.
    jumps: FxHashMap<u64, u64>,
    latest_jump: Option<(u64, u64)>,
    bbaddr: Option<u64>,
    latest: Option<Site<'d>>,
    /// What follows belongs to requests that had not started.
    is_over: bool,
}

impl<'d> Search<'d> {
    fn meet(&mut self, command: Command<'d>, submission: &Submission) {
        let previous = self.latest.take();
        let earlier_batch = previous.as_ref().and_then(|site| site.batch);
        // From DG2 on, i915 follows the jump to a batch with one to a workaround of its own.
        let follows_a_batch = previous.as_ref().is_some_and(|site| !site.is_in_ring);
        let batch = match (submission.start, command.jump) {
            (Start::Batch { address, .. }, _) => Some(address),
            (_, Some(jump)) if follows_a_batch && jump.space == Space::Ggtt => earlier_batch,
            (_, Some(jump)) if command.depth == 0 && jump.kind != JumpKind::NotTaken => {
                Some(jump.target)
            }
            _ => earlier_batch,
        };
        let earlier_draw = previous.as_ref().and_then(|site| site.draw);
        let draw = command.draw().map(|(number, _)| number).or(earlier_draw);
        let (is_in_ring, start) = (command.depth == 0, command.address);
        let end = start + command.bytes.len() as u64;
        let selected =
            (command.layout).and_then(|layout| VideoWork::selected_by(layout, &command.bytes));
        let earlier_video = previous.as_ref().and_then(|site| site.video);
        self.steps += 1;
        if let Some(jump) = command.jump {
            self.jumps.entry(start).or_insert(self.steps);
            self.latest_jump = Some((start, jump.target));
        }
        let site = Site {
            command: Spot::of(&command),
            is_in_ring,
            ends_batch: command.jump.is_none() && command.starts_or_ends_batch(),
            batch,
            draw,
            video: selected.or(earlier_video),
        };
        if !is_in_ring
            && self
                .bbaddr
                .is_some_and(|address| (start..=end).contains(&address))
        {
            self.at_bbaddr = Some(site.clone());
        }
        match submission.stop {
            Some(stop) if matches!(stop, Stop::Ring(_)) == is_in_ring => {
                if (start..end).contains(&stop.address()) {
                    self.runs += 1;
                    self.last_at_acthd = Some(self.steps);
                    self.is_over = is_in_ring;
                    if self.at.is_none() {
                        (self.at, self.before) = (Some(site.clone()), previous);
                    }
                } else if wrapped(end, is_in_ring, submission.start) == stop.address() {
                    self.last_at_acthd = Some(self.steps);
                    self.ending.get_or_insert_with(|| site.clone());
                }
            }
            _ => self.is_over = is_in_ring && (self.at.is_some() || self.ending.is_some()),
        }
        self.latest = Some(site);
    }

    /// The latest jump has been found to close a cycle.
    fn close_loop(&mut self) {
        let Some((jump, target)) = self.latest_jump else {
            return;
        };
        let holds_acthd = self.last_at_acthd >= self.jumps.get(&jump).copied();
        if self.endless_loop.is_none_or(|known| !known.holds_acthd) {
            self.endless_loop = Some(Loop {
                jump,
                target,
                holds_acthd,
            });
        }
    }
}

/// What lies past a ring's end lies at its start.
fn wrapped(address: u64, is_in_ring: bool, start: Start) -> u64 {
    match start {
        Start::Ring { base, size, .. } if is_in_ring && address >= base + u64::from(size) => {
            address - u64::from(size)
        }
        _ => address,
    }
}

/// Walks the whole dump. `on_error` hears of all damage.
pub(super) fn search<'d>(
    decoder: &'d Decoder,
    dump: &HangDump,
    on_error: &mut dyn FnMut(&Fault),
) -> FxHashMap<Engine, Search<'d>> {
    let mut searches: FxHashMap<Engine, Search<'d>> = FxHashMap::default();
    for state in &dump.engines {
        searches.entry(state.engine).or_default().bbaddr = match dump.moved_on(state) {
            Some(_) => dump.saved_batch_pointer(),
            None => dump.batch_pointer(state),
        };
    }
    let mut walker = decoder.events();
    while let Some(event) = walker.next() {
        // A batch that spins is a cause of hangs, and no damage to the dump.
        if let Event::Fault(fault) = &event
            && fault.is_error()
            && fault.kind() != FaultKind::Cycle
        {
            on_error(fault);
            continue;
        }
        let Some(submission) = walker
            .submission()
            .filter(|submission| submission.is_executed())
        else {
            continue;
        };
        let search = searches.entry(submission.engine).or_default();
        match event {
            _ if search.is_over => {}
            Event::Submission(_) => {
                search.submission.get_or_insert(*submission);
                search.latest = None;
            }
            Event::Command(command) => search.meet(command, submission),
            Event::Fault(fault) if fault.kind() == FaultKind::Cycle => search.close_loop(),
            Event::Fault(_) => search.lacks_batch = true,
            Event::Comment(_) => {}
        }
    }
    searches
}
