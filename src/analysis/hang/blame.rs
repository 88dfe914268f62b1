//! The command to blame, from ACTHD and IPEHR together.
//!
//! ACTHD lies at, inside or just past the command that the parser is stuck on, and IPEHR is the
//! header of the command that it executed last. Neither is enough alone.

use super::Spot;
use super::search::{Search, Site};
use crate::capture::dump::{EngineState, HangDump, MovedOn};
use crate::capture::{Space, Stop, Submission};
use crate::machine::Decoder;

/// Why a command is blamed, or why none is.
#[derive(Clone)]
pub(crate) enum Verdict<'d> {
    /// ACTHD lies in a command that has IPEHR as its header.
    At,
    /// ACTHD lies just past such a command.
    Past,
    /// One of those two holds, but the dump does not show whose registers they are.
    OwnerUnproven,
    /// The command before ACTHD is blamed, but this one at ACTHD has the same header.
    Twins(Spot<'d>),
    /// No walk from a known start gets to ACTHD, but the memory there holds IPEHR.
    OffTheWalk,
    /// Neither the command at ACTHD nor the one before has IPEHR as its header.
    Disagree,
    /// No walk gets to ACTHD, and the memory there does not hold IPEHR.
    NotReached,
    /// The dump lacks the memory at ACTHD.
    NoMemory,
    /// The dump lacks ACTHD or IPEHR.
    NoRegisters,
    /// The registers do not describe the work that failed.
    MovedOn(MovedOn),
}

impl Verdict<'_> {
    pub fn certainty(&self) -> &'static str {
        match self {
            Self::At | Self::Past => "confirmed",
            Self::OwnerUnproven | Self::Twins(_) | Self::OffTheWalk => "likely",
            Self::Disagree
            | Self::NotReached
            | Self::NoMemory
            | Self::NoRegisters
            | Self::MovedOn(_) => "unknown",
        }
    }
}

pub(super) fn blame<'d>(
    decoder: &'d Decoder,
    dump: &HangDump,
    state: &EngineState,
    search: &Search<'d>,
) -> (Option<Site<'d>>, Verdict<'d>) {
    let Some(ipehr) = state.acthd().and(state.ipehr()) else {
        return (None, Verdict::NoRegisters);
    };
    if let Some(moved_on) = dump.moved_on(state) {
        return (None, Verdict::MovedOn(moved_on));
    }
    let Some(stop) = dump.stop(state) else {
        return (None, Verdict::NoMemory);
    };
    let fits = |site: &&Site<'d>| site.command.header() == ipehr;
    let is_inside = search
        .at
        .as_ref()
        .is_some_and(|at| at.command.address != stop.address());
    let earlier = search.before.iter().chain(&search.ending).find(fits);
    let (site, verdict) = match (earlier, search.at.as_ref().filter(fits)) {
        (None, Some(at)) => (Some(at.clone()), Verdict::At),
        (Some(_), Some(at)) if is_inside => (Some(at.clone()), Verdict::At),
        // Hardware has been seen to leave ACTHD past the command, and not at it.
        (Some(earlier), Some(at)) => (Some(earlier.clone()), Verdict::Twins(at.command.clone())),
        (Some(earlier), None) => (Some(earlier.clone()), Verdict::Past),
        (None, None) if search.at.is_some() || search.ending.is_some() => (None, Verdict::Disagree),
        (None, None) => match &search.submission {
            Some(submission) => read_around(decoder, submission, stop, ipehr),
            None => (None, Verdict::NoMemory),
        },
    };
    match verdict {
        Verdict::At | Verdict::Past if dump.is_owner_unproven(state) => {
            (site, Verdict::OwnerUnproven)
        }
        _ => (site, verdict),
    }
}

/// Looks for a command with the header `ipehr` that ends at `stop`, or else holds it. A walk misses
/// it behind a predicated jump or a batch that was not captured.
fn read_around<'d>(
    decoder: &'d Decoder,
    submission: &Submission,
    stop: Stop,
    ipehr: u32,
) -> (Option<Site<'d>>, Verdict<'d>) {
    let mut memory = decoder.captured_memory(submission);
    let is_in_ring = matches!(stop, Stop::Ring(_));
    let space = if is_in_ring {
        Space::Ggtt
    } else {
        Space::Ppgtt
    };
    let engine = submission.engine;
    let layout = decoder.definitions().instruction(ipehr, engine.class());
    // Any padding would pass for MI_NOOP.
    let found = layout.filter(|_| ipehr != 0).and_then(|layout| {
        let length = 4 * layout.instruction_length(ipehr) as usize;
        let address = (0..=length as u64)
            .rev()
            .filter_map(|back| stop.address().checked_sub(back))
            .find(|address| {
                address.is_multiple_of(4) && memory.dword(space, *address) == Some(ipehr)
            })?;
        Some((address, memory.read_exact(space, address, length)?))
    });
    let Some((address, bytes)) = found else {
        let is_held = memory.holds(space, stop.address());
        return (
            None,
            if is_held {
                Verdict::NotReached
            } else {
                Verdict::NoMemory
            },
        );
    };
    let site = Site {
        command: Spot {
            submission: submission.number,
            address,
            layout,
            bytes,
        },
        is_in_ring,
        ends_batch: false,
        batch: None,
        draw: None,
        video: None,
    };
    (Some(site), Verdict::OffTheWalk)
}
