//! The distinct kernels that a capture's draws run.

mod launch;
mod pressure;
mod program;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use launch::Launch;
pub(crate) use pressure::Pressure;
pub(crate) use program::{Draws, Order, Program};

use super::Selection;
use crate::fault::Fault;
use crate::hw::rays::RayStage;
use crate::hw::{DrawKind, Stage, Width};
use crate::machine::{Decoder, Event, Sha1, Work};
use crate::model::Shader;
use crate::model::kernel_names::kernel_name;
use crate::model::rays::RayDispatch;
use crate::model::shaders::Shaders;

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
    /// Ray tracing dispatches with shaders that cannot be found.
    pub blind_traces: Draws,
    indices: FxHashMap<(Code, Stage, Option<RayStage>, Width), usize>,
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
        let (mut walker, mut inventory) = (decoder.events(), Self::default());
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            match &event {
                Event::Fault(fault) => report(fault),
                Event::Command(command) if selection.admits_draw(command, &mut walker) => {
                    if let (Some((number, _)), Some(mut work)) =
                        (command.draw(), walker.work(command))
                    {
                        inventory.add_draw(number, &mut work);
                    }
                }
                _ => {}
            }
        }
        inventory
    }

    /// Returns how many instructions its kernels have.
    pub(super) fn add_draw(&mut self, number: u64, work: &mut Work<'_, 'd>) -> u64 {
        let launch = match work.kind() {
            Some(DrawKind::Blit | DrawKind::Video) => return 0,
            Some(DrawKind::Dispatch) => Launch::of(work),
            _ => None,
        };
        let Shaders {
            shaders,
            unbound,
            undefined,
        } = Shaders::of(work);
        let mut instructions = 0;
        for shader in &shaders {
            let index = self.add(number, None, shader);
            instructions += self.programs[index].instructions();
            if let Some(launch) = launch {
                self.add_launch(index, number, launch);
                let name = &mut self.programs[index].kernel_name;
                *name = name.take().or_else(|| kernel_name(work));
            }
        }
        if work.traces_rays() {
            instructions += self.add_rays(number, work);
        }
        if launch.is_some() && undefined.is_none() && shaders.is_empty() {
            self.blind_dispatches.push(number);
        }
        self.undefined = self.undefined.or(undefined);
        self.has_draws = true;
        self.unbound.extend(unbound);
        instructions
    }

    fn add_rays(&mut self, number: u64, work: &mut Work<'_, 'd>) -> u64 {
        let found = RayDispatch::of(work)
            .and_then(|dispatch| Some((dispatch.tables(work).ok()?, dispatch)));
        let Some((tables, dispatch)) = found else {
            self.blind_traces.push(number);
            return 0;
        };
        if tables.iter().any(|table| table.unknown.is_some()) {
            self.blind_traces.push(number);
        }
        let shaders = dispatch.shaders(&tables, work);
        let indices = BTreeSet::from_iter(
            shaders
                .iter()
                .map(|found| self.add(number, Some(found.stage), &found.shader)),
        );
        indices
            .into_iter()
            .map(|index| self.programs[index].instructions())
            .sum()
    }

    /// Returns the index of its program.
    fn add(&mut self, draw: u64, ray_stage: Option<RayStage>, shader: &Shader) -> usize {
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
        let index = *self
            .indices
            .entry((code, stage, ray_stage, width))
            .or_insert_with(|| {
                // From Xe2 a draw can have two fragment kernels of one width, and a table holds many ray shaders.
                let of_this_draw = (self.programs.iter().rev())
                    .take_while(|program| program.draws.iter().next() == Some(draw));
                let alike = of_this_draw.filter(|program| {
                    (program.stage, program.ray_stage, program.width) == (stage, ray_stage, width)
                });
                self.programs.push(Program {
                    name: match alike.count() {
                        0 => format!("draw{draw}"),
                        earlier => format!("draw{draw}.{}", earlier + 1),
                    },
                    kernel_name: None,
                    stage,
                    ray_stage,
                    width,
                    address: shader.address,
                    kernel: kernel.cloned(),
                    draws: Draws::default(),
                    launches: Vec::new(),
                });
                self.programs.len() - 1
            });
        self.by_address.insert(shader.address, index);
        self.programs[index].draws.push(draw);
        index
    }

    fn add_launch(&mut self, index: usize, draw: u64, launch: Launch) {
        let launches = &mut self.programs[index].launches;
        let at = *self.launches.entry((index, launch)).or_insert_with(|| {
            launches.push((launch, Draws::default()));
            launches.len() - 1
        });
        launches[at].1.push(draw);
    }
}
