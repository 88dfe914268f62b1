//! The parts that a ray tracing dispatch points to.

use super::gather::{Gatherer, Site};
use super::part::{Content, Name};
use crate::capture::Space;
use crate::model::rays::RayDispatch;

impl<'d> Gatherer<'_, 'd> {
    pub fn add_rays(&mut self, site: Site<'d>) {
        let Some(dispatch) = RayDispatch::of(&mut self.work) else {
            return;
        };
        if let Some(id) = dispatch.globals_layout() {
            let (layout, address) = (self.work.state.hardware.layout(id), dispatch.globals);
            let contents = self
                .work
                .memory
                .contents(Space::Ppgtt, address, layout.byte_length());
            let content = match contents.known().err() {
                None => Content::Record {
                    layout,
                    bytes: contents.bytes,
                },
                Some(cause) => Content::Unknown(cause),
            };
            self.add(
                site,
                Name::plain(&layout.name, None),
                Some(address),
                content,
            );
        }
        let tables = dispatch.tables(&mut self.work).unwrap_or_default();
        for found in dispatch.shaders(&tables, &mut self.work) {
            let name = Name::plain(found.stage.shader_name(), Some(found.entry));
            self.add(
                site,
                name,
                Some(found.shader.address),
                Content::Shader(found.shader),
            );
        }
    }
}
