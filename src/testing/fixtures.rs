//! Commands for the tests of draws, state and diff, as Gen12 encodes them.

use proptest::prelude::*;

use crate::testing::Trace;

pub const BATCH: u64 = 0x10_0000;
pub const DYNAMIC: u32 = 0x20_0000;
pub const DATA: u32 = 0x30_0000;

/// A Tiger Lake trace that has yet to be given memory, running `commands` once.
pub fn trace_of(commands: &[&[u32]]) -> Trace {
    let mut trace = Trace::tiger_lake();
    trace.run(BATCH, &commands.concat());
    trace
}

pub fn draw(vertices: u32) -> [u32; 7] {
    [0x7b00_0005, 0, vertices, 0, 1, 0, 0]
}

pub fn indexed_draw(indices: u32) -> [u32; 7] {
    [0x7b00_0005, 1 << 8, indices, 0, 1, 0, 0]
}

pub fn load(register: u32, value: u32) -> [u32; 3] {
    [0x1100_0001, register, value]
}

pub fn load_from(register: u32, address: u32) -> [u32; 4] {
    [0x1480_0002, register, address, 0]
}

/// `STATE_BASE_ADDRESS`, which changes only the bases that are given.
pub fn bases(surface: Option<u32>, dynamic: Option<u32>) -> [u32; 22] {
    let mut command = [0; 22];
    command[0] = 0x6101_0014;
    [command[4], command[6]] = [surface, dynamic].map(|base| base.map_or(0, |base| base | 1));
    command
}

/// `3DSTATE_WM_DEPTH_STENCIL` with the depth test on.
pub fn depth_function(function: u32) -> [u32; 4] {
    [0x784e_0002, function << 5 | 2, 0, 0]
}

pub fn scissor_pointer(offset: u32) -> [u32; 2] {
    [0x780f_0000, offset]
}

/// `3DSTATE_CLIP`, which says that there is one viewport.
pub const ONE_VIEWPORT: [u32; 4] = [0x7812_0002, 0, 0, 0];

pub fn vertex_buffer(index: u32, pitch: u32, address: u32) -> [u32; 5] {
    [0x7808_0003, index << 26 | 1 << 14 | pitch, address, 0, 4096]
}

/// One element, of format `R32_FLOAT`.
pub fn vertex_element(buffer: u32) -> [u32; 3] {
    [
        0x7809_0001,
        buffer << 26 | 1 << 25 | 0xd8 << 16,
        0x1222_0000,
    ]
}

/// Of 32-bit indices.
pub fn index_buffer(address: u32) -> [u32; 5] {
    [0x780a_0003, 2 << 8, address, 0, 4096]
}

/// `3DSTATE_CONSTANT_ALL` with one register's worth in one buffer, for the stages in a mask.
pub fn constants(stages: u32, buffer: u32, address: u32, keeps_others: bool) -> [u32; 4] {
    [
        0x786d_0002 | stages << 8,
        u32::from(keeps_others) << 31 | 1 << (16 + buffer),
        address | 1,
        0,
    ]
}

/// Two batches of draws, between which commands change state, and the memory that state points to.
pub fn changing_state() -> impl Strategy<Value = [Vec<Vec<u32>>; 2]> {
    let command = (0..14, 0..3_u32, 0..3_u32).prop_map(|(kind, a, b)| {
        let store = |address: u32| vec![0x1000_0002, address + 32 * a, 0, 7 + b];
        match kind {
            0 => load(0x7004, 0xffff_0000 | a).into(),
            1 => bases(None, Some(DYNAMIC + 4096 * (a % 2))).into(),
            2 => depth_function(a).into(),
            3 => scissor_pointer(32 * a).into(),
            4 => vertex_buffer(a, 4, DATA + 32 * b).into(),
            5 => vertex_element(a).into(),
            6 => index_buffer(DATA + 32 * a).into(),
            7 => constants(1 << (4 * (a % 2)), b, DATA + 32 * a, a != b).into(),
            8 => store(DATA),
            9 => store(DYNAMIC),
            10 => indexed_draw(3).into(),
            _ => draw(3 + a / 2).into(),
        }
    });
    let batch = prop::collection::vec(command, 30);
    [batch.clone(), batch]
}

/// Runs the batches of [`changing_state`], each with other data.
pub fn trace_of_changes(batches: [Vec<Vec<u32>>; 2]) -> Trace {
    let mut trace = Trace::tiger_lake();
    for (first, batch) in [0, 100].into_iter().zip(batches) {
        trace.write(DATA.into(), &Vec::from_iter(first..first + 1024));
        trace.write(DYNAMIC.into(), &Vec::from_iter(first..first + 2048));
        trace.run(BATCH, &[ONE_VIEWPORT.into(), batch.concat()].concat());
    }
    trace
}
