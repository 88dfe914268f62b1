//! Follows the i915 driver, where each submission lists the buffers that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::buffer::{Buffer, Buffers};
use super::link::{Context, Link};
use super::new_id;
use crate::bindings::{Binding, Bindings};
use crate::kernel::{Call, Kernel};
use crate::sys::{self, Errno, Result};
use crate::uapi::i915::*;
use crate::uapi::{self, Layout, drm, engine_class, plain_address};

pub const WATCHED: [u8; 10] = [
    GEM_CREATE,
    GEM_CREATE_EXT,
    GEM_USERPTR,
    GEM_VM_CREATE,
    GEM_VM_DESTROY,
    GEM_CONTEXT_CREATE,
    GEM_CONTEXT_DESTROY,
    GEM_CONTEXT_GETPARAM,
    GEM_CONTEXT_SETPARAM,
    GEM_EXECBUFFER2,
];

const DEFAULT_CONTEXT: u32 = 0;

pub struct State {
    /// The kind of mapping that sees what the GPU will see, on an integrated GPU.
    coherent_mapping: u64,
    contexts: BTreeMap<u32, GemContext>,
    /// The space that each of the kernel's ids names.
    vms: BTreeMap<u32, u64>,
    spaces: BTreeMap<u64, Bindings<Buffer>>,
}

/// What the kernel calls a context. It has a hardware context for each of its engines.
struct GemContext {
    space: u64,
    /// For each slot, the engines that take one batch each. Without a map, a submission names its engine by a ring.
    engine_map: Option<Vec<Vec<Engine>>>,
    /// By slot, class and instance.
    hardware_ids: BTreeMap<(u64, u16, u16), u64>,
}

impl GemContext {
    fn new() -> Self {
        Self {
            space: new_id(),
            engine_map: None,
            hardware_ids: BTreeMap::new(),
        }
    }

    /// The hardware contexts to which a submission with these flags goes.
    fn targets(&mut self, flags: u64) -> Result<Vec<Context>> {
        let (slot, engines) = match (flags & exec::RING_MASK, &self.engine_map) {
            (slot, Some(map)) => (slot, map.get(slot as usize).ok_or(Errno::INVALID)?.clone()),
            (_, None) => (0, vec![engine_of_ring(flags)]),
        };
        let target = |Engine { class, instance }| Context {
            id: *self
                .hardware_ids
                .entry((slot, class, instance))
                .or_insert_with(new_id),
            space: self.space,
            class,
            instance,
            tile: 0,
        };
        Ok(engines.into_iter().map(target).collect())
    }
}

impl State {
    /// Also gives the PCI id.
    pub fn new(call: Call, kernel: &mut dyn Kernel) -> Result<(u16, Self)> {
        let mut get = |param| {
            let mut value = [0_u32];
            call.ask(
                kernel,
                GETPARAM,
                GetParam {
                    param,
                    value_address: sys::address_of_mut(&mut value),
                },
            )?;
            Ok::<u32, Errno>(value[0])
        };
        let shares_cache = get(param::HAS_LLC).is_ok_and(|value| value != 0);
        let state = Self {
            coherent_mapping: if shares_cache {
                MMAP_WRITE_BACK
            } else {
                MMAP_WRITE_COMBINED
            },
            contexts: BTreeMap::from([(DEFAULT_CONTEXT, GemContext::new())]),
            vms: BTreeMap::new(),
            spaces: BTreeMap::new(),
        };
        Ok((get(param::CHIPSET_ID)? as u16, state))
    }

    pub fn before(
        &mut self,
        call: Call,
        kernel: &mut dyn Kernel,
        buffers: &Buffers,
        link: &mut Link,
    ) -> Result<()> {
        if call.request.number() == GEM_EXECBUFFER2 {
            let submission = Submission::read(call)?;
            if !submission.is_placed_by_kernel() {
                self.send_memory(&submission, call, kernel, buffers, link)?;
            }
        }
        Ok(())
    }

    pub fn after(
        &mut self,
        call: Call,
        kernel: &mut dyn Kernel,
        buffers: &mut Buffers,
        link: &mut Link,
    ) -> Result<()> {
        match call.request.number() {
            GEM_CREATE | GEM_CREATE_EXT => {
                let GemCreate { size, handle } = call.argument()?;
                buffers.insert(handle, Buffer::new(handle, size));
            }
            GEM_USERPTR => {
                let GemUserptr {
                    address,
                    size,
                    handle,
                } = call.argument()?;
                buffers.insert(handle, Buffer::in_user_memory(address, size));
            }
            GEM_VM_CREATE => _ = self.vms.insert(call.argument::<VmControl>()?.vm, new_id()),
            GEM_VM_DESTROY => {
                self.vms.remove(&call.argument::<VmControl>()?.vm);
                self.drop_unused_spaces();
            }
            GEM_CONTEXT_CREATE => self.create_context(call.argument()?)?,
            GEM_CONTEXT_DESTROY => {
                self.contexts
                    .remove(&call.argument::<drm::Handle>()?.handle);
                self.drop_unused_spaces();
            }
            GEM_CONTEXT_GETPARAM => {
                let ContextParam {
                    context,
                    param,
                    value,
                    ..
                } = call.argument()?;
                if param == context_param::VM {
                    let space = self.context(context)?.space;
                    self.vms.insert(value as u32, space);
                }
            }
            GEM_CONTEXT_SETPARAM => self.set_param(call.argument()?)?,
            GEM_EXECBUFFER2 => {
                let submission = Submission::read(call)?;
                if submission.is_placed_by_kernel() {
                    self.send_memory(&submission, call, kernel, buffers, link)?;
                }
                self.submit(&submission, link)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn unbind(&mut self, buffer: &Arc<Buffer>) {
        self.spaces
            .values_mut()
            .for_each(|bindings| bindings.unbind_buffer(buffer));
    }

    fn context(&mut self, id: u32) -> Result<&mut GemContext> {
        self.contexts.get_mut(&id).ok_or(Errno::NO_ENTRY)
    }

    fn drop_unused_spaces(&mut self) {
        let of_contexts = self.contexts.values().map(|context| &context.space);
        let used: BTreeSet<&u64> = of_contexts.chain(self.vms.values()).collect();
        self.spaces.retain(|space, _| used.contains(space));
    }

    fn create_context(
        &mut self,
        ContextCreate {
            context,
            flags,
            extensions,
        }: ContextCreate,
    ) -> Result<()> {
        self.contexts.insert(context, GemContext::new());
        if flags & CONTEXT_USE_EXTENSIONS != 0 {
            for (name, address) in uapi::extensions(extensions)? {
                if name == CONTEXT_EXTENSION_SETPARAM {
                    self.set_param(ContextParam {
                        context,
                        ..SetParamExtension::read(address)?.param
                    })?;
                }
            }
        }
        Ok(())
    }

    fn set_param(
        &mut self,
        ContextParam {
            context,
            size,
            param,
            value,
        }: ContextParam,
    ) -> Result<()> {
        match param {
            context_param::VM => {
                self.context(context)?.space =
                    *self.vms.get(&(value as u32)).ok_or(Errno::NO_ENTRY)?
            }
            context_param::ENGINES if size == 0 => self.context(context)?.engine_map = None,
            context_param::ENGINES => {
                self.context(context)?.engine_map = Some(read_engine_map(value, size)?)
            }
            _ => {}
        }
        Ok(())
    }

    fn send_memory(
        &mut self,
        submission: &Submission,
        call: Call,
        kernel: &mut dyn Kernel,
        buffers: &Buffers,
        link: &mut Link,
    ) -> Result<()> {
        let space = self.context(submission.request.context)?.space;
        let bindings = self.spaces.entry(space).or_default();
        let mut listed = BTreeSet::new();
        for object in &submission.objects {
            let Some(buffer) = buffers.get(&object.handle) else {
                link.warn("a buffer comes from where the recorder did not see, so it is left out");
                continue;
            };
            buffer.map(call.fd, |handle| {
                let mut ask = |flags| {
                    call.ask(
                        kernel,
                        GEM_MMAP_OFFSET,
                        GemMmapOffset {
                            handle,
                            offset: 0,
                            flags,
                        },
                    )
                };
                Ok(ask(MMAP_FIXED)
                    .or_else(|_| ask(self.coherent_mapping))?
                    .offset)
            });
            let address = plain_address(object.address);
            bindings.bind(Binding {
                address,
                length: buffer.size,
                buffer: Arc::clone(buffer),
                offset: 0,
            });
            listed.insert(buffer.id);
        }
        link.send_memory(space, bindings, |buffer| listed.contains(&buffer.id));
        Ok(())
    }

    fn submit(
        &mut self,
        Submission { request, objects }: &Submission,
        link: &mut Link,
    ) -> Result<()> {
        let targets = self.context(request.context)?.targets(request.flags)?;
        let first_batch = match request.flags & exec::BATCH_FIRST {
            0 => objects.len().saturating_sub(targets.len()),
            _ => 0,
        };
        for (context, batch) in targets.into_iter().zip(&objects[first_batch..]) {
            link.submit(
                context,
                plain_address(batch.address) + u64::from(request.batch_offset),
            );
        }
        Ok(())
    }
}

struct Submission {
    request: Execbuffer,
    objects: Vec<ExecObject>,
}

impl Submission {
    fn read(call: Call) -> Result<Self> {
        let request: Execbuffer = call.argument()?;
        Ok(Self {
            request,
            objects: ExecObject::read_array(request.objects, request.object_count)?,
        })
    }

    /// Whether the kernel picks addresses or patches them in. Memory is then right only after the request.
    fn is_placed_by_kernel(&self) -> bool {
        self.objects
            .iter()
            .any(|object| object.flags & OBJECT_PINNED == 0 || object.relocation_count > 0)
    }
}

fn engine_of_ring(flags: u64) -> Engine {
    let (class, instance) = match flags & exec::RING_MASK {
        exec::RING_BSD => (
            engine_class::VIDEO,
            (flags & exec::BSD_MASK == exec::BSD_SECOND).into(),
        ),
        exec::RING_BLT => (engine_class::COPY, 0),
        exec::RING_VEBOX => (engine_class::VIDEO_ENHANCE, 0),
        _ => (engine_class::RENDER, 0),
    };
    Engine { class, instance }
}

/// Where the kernel may choose among engines, the first stands for them all.
fn read_engine_map(address: u64, size: u32) -> Result<Vec<Vec<Engine>>> {
    let count = (size as usize).saturating_sub(EngineMap::BYTES) / Engine::BYTES;
    let engines = Engine::read_array(address + EngineMap::BYTES as u64, count as u64)?;
    let mut map: Vec<Vec<Engine>> = engines.into_iter().map(|engine| vec![engine]).collect();
    for (name, address) in uapi::extensions(EngineMap::read(address)?.extensions)? {
        let (index, width, siblings, header_bytes) = match name {
            ENGINES_EXTENSION_LOAD_BALANCE => {
                let LoadBalance { index, siblings } = LoadBalance::read(address)?;
                (index, 1, siblings, LoadBalance::BYTES)
            }
            ENGINES_EXTENSION_PARALLEL => {
                let Parallel {
                    index,
                    width,
                    siblings,
                } = Parallel::read(address)?;
                (index, width, siblings, Parallel::BYTES)
            }
            _ => continue,
        };
        let choices = Engine::read_array(
            address + header_bytes as u64,
            u32::from(width) * u32::from(siblings),
        )?;
        let slot = map.get_mut(usize::from(index)).ok_or(Errno::INVALID)?;
        *slot = choices
            .into_iter()
            .step_by(siblings.max(1).into())
            .collect();
    }
    Ok(map)
}
