//! What lies at one address, and all that uses it.

use std::collections::BTreeMap;

use super::survey::{Listener, Step, Survey, Touch};
use super::{Resource, Resources};
use crate::analysis::Selection;
use crate::fault::Fault;
use crate::hw::streamer::{Operand, Operation};
use crate::hw::{BufferKind, Stage};
use crate::machine::{Command, Decoder, Walker};
use crate::model::Referent;
use crate::model::bindings::{Access, Object};

/// Something other than a surface or buffer.
pub(crate) struct Thing<'d> {
    pub kind: ThingKind<'d>,
    pub address: u64,
    pub bytes: u64,
    pub mentions: Vec<Mention<'d>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ThingKind<'d> {
    /// By name, if a definition matches.
    Command(Option<&'d str>),
    Kernel(Stage),
    State(&'d str),
    TableEntry(Stage),
    /// A value that commands store, load or wait for.
    Value,
    /// A buffer that a command names, and that no work is known to use.
    Buffer(&'static str),
}

/// A command that runs at, points to, reads or writes an address.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'d> {
    pub command: Option<&'d str>,
    pub address: u64,
    pub submission: u64,
    /// The number of the next draw, or its own.
    pub draws_before: u64,
    pub access: Access,
}

pub(crate) struct Whereabouts<'d> {
    /// Without its sign extension.
    pub address: u64,
    pub resources: Resources,
    pub things: Vec<Thing<'d>>,
    /// Whether any submission maps it; `None` if the capture has no page tables.
    pub is_mapped: Option<bool>,
}

/// The nearest resource on one side of an address, and the bytes between the two.
pub(crate) struct Neighbour<'a> {
    pub resource: &'a Resource,
    pub distance: u64,
}

/// Listens to a survey for the commands that concern one address.
struct Finder<'d, 'f> {
    address: u64,
    things: BTreeMap<(ThingKind<'d>, u64, u64), Vec<Mention<'d>>>,
    is_mapped: Option<bool>,
    submission: Option<u64>,
    referents: Vec<Referent<'d>>,
    on_fault: &'f mut dyn FnMut(&Fault),
}

impl<'d> Listener<'d> for Finder<'d, '_> {
    fn fault(&mut self, fault: &Fault) {
        (self.on_fault)(fault);
    }

    fn command(&mut self, command: &Command<'d>, walker: &mut Walker<'d>) {
        if self.submission.replace(command.submission) != Some(command.submission) {
            self.address = walker.memory().masked(self.address);
            self.is_mapped = self.is_mapped.max(walker.memory().maps(self.address));
        }
        let own = (
            ThingKind::Command(command.name()),
            command.address,
            command.bytes.len() as u64,
        );
        self.note(own, Access::READ, command);
        let operation = Operation::decode(
            &command.bytes,
            walker.decoder().generation(),
            command.engine,
        );
        for (operand, bytes, access) in operation.into_iter().flat_map(accesses).flatten() {
            self.note(
                (
                    ThingKind::Value,
                    walker.memory().masked(operand.address),
                    bytes,
                ),
                access,
                command,
            );
        }
        self.note_referents(command, walker);
    }
}

/// The memory that the command streamer reads and writes for one command.
fn accesses(operation: Operation<'_>) -> [Option<(Operand, u64, Access)>; 2] {
    let (read, write) = (
        |at| Some((at, 4, Access::READ)),
        |at, bytes| Some((at, bytes, Access::WRITE)),
    );
    match operation {
        Operation::LoadFromMemory { from, .. } => [read(from), None],
        Operation::StoreRegister { to, .. } => [write(to, 4), None],
        Operation::StoreImmediate { to, data } => [write(to, data.len() as u64), None],
        Operation::CopyMemory { to, from } => [read(from), write(to, 4)],
        Operation::Atomic(at, _) => [
            Some((
                at,
                4,
                Access {
                    reads: true,
                    writes: true,
                },
            )),
            None,
        ],
        Operation::EndUnless { test, .. } | Operation::Wait(test) => [read(test.at), None],
        Operation::PostSync(sync) => [write(sync.to, 4 * u64::from(sync.dwords)), None],
        _ => [None, None],
    }
}

impl<'d> Finder<'d, '_> {
    fn note(&mut self, thing: (ThingKind<'d>, u64, u64), access: Access, command: &Command<'d>) {
        let (_, start, bytes) = thing;
        if self.address.wrapping_sub(start) < bytes {
            self.things.entry(thing).or_default().push(Mention {
                command: command.name(),
                address: command.address,
                submission: command.submission,
                draws_before: command.draws_before,
                access,
            });
        }
    }

    fn note_referents(&mut self, command: &Command<'d>, walker: &mut Walker<'d>) {
        let mut referents = std::mem::take(&mut self.referents);
        walker.referents(command, &mut referents);
        let mut table = 0;
        for referent in referents.drain(..) {
            let block = match referent {
                Referent::Table { address, .. } => {
                    table = address;
                    continue;
                }
                Referent::TableEntry(entry) if !entry.is_guess => {
                    let address = table.wrapping_add(4 * u64::from(entry.index));
                    self.note(
                        (ThingKind::TableEntry(entry.stage), address, 4),
                        Access::READ,
                        command,
                    );
                    entry.surface
                }
                Referent::State(block) => Some(block),
                Referent::Shader(shader) => {
                    let bytes = shader.kernel.map_or(1, |kernel| kernel.code().len() as u64);
                    self.note(
                        (ThingKind::Kernel(shader.stage), shader.address, bytes),
                        Access::READ,
                        command,
                    );
                    continue;
                }
                Referent::Buffer(buffer) if matches!(buffer.kind, BufferKind::Named { .. }) => {
                    self.note(
                        (
                            ThingKind::Buffer(buffer.kind.name()),
                            buffer.address,
                            buffer.size,
                        ),
                        Access::default(),
                        command,
                    );
                    continue;
                }
                _ => continue,
            };
            if let Some(block) = block.filter(|block| !block.is_guess) {
                self.note(
                    (
                        ThingKind::State(&block.layout.name),
                        block.address,
                        block.bytes.len() as u64,
                    ),
                    Access::READ,
                    command,
                );
            }
        }
        self.referents = referents;
    }
}

impl<'d> Whereabouts<'d> {
    pub fn of(
        address: u64,
        decoder: &'d Decoder,
        selection: &Selection,
        on_fault: &mut dyn FnMut(&Fault),
    ) -> Self {
        let mut finder = Finder {
            address,
            things: BTreeMap::new(),
            is_mapped: None,
            submission: None,
            referents: Vec::new(),
            on_fault,
        };
        let resources = Resources::of(Survey::of(decoder, selection, &mut finder));
        let things = finder.things.into_iter();
        Self {
            address: finder.address,
            resources,
            things: things
                .map(|((kind, address, bytes), mentions)| Thing {
                    kind,
                    address,
                    bytes,
                    mentions,
                })
                .collect(),
            is_mapped: finder.is_mapped,
        }
    }

    /// The indices of the resources that hold the address. There are several where memory is used again.
    pub fn holders(&self) -> impl Iterator<Item = usize> {
        let list = self.resources.list.iter().enumerate();
        list.filter(|(_, resource)| resource.range().contains(&self.address))
            .map(|(index, _)| index)
    }

    /// Every use of an image, and those uses of a buffer that may reach the address.
    pub fn uses(&self, holder: usize) -> impl Iterator<Item = (&Step, &Touch)> {
        let survey = &self.resources.survey;
        let reaches = move |touch: &&Touch| match survey.views[touch.view as usize].object {
            _ if self.resources.owner(touch) != holder => false,
            Object::Buffer { address, bytes } => self
                .address
                .checked_sub(address)
                .is_some_and(|offset| offset < bytes.unwrap_or(u64::MAX)),
            Object::Image(_) => true,
        };
        let steps = survey.steps.iter();
        steps.flat_map(move |step| {
            survey
                .touches(step)
                .iter()
                .filter(reaches)
                .map(move |touch| (step, touch))
        })
    }

    /// The resource that ends nearest below the address. At distance 0, the address is the first byte past its end.
    pub fn below(&self) -> Option<Neighbour<'_>> {
        self.nearest(|resource| {
            self.address
                .checked_sub(resource.address.saturating_add(resource.bytes.unwrap_or(0)))
        })
    }

    pub fn above(&self) -> Option<Neighbour<'_>> {
        self.nearest(|resource| resource.address.checked_sub(self.address))
    }

    fn nearest(&self, distance: impl Fn(&Resource) -> Option<u64>) -> Option<Neighbour<'_>> {
        let list = self.resources.list.iter().rev();
        let neighbours = list.filter_map(|resource| {
            Some(Neighbour {
                resource,
                distance: distance(resource)?,
            })
        });
        neighbours.min_by_key(|neighbour| neighbour.distance)
    }
}
