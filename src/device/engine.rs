//! Command streamers: their names and where their registers lie.

use std::fmt;
use std::str::FromStr;

use super::Generation;

/// The kind of work an engine does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EngineClass {
    /// 3D and compute: `rcs`.
    Render,
    /// Compute only: `ccs`.
    Compute,
    /// The blitter: `bcs`.
    Copy,
    /// Video decoding and encoding: `vcs`.
    Video,
    /// Video post-processing: `vecs`.
    VideoEnhance,
    /// The security controller: `gsccs`.
    Other,
}

impl EngineClass {
    /// How the names of its engines start.
    pub(crate) fn abbreviation(self) -> &'static str {
        match self {
            Self::Render => "rcs",
            Self::Compute => "ccs",
            Self::Copy => "bcs",
            Self::Video => "vcs",
            Self::VideoEnhance => "vecs",
            Self::Other => "gsccs",
        }
    }
}

/// One command streamer of a GPU.
///
/// It displays as `rcs`, `bcs1` or `ccs0.tile1`, and parses from those and from the
/// kernel's spellings (`rcs0`, `render`, `blt`, `bsd2`) in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Engine {
    class: EngineClass,
    instance: u8,
    tile: u8,
}

/// Bytes of register space that belong to an engine.
const REGISTER_SPAN: u32 = 0x1000;
const TILE_SHIFT: u32 = 24;
const GEN6_VIDEO_BASE: u32 = 0x1_2000;

/// Register bases by class, in instance order.
type Bases = [(EngineClass, &'static [u32])];

const GEN4_BASES: &Bases = &[
    (EngineClass::Render, &[0x2000]),
    (EngineClass::Video, &[0x4000]),
];

const GEN6_BASES: &Bases = &[
    (EngineClass::Render, &[0x2000]),
    (EngineClass::Copy, &[0x2_2000]),
    (EngineClass::Video, &[GEN6_VIDEO_BASE, 0x1_c000]),
    (EngineClass::VideoEnhance, &[0x1_a000]),
];

#[rustfmt::skip]
const GEN11_BASES: &Bases = &[
    (EngineClass::Render, &[0x2000]),
    (EngineClass::Compute, &[0x1_a000, 0x1_c000, 0x1_e000, 0x2_6000]),
    (EngineClass::Copy, &[
        0x2_2000, 0x3e_0000, 0x3e_2000, 0x3e_4000, 0x3e_6000, 0x3e_8000, 0x3e_a000, 0x3e_c000,
        0x3e_e000,
    ]),
    (EngineClass::Video, &[
        0x1c_0000, 0x1c_4000, 0x1d_0000, 0x1d_4000, 0x1e_0000, 0x1e_4000, 0x1f_0000, 0x1f_4000,
    ]),
    (EngineClass::VideoEnhance, &[0x1c_8000, 0x1d_8000, 0x1e_8000, 0x1f_8000]),
    (EngineClass::Other, &[0x11_a000]),
];

fn bases(generation: Generation) -> &'static Bases {
    if generation >= Generation::GEN11 {
        GEN11_BASES
    } else if generation >= Generation::GEN6 {
        GEN6_BASES
    } else {
        GEN4_BASES
    }
}

impl Engine {
    pub(crate) const fn new(class: EngineClass, instance: u8) -> Self {
        Self {
            class,
            instance,
            tile: 0,
        }
    }

    pub(crate) const fn on_tile(self, tile: u8) -> Self {
        Self { tile, ..self }
    }

    /// The kind of work it does.
    pub const fn class(self) -> EngineClass {
        self.class
    }

    /// Its number among the engines of its class on its tile, from 0.
    pub const fn instance(self) -> u8 {
        self.instance
    }

    /// Its tile, which is 0 on a GPU with only one.
    pub const fn tile(self) -> u8 {
        self.tile
    }

    /// Where its registers start within its tile. An engine that the generation lacks gets
    /// the base it has on later ones, and one that no GPU has gets 0.
    pub(crate) fn mmio_base(self, generation: Generation) -> u32 {
        bases(generation)
            .iter()
            .chain(GEN11_BASES)
            .filter(|(class, _)| *class == self.class)
            .find_map(|(_, bases)| bases.get(usize::from(self.instance)).copied())
            .unwrap_or(0)
    }

    /// The engine that owns a register, and the register's offset from that engine's base.
    /// Bits 31:24 of `offset` are the tile.
    pub(crate) fn from_register(offset: u32, generation: Generation) -> Option<(Self, u32)> {
        let relative = offset % REGISTER_SPAN;
        let base = (offset - relative) % (1 << TILE_SHIFT);
        // Mesa's traces keep the video engine at its Gen6 base on every generation.
        let engine = if base == GEN6_VIDEO_BASE {
            Self::new(EngineClass::Video, 0)
        } else {
            bases(generation).iter().find_map(|&(class, bases)| {
                let (_, instance) = bases.iter().zip(0..).find(|&(&known, _)| known == base)?;
                Some(Self::new(class, instance))
            })?
        };
        Some((engine.on_tile((offset >> TILE_SHIFT) as u8), relative))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::from(self.class.abbreviation());
        if self.instance > 0 || self.class == EngineClass::Compute {
            name += &self.instance.to_string();
        }
        if self.tile > 0 {
            name += &format!(".tile{}", self.tile);
        }
        f.pad(&name)
    }
}

/// Text that names no engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown engine {0:?}: give rcs, ccs, bcs, vcs, vecs or gsccs, with an instance and a tile \
     where needed (bcs1, ccs0.tile1)"
)]
pub struct ParseEngineError(String);

impl FromStr for Engine {
    type Err = ParseEngineError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        engine_named(&text.trim().to_ascii_lowercase())
            .ok_or_else(|| ParseEngineError(text.to_owned()))
    }
}

fn engine_named(text: &str) -> Option<Engine> {
    let (name, tile) = text.split_once(".tile").unwrap_or((text, "0"));
    let (stem, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let number: u8 = if digits.is_empty() {
        0
    } else {
        digits.parse().ok()?
    };
    let (class, instance) = match stem {
        "rcs" | "render" => (EngineClass::Render, number),
        "ccs" | "compute" => (EngineClass::Compute, number),
        "bcs" | "blt" | "blitter" | "copy" => (EngineClass::Copy, number),
        "vcs" | "video" => (EngineClass::Video, number),
        // The old names count from one: bsd2 is vcs1.
        "bsd" => (EngineClass::Video, number.saturating_sub(1)),
        "vecs" | "vebox" | "video enhancement" => (EngineClass::VideoEnhance, number),
        "gsccs" | "gsc" | "other" => (EngineClass::Other, number),
        _ => return None,
    };
    Some(Engine::new(class, instance).on_tile(tile.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kernel_spellings_parse_to_ours() {
        for (text, ours) in [
            ("RCS0", "rcs"),
            ("render", "rcs"),
            ("blt", "bcs"),
            ("bcs8", "bcs8"),
            ("bsd", "vcs"),
            ("bsd2", "vcs1"),
            ("vebox", "vecs"),
            ("ccs", "ccs0"),
            ("ccs0.Tile1", "ccs0.tile1"),
            ("gsccs0", "gsccs"),
        ] {
            assert_eq!(text.parse::<Engine>().unwrap().to_string(), ours);
        }
        for text in ["", "global", "rcs256", "ccs0.tile", "7"] {
            assert!(text.parse::<Engine>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_register_belongs_to_its_generations_engine() {
        let owner = |offset, generation| {
            Engine::from_register(offset, generation).map(|(engine, at)| format!("{engine}+{at:x}"))
        };
        assert_eq!(owner(0x1_a230, Generation::GEN9).unwrap(), "vecs+230");
        assert_eq!(owner(0x1_a550, Generation::GEN12).unwrap(), "ccs0+550");
        assert_eq!(
            owner(0x101_a550, Generation::GEN12_5).unwrap(),
            "ccs0.tile1+550"
        );
        assert_eq!(owner(0x1_2550, Generation::XE2).unwrap(), "vcs+550");
        assert_eq!(owner(0x3e_e510, Generation::XE2).unwrap(), "bcs8+510");
        assert_eq!(owner(0x54f, Generation::GEN12_5), None);
    }

    #[test]
    fn every_base_leads_back_to_its_engine() {
        for generation in Generation::ALL {
            for &(class, listed) in bases(generation) {
                for instance in 0..listed.len() as u8 {
                    let engine = Engine::new(class, instance);
                    let tail = engine.mmio_base(generation) + 0x30;
                    assert_eq!(
                        Engine::from_register(tail, generation),
                        Some((engine, 0x30))
                    );
                }
            }
        }
    }
}
