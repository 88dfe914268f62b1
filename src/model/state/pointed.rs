//! The parts that commands point to.

use super::gather::{Gatherer, Site};
use super::part::{Content, Name, Usage};
use crate::capture::Space;
use crate::device::Generation;
use crate::hw::names::{INTERFACE_DESCRIPTOR, SAMPLER_STATE, SURFACE_STATE};
use crate::hw::{Base, BufferKind, Section, Stage, Width};
use crate::machine::{Contents, Writer};
use crate::model::referent::{Buffer, Missing, Referent, Role, Shader, StateBlock};

/// The hardware's lengths end below this.
const MAX_CONSTANT_BYTES: u64 = 1 << 17;

impl<'d> Gatherer<'_, 'd> {
    /// Adds what the latest command that was followed points to.
    pub fn add_found(&mut self, mut site: Site<'d>) {
        let mut found = std::mem::take(&mut self.found);
        let mut is_chosen = true;
        for referent in found.drain(..) {
            if let Referent::State(StateBlock {
                role: Role::Descriptor { index, .. },
                ..
            }) = referent
            {
                is_chosen = self.needs.descriptor.is_none_or(|chosen| chosen == index);
            }
            if is_chosen {
                self.add_referent(&mut site, referent);
            }
        }
        self.found = found;
    }

    fn add_referent(&mut self, site: &mut Site<'d>, referent: Referent<'d>) {
        let origin = site.origin;
        let of_stage = |stage: Stage| Site {
            section: Section::of_stage(stage),
            stage: Some(stage),
            origin,
        };
        match referent {
            Referent::Table { stage, .. } => *site = of_stage(stage),
            Referent::TableEntry(entry) if !self.is_idle(Some(entry.stage)) => {
                let name = Name::Plain {
                    stage: Some(entry.stage),
                    stem: SURFACE_STATE,
                    index: Some(entry.index),
                };
                let address = entry.surface.as_ref().map(|surface| surface.address);
                let content = entry
                    .surface
                    .map_or(Content::Missing, |StateBlock { layout, bytes, .. }| {
                        Content::Record { layout, bytes }
                    });
                let part = self.add(of_stage(entry.stage), name, address, content);
                if entry.is_guess {
                    part.usage = Usage::Guessed;
                }
            }
            Referent::State(block) => self.add_block(*site, block),
            Referent::Shader(shader) if !self.is_idle(Some(shader.stage)) => {
                self.add_shader(of_stage(shader.stage), shader)
            }
            Referent::Buffer(buffer) => match buffer.kind {
                BufferKind::SharedConstants => {
                    self.add_data(*site, "shared constants", None, buffer)
                }
                BufferKind::Curbe => {
                    self.add_data(of_stage(Stage::Compute), "push constants", None, buffer)
                }
                BufferKind::IndirectData => {
                    self.add_data(
                        of_stage(site.stage.unwrap_or(Stage::Compute)),
                        "indirect data",
                        None,
                        buffer,
                    );
                }
                _ => {}
            },
            Referent::Unavailable { what, address } if !self.is_idle(site.stage) => {
                let (stage, stem) = match what {
                    Missing::BindingTable => (site.stage, "binding table"),
                    Missing::Samplers => (site.stage, SAMPLER_STATE),
                    Missing::Descriptors => (None, INTERFACE_DESCRIPTOR),
                    Missing::State(name) => (None, name),
                };
                self.add(
                    *site,
                    Name::Plain {
                        stage,
                        stem,
                        index: None,
                    },
                    Some(address),
                    Content::Missing,
                );
            }
            Referent::Unbound(missing) => self.snapshot.unbound.push((origin.command, missing)),
            _ => {}
        }
    }

    fn add_block(
        &mut self,
        mut site: Site<'d>,
        StateBlock {
            role,
            address,
            layout,
            bytes,
            is_guess,
        }: StateBlock<'d>,
    ) {
        let meaning = self.work.state.hardware.meaning(layout);
        let (home, is_array) = (meaning.home, meaning.is_repeated);
        let (stage, index) = match role {
            Role::Sampler { stage, .. } if self.is_idle(Some(stage)) => return,
            Role::Sampler { stage, index } => (Some(stage), Some(index)),
            Role::Element(index) => (None, is_array.then_some(index)),
            _ if bytes.is_empty() => return,
            _ => (None, None),
        };
        site.section = match stage {
            Some(stage) => Section::of_stage(stage),
            None => home.map_or(site.section, |home| home.section),
        };
        let name = Name::Plain {
            stage,
            stem: &layout.name,
            index,
        };
        // Gen5's count of samplers is always 0, so only its pointer tells that there is a first one.
        let is_pointed_at = stage == Some(Stage::Fragment)
            && index == Some(0)
            && self.work.generation() == Generation::GEN5
            && address != self.work.state.pipeline.base(Base::General);
        let part = self.add(site, name, Some(address), Content::Record { layout, bytes });
        if is_guess && !is_pointed_at {
            part.usage = Usage::Guessed;
        }
    }

    fn add_shader(&mut self, site: Site<'d>, shader: Shader) {
        let simd = match (shader.stage, shader.width) {
            (Stage::Fragment, Width::Simd(simd)) => Some(simd),
            _ => None,
        };
        let name = |is_second: bool| Name::Shader {
            stage: shader.stage,
            simd,
            is_second,
        };
        let is_second = self
            .snapshot
            .parts
            .last()
            .is_some_and(|last| last.name == name(false));
        self.add(
            site,
            name(is_second),
            Some(shader.address),
            Content::Shader(shader),
        );
    }

    pub fn add_data(&mut self, site: Site<'d>, stem: &'d str, index: Option<u32>, buffer: Buffer) {
        let length = buffer.size.min(MAX_CONSTANT_BYTES) as usize;
        let (content, written_by) = data_content(self.work.memory.contents(
            Space::Ppgtt,
            buffer.address,
            length,
        ));
        let name = Name::Plain {
            stage: site.stage,
            stem,
            index,
        };
        self.add(site, name, Some(buffer.address), content)
            .written_by = written_by;
    }
}

/// As much of `contents` as memory holds, and the work that wrote it.
pub(super) fn data_content(contents: Contents<'_>) -> (Content<'_>, Option<Writer>) {
    let held = contents.held();
    match contents.source(0..held) {
        _ if held == 0 => (Content::Missing, None),
        Ok(source) => (Content::Data(contents.into_first(held)), source.writer()),
        Err(cause) => (Content::Unknown(cause), None),
    }
}
