//! Loads, stores and atomics of plain bytes.

use super::Ports;
use super::instruction::Call;
use super::space::{Space, Update};
use crate::eu::operand::{lane_mask, lanes_of};
use crate::eu::outcome::Cause;
use crate::eu::tracked::Word;
use crate::isa::message::{Action, Atomic, Layout, MemoryRequest, Shape};

/// The dword of a header that holds an offset, in the units of the message's addresses.
const HEADER_OFFSET: usize = 2;

impl Ports<'_> {
    pub(super) fn access_untyped(
        &mut self,
        request: &MemoryRequest,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        if request.action == Action::Atomic(Atomic::Other) {
            return Err(Cause::Unsupported("this kind of atomic"));
        }
        let space = self.space(request, call)?;
        match request.shape {
            Shape::Lanes { elements } => self.access_lanes(request, space, elements, call),
            Shape::Block { elements } => self.access_block(request, space, elements.into(), call),
            _ => Err(Cause::Invalid),
        }
    }

    fn access_lanes(
        &mut self,
        request: &MemoryRequest,
        space: Space,
        elements: u64,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        let (lanes, header_bytes) = call.lanes_and_header(request);
        let [address_bytes, memory_bytes, register_bytes] = [
            request.address_bytes,
            request.memory_bytes,
            request.register_bytes,
        ]
        .map(usize::from);
        let row_bytes = call.row_bytes(lanes, register_bytes);
        let data = match request.layout {
            Layout::Split if call.second_bytes > 0 => call.payload.len() - call.second_bytes,
            _ => header_bytes + call.row_bytes(lanes, address_bytes),
        };
        let shared_offset = match header_bytes {
            0 => 0,
            _ => call
                .header_dword(HEADER_OFFSET)
                .value()
                .ok_or(Cause::UnknownMessage)?,
        };
        let enabled = call.enabled.possible() & lane_mask(lanes);
        self.extra_cost += u64::from(enabled.count_ones() * elements.count_ones() / 8);
        for lane in lanes_of(enabled) {
            let address = call
                .payload
                .word(header_bytes + lane * address_bytes, address_bytes)
                .value();
            let start =
                address.map(|address| byte_offset(request, address.wrapping_add(shared_offset)));
            let sent = |call: &Call<'_>, row: usize| {
                call.payload.word(
                    data + row * row_bytes + lane * register_bytes,
                    register_bytes,
                )
            };
            for (row, element) in set_bits(elements).enumerate() {
                let offset = start.map(|start| start.wrapping_add(element * memory_bytes as u64));
                let response = match (request.action, offset) {
                    (Action::Load, Some(offset)) if !call.is_doubtful(lane) => {
                        self.load(space, &call.thread.scratch, offset, memory_bytes)
                    }
                    (Action::Load, _) => Word::UNKNOWN,
                    (_, None) => return Err(Cause::UnknownAddress),
                    (Action::Store, Some(offset)) => {
                        let word = call.if_certain(lane, sent(call, row));
                        self.store(space, &mut call.thread.scratch, offset, memory_bytes, word);
                        continue;
                    }
                    (Action::Atomic(operation), Some(offset)) => {
                        let update = Update {
                            operation,
                            size: memory_bytes,
                            operands: [sent(call, 0), sent(call, 1)],
                            is_doubtful: call.is_doubtful(lane),
                        };
                        let old = self.update(space, &mut call.thread.scratch, offset, update);
                        call.if_certain(lane, old)
                    }
                };
                call.respond(
                    row * row_bytes + lane * register_bytes,
                    register_bytes,
                    response,
                );
            }
        }
        Ok(())
    }

    fn access_block(
        &mut self,
        request: &MemoryRequest,
        space: Space,
        elements: usize,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        let address = match (request.layout, request.address_bytes) {
            (_, 0) => Word::ZERO,
            (Layout::Joined { .. }, 4) => call.header_dword(HEADER_OFFSET),
            (_, size) => call.payload.word(0, size.into()),
        };
        let start = address.value().map(|address| byte_offset(request, address));
        let size = usize::from(request.memory_bytes);
        self.extra_cost += elements as u64 / 8;
        for element in 0..elements {
            let offset = start.map(|start| start.wrapping_add((element * size) as u64));
            if request.action == Action::Load {
                let word = match offset {
                    Some(offset) if call.enabled.yes != 0 => {
                        self.load(space, &call.thread.scratch, offset, size)
                    }
                    _ => Word::UNKNOWN,
                };
                call.respond(element * size, size, word);
                continue;
            }
            // The older ports write each dword only if its lane is enabled, which spills rely on.
            let lane = element % call.control.lanes;
            if call.enabled.possible() >> lane & 1 != 0 {
                let word = call.if_certain(
                    lane,
                    call.payload
                        .word(call.register_bytes + element * size, size),
                );
                self.store(
                    space,
                    &mut call.thread.scratch,
                    offset.ok_or(Cause::UnknownAddress)?,
                    size,
                    word,
                );
            }
        }
        Ok(())
    }
}

/// Addresses of 32 bits and less wrap around.
#[inline]
fn byte_offset(request: &MemoryRequest, address: u64) -> u64 {
    let offset = address
        .wrapping_mul(request.address_unit.into())
        .wrapping_add_signed(request.offset.into());
    if request.address_bytes == 8 {
        offset
    } else {
        offset & u64::from(u32::MAX)
    }
}

fn set_bits(mask: u64) -> impl Iterator<Item = u64> {
    (0..u64::from(u64::BITS - mask.leading_zeros())).filter(move |bit| mask >> bit & 1 != 0)
}
