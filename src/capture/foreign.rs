//! Files that people take for captures, so that a refusal can say what they are.

use std::fmt;

use memchr::memmem;

use super::codec::Compression;
use super::spool::is_run_of;

/// How far into a file its contents are looked at.
const WINDOW: usize = 4 << 20;

const ELF_MACHINE: usize = 18;
/// `EM_INTELGT`, which Intel's compute compiler gives its binaries.
const INTEL_GPU: [u8; 2] = 205_u16.to_le_bytes();

/// First bytes, what they start, and the command that unpacks it. No command or kernel starts with any of them.
const SIGNATURES: [(&[u8], &str, Option<&str>); 14] = [
    (b"PK\x03\x04", "a zip archive", Some("unzip -p")),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive", Some("7z x -so")),
    (b"Rar!\x1a\x07", "a RAR archive", Some("unrar p -inul")),
    (b"\x04\x22\x4d\x18", "packed with lz4", Some("lz4 -dc")),
    (b"LZIP\x01", "packed with lzip", Some("lzip -dc")),
    (b"\x89PNG\r\n", "a PNG picture", None),
    (b"%PDF-", "a PDF document", None),
    (
        b"RDOC\0\0\0\0",
        "a RenderDoc capture, which holds API calls and no GPU commands",
        None,
    ),
    (
        b"GFXR",
        "a GFXReconstruct capture, which holds API calls and no GPU commands",
        None,
    ),
    (
        b"\x03\x02\x23\x07",
        "a SPIR-V module, which is not yet compiled for a GPU",
        None,
    ),
    (
        b"CTNI",
        "a program of Intel's compute compiler, with headers around its kernels",
        None,
    ),
    (
        b"version https://git-lfs",
        "a Git LFS pointer; `git lfs pull` fetches the file itself",
        None,
    ),
    (
        b"<!DOCTYPE html",
        "a web page, perhaps saved in place of a download",
        None,
    ),
    (
        b"<!doctype html",
        "a web page, perhaps saved in place of a download",
        None,
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreign {
    Elf {
        is_for_gpu: bool,
    },
    Named {
        what: &'static str,
        unpacker: Option<&'static str>,
    },
    /// What was unpacked is packed again, in the format of this name.
    PackedTwice(&'static str),
    CompilerLog,
}

impl Foreign {
    /// What a file certainly is, even where the user says that it is machine code.
    pub(super) fn by_signature(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"\x7fELF") {
            let is_for_gpu = bytes.get(ELF_MACHINE..ELF_MACHINE + 2) == Some(&INTEL_GPU);
            return Some(Self::Elf { is_for_gpu });
        }
        if bytes.get(257..262) == Some(b"ustar") {
            return Some(Self::Named {
                what: "a tar archive",
                unpacker: Some("tar -xOf"),
            });
        }
        if let Some(compression) = Compression::of(bytes) {
            return Some(Self::PackedTwice(compression.name()));
        }
        let mut signatures = SIGNATURES.into_iter();
        let (_, what, unpacker) = signatures.find(|(start, ..)| bytes.starts_with(start))?;
        Some(Self::Named { what, unpacker })
    }

    /// What a file that is no capture looks like.
    pub(super) fn by_contents(bytes: &[u8]) -> Option<Self> {
        let head = &bytes[..bytes.len().min(WINDOW)];
        let holds = |words: &str| memmem::find(head, words.as_bytes()).is_some();
        let named = |what| {
            Some(Self::Named {
                what,
                unpacker: None,
            })
        };
        if matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            named("UTF-16 text; save it as UTF-8")
        } else if head.len() == bytes.len() && is_run_of(0, bytes) {
            named("nothing but zero bytes, as a crash leaves a file that was never written out")
        } else if holds("Native code for ") || holds(" inst, ") && holds(" shader: ") {
            Some(Self::CompilerLog)
        } else if holds("AMDGPU Device Coredump") {
            named("the dump of an AMD GPU")
        } else {
            None
        }
    }

    /// The command that writes what it holds to standard output.
    pub(super) fn unpacker(self) -> Option<&'static str> {
        match self {
            Self::Named { unpacker, .. } => unpacker,
            _ => None,
        }
    }
}

/// The words that follow "it is".
impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Elf { is_for_gpu: true } => f.write_str(
                "an ELF file of GPU kernels; each is a section, which \
                 `llvm-objcopy --dump-section .text.NAME=kernel.bin FILE /dev/null` takes out",
            ),
            Self::Elf { is_for_gpu: false } => f.write_str(
                "an ELF file (a program, library or object), not a capture or bare GPU code",
            ),
            Self::Named { what, .. } => f.write_str(what),
            Self::PackedTwice(name) => {
                write!(
                    f,
                    "packed twice, the inner time with {name}; unpack it once first"
                )
            }
            Self::CompilerLog => f.write_str("a shader compiler's log, which holds no commands"),
        }
    }
}
