//! The GPUs that can be stood in for, and the files through which drivers find them.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::{fs, io};

use super::protocol::{DRM_MAJOR, Driver, FIRST_RENDER_MINOR, Gpu};
use crate::device::{Device, Generation};

const INTEL: u16 = 0x8086;

const fn model(
    pci_id: u32,
    revision: u32,
    ip_version: u32,
    cores: u32,
    eus_per_core: u32,
    local_gibibytes: u32,
) -> Gpu {
    Gpu {
        driver: Driver::I915,
        pci_id,
        revision,
        ip_version,
        cores,
        eus_per_core,
        local_gibibytes,
    }
}

/// A common product of each platform: PCI id, revision, IP version, cores, EUs in a core, and local memory.
#[rustfmt::skip]
const MODELS: &[Gpu] = &[
    model(0x1912, 6,  900,  3,  8,  0), // skl
    model(0x5a84, 11, 900,  3,  6,  0), // bxt
    model(0x5916, 2,  900,  3,  8,  0), // kbl
    model(0x3184, 3,  900,  3,  6,  0), // glk
    model(0x3e92, 0,  900,  3,  8,  0), // cfl
    model(0x591c, 2,  900,  3,  8,  0), // aml
    model(0x3ea0, 2,  900,  3,  8,  0), // whl
    model(0x9b41, 2,  900,  3,  8,  0), // cml
    model(0x8a52, 7,  1100, 8,  8,  0), // icl
    model(0x4571, 1,  1100, 4,  8,  0), // ehl
    model(0x4e71, 1,  1100, 4,  8,  0), // jsl
    model(0x9a49, 1,  1200, 6,  16, 0), // tgl
    model(0x4c8a, 4,  1200, 2,  16, 0), // rkl
    model(0x4905, 1,  1210, 6,  16, 4), // dg1
    model(0x46a6, 12, 1200, 6,  16, 0), // adl
    model(0xa7a0, 4,  1200, 6,  16, 0), // rpl
    model(0x56a0, 8,  1255, 32, 16, 16), // dg2
    model(0x56c0, 8,  1255, 32, 16, 16), // atsm
    model(0x7d55, 8,  1271, 8,  16, 0), // mtl
    model(0x7d51, 3,  1274, 8,  16, 0), // arl
    model(0x64a0, 4,  2004, 8,  8,  0), // lnl
    model(0xe20b, 0,  2001, 20, 8,  12), // bmg
    model(0xb080, 4,  3000, 12, 8,  0), // ptl
    model(0xfd80, 0,  3003, 2,  8,  0), // wcl
    model(0xd740, 0,  3004, 2,  8,  0), // nvls
];

fn platform_of(gpu: &Gpu) -> &'static str {
    Device::from_pci_id(gpu.pci_id as u16).map_or("", Device::platform)
}

/// What to say about `device`. Without a driver named, it is the one that the platform ships with.
pub(crate) fn gpu_for(device: Device, driver: Option<Driver>) -> Result<Gpu, String> {
    let (platform, generation) = (device.platform(), device.generation());
    let model = MODELS
        .iter()
        .find(|model| platform_of(model) == platform)
        .ok_or_else(|| {
            let known: Vec<&str> = MODELS.iter().map(platform_of).collect();
            format!(
                "there is no stand-in for {platform}, only for {}",
                known.join(", ")
            )
        })?;
    let shipped = if generation >= Generation::XE2 {
        Driver::Xe
    } else {
        Driver::I915
    };
    let driver = driver.unwrap_or(shipped);
    // Xe also drives the GPUs from Gen12 on that ship with i915.
    if driver != shipped && (driver == Driver::I915 || generation < Generation::GEN12) {
        return Err(format!(
            "the {} driver does not support {platform}; use --kmd={}",
            driver.name(),
            shipped.name()
        ));
    }
    let pci_id = device.pci_id().map_or(model.pci_id, u32::from);
    Ok(Gpu {
        driver,
        pci_id,
        ..*model
    })
}

/// The value of [`STAND_IN_VARIABLE`](super::protocol::STAND_IN_VARIABLE).
pub(super) fn describe(gpus: &[Gpu]) -> String {
    let describe = |&Gpu {
                        driver,
                        pci_id,
                        revision,
                        ip_version,
                        cores,
                        eus_per_core,
                        local_gibibytes,
                    }| {
        format!(
            "{} {pci_id} {revision} {ip_version} {cores} {eus_per_core} {local_gibibytes}",
            driver as u32
        )
    };
    gpus.iter().map(describe).collect::<Vec<_>>().join(",")
}

/// Writes under `root` what libdrm reads of `/dev/dri` and of sysfs.
pub(super) fn write_file_tree(root: &Path, gpus: &[Gpu]) -> io::Result<()> {
    for (gpu, number) in gpus.iter().zip(0..) {
        let minor = FIRST_RENDER_MINOR + number;
        let node = format!("renderD{minor}");
        fs::create_dir_all(root.join("dev/dri"))?;
        fs::write(root.join("dev/dri").join(&node), "")?;

        let character_device = root.join(format!("sys/dev/char/{DRM_MAJOR}:{minor}"));
        let device = character_device.join("device");
        fs::create_dir_all(device.join("drm").join(&node))?;
        fs::write(
            character_device.join("uevent"),
            format!("MAJOR={DRM_MAJOR}\nMINOR={minor}\nDEVNAME=dri/{node}\n"),
        )?;
        write_pci_device(&device, gpu, number)?;
    }
    Ok(())
}

fn write_pci_device(folder: &Path, gpu: &Gpu, bus: u32) -> io::Result<()> {
    symlink("../../../../bus/pci", folder.join("subsystem"))?;
    let (driver, id) = (gpu.driver.name(), gpu.pci_id);
    let event = format!(
        "DRIVER={driver}\nPCI_ID={INTEL:04X}:{id:04X}\nPCI_SLOT_NAME=0000:{bus:02x}:02.0\n"
    );
    fs::write(folder.join("uevent"), event)?;
    let numbers = [
        ("vendor", INTEL.into()),
        ("device", id),
        ("subsystem_vendor", INTEL.into()),
        ("subsystem_device", 0),
        ("revision", gpu.revision),
    ];
    numbers
        .into_iter()
        .try_for_each(|(name, number)| fs::write(folder.join(name), format!("{number:#06x}\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_model_has_a_platform_of_its_own_and_that_generation() {
        for model in MODELS {
            let gpu = gpu_for(platform_of(model).parse().unwrap(), None).unwrap();
            assert_eq!(gpu.pci_id, model.pci_id);
            let generation = Device::from_pci_id(gpu.pci_id as u16).unwrap().generation();
            assert_eq!(gpu.ip_version / 100, u32::from(generation.verx10() / 10));
        }
    }

    #[test]
    fn a_driver_is_offered_only_where_the_kernel_has_it() {
        let driver = |name: &str, asked| {
            gpu_for(name.parse().unwrap(), asked)
                .ok()
                .map(|gpu| gpu.driver)
        };
        assert_eq!(driver("mtl", None), Some(Driver::I915));
        assert_eq!(driver("lnl", None), Some(Driver::Xe));
        assert_eq!(driver("tgl", Some(Driver::Xe)), Some(Driver::Xe));
        assert_eq!(driver("icl", Some(Driver::Xe)), None);
        assert_eq!(driver("bmg", Some(Driver::I915)), None);
    }
}
