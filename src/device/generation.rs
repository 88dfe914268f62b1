use std::fmt;

/// A graphics architecture version. Later generations compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generation(u16);

impl Generation {
    /// Broadwater and Crestline.
    pub const GEN4: Self = Self(40);
    /// G45 and GM45.
    pub const GEN4_5: Self = Self(45);
    /// Ironlake.
    pub const GEN5: Self = Self(50);
    /// Sandy Bridge.
    pub const GEN6: Self = Self(60);
    /// Ivy Bridge and Bay Trail.
    pub const GEN7: Self = Self(70);
    /// Haswell.
    pub const GEN7_5: Self = Self(75);
    /// Broadwell and Cherryview.
    pub const GEN8: Self = Self(80);
    /// Skylake to Comet Lake.
    pub const GEN9: Self = Self(90);
    /// Ice Lake and Elkhart Lake.
    pub const GEN11: Self = Self(110);
    /// Tiger Lake to Raptor Lake, and DG1.
    pub const GEN12: Self = Self(120);
    /// Alchemist, Ponte Vecchio, Meteor Lake and Arrow Lake.
    pub const GEN12_5: Self = Self(125);
    /// Lunar Lake and Battlemage.
    pub const XE2: Self = Self(200);
    /// Panther Lake, Wildcat Lake and Nova Lake S.
    pub const XE3: Self = Self(300);
    /// Crescent Island and Nova Lake P.
    pub const XE3P: Self = Self(350);

    /// Every generation, oldest first.
    pub(crate) const ALL: [Self; 14] = [
        Self::GEN4,
        Self::GEN4_5,
        Self::GEN5,
        Self::GEN6,
        Self::GEN7,
        Self::GEN7_5,
        Self::GEN8,
        Self::GEN9,
        Self::GEN11,
        Self::GEN12,
        Self::GEN12_5,
        Self::XE2,
        Self::XE3,
        Self::XE3P,
    ];

    /// The version times ten: 75 for Gen7.5, 200 for Xe2.
    pub const fn verx10(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::XE2 => f.write_str("Xe2"),
            Self::XE3 => f.write_str("Xe3"),
            Self::XE3P => f.write_str("Xe3P"),
            Self(version) if version % 10 == 0 => write!(f, "Gen{}", version / 10),
            Self(version) => write!(f, "Gen{}.{}", version / 10, version % 10),
        }
    }
}
