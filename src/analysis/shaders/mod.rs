//! The distinct kernels that a capture's draws run.

mod launch;
mod program;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use launch::Launch;
pub(crate) use program::{Draws, Program};

use super::Selection;
use super::draws::Work;
use super::state::{Content, Snapshot, StateTracker};
use crate::fault::Fault;
use crate::spec::Record;
use crate::walk::{Decoder, DrawKind, Event, Sha1, Shader, Stage, Width};
use launch::{Dispatch, Launches};

/// The built-in definitions before Gen9 have no fields for these.
const KERNEL_COMMANDS: [&str; 3] = [
    "3DSTATE_VS",
    "3DSTATE_PS",
    "MEDIA_INTERFACE_DESCRIPTOR_LOAD",
];

/// What the selected draws of a capture run.
#[derive(Default)]
pub(crate) struct Inventory<'d> {
    /// In order of first use.
    pub programs: Vec<Program>,
    /// Commands whose kernels cannot be found, and the field or struct that the definitions lack.
    pub unbound: BTreeSet<(&'d str, &'d str)>,
    /// A command that gives kernels, if the definitions know it only by name.
    pub undefined: Option<&'d str>,
    /// Whether there is any draw that could run a kernel.
    pub has_draws: bool,
    /// Dispatches whose interface descriptor is not in the capture, so that their kernel is unknown.
    pub blind_dispatches: Draws,
    indices: FxHashMap<(Code, Stage, Width), usize>,
    /// The program last met at each address. Walkers forget kernels, and read them again unhashed.
    by_address: FxHashMap<u64, usize>,
    /// By program, the index of each of its launches.
    launches: FxHashMap<(usize, Launch), usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Code {
    Read(Sha1),
    /// All that tells such kernels apart is their address.
    Unread(u64),
}

impl<'d> Inventory<'d> {
    pub fn of(decoder: &'d Decoder, selection: &Selection, report: &mut dyn FnMut(&Fault)) -> Self {
        let (mut walker, mut tracker) = (decoder.events(), StateTracker::new(decoder));
        let (mut inventory, mut launches) = (Self::default(), Launches::default());
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            let draw = tracker.feed(&event, &mut walker);
            let is_draw = draw.is_some_and(|draw| draw.kind != DrawKind::Blit);
            if let Event::Fault(fault) = &event {
                report(fault);
            } else if is_draw
                && selection.admits(&event, &walker)
                && let Some(snapshot) = tracker.snapshot_of_shaders(&mut walker)
            {
                let launch = dispatch(&snapshot).map(|dispatch| launches.of(dispatch, &mut walker));
                inventory.add_draw(snapshot, launch);
            }
        }
        inventory
    }

    fn add_draw(&mut self, snapshot: Snapshot<'d>, launch: Option<Launch>) {
        let draw = snapshot.draw;
        for shader in snapshot.shaders() {
            self.add(draw.number, shader, launch);
        }
        let undefined = snapshot.parts.iter().find_map(|part| match part.content {
            Content::Record { layout, .. } if layout.partial => {
                Some(&*layout.name).filter(|name| {
                    KERNEL_COMMANDS.contains(name) || launch.is_some() && *name == draw.command
                })
            }
            _ => None,
        });
        if launch.is_some() && undefined.is_none() && snapshot.shaders().next().is_none() {
            self.blind_dispatches.push(draw.number);
        }
        self.undefined = self.undefined.or(undefined);
        self.has_draws = true;
        self.unbound.extend(snapshot.unbound);
    }

    fn add(&mut self, draw: u64, shader: &Shader, launch: Option<Launch>) {
        let (stage, width) = (shader.stage, shader.width);
        // Memory that was cleared and never filled holds not one instruction.
        let kernel = shader
            .kernel
            .as_ref()
            .filter(|kernel| !kernel.code().is_empty());
        let known = self
            .by_address
            .get(&shader.address)
            .and_then(|&index| self.programs[index].kernel.as_ref());
        let code = match (kernel, known) {
            (Some(kernel), Some(known))
                if Arc::ptr_eq(kernel, known) || kernel.padded_code() == known.padded_code() =>
            {
                Code::Read(known.sha1())
            }
            (Some(kernel), _) => Code::Read(kernel.sha1()),
            (None, _) => Code::Unread(shader.address),
        };
        let index = *self.indices.entry((code, stage, width)).or_insert_with(|| {
            // From Xe2 a draw can have two fragment kernels of one width.
            let of_this_draw = (self.programs.iter().rev())
                .take_while(|program| program.draws.iter().next() == Some(draw));
            let alike =
                of_this_draw.filter(|program| (program.stage, program.width) == (stage, width));
            self.programs.push(Program {
                name: match alike.count() {
                    0 => format!("draw{draw}"),
                    earlier => format!("draw{draw}.{}", earlier + 1),
                },
                stage,
                width,
                address: shader.address,
                kernel: kernel.cloned(),
                draws: Draws::default(),
                launches: Vec::new(),
            });
            self.programs.len() - 1
        });
        self.by_address.insert(shader.address, index);
        let program = &mut self.programs[index];
        program.draws.push(draw);
        if let Some(launch) = launch {
            let at = *self.launches.entry((index, launch)).or_insert_with(|| {
                program.launches.push((launch, Draws::default()));
                program.launches.len() - 1
            });
            program.launches[at].1.push(draw);
        }
    }
}

fn dispatch<'s>(snapshot: &'s Snapshot<'_>) -> Option<Dispatch<'s>> {
    let (DrawKind::Dispatch, Work::Groups(groups)) = (snapshot.draw.kind, snapshot.draw.work)
    else {
        return None;
    };
    let record = |names: &[&str]| {
        snapshot.parts.iter().find_map(|part| match &part.content {
            Content::Record { layout, bytes } if names.contains(&&*layout.name) => {
                Some(Record::new(layout, bytes))
            }
            _ => None,
        })
    };
    Some(Dispatch {
        walker: record(&[snapshot.draw.command])?,
        descriptor: record(&["INTERFACE_DESCRIPTOR_DATA"]),
        front_end: record(&["CFE_STATE", "MEDIA_VFE_STATE"]),
        local: groups.local,
    })
}
