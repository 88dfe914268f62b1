//! Commands for the tests of draws, state and diff, as Gen12 encodes them.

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
