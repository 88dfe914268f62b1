//! Typed reads, writes and atomics: those of storage images and texel buffers.

use super::Ports;
use super::instruction::Call;
use super::row::Row;
use super::space::{Space, Update};
use super::texel::View;
use crate::device::Generation;
use crate::eu::operand::{lane_mask, lanes_of};
use crate::eu::outcome::Cause;
use crate::eu::tracked::Word;
use crate::hw::surface::{Channel, ChannelType, Component, Surface};
use crate::isa::message::{Action, Atomic, MemoryRequest};

/// The dword of a header with a bit for each of 16 pixels that takes part.
const HEADER_PIXEL_MASK: usize = 7;

impl Ports<'_> {
    pub(super) fn access_image(
        &mut self,
        request: &MemoryRequest,
        channels: u8,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        let bound = self.bind(
            request.binding,
            View::Texture,
            request.action != Action::Load,
        )?;
        // An atomic needs only its texel's address, whatever the format.
        match request.action {
            Action::Atomic(_) => bound.check_layout()?,
            _ => bound.check_texels()?,
        }
        let (lanes, header_bytes) = call.lanes_and_header(request);
        let (address_bytes, size) = (
            usize::from(request.address_bytes),
            usize::from(request.register_bytes),
        );
        let (address_row, data_row) = (
            call.row_bytes(lanes, address_bytes),
            call.row_bytes(lanes, size),
        );
        let data_rows = match request.action {
            Action::Load => 0,
            Action::Store => channels.count_ones() as usize,
            Action::Atomic(Atomic::Other) => return Err(Cause::Unsupported("this kind of atomic")),
            Action::Atomic(operation) => operation.operands(),
        };
        // The data come last, and coordinates that do not fit before them are zero.
        let data = call.payload.len().saturating_sub(data_rows * data_row);
        let mut enabled = call.enabled.possible() & lane_mask(lanes);
        if header_bytes > 0 {
            let pixels = call.header_dword(HEADER_PIXEL_MASK).masked(0xffff).value();
            enabled &= pixels.ok_or(Cause::UnknownMessage)? as u32 >> (call.control.first % 16);
        }
        self.extra_cost += u64::from(enabled.count_ones());
        let coordinate = |index: usize| match header_bytes + index * address_row {
            start if start < data => Row::read(call.payload, start, address_bytes, lanes),
            _ => Row::ZERO,
        };
        let positions = bound.positions([0, 1, 2].map(coordinate), coordinate(3));
        let places = bound.places(&positions, enabled);
        let rows = lanes_of(channels.into()).enumerate();
        match request.action {
            Action::Load => {
                let colors = match reads_convert(&bound.surface) {
                    true => self.read_texels(&bound, &places, enabled),
                    false => self.read_raw_texels(&bound, &places),
                };
                for (row, channel) in rows {
                    call.respond_row(row * data_row, size, colors[channel], enabled);
                }
            }
            _ if places.unknown != 0 => return Err(Cause::UnknownAddress),
            Action::Store => {
                let mut colors = [None; 4];
                for (row, channel) in rows {
                    let mut row = Row::read(call.payload, data + row * data_row, size, lanes);
                    row.unknown |= call.enabled.unknown;
                    colors[channel] = Some(row);
                }
                self.write_texels(&bound, &places, &colors);
            }
            Action::Atomic(operation) => {
                for lane in lanes_of(enabled) {
                    let operand =
                        |row: usize| call.payload.word(data + row * data_row + lane * size, size);
                    let update = Update {
                        operation,
                        size: request.memory_bytes.into(),
                        operands: [operand(0), operand(1)],
                        is_doubtful: call.is_doubtful(lane),
                    };
                    let (address, scratch) = (places.addresses[lane], &mut call.thread.scratch);
                    let old = match places.inside >> lane & 1 {
                        0 => Word::ZERO,
                        _ => self.update(Space::POINTERS, scratch, address, update),
                    };
                    call.respond(lane * size, size, call.if_certain(lane, old));
                }
            }
        }
        Ok(())
    }
}

/// Before Gen12.5 the data port converts only some formats as it reads. It gives the bits of the others as they lie,
/// and the compiler adds code that converts them.
fn reads_convert(surface: &Surface) -> bool {
    let channels = surface.format.channels();
    let Some(first) = channels.first() else {
        return true;
    };
    let is_like_first = |channel: &Channel| channel.bits == first.bits;
    let is_regular = channels.iter().all(is_like_first) && first.component != Component::Blue;
    let is_normalized = matches!(first.kind, ChannelType::Unorm | ChannelType::Snorm);
    surface.generation >= Generation::GEN12_5
        || is_regular && (surface.generation >= Generation::GEN11 || !is_normalized)
}
