//! Which of the video engine's commands select a codec, set its state and code the pieces of a frame.

use std::fmt;

use crate::spec::Layout;

/// The parts of the engine, each with a family of commands and some of the codecs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pipe {
    Mfx,
    Hcp,
    Avp,
    Vvcp,
}

impl Pipe {
    pub const ALL: [Self; 4] = [Self::Mfx, Self::Hcp, Self::Avp, Self::Vvcp];

    pub fn command(self, ending: &str) -> String {
        let prefix = match self {
            Self::Mfx => "MFX",
            Self::Hcp => "HCP",
            Self::Avp => "AVP",
            Self::Vvcp => "VVCP",
        };
        format!("{prefix}_{ending}")
    }

    pub fn selected_by(name: &str) -> Option<Self> {
        let prefix = name.strip_suffix("PIPE_MODE_SELECT")?;
        Self::ALL
            .into_iter()
            .find(|pipe| pipe.command("") == prefix)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Codec {
    Mpeg2,
    Vc1,
    H264,
    Jpeg,
    Vp8,
    Hevc,
    Vp9,
    Av1,
    Vvc,
}

impl Codec {
    fn numbered(pipe: Pipe, number: u64) -> Option<Self> {
        Some(match (pipe, number) {
            (Pipe::Mfx, 0) => Self::Mpeg2,
            (Pipe::Mfx, 1) => Self::Vc1,
            (Pipe::Mfx, 2) => Self::H264,
            (Pipe::Mfx, 3) => Self::Jpeg,
            (Pipe::Mfx, 5) => Self::Vp8,
            (Pipe::Hcp, 0) => Self::Hevc,
            (Pipe::Hcp, 1) => Self::Vp9,
            (Pipe::Avp, _) => Self::Av1,
            (Pipe::Vvcp, _) => Self::Vvc,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mpeg2 => "MPEG-2",
            Self::Vc1 => "VC-1",
            Self::H264 => "H.264",
            Self::Jpeg => "JPEG",
            Self::Vp8 => "VP8",
            Self::Hevc => "HEVC",
            Self::Vp9 => "VP9",
            Self::Av1 => "AV1",
            Self::Vvc => "VVC",
        }
    }
}

/// What a video engine has been set up to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VideoWork {
    pub codec: Codec,
    pub is_encode: bool,
}

impl VideoWork {
    /// The work that `command` selects, if it is one of those that start a picture.
    pub fn selected_by(command: &Layout, bytes: &[u8]) -> Option<Self> {
        let pipe = Pipe::selected_by(&command.name)?;
        let standard = command.slot(&["Standard Select", "Codec Standard Select"])?;
        Some(Self {
            codec: Codec::numbered(pipe, standard.read(bytes))?,
            is_encode: command.slot(&["Codec Select"])?.is_set(bytes),
        })
    }
}

impl fmt::Display for VideoWork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = if self.is_encode { "encode" } else { "decode" };
        write!(f, "{} {direction}", self.codec.name())
    }
}

/// How far a context has come in its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct VideoProgress {
    pub(super) selected: Option<(Pipe, VideoWork)>,
    /// The slices, tiles or macroblocks so far.
    pub(super) pieces: u8,
}

impl VideoProgress {
    /// A frame's first piece stands for all of it.
    pub fn is_at_first_piece(self) -> bool {
        self.pieces == 1
    }
}

/// Whether the command called `name` codes a piece of a frame.
pub fn is_piece(name: &str) -> bool {
    const PIECES: &[&str] = &[
        "MFD_AVC_BSD_OBJECT",
        "MFD_MPEG2_BSD_OBJECT",
        "MFD_VC1_BSD_OBJECT",
        "MFD_JPEG_BSD_OBJECT",
        "MFD_VP8_BSD_OBJECT",
        "MFD_IT_OBJECT",
        "MFC_AVC_PAK_OBJECT",
        "MFC_MPEG2_PAK_OBJECT",
        "MFC_JPEG_SCAN_OBJECT",
        "MFX_VP8_PAK_OBJECT",
        "HCP_BSD_OBJECT",
        "HCP_PAK_OBJECT",
        "HCP_VP9_PAK_OBJECT",
        "AVP_BSD_OBJECT",
        "AVP_PAK_OBJECT",
        "VVCP_BSD_OBJECT",
        "VDENC_WALKER_STATE",
    ];
    PIECES.contains(&name)
}

/// Whether the command called `name` sets state that frames are coded with.
pub fn is_state(name: &str) -> bool {
    const FAMILIES: [&str; 7] = ["MFX_", "MFD_", "MFC_", "HCP_", "AVP_", "VVCP_", "VDENC_"];
    const ENDINGS: [&str; 3] = ["_STATE", "_PIPE_MODE_SELECT", "_TILE_CODING"];
    FAMILIES.iter().any(|family| name.starts_with(family))
        && ENDINGS.iter().any(|ending| name.ends_with(ending))
        && !name.ends_with("_CONTROL_STATE")
        && !is_piece(name)
}

/// The field that says which of several a command sets, and how many there can be.
pub fn index_field(name: &str) -> Option<(&'static str, usize)> {
    match name {
        "MFX_SURFACE_STATE" | "HCP_SURFACE_STATE" | "AVP_SURFACE_STATE" | "VVCP_SURFACE_STATE" => {
            Some(("Surface ID", 16))
        }
        _ => None,
    }
}
