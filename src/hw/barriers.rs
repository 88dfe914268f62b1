//! What the barrier commands flush, invalidate and wait for.

use smallvec::SmallVec;

use super::binder::{Binder, Optional};
use super::hardware::Hardware;
use crate::device::Generation;
use crate::spec::{Layout, Slot};

/// A cache that a barrier can flush or invalidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cache {
    RenderTarget,
    Depth,
    /// The queues through which shaders store, from Gen12.
    DataPort,
    /// The first-level cache of buffer accesses, from Gen12.5.
    UntypedDataPort,
    /// What shaders stored in L3. Flushing it also empties the data port.
    Data,
    /// The colours and depths in L3.
    Tile,
    L3Fabric,
    Compression,
    TextureShading,
    LastLevel,
    Texture,
    Constant,
    VertexFetch,
    State,
    Instruction,
    L3ReadOnly,
    Command,
    Video,
    Tlb,
    /// All that an engine other than the render and compute engines has written.
    Engine,
}

impl Cache {
    pub const COUNT: usize = Self::Engine as usize + 1;

    /// The words before "cache".
    pub fn name(self) -> &'static str {
        match self {
            Self::RenderTarget => "render target",
            Self::Depth => "depth",
            Self::DataPort => "data port",
            Self::UntypedDataPort => "untyped data port",
            Self::Data => "L3 data",
            Self::Tile => "tile",
            Self::L3Fabric => "L3 fabric",
            Self::Compression => "compression",
            Self::TextureShading => "AMFS",
            Self::LastLevel => "last-level",
            Self::Texture => "texture",
            Self::Constant => "constant",
            Self::VertexFetch => "vertex fetch",
            Self::State => "state",
            Self::Instruction => "instruction",
            Self::L3ReadOnly => "L3 read-only",
            Self::Command => "command",
            Self::Video => "video",
            Self::Tlb => "TLB",
            Self::Engine => "engine's write",
        }
    }
}

/// A way in which later work waits for earlier work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stall {
    /// No further command is read until all earlier work, and the barrier's own flushes, are done.
    CommandStreamer,
    /// Later pixels wait for earlier ones.
    PixelScoreboard,
    /// Later depth tests wait for earlier ones.
    Depth,
    /// Later pixel shaders start once earlier ones have ended.
    PixelShaders,
    /// The command streamer waits for the writes of earlier barriers.
    EarlierWrites,
    /// Later work waits at one set of stages until earlier work has left another.
    Stages { earlier: Stages, later: Stages },
    /// The first half of a split barrier, which makes nothing wait.
    Signal(Stages),
    /// The second half: later work waits at these stages for the signal.
    AwaitSignal(Stages),
}

impl Stall {
    pub fn name(self) -> &'static str {
        match self {
            Self::CommandStreamer => "command streamer",
            Self::PixelScoreboard => "pixel scoreboard",
            Self::Depth => "depth",
            Self::PixelShaders => "pixel shaders",
            Self::EarlierWrites => "earlier writes",
            Self::Stages { .. } => "stages",
            Self::Signal(_) => "signal",
            Self::AwaitSignal(_) => "wait for signal",
        }
    }

    /// Whether work after it can rely on the flushes before it.
    pub fn awaits_flushes(self) -> bool {
        matches!(
            self,
            Self::CommandStreamer | Self::Stages { .. } | Self::AwaitSignal(_)
        )
    }
}

/// Pipeline stages, as `RESOURCE_BARRIER` numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stages(u16);

impl Stages {
    /// In the order of the pipeline.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        const NAMED: [(u16, &str); 7] = [
            (1, "top"),
            (16, "geometry"),
            (32, "raster"),
            (64, "depth"),
            (128, "pixel"),
            (2, "colour"),
            (4, "compute"),
        ];
        let present = NAMED.into_iter().filter(move |(bit, _)| self.0 & bit != 0);
        present.map(|(_, name)| name)
    }
}

/// What a barrier writes to memory once it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marker {
    Value,
    PixelCount,
    Timestamp,
}

/// All that one barrier command does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Barrier {
    pub flushes: SmallVec<[Cache; 8]>,
    pub invalidates: SmallVec<[Cache; 8]>,
    pub stalls: SmallVec<[Stall; 4]>,
    pub marker: Option<Marker>,
}

#[derive(Clone, Copy)]
enum Action {
    Flush(Cache),
    Invalidate(Cache),
    Stall(Stall),
}

#[rustfmt::skip]
const PIPE_CONTROL_FLAGS: &[(&str, Action)] = &[
    ("Render Target Cache Flush Enable", Action::Flush(Cache::RenderTarget)),
    ("Write Cache Flush", Action::Flush(Cache::RenderTarget)),
    ("Depth Cache Flush Enable", Action::Flush(Cache::Depth)),
    ("HDC Pipeline Flush Enable", Action::Flush(Cache::DataPort)),
    ("Untyped Data Port Cache Flush Enable", Action::Flush(Cache::UntypedDataPort)),
    ("DC Flush Enable", Action::Flush(Cache::Data)),
    ("Tile Cache Flush Enable", Action::Flush(Cache::Tile)),
    ("L3 Fabric Flush", Action::Flush(Cache::L3Fabric)),
    ("CCS Flush Enable", Action::Flush(Cache::Compression)),
    ("AMFS Flush Enable", Action::Flush(Cache::TextureShading)),
    ("Flush LLC", Action::Flush(Cache::LastLevel)),
    ("Texture Cache Invalidation Enable", Action::Invalidate(Cache::Texture)),
    ("Texture Cache Flush Enable", Action::Invalidate(Cache::Texture)),
    ("Constant Cache Invalidation Enable", Action::Invalidate(Cache::Constant)),
    ("VF Cache Invalidation Enable", Action::Invalidate(Cache::VertexFetch)),
    ("State Cache Invalidation Enable", Action::Invalidate(Cache::State)),
    ("Instruction Cache Invalidate Enable", Action::Invalidate(Cache::Instruction)),
    ("L3 Read Only Cache Invalidation Enable", Action::Invalidate(Cache::L3ReadOnly)),
    ("Command Cache Invalidate Enable", Action::Invalidate(Cache::Command)),
    ("TLB Invalidate", Action::Invalidate(Cache::Tlb)),
    ("Command Streamer Stall Enable", Action::Stall(Stall::CommandStreamer)),
    ("Stall At Pixel Scoreboard", Action::Stall(Stall::PixelScoreboard)),
    ("Depth Stall Enable", Action::Stall(Stall::Depth)),
    ("Depth Stall Sync Enable", Action::Stall(Stall::Depth)),
    ("PSD Sync Enable", Action::Stall(Stall::PixelShaders)),
    ("PSS Stall Sync Enable", Action::Stall(Stall::PixelShaders)),
    ("Pipe Control Flush Enable", Action::Stall(Stall::EarlierWrites)),
];

#[rustfmt::skip]
const FLUSH_DW_FLAGS: &[(&str, Action)] = &[
    ("Flush CCS", Action::Flush(Cache::Compression)),
    ("Flush LLC", Action::Flush(Cache::LastLevel)),
    ("Video Pipeline Cache Invalidate", Action::Invalidate(Cache::Video)),
    ("TLB Invalidate", Action::Invalidate(Cache::Tlb)),
];

#[rustfmt::skip]
const RESOURCE_BARRIER_FLAGS: &[(&str, Action)] = &[
    ("Color Cache", Action::Flush(Cache::RenderTarget)),
    ("Depth Cache", Action::Flush(Cache::Depth)),
    ("L1 Dataport UAV Flush", Action::Flush(Cache::UntypedDataPort)),
    ("AMFS", Action::Flush(Cache::TextureShading)),
    ("L1 Dataport Cache Invalidate", Action::Invalidate(Cache::UntypedDataPort)),
    ("Texture (RO)", Action::Invalidate(Cache::Texture)),
    ("Constant Cache", Action::Invalidate(Cache::Constant)),
    ("VF (RO)", Action::Invalidate(Cache::VertexFetch)),
    ("State (RO)", Action::Invalidate(Cache::State)),
];

#[rustfmt::skip]
const FLUSH_FLAGS: &[(&str, Action)] = &[
    ("State/Instruction Cache Invalidate", Action::Invalidate(Cache::State)),
    ("State/Instruction Cache Invalidate", Action::Invalidate(Cache::Instruction)),
];

/// Reads the barrier commands of one generation.
pub(crate) struct BarrierFields {
    commands: Vec<BarrierCommand>,
}

struct BarrierCommand {
    layout: usize,
    /// What it does whatever its flags say.
    always: &'static [Action],
    flags: Vec<(Slot, Action)>,
    /// `MI_FLUSH` flushes the render target cache unless this is set.
    keeps_colours: Optional,
    post_sync: Optional,
    kind: Optional,
    earlier_stages: Optional,
    later_stages: Optional,
}

impl BarrierFields {
    pub fn bind(hardware: &Hardware) -> Self {
        const WAIT: Action = Action::Stall(Stall::CommandStreamer);
        const INVALIDATE_TEXTURES: Action = Action::Invalidate(Cache::Texture);
        // Before Gen6 the command has no flag for its stall.
        let stalls = hardware.generation() < Generation::GEN6;
        let commands: [(_, &'static [Action], _); 4] = [
            (
                "PIPE_CONTROL",
                if stalls { &[WAIT] } else { &[] },
                PIPE_CONTROL_FLAGS,
            ),
            ("RESOURCE_BARRIER", &[], RESOURCE_BARRIER_FLAGS),
            (
                "MI_FLUSH_DW",
                &[Action::Flush(Cache::Engine), WAIT],
                FLUSH_DW_FLAGS,
            ),
            ("MI_FLUSH", &[INVALIDATE_TEXTURES, WAIT], FLUSH_FLAGS),
        ];
        let bind = |(name, always, flags)| {
            Some(BarrierCommand::bind(hardware.binder(name)?, always, flags))
        };
        Self {
            commands: commands.into_iter().filter_map(bind).collect(),
        }
    }

    /// `None` if the command is no barrier.
    #[inline]
    pub fn read(&self, layout: &Layout, bytes: &[u8]) -> Option<Barrier> {
        let mut commands = self.commands.iter();
        Some(
            commands
                .find(|command| command.layout == layout.id)?
                .read(bytes),
        )
    }
}

impl BarrierCommand {
    fn bind(binder: Binder<'_>, always: &'static [Action], flags: &[(&str, Action)]) -> Self {
        let bind_flag = |&(name, action)| Some((binder.field(name).ok()?, action));
        Self {
            layout: binder.layout.id,
            always,
            flags: flags.iter().filter_map(bind_flag).collect(),
            keeps_colours: binder.optional("Render Cache Flush Inhibit"),
            post_sync: binder.optional_any(&["Post Sync Operation", "Post-Sync Operation"]),
            kind: binder.optional("Barrier Type"),
            earlier_stages: binder.optional("Signal Stage"),
            later_stages: binder.optional("Wait Stage"),
        }
    }

    fn read(&self, bytes: &[u8]) -> Barrier {
        let mut barrier = Barrier::default();
        if self.keeps_colours.read(bytes) == Some(0) {
            barrier.add(Action::Flush(Cache::RenderTarget));
        }
        let set = self.flags.iter().filter(|(flag, _)| flag.is_set(bytes));
        for action in self.always.iter().chain(set.map(|(_, action)| action)) {
            barrier.add(*action);
        }
        barrier.stalls.extend(self.stage_stall(bytes));
        barrier.marker = match self.post_sync.read_or_zero(bytes) {
            0 => None,
            2 => Some(Marker::PixelCount),
            3 => Some(Marker::Timestamp),
            _ => Some(Marker::Value),
        };
        barrier
    }

    fn stage_stall(&self, bytes: &[u8]) -> Option<Stall> {
        const SIGNAL: u64 = 1;
        const WAIT: u64 = 2;
        let stages = |field: Optional| Stages(field.read_or_zero(bytes) as u16);
        let (earlier, later) = (stages(self.earlier_stages), stages(self.later_stages));
        Some(match self.kind.read(bytes)? {
            SIGNAL => Stall::Signal(earlier),
            WAIT => Stall::AwaitSignal(later),
            _ => Stall::Stages { earlier, later },
        })
    }
}

impl Barrier {
    fn add(&mut self, action: Action) {
        match action {
            Action::Flush(cache) => self.flushes.push(cache),
            Action::Invalidate(cache) => self.invalidates.push(cache),
            // Releases of Mesa name some stalls in two ways.
            Action::Stall(stall) if self.stalls.contains(&stall) => {}
            Action::Stall(stall) => self.stalls.push(stall),
        }
    }
}
