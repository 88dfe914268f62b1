//! A vertex shader's writes of its outputs.

use super::Ports;
use super::instruction::Call;
use crate::eu::operand::lanes_of;
use crate::eu::outcome::Cause;

impl Ports<'_> {
    pub(super) fn write_urb(&mut self, offset: i32, call: &Call<'_>) -> Result<(), Cause> {
        let row_bytes = call.row_bytes(call.control.lanes, 4);
        let rows = call.payload.len() / row_bytes;
        for lane in lanes_of(call.enabled.possible()) {
            let dword = |row: usize| call.payload.word(row * row_bytes + 4 * lane, 4);
            let handle = dword(0).value().ok_or(Cause::UnknownAddress)?;
            let start = (handle as u16).wrapping_add(offset as u16);
            for row in 1..rows {
                let value = call.if_certain(lane, dword(row)).value();
                let address = start.wrapping_add(4 * (row as u16 - 1));
                self.outcome
                    .urb
                    .insert(address, value.map(|value| value as u32));
            }
            self.extra_cost += rows as u64;
        }
        Ok(())
    }
}
