//! Follows the Xe driver, where a submission can reach all that is bound in its address space.

use std::collections::BTreeMap;

use super::buffer::{Buffer, Buffers};
use super::link::{Context, Link};
use super::new_id;
use crate::bindings::Bindings;
use crate::kernel::{Call, Kernel};
use crate::sys::{self, Errno, Result};
use crate::uapi::xe::*;
use crate::uapi::{Layout, drm, plain_address};

pub const WATCHED: [u8; 7] = [
    GEM_CREATE,
    VM_CREATE,
    VM_DESTROY,
    VM_BIND,
    EXEC_QUEUE_CREATE,
    EXEC_QUEUE_DESTROY,
    EXEC,
];

pub struct State {
    gts: Vec<Gt>,
    /// The space that each of the kernel's ids names.
    vms: BTreeMap<u32, u64>,
    spaces: BTreeMap<u64, Bindings<Buffer>>,
    /// A queue has a hardware context for each of the batches that it takes at once.
    queues: BTreeMap<u32, Vec<Context>>,
}

impl State {
    /// Also gives the PCI id.
    pub fn new(call: Call, kernel: &mut dyn Kernel) -> Result<(u16, Self)> {
        let config: Vec<u64> = ask_for_list(call, kernel, query::CONFIG)?;
        let state = Self {
            gts: ask_for_list(call, kernel, query::GT_LIST)?,
            vms: BTreeMap::new(),
            spaces: BTreeMap::new(),
            queues: BTreeMap::new(),
        };
        // The first value of the configuration has the PCI id in its low bits.
        Ok((*config.first().ok_or(Errno::NO_DEVICE)? as u16, state))
    }

    pub fn before(&mut self, call: Call, link: &mut Link) -> Result<()> {
        if call.request.number() == EXEC && call.argument::<Exec>()?.batch_count > 0 {
            let space = self
                .queue(call.argument::<Exec>()?.queue)?
                .first()
                .ok_or(Errno::INVALID)?
                .space;
            link.send_memory(
                space,
                self.spaces.get(&space).ok_or(Errno::NO_ENTRY)?,
                |_| true,
            );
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
            GEM_CREATE => {
                let GemCreate { size, handle } = call.argument()?;
                buffers.insert(handle, Buffer::new(handle, size));
            }
            VM_CREATE => {
                let space = new_id();
                self.vms.insert(call.argument::<VmCreate>()?.vm, space);
                self.spaces.insert(space, Bindings::default());
            }
            VM_DESTROY => {
                let space = self.vms.remove(&call.argument::<drm::Handle>()?.handle);
                self.spaces.remove(&space.ok_or(Errno::NO_ENTRY)?);
            }
            VM_BIND => self.bind(call, kernel, buffers)?,
            EXEC_QUEUE_CREATE => self.create_queue(call.argument()?)?,
            EXEC_QUEUE_DESTROY => _ = self.queues.remove(&call.argument::<drm::Handle>()?.handle),
            EXEC => self.submit(call.argument()?, link)?,
            _ => {}
        }
        Ok(())
    }

    fn queue(&self, id: u32) -> Result<&Vec<Context>> {
        self.queues.get(&id).ok_or(Errno::NO_ENTRY)
    }

    fn bind(&mut self, call: Call, kernel: &mut dyn Kernel, buffers: &Buffers) -> Result<()> {
        let request: VmBind = call.argument()?;
        let bindings = self
            .vms
            .get(&request.vm)
            .and_then(|space| self.spaces.get_mut(space));
        // A buffer is mapped now, since its handle may be closed before it is used.
        let buffer_of = |handle| {
            let buffer = buffers.get(&handle)?;
            buffer.map(call.fd, |handle| {
                Ok(call
                    .ask(kernel, GEM_MMAP_OFFSET, GemMmapOffset { handle, offset: 0 })?
                    .offset)
            });
            Some(buffer.clone())
        };
        let user_memory = |address, size| Some(Buffer::in_user_memory(address, size));
        request.apply(bindings.ok_or(Errno::NO_ENTRY)?, buffer_of, user_memory)
    }

    fn create_queue(&mut self, request: QueueCreate) -> Result<()> {
        let space = *self.vms.get(&request.vm).ok_or(Errno::NO_ENTRY)?;
        // Where the kernel may choose among placements, the first stands for them all.
        let engines = Engine::read_array(request.engines, request.width)?;
        let context = |Engine {
                           class,
                           instance,
                           gt,
                       }| {
            let tile = self
                .gts
                .iter()
                .find(|known| known.id == gt)
                .map_or(0, |gt| gt.tile);
            Context {
                id: new_id(),
                space,
                class,
                instance,
                tile,
            }
        };
        let contexts = engines.into_iter().map(context).collect();
        self.queues.insert(request.queue, contexts);
        Ok(())
    }

    fn submit(&self, request: Exec, link: &mut Link) -> Result<()> {
        // With no batch, the request only waits for the queue.
        let batches = match request.batch_count {
            1 => vec![request.address],
            count => u64::read_array(request.address, count)?,
        };
        for (context, batch) in self.queue(request.queue)?.iter().zip(batches) {
            link.submit(*context, plain_address(batch));
        }
        Ok(())
    }
}

fn ask_for_list<T: Layout>(call: Call, kernel: &mut dyn Kernel, query: u32) -> Result<Vec<T>> {
    let size = call
        .ask(
            kernel,
            DEVICE_QUERY,
            DeviceQuery {
                query,
                size: 0,
                data: 0,
            },
        )?
        .size;
    let mut bytes = vec![0; size as usize];
    call.ask(
        kernel,
        DEVICE_QUERY,
        DeviceQuery {
            query,
            size,
            data: sys::address_of_mut(&mut bytes),
        },
    )?;
    let items = bytes.get(ListHeader::BYTES..).ok_or(Errno::INVALID)?;
    Ok(items
        .chunks_exact(T::BYTES)
        .take(ListHeader::parse(&bytes).count as usize)
        .map(T::parse)
        .collect())
}
