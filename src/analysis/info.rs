//! What a capture holds, in counts.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::Selection;
use crate::capture::driver_in;
use crate::device::Engine;
use crate::fault::Fault;
use crate::hw::registers::is_counter;
use crate::hw::streamer::{Operation, PostSync, Written};
use crate::hw::{DrawKind, RegisterName};
use crate::machine::{Command, Decoder, Effect, Event, Walker};

pub(crate) const DRAW_KINDS: [DrawKind; 5] = [
    DrawKind::Draw,
    DrawKind::Mesh,
    DrawKind::Dispatch,
    DrawKind::Blit,
    DrawKind::Video,
];

pub(crate) struct Info<'d> {
    pub engines: BTreeMap<Engine, EngineUse>,
    /// In the order of [`DRAW_KINDS`].
    pub draws: [u64; DRAW_KINDS.len()],
    /// The most frequent first.
    pub commands: Vec<CommandUse<'d>>,
    pub counters: BTreeMap<String, CounterUse<'d>>,
    pub faults: u64,
    /// The driver and its version, if the capture holds them.
    pub driver: Option<String>,
}

#[derive(Default)]
pub(crate) struct EngineUse {
    pub submissions: u64,
    pub contexts: FxHashSet<u64>,
    pub commands: u64,
    pub draws: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct CommandUse<'d> {
    /// `None` for all that no definition matches.
    pub name: Option<&'d str>,
    pub count: u64,
    pub bytes: u64,
}

#[derive(Default)]
pub(crate) struct CounterUse<'d> {
    /// Reads of its lower and of its upper dword.
    reads: [u64; 2],
    pub commands: BTreeSet<&'d str>,
}

impl CounterUse<'_> {
    /// Reading both halves is one sample.
    pub fn samples(&self) -> u64 {
        self.reads[0].max(self.reads[1])
    }
}

impl<'d> Info<'d> {
    /// Counts the selected part of a capture, and passes the faults up to its end to `on_fault`.
    pub fn gather(
        decoder: &'d Decoder,
        selection: &Selection,
        mut on_fault: impl FnMut(&Fault),
    ) -> Self {
        let layouts = || decoder.definitions().layouts();
        let names = layouts()
            .map(|layout| Some(layout.name.as_str()))
            .chain([None]);
        let mut info = Self {
            engines: BTreeMap::new(),
            draws: [0; DRAW_KINDS.len()],
            commands: names
                .map(|name| CommandUse {
                    name,
                    ..CommandUse::default()
                })
                .collect(),
            counters: BTreeMap::new(),
            faults: 0,
            driver: None,
        };
        let (mut walker, mut counted) = (decoder.events(), None);
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            let is_selected = selection.admits(&event, &walker);
            match (&event, walker.submission()) {
                (Event::Fault(fault), _) => {
                    info.faults += u64::from(fault.is_error());
                    on_fault(fault);
                }
                (Event::Comment(text), _) if info.driver.is_none() => {
                    let version = text.strip_prefix("driver version: ");
                    info.driver = version.map(|version| format!("compute-runtime {version}"));
                }
                (Event::Submission(_) | Event::Command(_), Some(submission)) if is_selected => {
                    let engine = info.engines.entry(submission.engine).or_default();
                    if counted.replace(submission.number) != Some(submission.number) {
                        engine.submissions += 1;
                        engine.contexts.insert(submission.context);
                    }
                    let Event::Command(command) = &event else {
                        continue;
                    };
                    engine.commands += 1;
                    if let Some(kind) = command
                        .draw_kind
                        .and_then(|kind| DRAW_KINDS.iter().position(|known| *known == kind))
                    {
                        engine.draws += 1;
                        info.draws[kind] += 1;
                    }
                    let id = command.layout.map_or(layouts().len(), |layout| layout.id);
                    info.commands[id].count += 1;
                    info.commands[id].bytes += command.bytes.len() as u64;
                    info.sample(command, &walker);
                }
                _ => {}
            }
        }
        info.driver = info
            .driver
            .take()
            .or_else(|| driver_in(decoder.capture().bytes()));
        info.commands.retain(|command| command.count > 0);
        info.commands
            .sort_by_key(|command| (std::cmp::Reverse(command.count), command.name));
        info
    }

    /// The sum over all engines.
    pub fn total(&self, figure: impl Fn(&EngineUse) -> u64) -> u64 {
        self.engines.values().map(figure).sum()
    }

    /// Counts the counters that `command`, the latest of `walker`, reads.
    fn sample(&mut self, command: &Command<'d>, walker: &Walker<'d>) {
        let mut read = |counter: String, halves: [bool; 2]| {
            let counter = self.counters.entry(counter).or_default();
            counter.reads[0] += u64::from(halves[0]);
            counter.reads[1] += u64::from(halves[1]);
            counter.commands.extend(command.name());
        };
        let hardware = walker.decoder().hardware();
        let write = match Operation::decode(&command.bytes, hardware.generation(), command.engine) {
            Some(Operation::PostSync(write)) => Some(write),
            _ => command.layout.and_then(|layout| {
                hardware
                    .meaning(layout)
                    .work
                    .as_ref()?
                    .post_sync(&command.bytes)
            }),
        };
        if let Some(PostSync {
            value: Written::Counter(counter),
            ..
        }) = write
        {
            read(counter.name().into(), [true; 2]);
        }
        for effect in walker.effects() {
            if let Effect::Read(register, _) = effect
                && is_counter(register.key, hardware.generation())
                && let Some(name) = RegisterName::at(register.offset, hardware.definitions())
            {
                read(name.to_string(), [!name.is_upper_half, name.is_upper_half]);
            }
        }
    }
}
