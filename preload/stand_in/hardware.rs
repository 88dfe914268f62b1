//! The GPUs to stand in for, and what follows from their descriptions under either driver.

use std::env;
use std::sync::OnceLock;

use crate::protocol::{Driver, Gpu, STAND_IN_VARIABLE};
use crate::sys::{self, Result};
use crate::uapi::{PAGE_BYTES, engine_class};

pub const ADDRESS_BITS: u64 = 48;
pub const SYSTEM_MEMORY_BYTES: u64 = 16 << 30;
pub const TIMESTAMP_HERTZ: u32 = 19_200_000;
/// The version of the scheduling firmware's interface. Mesa uses the compute engine only from 1.1.3 on.
pub const GUC_VERSION: (u32, u32) = (1, 14);

/// Graphics IP versions.
pub const GEN12: u32 = 1200;
pub const XE_HP: u32 = 1250;
pub const XE_LPG: u32 = 1270;
pub const XE2: u32 = 2000;
const XE3: u32 = 3000;

pub fn gpus() -> &'static [Gpu] {
    static GPUS: OnceLock<Vec<Gpu>> = OnceLock::new();
    GPUS.get_or_init(|| {
        env::var(STAND_IN_VARIABLE)
            .unwrap_or_default()
            .split(',')
            .filter_map(parse)
            .collect()
    })
}

fn parse(text: &str) -> Option<Gpu> {
    let numbers: Vec<u32> = text
        .split(' ')
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let [
        driver,
        pci_id,
        revision,
        ip_version,
        cores,
        eus_per_core,
        local_gibibytes,
    ] = numbers[..]
    else {
        return None;
    };
    let driver = if driver == Driver::Xe as u32 {
        Driver::Xe
    } else {
        Driver::I915
    };
    Some(Gpu {
        driver,
        pci_id,
        revision,
        ip_version,
        cores,
        eus_per_core,
        local_gibibytes,
    })
}

/// The class of each engine. There is one of each.
pub fn engines(gpu: &Gpu) -> Vec<u16> {
    let mut classes = vec![
        engine_class::RENDER,
        engine_class::COPY,
        engine_class::VIDEO,
        engine_class::VIDEO_ENHANCE,
    ];
    if gpu.ip_version >= XE_HP {
        classes.push(engine_class::COMPUTE);
    }
    classes
}

pub fn is_discrete(gpu: &Gpu) -> bool {
    gpu.local_gibibytes > 0
}

pub fn local_memory_bytes(gpu: &Gpu) -> u64 {
    u64::from(gpu.local_gibibytes) << 30
}

/// The smallest page of the memory that is nearest to the GPU.
pub fn page_bytes(gpu: &Gpu) -> u64 {
    if is_discrete(gpu) && gpu.ip_version >= XE_HP {
        64 << 10
    } else {
        PAGE_BYTES
    }
}

/// `bytes` bytes whose lowest `count` bits are set.
pub fn mask(count: u32, bytes: u32) -> Vec<u8> {
    let byte = |index: u32| ((1_u32 << count.saturating_sub(8 * index).min(8)) - 1) as u8;
    (0..bytes).map(byte).collect()
}

/// The firmware's table of the GPU's sizes, as a key, a length and a value for each. Drivers know the sizes that it lacks.
pub fn hwconfig(gpu: &Gpu) -> Option<Vec<u8>> {
    const MAX_SLICES: u32 = 1;
    const MAX_CORES: u32 = 2;
    const EUS_PER_CORE: u32 = 3;
    const THREADS_PER_EU: u32 = 15;
    const CORES_PER_SLICE: u32 = 4;
    let slices = gpu.cores.div_ceil(CORES_PER_SLICE);
    let entries = [
        [MAX_SLICES, 1, slices],
        [MAX_CORES, 1, slices * CORES_PER_SLICE],
        [EUS_PER_CORE, 1, gpu.eus_per_core],
        [
            THREADS_PER_EU,
            1,
            if gpu.ip_version >= XE3 { 10 } else { 8 },
        ],
    ];
    (gpu.ip_version >= XE_HP).then(|| {
        entries
            .as_flattened()
            .iter()
            .flat_map(|word| word.to_ne_bytes())
            .collect()
    })
}

/// The GPU's clock.
pub fn timestamp() -> Result<u64> {
    Ok((sys::read_clock(sys::MONOTONIC_CLOCK)?.as_secs_f64() * f64::from(TIMESTAMP_HERTZ)) as u64)
}
