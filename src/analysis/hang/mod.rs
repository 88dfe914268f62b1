//! Which engine, batch, command and draw a hang dump points at, and how sure that is.

mod blame;
mod logged;
mod registers;
mod search;
mod spot;
#[cfg(test)]
mod tests;
mod work;

pub(crate) use blame::Verdict;
pub(crate) use logged::{Suggestion, generations_of, suggestion};
pub(crate) use registers::{Busy, Registers};
pub(crate) use search::Loop;
pub(crate) use spot::Spot;
pub(crate) use work::{Inheritance, Work, with_work};

use super::Selection;
use super::resources::Whereabouts;
use crate::capture::dump::{BufferKind, EngineState, HangDump};
use crate::capture::{Start, Stop};
use crate::device::EngineClass;
use crate::fault::Fault;
use crate::hw::hang::{VideoWork, Wait, is_compute};
use crate::machine::Decoder;
use crate::spec::Layout;
use search::{Search, Site};

/// What a dump says of one hung engine.
pub(crate) struct Hang<'d> {
    pub state: &'d EngineState,
    pub stop: Option<Stop>,
    /// Whether the parser is in the ring and not a batch, if the registers tell.
    pub in_ring: Option<bool>,
    /// The command that has IPEHR as its header.
    ipehr_layout: Option<&'d Layout>,
    pub blamed: Option<Spot<'d>>,
    pub verdict: Verdict<'d>,
    /// The command in which ACTHD lies, and the one before it.
    pub at: Option<Spot<'d>>,
    pub before: Option<Spot<'d>>,
    /// How often the walk meets the command at ACTHD. Its first run is the one described.
    pub runs: u64,
    /// Where the running batch starts or, if the parser is in the ring, the one before.
    pub batch: Option<u64>,
    /// Whether the parser got to that batch's end.
    pub has_left_batch: bool,
    /// The number of the latest draw up to the blamed command, or else up to where the parser is.
    pub draw: Option<u64>,
    /// Whether the walk gets to the parser's place, so that no `draw` means that there was none.
    pub is_placed: bool,
    /// Whether a batch that leads here is not in the dump.
    pub lacks_batch: bool,
    /// The only place in the ring that holds IPEHR's value, if no command is blamed.
    pub ipehr_in_ring: Option<u64>,
    pub endless_loop: Option<Loop>,
    /// What a video engine was last set up to do.
    pub video: Option<VideoWork>,
    /// If the engine has moved on, the command at which the context's saved image places it.
    pub saved_at: Option<Spot<'d>>,
    /// What lies at and around the page of a fault in the process's address space.
    pub fault_place: Option<Whereabouts<'d>>,
}

/// Each hung engine of a dump, in file order. `on_error` hears of all damage.
pub(crate) fn hangs<'d>(decoder: &'d Decoder, on_error: &mut dyn FnMut(&Fault)) -> Vec<Hang<'d>> {
    let Some(dump) = decoder.capture().dump() else {
        return Vec::new();
    };
    let searches = search::search(decoder, dump, on_error);
    let hung = dump.engines.iter().filter(|state| state.hung.is_some());
    hung.filter_map(|state| {
        Some(Hang::new(
            decoder,
            dump,
            state,
            searches.get(&state.engine)?,
        ))
    })
    .collect()
}

impl<'d> Hang<'d> {
    fn new(
        decoder: &'d Decoder,
        dump: &HangDump,
        state: &'d EngineState,
        search: &Search<'d>,
    ) -> Self {
        let (blamed, verdict) = blame::blame(decoder, dump, state, search);
        let stop = dump.stop(state);
        let before = search.before.as_ref().or(search.ending.as_ref());
        let place = match (&blamed, &verdict) {
            (_, Verdict::OffTheWalk | Verdict::MovedOn(_)) => None,
            (Some(site), _) => Some(site),
            // Xe saves no ring, but BBADDR is left where the batch ended.
            _ => before
                .or(search.at.as_ref())
                .or(search.at_bbaddr.as_ref().filter(|_| state.in_ring())),
        };
        let first_batch = || match search.submission?.start {
            Start::Batch { address, .. } => Some(address),
            _ => {
                dump.buffers_of(state)
                    .find(|buffer| buffer.kind == BufferKind::Batch)?
                    .address
            }
        };
        let is_its_own = !matches!(verdict, Verdict::MovedOn(_));
        let in_ring = state
            .acthd()
            .filter(|_| is_its_own)
            .map(|_| state.in_ring());
        let command = |site: &Site<'d>| site.command.clone();
        let ipehr = state.ipehr();
        let layout = ipehr.and_then(|header| {
            decoder
                .definitions()
                .instruction(header, state.engine.class())
        });
        let fault = dump.page_fault(state).filter(|fault| !fault.global);
        let locate =
            |address| Whereabouts::of(address, decoder, &Selection::default(), &mut |_| {});
        Self {
            fault_place: fault.and_then(|fault| fault.address).map(locate),
            state,
            stop,
            in_ring,
            ipehr_layout: layout,
            endless_loop: search.endless_loop,
            video: place.and_then(|site| site.video),
            saved_at: search
                .at_bbaddr
                .as_ref()
                .filter(|_| !is_its_own)
                .map(command),
            at: search.at.as_ref().map(command),
            before: before.map(command),
            runs: search.runs,
            batch: place.and_then(|site| site.batch).or_else(first_batch),
            draw: place.and_then(|site| site.draw),
            has_left_batch: in_ring == Some(true)
                && search
                    .at_bbaddr
                    .as_ref()
                    .is_some_and(|site| site.ends_batch),
            is_placed: place.is_some(),
            lacks_batch: is_its_own && search.lacks_batch,
            ipehr_in_ring: ipehr
                .filter(|_| is_its_own && blamed.is_none())
                .and_then(|value| only_place_in_ring(dump, state, value)),
            blamed: blamed.as_ref().map(command),
            verdict,
        }
    }

    pub fn ipehr_name(&self) -> Option<&'d str> {
        Some(&self.ipehr_layout?.name)
    }

    /// The kind of work that hung. The render engine runs compute work too.
    pub fn work_class(&self) -> EngineClass {
        match self.state.engine.class() {
            EngineClass::Render if self.ipehr_layout.is_some_and(is_compute) => {
                EngineClass::Compute
            }
            class => class,
        }
    }

    pub fn has_moved_on(&self) -> bool {
        matches!(self.verdict, Verdict::MovedOn(_))
    }

    /// What the blamed command waits for or, with no memory to look in, IPEHR's command.
    pub fn wait(&self) -> Option<Wait> {
        let is_named = self.blamed.is_some() || matches!(self.verdict, Verdict::NoMemory);
        Wait::of(self.ipehr_layout.filter(|_| is_named)?)
    }
}

fn only_place_in_ring(dump: &HangDump, state: &EngineState, value: u32) -> Option<u64> {
    let ring = dump.ring_of(state)?;
    let dwords = ring.span().step_by(4).zip(dump.bytes(ring).as_chunks().0);
    let mut places = dwords.filter(|(_, bytes)| **bytes == value.to_le_bytes());
    places
        .next()
        .filter(|_| places.next().is_none())
        .map(|(address, _)| address)
}
