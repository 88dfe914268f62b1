//! One GPU, found by PCI id, platform name, AUB device number or IP version.

use std::str::FromStr;

use super::Generation;
use super::platform::{PLATFORMS, Platform};

const MODELS: &str = include_str!("models.txt");

/// An Intel GPU: an exact model if its PCI id is known, otherwise a product family.
///
/// ```
/// use aubscope::{Device, Generation};
///
/// let device: Device = "0x9a49".parse()?;
/// assert_eq!(device.platform(), "tgl");
/// assert_eq!("TGLLP".parse::<Device>()?.generation(), Generation::GEN12);
/// # Ok::<(), aubscope::ParseDeviceError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    platform: &'static Platform,
    name: &'static str,
    pci_id: Option<u16>,
}

impl Device {
    /// The GPU with this PCI device id, if it is a known one of Gen4 or later.
    pub fn from_pci_id(pci_id: u16) -> Option<Self> {
        models().find(|model| model.pci_id == Some(pci_id))
    }

    /// The family that the device field of an AUB version record names.
    pub(crate) fn from_aub_number(number: u8) -> Option<Self> {
        PLATFORMS
            .iter()
            .find(|platform| platform.aub_numbers.contains(&number))
            .map(Self::family)
    }

    /// The family with this graphics IP version: `(20, 2)` for 20.02.
    pub(crate) fn from_ip_version(major: u32, minor: u32) -> Option<Self> {
        let abbreviation = match (major, minor) {
            (12, 0..10) => "tgl",
            (12, 10..50) => "dg1",
            (12, 50..55) => "xehp",
            (12, 55..60) => "dg2",
            (12, 60..70) => "pvc",
            (12, 70..74) => "mtl",
            (12, _) => "arl",
            (20, 0..4) => "bmg",
            (20, _) => "lnl",
            (30, 0..3) => "ptl",
            (30, 3) => "wcl",
            (30, _) => "nvls",
            (35, 11) => "cri",
            (35, _) => "nvlp",
            _ => return None,
        };
        Platform::named(abbreviation).map(Self::family)
    }

    fn family(platform: &'static Platform) -> Self {
        Self {
            platform,
            name: platform.name,
            pci_id: None,
        }
    }

    /// The architecture version, which selects the command definitions.
    pub fn generation(self) -> Generation {
        self.platform.generation
    }

    /// The product name, such as `Intel(R) Iris(R) Xe Graphics (TGL GT2)`, or the
    /// family's, such as `Tiger Lake (TGL)`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The family's lower-case abbreviation, such as `tgl`.
    pub fn platform(self) -> &'static str {
        self.platform.abbreviation
    }

    /// The PCI device id, or `None` if only the family is known.
    pub fn pci_id(self) -> Option<u16> {
        self.pci_id
    }

    /// Whether it is Ponte Vecchio, which counts as Gen12.5 but has execution units of its own.
    pub(crate) fn is_xe_hpc(self) -> bool {
        self.platform.abbreviation == "pvc"
    }

    /// The bits of a process's address that count. Commands hold addresses sign-extended.
    pub(crate) fn address_bits(self) -> u32 {
        match self.platform.abbreviation {
            "pvc" | "cri" => 57,
            _ => 48,
        }
    }
}

/// A device for each PCI id in the table.
fn models() -> impl Iterator<Item = Device> {
    let rows = MODELS.lines().filter_map(|row| {
        let mut columns = row.split(" | ");
        Some((
            Platform::named(columns.next()?)?,
            columns.next()?,
            columns.next()?,
        ))
    });
    rows.flat_map(|(platform, name, ids)| {
        ids.split(' ').map(move |id| Device {
            platform,
            name,
            pci_id: u16::from_str_radix(id, 16).ok(),
        })
    })
}

/// Text that names no known GPU. The message lists what is accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown GPU {text:?}{}\nGive a generation (9, 12.5, gen11, gfx125, xe2), a PCI id (0x9a49) or a platform: {}",
    .nearest.map(|name| format!("; did you mean {name}?")).unwrap_or_default(),
    PLATFORMS.iter().map(|platform| platform.abbreviation).collect::<Vec<_>>().join(", ")
)]
pub struct ParseDeviceError {
    text: String,
    nearest: Option<&'static str>,
}

/// Reads a platform (`tgl`, `adl-p`, `Tiger Lake`), a generation (`12.5`, `gen9`, `gfx125`,
/// `xe2`) or a PCI id (`0x9a49`, `8086:9a49`), in any letter case.
impl FromStr for Device {
    type Err = ParseDeviceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let key = normalized(text);
        Platform::named(&key)
            .or_else(|| {
                PLATFORMS
                    .iter()
                    .find(|platform| has_code_name(platform, &key))
            })
            .or_else(|| Platform::first_of(generation_named(&key)?))
            .map(Self::family)
            .or_else(|| Self::from_pci_id(pci_id_in(&key)?))
            .ok_or_else(|| ParseDeviceError {
                text: text.to_owned(),
                nearest: nearest_platform(&key),
            })
    }
}

fn normalized(text: &str) -> String {
    text.trim()
        .to_ascii_lowercase()
        .replace(['-', '_', ' '], "")
}

fn has_code_name(platform: &Platform, key: &str) -> bool {
    platform
        .name
        .split_once('(')
        .is_some_and(|(code_name, _)| normalized(code_name) == key)
}

fn generation_named(key: &str) -> Option<Generation> {
    let number = key
        .strip_prefix("gen")
        .or_else(|| key.strip_prefix("gfx"))
        .unwrap_or(key);
    let verx10: Option<u16> = match number.split_once('.') {
        Some((major, minor)) if minor.len() == 1 => format!("{major}{minor}").parse().ok(),
        Some(_) => None,
        // No version above 35 exists, so 40 and up are already multiplied by ten.
        None => number
            .parse()
            .ok()
            .map(|version| if version < 40 { version * 10 } else { version }),
    };
    Generation::ALL.into_iter().find(|generation| {
        Some(generation.verx10()) == verx10 || generation.to_string().eq_ignore_ascii_case(key)
    })
}

fn pci_id_in(key: &str) -> Option<u16> {
    let digits = key.strip_prefix("0x").or_else(|| key.strip_prefix("8086:"));
    u16::from_str_radix(digits.or((key.len() == 4).then_some(key))?, 16).ok()
}

fn nearest_platform(key: &str) -> Option<&'static str> {
    PLATFORMS
        .iter()
        .flat_map(Platform::spellings)
        .map(|name| (strsim::damerau_levenshtein(key, name), name))
        .filter(|&(distance, _)| distance <= key.len().div_ceil(3).min(2))
        // Among equals, swapped letters are the likeliest slip.
        .min_by_key(|&(distance, name)| {
            (distance, key.chars().filter(|&c| !name.contains(c)).count())
        })
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_table_row_loads_and_no_id_repeats() {
        let listed = MODELS
            .lines()
            .skip(1)
            .flat_map(|row| row.rsplit(" | ").next().unwrap().split(' '));
        let loaded: HashSet<u16> = models().map(|model| model.pci_id.unwrap()).collect();
        assert_eq!(loaded.len(), listed.count());
    }

    #[test]
    fn pci_ids_give_model_and_generation() {
        let tgl = Device::from_pci_id(0x9a49).unwrap();
        assert_eq!(tgl.name(), "Intel(R) Iris(R) Xe Graphics (TGL GT2)");
        for (id, platform, generation) in [
            (0x2a42, "g4x", Generation::GEN4_5),
            (0x0a26, "hsw", Generation::GEN7_5),
            (0x0a84, "bxt", Generation::GEN9),
            (0x0bd5, "pvc", Generation::GEN12_5),
            (0xe223, "bmg", Generation::XE2),
            (0xd740, "nvls", Generation::XE3),
            (0x674c, "cri", Generation::XE3P),
        ] {
            let device = Device::from_pci_id(id).unwrap();
            assert_eq!(
                (device.platform(), device.generation()),
                (platform, generation)
            );
        }
        assert_eq!(Device::from_pci_id(0x27a2), None);
    }

    #[test]
    fn names_parse_as_users_type_them() {
        for (text, platform) in [
            ("TGLLP", "tgl"),
            ("adl-p", "adl"),
            (" Meteor Lake ", "mtl"),
            ("12", "tgl"),
            ("12.5", "dg2"),
            ("gfx125", "dg2"),
            ("Gen9", "skl"),
            ("gen90", "skl"),
            ("75", "hsw"),
            ("20", "lnl"),
            ("Xe2", "lnl"),
            ("xe3p", "nvlp"),
            ("0X9A49", "tgl"),
            ("8086:e20b", "bmg"),
            ("5690", "dg2"),
            ("0x46", "ilk"),
        ] {
            assert_eq!(
                text.parse::<Device>().unwrap().platform(),
                platform,
                "{text}"
            );
        }
        for text in ["", "13", "1.25", "0xffff", "gen", "65535.5"] {
            assert!(text.parse::<Device>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_typo_gets_a_suggestion() {
        let message = "tlg".parse::<Device>().unwrap_err().to_string();
        assert!(
            message.contains("did you mean tgl?") && message.contains("pvc, mtl"),
            "{message}"
        );
    }

    #[test]
    fn aub_numbers_and_ip_versions_name_families() {
        assert_eq!(Device::from_aub_number(39).unwrap().platform(), "pvc");
        assert_eq!(Device::from_aub_number(0), None);
        assert_eq!(Device::from_ip_version(20, 2).unwrap().platform(), "bmg");
        assert_eq!(Device::from_ip_version(20, 4).unwrap().platform(), "lnl");
        assert_eq!(Device::from_ip_version(0, 0), None);
    }
}
