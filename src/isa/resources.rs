//! How many samplers and binding table entries a kernel's messages name.
//!
//! Commands give these counts only as prefetch hints, rounded or left at 0.

use super::Isa;
use super::message::{Descriptor, Message, Payloads};

/// Binding table indices from here on mean bindless, shared or stateless memory.
const FIRST_SPECIAL_SURFACE: u32 = 240;
const LSC_BINDING_TABLE_ADDRESS: u32 = 3;
const MAX_RENDER_TARGETS: u32 = 8;

/// One more than the highest index used. `None` where an index is computed at run time, or bypasses the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resources {
    pub(crate) samplers: Option<u32>,
    pub(crate) surfaces: Option<u32>,
    pub(crate) render_targets: u32,
}

impl Isa {
    pub(crate) fn resources(self, code: &[u8]) -> Resources {
        let mut resources = Resources {
            samplers: Some(0),
            surfaces: Some(0),
            render_targets: 0,
        };
        let sends = self
            .slots(code)
            .filter(|slot| slot.form().is_some_and(|form| form.is_send()));
        for message in sends.filter_map(|slot| self.decode(&slot)?.message) {
            let raise = |count: Option<u32>, needed: Option<u32>| Some(count?.max(needed?));
            resources.samplers = raise(resources.samplers, samplers_needed(&message));
            resources.surfaces = raise(resources.surfaces, surfaces_needed(&message));
            let targets = message
                .render_target()
                .map_or(0, |index| u32::from(index) + 1);
            resources.render_targets = resources
                .render_targets
                .max(targets.min(MAX_RENDER_TARGETS));
        }
        resources
    }
}

fn immediate(descriptor: Descriptor) -> Option<u32> {
    match descriptor {
        Descriptor::Immediate(value) => Some(value),
        Descriptor::Register(_) => None,
    }
}

fn samplers_needed(message: &Message) -> Option<u32> {
    if message.target.name != "sampler" {
        return Some(0);
    }
    // A bindless surface comes with a sampler that the message's header points to.
    let descriptor = immediate(message.descriptor)
        .filter(|descriptor| descriptor & 0xff < FIRST_SPECIAL_SURFACE)?;
    Some((descriptor >> 8 & 0xf) + 1)
}

fn surfaces_needed(message: &Message) -> Option<u32> {
    let index = match (message.target.name, message.payloads) {
        ("sampler" | "dp_sampler" | "render" | "const" | "data" | "dp data 1", _) => {
            immediate(message.descriptor)? & 0xff
        }
        ("ugm" | "ugml" | "tgm", Payloads::Two { extended, .. })
            if immediate(message.descriptor)? >> 29 & 3 == LSC_BINDING_TABLE_ADDRESS =>
        {
            immediate(extended)? >> 24
        }
        _ => return Some(0),
    };
    Some(if index < FIRST_SPECIAL_SURFACE {
        index + 1
    } else {
        0
    })
}
