//! Small valid inputs for each target, made from the samples in `traces/`.

use std::collections::BTreeMap;

use super::{BATCH_ADDRESS, PLATFORMS};
use crate::analysis::Span;
use crate::capture::dump::tests::writer::{I915, bytes_of, xe_job};
use crate::capture::writer::{Packing, Sink};
use crate::machine::Event;
use crate::model::Referent;
use crate::testing::{Trace, sample};
use crate::trim::{Cut, trim};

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

/// Work that runs a shader, as traces that hold little else: uploads, dispatches and generated commands.
pub(super) fn trimmed_work() -> [Vec<u8>; 5] {
    let cuts = [
        ("tgl-gl.aub.zst", 2, 3),
        ("skl-vk-compute.aub.zst", 3, 3),
        ("lnl-vk-compute.aub.zst", 9, 9),
        ("lnl-vk.aub.zst", 15, 15),
        ("tgl-vk-generated.aub.zst", 1, 3),
    ];
    cuts.map(|(name, first, last)| {
        let mut sink = Sink::new(Vec::new(), Packing::Plain).unwrap();
        trim(
            &sample(name),
            Cut::Draws(Span { first, last }),
            &mut sink,
            &mut |_| {},
        )
        .unwrap();
        sink.finish().unwrap()
    })
}

/// A decoder's text, rows of hex, a C array, two kernel logs and two compiler logs.
pub(super) fn texts() -> Vec<Vec<u8>> {
    const DECODE: &str = "\
0x00001000:  0x782a0000:  3DSTATE_BINDING_TABLE_POINTERS_PS
0x00001000:  0x782a0000 : Dword 0
0x00001004:  0x00000020 : Dword 1
pointer 0: 0x00000040
0x00000040:  0x231fc000 : Dword 0
0x00001008:  0x7b000005:  3DPRIMITIVE
0x00001008:  0x7b000005 : Dword 0
0x0000100c:  0x00000004 : Dword 1
0x00001010:  0x00000003 : Dword 2
    Vertex Count Per Instance: 3
0x00001024:  0x05000000:  MI_BATCH_BUFFER_END
0x00001024:  0x05000000 : Dword 0
";
    let statistics = "a.shader_test - FS SIMD8 shader: 41 inst, 1 loops, 8894 cycles, 3:4 spills:fills, 2 sends\n";
    let debug = "Native code for unnamed fragment shader GLSL3 (sha1 2843b0d9da85404adf0cc58c61c822a8833df12a)\n\
        SIMD8 shader: 37 instructions. 1 loops. 900 cycles. 0:0 spills:fills, 2 sends. Compacted 592 to 464 bytes (22%)\n";
    let texts = [
        DECODE,
        "0000: 69040302 7A000004 00100000 00000000\n*\n0020: 00000000 05000000\n",
        "static const uint32_t batch[] = {\n\t0x69040302, /* select */\n\t0x05000000,\n};\n",
        "[ 12.5] i915 0000:00:02.0: [drm] GPU HANG: ecode 12:1:84dffffb, in scene [4242]\n\
         [ 12.6] i915 0000:00:02.0: [drm] Resetting rcs0 for preemption time out\n",
        "xe 0000:00:02.0: [drm] GT0: Engine reset: engine_class=rcs, logical_mask: 0x1, guc_id=2\n\
         xe 0000:00:02.0: [drm] GT0: Timedout job: seqno=7, lrc_seqno=7, guc_id=2, flags=0x0 in scene [42]\n\
         \tFaulted Address: 0x0000fffeffd90000\n",
        &(statistics.to_owned() + &statistics.replace("41", "45")),
        &debug.repeat(2),
    ];
    texts.map(|text| text.as_bytes().to_vec()).into()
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
