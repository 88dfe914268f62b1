//! The barriers of a capture, grouped by the draws that they lie between.

use std::sync::Arc;

use super::Selection;
use crate::device::Engine;
use crate::fault::Fault;
use crate::hw::barriers::{Barrier, BarrierFields};
use crate::hw::streamer::Operation;
use crate::machine::{Command, Decoder, Event, Known, Walker};

/// All the barriers from one draw to the next, within one submission.
pub(crate) struct Gap<'d> {
    pub submission: u64,
    pub engine: Engine,
    /// `None` at the start of the submission.
    pub after_draw: Option<u64>,
    /// `None` at its end.
    pub before_draw: Option<u64>,
    pub barriers: Vec<PlacedBarrier<'d>>,
}

pub(crate) struct PlacedBarrier<'d> {
    pub address: u64,
    pub command: &'d str,
    pub barrier: Barrier,
    /// Where it writes its marker, unless that goes to a register or the status page.
    pub marker_address: Option<u64>,
    pub executes: Known<bool>,
}

impl<'d> PlacedBarrier<'d> {
    /// `command`, the latest of `walker`, if it is a barrier.
    pub fn of(command: &Command<'d>, walker: &mut Walker<'d>) -> Option<Self> {
        let fields = walker.decoder().hardware().bound(BarrierFields::bind);
        Self::read(&fields, command, walker)
    }

    fn read(
        fields: &BarrierFields,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
    ) -> Option<Self> {
        let layout = command.layout?;
        let barrier = fields.read(layout, &command.bytes)?;
        let generation = walker.decoder().generation();
        let marker_address = match Operation::decode(&command.bytes, generation, command.engine) {
            Some(Operation::PostSync(write)) => Some(walker.memory().masked(write.to.address)),
            _ => None,
        };
        Some(Self {
            address: command.address,
            command: &layout.name,
            barrier,
            marker_address,
            executes: command.executes.clone(),
        })
    }
}

/// An iterator over the gaps that hold a selected barrier, and over the faults on the way.
pub(crate) struct Gaps<'d> {
    walker: Walker<'d>,
    selection: &'d Selection,
    fields: Arc<BarrierFields>,
    /// The latest draw of the running submission.
    latest_draw: Option<u64>,
    open: Option<Gap<'d>>,
}

impl<'d> Gaps<'d> {
    pub fn new(decoder: &'d Decoder, selection: &'d Selection) -> Self {
        Self {
            walker: decoder.events(),
            selection,
            fields: decoder.hardware().bound(BarrierFields::bind),
            latest_draw: None,
            open: None,
        }
    }

    fn add(&mut self, command: &Command<'d>) {
        let barrier = PlacedBarrier::read(&self.fields, command, &mut self.walker);
        let Some(barrier) = barrier.filter(|_| self.selection.admits_command(command)) else {
            return;
        };
        let gap = self.open.get_or_insert_with(|| Gap {
            submission: command.submission,
            engine: command.engine,
            after_draw: self.latest_draw,
            before_draw: None,
            barriers: Vec::new(),
        });
        gap.barriers.push(barrier);
    }
}

impl<'d> Iterator for Gaps<'d> {
    type Item = Result<Gap<'d>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(event) = self
            .walker
            .next()
            .filter(|event| !self.selection.is_past(event))
        {
            let next_draw = match event {
                Event::Command(command) if command.draw_kind.is_some() => {
                    Some(command.draws_before)
                }
                Event::Submission(_) => None,
                Event::Command(command) => {
                    self.add(&command);
                    continue;
                }
                Event::Fault(fault) => return Some(Err(fault)),
                Event::Comment(_) => continue,
            };
            self.latest_draw = next_draw;
            if let Some(gap) = self.open.take() {
                return Some(Ok(Gap {
                    before_draw: next_draw,
                    ..gap
                }));
            }
        }
        self.open.take().map(Ok)
    }
}
