//! Registers by meaning, whatever a kernel calls them.

use super::{EngineState, FaultSource, HangDump, PageFault, Register};
use crate::capture::PAGE_MASK;
use crate::device::ring;
use crate::device::{EngineClass, Generation};

/// Which of the INSTDONE registers a value comes from. A clear bit is a busy unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instdone {
    /// The command streamer's own. Bit 0 is ring enable.
    Engine,
    /// Before Gen7, the render engine's second INSTDONE register.
    SliceCommon,
    SliceCommonExtra,
    SliceCommonExtra2,
    Sampler,
    Row,
    Geometry,
}

impl Register {
    /// The name in upper case, without the index and prefix that vary between kernels.
    pub(crate) fn plain_name(&self) -> String {
        plain_name(&self.name)
    }

    /// Which INSTDONE register it is, if it stands in an engine's block.
    pub(crate) fn instdone(&self) -> Option<Instdone> {
        Some(match self.plain_name().as_str() {
            "INSTDONE" => Instdone::Engine,
            "SC_INSTDONE" | "INSTDONE1" => Instdone::SliceCommon,
            "SC_INSTDONE_EXTRA" => Instdone::SliceCommonExtra,
            "SC_INSTDONE_EXTRA2" => Instdone::SliceCommonExtra2,
            "SAMPLER_INSTDONE" => Instdone::Sampler,
            "ROW_INSTDONE" => Instdone::Row,
            "GEOM_SVGUNIT_INSTDONE" | "INSTDONE_GEOM_SVG" | "INSTDONE_GEOM_SVGUNIT" => {
                Instdone::Geometry
            }
            _ => return None,
        })
    }
}

fn plain_name(written: &str) -> String {
    let name = written
        .split('[')
        .next()
        .unwrap_or(written)
        .to_ascii_uppercase();
    let prefixes = ["GEN7_", "GEN8_", "GEN12_", "XEHPG_", "RING_"];
    prefixes
        .iter()
        .fold(name.as_str(), |name, prefix| {
            name.strip_prefix(prefix).unwrap_or(name)
        })
        .to_owned()
}

/// Whether a hang cannot be placed without this register.
pub(super) fn is_essential(written: &str) -> bool {
    let name = plain_name(written);
    ["ACTHD", "BBADDR"]
        .iter()
        .any(|stem| name.starts_with(stem))
        || ["IPEHR", "HEAD", "TAIL", "START", "CTL"].contains(&name.as_str())
}

fn find(registers: &[Register], name: &str) -> Option<u64> {
    registers
        .iter()
        .find(|register| register.plain_name() == name)
        .map(|register| register.value)
}

impl EngineState {
    /// The first register with this [`Register::plain_name`].
    pub(crate) fn register(&self, name: &str) -> Option<u64> {
        find(&self.registers, name)
    }

    fn dword(&self, name: &str) -> Option<u32> {
        self.register(name).map(|value| value as u32)
    }

    /// A 64-bit register that a GuC capture gives in halves.
    fn joined(&self, high: &str, low: &str) -> Option<u64> {
        Some(self.register(high)? << 32 | self.register(low)?)
    }

    /// Where the parser is. In a batch it is an address; see [`Self::in_ring`].
    pub(crate) fn acthd(&self) -> Option<u64> {
        self.register("ACTHD")
            .or_else(|| self.joined("ACTHD_UDW", "ACTHD_LDW"))
    }

    /// The header of the command last executed.
    pub(crate) fn ipehr(&self) -> Option<u32> {
        self.dword("IPEHR")
    }

    /// The batch pointer with its flags: bit 0 is set while a batch runs.
    pub(crate) fn bbaddr(&self) -> Option<u64> {
        self.register("BBADDR")
            .or_else(|| self.joined("BBADDR_UP32", "BBADDR_LOW32"))
    }

    /// The ring offset being executed, without the wrap count.
    pub(crate) fn head(&self) -> Option<u32> {
        self.dword("HEAD").map(ring::head)
    }

    /// The ring offset at which the queued work ends.
    pub(crate) fn tail(&self) -> Option<u32> {
        self.dword("TAIL").map(ring::tail)
    }

    /// The ring's GGTT address. Old kernels give it only in the ring buffer's header.
    pub(crate) fn ring_start(&self) -> Option<u64> {
        self.register("START")
    }

    fn ring_ctl(&self) -> Option<u32> {
        self.dword("CTL")
    }

    /// Whether its ring is disabled and its parser nowhere, as when it is idle or has been reset.
    pub(super) fn is_switched_off(&self) -> bool {
        self.acthd() == Some(0) && self.ring_ctl().is_some_and(|control| control & 1 == 0)
    }

    /// What the ring's control register says that the engine waits for.
    pub(crate) fn waits_for(&self) -> Option<&'static str> {
        match self.ring_ctl()? >> 10 & 3 {
            0 => None,
            1 => Some("a semaphore"),
            _ => Some("an event"),
        }
    }

    pub(crate) fn ring_size(&self) -> Option<u32> {
        self.ring_ctl().map(ring::size)
    }

    /// Whether the parser is in the ring, where ACTHD repeats HEAD and is no address.
    pub(crate) fn in_ring(&self) -> bool {
        self.acthd()
            .is_some_and(|acthd| Some(acthd) == self.register("HEAD"))
    }
}

impl HangDump {
    fn generation(&self) -> Option<Generation> {
        self.device.map(|device| device.generation())
    }

    /// Where the engine's batch is being read or, with none running, where the last one ended.
    pub(crate) fn batch_pointer(&self, engine: &EngineState) -> Option<u64> {
        Some(self.masked(engine.bbaddr()?) & !3)
    }

    /// An engine's INSTDONE registers, including those that old kernels list as global.
    pub(crate) fn instdone<'a>(&'a self, engine: &'a EngineState) -> Vec<(Instdone, &'a Register)> {
        let own = engine
            .registers
            .iter()
            .filter_map(|register| Some((register.instdone()?, register)));
        let is_render = engine.engine.class() == EngineClass::Render;
        let global = self
            .registers
            .iter()
            .filter(|_| is_render)
            .filter_map(|register| Some((self.global_instdone(register)?, register)));
        own.chain(global).collect()
    }

    /// Which of the render engine's INSTDONE registers this one outside any block is.
    pub(crate) fn global_instdone(&self, register: &Register) -> Option<Instdone> {
        let has_slices = self.generation() >= Some(Generation::GEN7);
        match register.plain_name().as_str() {
            "INSTDONE_1" => Some(Instdone::SliceCommon),
            "INSTDONE_2" if has_slices => Some(Instdone::Sampler),
            "INSTDONE_3" if has_slices => Some(Instdone::Row),
            _ => None,
        }
    }

    /// The page fault that goes with an engine's hang.
    pub(crate) fn page_fault(&self, engine: &EngineState) -> Option<PageFault> {
        let fault = self.fault.or_else(|| self.fault_in_registers(engine))?;
        Some(PageFault {
            address: fault.address.map(|address| self.masked(address)),
            ..fault
        })
    }

    fn fault_in_registers(&self, engine: &EngineState) -> Option<PageFault> {
        let register = engine.dword("FAULT_REG").filter(|value| value & 1 != 0)?;
        if self
            .generation()
            .is_some_and(|generation| generation < Generation::GEN8)
        {
            let address = Some(u64::from(register) & !PAGE_MASK);
            return Some(PageFault {
                global: register & 1 << 11 != 0,
                ..PageFault::at(address, FaultSource::Register(register))
            });
        }
        let data = find(&self.registers, "FAULT_TLB_DATA")
            .or_else(|| engine.joined("FAULT_TLB_DATA1", "FAULT_TLB_DATA0"));
        let address = data.map(|data| (data & 0xf_ffff_ffff) << 12);
        Some(PageFault {
            global: data.is_some_and(|data| data & 1 << 36 != 0),
            ..PageFault::at(address, FaultSource::Register(register))
        })
    }
}
