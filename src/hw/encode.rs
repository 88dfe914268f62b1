//! The few commands that aubscope writes itself, to bring a context to a known state.

use super::engines::{PIPELINE_SELECT, SELECTS_GPGPU};
use super::registers;
use super::streamer::{Operand, opcode};
use crate::capture::Space;
use crate::device::{Engine, Generation};
use crate::spec::{Layout, dword};

/// The render engine's timestamp, as a key.
const TIMESTAMP: u32 = 0x2358;
const JUMPS_IN_PPGTT: u32 = 1 << 8;
const SELECTED_PIPELINE: u8 = 3;
const SELECTS_3D: u8 = 0;

/// Commands for one engine, one after the other.
pub(crate) struct Commands {
    pub bytes: Vec<u8>,
    generation: Generation,
    engine: Engine,
}

impl Commands {
    pub fn new(generation: Generation, engine: Engine) -> Self {
        Self {
            bytes: Vec::new(),
            generation,
            engine,
        }
    }

    pub fn start_batch(&mut self, at: Operand) {
        let in_ppgtt = if at.space == Space::Ppgtt {
            JUMPS_IN_PPGTT
        } else {
            0
        };
        self.add(opcode::BATCH_BUFFER_START, in_ppgtt, &[], Some(at.address));
    }

    pub fn end_batch(&mut self) {
        self.bytes
            .extend((opcode::BATCH_BUFFER_END << 23).to_le_bytes());
        self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
    }

    pub fn load_register(&mut self, key: u32, value: u32) {
        self.add(
            opcode::LOAD_REGISTER_IMM,
            0,
            &[self.offset_of(key), value],
            None,
        );
    }

    /// `from` is in the PPGTT.
    pub fn load_register_from(&mut self, key: u32, from: u64) {
        self.add(
            opcode::LOAD_REGISTER_MEM,
            0,
            &[self.offset_of(key)],
            Some(from),
        );
    }

    /// Makes a dword unknown, as no reader can tell the time.
    pub fn store_timestamp(&mut self, to: Operand) {
        let in_ggtt = u32::from(to.space == Space::Ggtt) << 22;
        self.add(
            opcode::STORE_REGISTER_MEM,
            in_ggtt,
            &[self.offset_of(TIMESTAMP)],
            Some(to.address),
        );
    }

    /// A command that is only a header and a list of structs.
    pub fn add_list(&mut self, command: &Layout, structs: &[u8]) {
        if let Some(header) = command.header {
            let length = (1 + structs.len() as u32 / 4).saturating_sub(header.bias);
            self.bytes.extend((header.opcode | length).to_le_bytes());
            self.bytes.extend(structs);
        }
    }

    fn offset_of(&self, key: u32) -> u32 {
        registers::offset_on(self.engine, key, self.generation)
    }

    fn add(&mut self, opcode: u32, flags: u32, dwords: &[u32], address: Option<u64>) {
        let mut body = dwords.to_vec();
        if let Some(address) = address {
            body.push(address as u32);
            body.extend((self.generation >= Generation::GEN8).then_some((address >> 32) as u32));
        }
        let header = opcode << 23 | flags | (body.len() as u32 - 1);
        self.bytes.extend(
            [header]
                .iter()
                .chain(&body)
                .flat_map(|dword| dword.to_le_bytes()),
        );
    }
}

/// Makes the bytes of an `MI_BATCH_BUFFER_START` lead to an address in the PPGTT.
pub(crate) fn redirect_jump(command: &mut [u8], address: u64) {
    let dwords = [
        dword(command, 0) | JUMPS_IN_PPGTT,
        address as u32,
        (address >> 32) as u32,
    ];
    let bytes = dwords.map(u32::to_le_bytes);
    command
        .iter_mut()
        .zip(bytes.as_flattened())
        .for_each(|(old, new)| *old = *new);
}

/// A `PIPELINE_SELECT` that chooses between 3D and compute.
#[derive(Clone, Copy)]
pub(crate) struct PipelineSelect(pub [u8; 4]);

impl PipelineSelect {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let header = dword(bytes, 0);
        (header >> 16 == PIPELINE_SELECT).then_some(Self(header.to_le_bytes()))
    }

    pub fn is_3d(self) -> bool {
        self.0[0] & SELECTED_PIPELINE == SELECTS_3D
    }

    /// The same command for the other pipeline.
    pub fn opposite(mut self) -> Self {
        self.0[0] = self.0[0] & !SELECTED_PIPELINE
            | if self.is_3d() {
                SELECTS_GPGPU as u8
            } else {
                SELECTS_3D
            };
        self
    }
}
