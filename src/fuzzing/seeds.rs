//! Small valid inputs for each target, made from the samples in `traces/`.

use std::collections::BTreeMap;

use super::{BATCH_ADDRESS, PLATFORMS};
use crate::capture::dump::tests::writer::{I915, bytes_of, xe_job};
use crate::machine::Event;
use crate::model::Referent;
use crate::testing::{Trace, sample};

const RING_ADDRESS: u64 = 0x1000;
/// Rings and context images are global, so they may lie where the process has memory too.
const CONTEXT_ADDRESS: u64 = 0x4000;

/// A sample's distinct commands as one batch, with only the memory that they point to.
pub(super) struct Scene {
    pci_id: u16,
    /// Its index in [`PLATFORMS`].
    platform: u8,
    batch: Vec<u8>,
    memory: Vec<(u64, Vec<u8>)>,
    kernels: Vec<Vec<u8>>,
    /// ACTHD and IPEHR of its last draw.
    stop: (u64, u64),
}

impl Scene {
    pub fn all() -> [Self; 2] {
        ["tgl-gl.aub.zst", "lnl-vk.aub.zst"].map(Self::of)
    }

    fn of(name: &str) -> Self {
        let decoder = sample(name);
        let device = decoder.capture().device();
        let (mut walker, mut referents) = (decoder.events(), Vec::new());
        let (mut batch, mut names, mut stop) = (Vec::new(), Vec::new(), (0, 0));
        let (mut memory, mut kernels) = (BTreeMap::new(), Vec::new());
        while let Some(event) = walker.next() {
            let Event::Command(command) = event else {
                continue;
            };
            walker.referents(&command, &mut referents);
            // Of commands with nothing behind them, the first is enough.
            let is_new = !names.contains(&(command.name(), referents.is_empty()));
            if !is_new || command.starts_or_ends_batch() {
                referents.clear();
                continue;
            }
            names.push((command.name(), referents.is_empty()));
            batch.extend_from_slice(&command.bytes);
            if command.draw().is_some() {
                stop = (BATCH_ADDRESS + batch.len() as u64, command.header().into());
            }
            for referent in referents.drain(..) {
                match referent {
                    Referent::State(block) => {
                        _ = memory.insert(block.address, block.bytes.to_vec())
                    }
                    Referent::Shader(shader) => {
                        let code = shader.kernel.unwrap().code().to_vec();
                        memory.insert(shader.address, code.clone());
                        kernels.push(code);
                    }
                    _ => {}
                }
            }
        }
        batch.extend(Trace::BATCH_END.to_le_bytes());
        Self {
            pci_id: device.pci_id().unwrap(),
            platform: PLATFORMS
                .iter()
                .position(|name| *name == device.platform())
                .unwrap() as u8,
            batch,
            memory: memory.into_iter().collect(),
            kernels,
            stop,
        }
    }

    pub fn aub(&self) -> Vec<u8> {
        let mut trace = Trace::new(self.pci_id);
        for (address, bytes) in &self.memory {
            trace.write_bytes(*address, bytes);
        }
        trace
            .write_bytes(BATCH_ADDRESS, &self.batch)
            .submit(BATCH_ADDRESS);
        trace.bytes
    }

    fn registers(&self) -> [(&str, u64); 9] {
        [
            ("START", RING_ADDRESS),
            ("HEAD", 16),
            ("TAIL", 24),
            ("CTL", 1),
            ("ACTHD", self.stop.0),
            ("IPEHR", self.stop.1),
            ("BBADDR", self.stop.0 | 1),
            ("INSTDONE", 0xffdf_ffff),
            ("FAULT_REG", 1),
        ]
    }

    pub fn i915(&self) -> Vec<u8> {
        let mut batch = self.batch.clone();
        batch.resize(batch.len().next_multiple_of(4096), 0);
        let ring = [&[0][..], &Trace::jump(BATCH_ADDRESS, 0)].concat();
        let image = [&[0; 1024][..], &[0x1100_0001, 0x2034, 16, Trace::BATCH_END]].concat();
        let dump = I915::new(self.pci_id, &self.registers())
            .with("ring", RING_ADDRESS, &ring)
            .with("HW context", CONTEXT_ADDRESS, &image)
            .with_rows("batch", BATCH_ADDRESS, &batch);
        let with_memory =
            |dump: I915, (address, bytes): &(u64, Vec<u8>)| dump.with_rows("user", *address, bytes);
        self.memory.iter().fold(dump, with_memory).0.into_bytes()
    }

    pub fn xe(&self) -> Vec<u8> {
        let memory = [&[(BATCH_ADDRESS, self.batch.clone())][..], &self.memory].concat();
        xe_job(self.pci_id, BATCH_ADDRESS, &self.registers(), &memory).into_bytes()
    }

    pub fn batch(&self) -> Vec<u8> {
        [&[self.platform], &*self.batch].concat()
    }

    pub fn kernels(&self) -> impl Iterator<Item = Vec<u8>> {
        self.kernels
            .iter()
            .map(|code| [&[self.platform], &**code].concat())
    }
}

/// A Gen7 trace: a header, a batch and a ring that jumps to it.
pub(super) fn legacy_aub() -> Vec<u8> {
    let comment = b"PCI-ID=0x162";
    let header = [&[0xe085_000e][..], &[0; 11], &[comment.len() as u32]].concat();
    let batch = [
        0xe0c1_0003,
        0x101,
        0,
        0x2000,
        32,
        0x7b00_0005,
        4,
        3,
        0,
        1,
        0,
        0,
        Trace::BATCH_END,
    ];
    let ring = [0xe0c1_0003, 0x202, 0, 0x1000, 8, 0x1880_0000, 0x2000];
    [
        bytes_of(&header),
        comment.to_vec(),
        bytes_of(&batch),
        bytes_of(&ring),
    ]
    .concat()
}

/// Every element of the format, in both of its ways to place a field.
pub(super) const GENXML: &str = r#"<?xml version="1.0" ?>
<genxml name="TGL" gen="12">
  <enum name="Mode" prefix="MODE"><value name="A" value="0"/><value name="B" value="0x7"/></enum>
  <struct name="ENTRY" length="2">
    <field name="Bias" start="0" end="12" type="s4.8"/>
    <field name="Mode" start="13" end="15" type="Mode"/>
    <group count="2" start="32" size="16"><field name="Half" start="0" end="15" type="int"/></group>
  </struct>
  <instruction name="3DSTATE_VS" bias="2" length="9" engine="render|compute">
    <field name="DWord Length" dword="0" bits="7:0" type="uint" default="7"/>
    <field name="Opcode" dword="0" bits="31:16" type="uint" default="0x7810"/>
    <field name="Kernel Start Pointer" dword="1" bits="63:6" type="offset"/>
    <field name="Enable" dword="3" bits="0:0" type="bool"><value name="On" value="1"/></field>
    <field name="Scale" dword="4" bits="31:0" type="float"/>
    <group count="0" dword="5" size="64"><field name="Entry" dword="0" bits="63:0" type="ENTRY"/></group>
  </instruction>
  <register name="GT_MODE" length="1" num="0x7008"><field name="One" start="0" end="0" type="mbo"/></register>
</genxml>
"#;
