//! Product families, and the names and numbers that tools know them by.

use super::Generation as Gen;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Platform {
    pub(super) abbreviation: &'static str,
    pub(super) generation: Gen,
    pub(super) name: &'static str,
    aliases: &'static [&'static str],
    /// What an AUB version record's device field holds for this family.
    pub(super) aub_numbers: &'static [u8],
}

impl Platform {
    /// Finds a family by a lower-case abbreviation with no separators.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        PLATFORMS
            .iter()
            .find(|platform| platform.spellings().any(|known| known == name))
    }

    /// The family that stands for a whole generation.
    pub(super) fn first_of(generation: Gen) -> Option<&'static Self> {
        PLATFORMS
            .iter()
            .find(|platform| platform.generation == generation)
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.abbreviation).chain(self.aliases.iter().copied())
    }
}

const fn row(
    abbreviation: &'static str,
    generation: Gen,
    name: &'static str,
    aliases: &'static [&'static str],
    aub_numbers: &'static [u8],
) -> Platform {
    Platform {
        abbreviation,
        generation,
        name,
        aliases,
        aub_numbers,
    }
}

#[rustfmt::skip]
pub(super) static PLATFORMS: &[Platform] = &[
    // Broadwater's own AUB number is 0, which today's writers use for "see the product name".
    row("brw",  Gen::GEN4,    "Broadwater (BRW)",        &["i965", "bwr", "cln"], &[1]),
    row("g4x",  Gen::GEN4_5,  "Eaglelake (G4X)",         &["g45", "gm45", "ctg", "elk"], &[3, 4]),
    row("ilk",  Gen::GEN5,    "Ironlake (ILK)",          &[], &[5]),
    row("snb",  Gen::GEN6,    "Sandy Bridge (SNB)",      &[], &[6]),
    row("ivb",  Gen::GEN7,    "Ivy Bridge (IVB)",        &[], &[7]),
    row("byt",  Gen::GEN7,    "Bay Trail (BYT)",         &["vlv"], &[10]),
    row("hsw",  Gen::GEN7_5,  "Haswell (HSW)",           &[], &[9]),
    row("bdw",  Gen::GEN8,    "Broadwell (BDW)",         &[], &[11]),
    row("chv",  Gen::GEN8,    "Cherryview (CHV)",        &["bsw"], &[13]),
    row("skl",  Gen::GEN9,    "Skylake (SKL)",           &[], &[12]),
    row("bxt",  Gen::GEN9,    "Broxton (BXT)",           &["apl"], &[14]),
    row("kbl",  Gen::GEN9,    "Kaby Lake (KBL)",         &[], &[16]),
    row("glk",  Gen::GEN9,    "Gemini Lake (GLK)",       &[], &[17]),
    row("cfl",  Gen::GEN9,    "Coffee Lake (CFL)",       &[], &[24]),
    row("aml",  Gen::GEN9,    "Amber Lake (AML)",        &[], &[]),
    row("whl",  Gen::GEN9,    "Whiskey Lake (WHL)",      &[], &[]),
    row("cml",  Gen::GEN9,    "Comet Lake (CML)",        &[], &[]),
    // Gen10 has no definitions in current Mesa, and Gen9's are the nearest.
    row("cnl",  Gen::GEN9,    "Cannon Lake (CNL, read as Gen9)", &[], &[15]),
    row("icl",  Gen::GEN11,   "Ice Lake (ICL)",          &["icllp"], &[19]),
    row("lkf",  Gen::GEN11,   "Lakefield (LKF)",         &[], &[25]),
    row("ehl",  Gen::GEN11,   "Elkhart Lake (EHL)",      &[], &[28]),
    row("jsl",  Gen::GEN11,   "Jasper Lake (JSL)",       &[], &[]),
    row("tgl",  Gen::GEN12,   "Tiger Lake (TGL)",        &["tgllp", "xelp", "gen12lp"], &[22]),
    row("rkl",  Gen::GEN12,   "Rocket Lake (RKL)",       &[], &[]),
    row("dg1",  Gen::GEN12,   "Iris Xe MAX (DG1)",       &[], &[30]),
    row("sg1",  Gen::GEN12,   "Server GPU (SG1)",        &[], &[]),
    row("adl",  Gen::GEN12,   "Alder Lake (ADL)",        &["adls", "adlp", "adln"], &[34, 37]),
    row("rpl",  Gen::GEN12,   "Raptor Lake (RPL)",       &["rpls", "rplp", "rplu"], &[]),
    row("dg2",  Gen::GEN12_5, "Alchemist (DG2)",         &["acm", "xehpg"], &[36]),
    // Mesa writes 29 for every later GPU too, beside a PCI id that decides.
    row("xehp", Gen::GEN12_5, "Xe-HP (XEHP SDV)",        &["xehpsdv"], &[29]),
    row("atsm", Gen::GEN12_5, "Arctic Sound M (ATS-M)",  &[], &[]),
    row("pvc",  Gen::GEN12_5, "Ponte Vecchio (PVC)",     &["xehpc"], &[39]),
    row("mtl",  Gen::GEN12_5, "Meteor Lake (MTL)",       &["mtlu", "mtlh", "xelpg"], &[42]),
    row("arl",  Gen::GEN12_5, "Arrow Lake (ARL)",        &["arls", "arlu", "arlh"], &[]),
    row("lnl",  Gen::XE2,     "Lunar Lake (LNL)",        &["xe2lpg"], &[45]),
    row("bmg",  Gen::XE2,     "Battlemage (BMG)",        &["xe2hpg"], &[43]),
    row("ptl",  Gen::XE3,     "Panther Lake (PTL)",      &["ptlh", "ptlu", "xe3lpg"], &[51]),
    row("wcl",  Gen::XE3,     "Wildcat Lake (WCL)",      &[], &[]),
    row("nvls", Gen::XE3,     "Nova Lake S (NVL-S)",     &["nvlu"], &[]),
    row("nvlp", Gen::XE3P,    "Nova Lake P (NVL-P)",     &[], &[]),
    row("cri",  Gen::XE3P,    "Crescent Island (CRI)",   &[], &[]),
];
