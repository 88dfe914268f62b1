//! The decoders of gzip, zstd, xz and bzip2, behind one interface.
//!
//! The libraries' `Read` adapters drop the output of the call that fails, so their decoders
//! are stepped directly.

use std::io;

use flate2::{Decompress, FlushDecompress};
use zstd::zstd_safe::{self, DCtx, DParameter, InBuffer, OutBuffer};

/// The most memory that a decoder's window may occupy.
pub(super) const WINDOW_LIMIT: usize = 512 << 20;
/// In zstd's seekable format, these open and close the table of frames that ends the file.
pub(super) const SEEK_TABLE_MAGIC: u32 = 0x184d_2a5e;
pub(super) const SEEKABLE_MAGIC: u32 = 0x8f92_eab1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Compression {
    /// How many leading bytes [`Self::of`] needs.
    pub(super) const MAGIC_SIZE: u64 = 6;

    pub(super) fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, 0x08, ..] => Some(Self::Gzip),
            // A zstd file may open with a skippable frame, as pzstd's do.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', ..] => Some(Self::Bzip2),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
        }
    }
}

pub(super) enum State {
    Running,
    Ended,
    Corrupt(String),
    WindowTooLarge,
}

pub(super) struct Step {
    pub read: usize,
    pub written: usize,
    pub state: State,
}

/// Decodes one gzip member, zstd frame, or xz or bzip2 stream.
pub(super) enum Decoder {
    Gzip(Decompress),
    Zstd {
        context: DCtx<'static>,
        wanted: usize,
        written: usize,
    },
    Xz(liblzma::stream::Stream),
    Bzip2(bzip2::Decompress),
}

impl Decoder {
    pub fn new(compression: Compression) -> io::Result<Self> {
        Ok(match compression {
            Compression::Gzip => Self::Gzip(Decompress::new_gzip(15)),
            Compression::Zstd => {
                let mut context = DCtx::create();
                // `--long=31` declares 2 GiB, but only the part that output reaches is touched.
                context
                    .set_parameter(DParameter::WindowLogMax(if usize::BITS < 64 {
                        30
                    } else {
                        31
                    }))
                    .map_err(|code| io::Error::other(zstd_safe::get_error_name(code)))?;
                Self::Zstd {
                    context,
                    wanted: 1,
                    written: 0,
                }
            }
            // The dictionary is not quite all of the decoder's memory.
            Compression::Xz => Self::Xz(liblzma::stream::Stream::new_stream_decoder(
                WINDOW_LIMIT as u64 + (1 << 20),
                0,
            )?),
            Compression::Bzip2 => Self::Bzip2(bzip2::Decompress::new(false)),
        })
    }

    pub fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let (read, written, state) = match self {
            Self::Gzip(stream) => {
                let before = (stream.total_in(), stream.total_out());
                let state = match stream.decompress(input, output, FlushDecompress::None) {
                    Ok(flate2::Status::StreamEnd) => State::Ended,
                    Ok(_) => State::Running,
                    Err(error) => State::Corrupt(error.to_string()),
                };
                (
                    (stream.total_in() - before.0) as usize,
                    (stream.total_out() - before.1) as usize,
                    state,
                )
            }
            Self::Zstd {
                context,
                wanted,
                written,
            } => {
                // One block at a time, since zstd reports no output from a call that fails.
                let mut input = InBuffer::around(&input[..input.len().min(*wanted)]);
                let mut output = OutBuffer::around(output);
                let result = context.decompress_stream(&mut output, &mut input);
                *written = written.saturating_add(output.pos());
                let state = match result {
                    Ok(0) => State::Ended,
                    Ok(_) if *written > WINDOW_LIMIT && context.sizeof() > WINDOW_LIMIT * 9 / 8 => {
                        State::WindowTooLarge
                    }
                    Ok(hint) => {
                        *wanted = hint;
                        State::Running
                    }
                    Err(code) => State::Corrupt(zstd_safe::get_error_name(code).to_owned()),
                };
                (input.pos(), output.pos(), state)
            }
            Self::Xz(stream) => {
                let before = (stream.total_in(), stream.total_out());
                let state = match stream.process(input, output, liblzma::stream::Action::Run) {
                    Ok(liblzma::stream::Status::StreamEnd) => State::Ended,
                    Ok(_) => State::Running,
                    Err(liblzma::stream::Error::MemLimit) => State::WindowTooLarge,
                    Err(error) => State::Corrupt(error.to_string()),
                };
                (
                    (stream.total_in() - before.0) as usize,
                    (stream.total_out() - before.1) as usize,
                    state,
                )
            }
            Self::Bzip2(stream) => {
                let before = (stream.total_in(), stream.total_out());
                let state = match stream.decompress(input, output) {
                    Ok(bzip2::Status::StreamEnd) => State::Ended,
                    Ok(_) => State::Running,
                    Err(error) => State::Corrupt(error.to_string()),
                };
                (
                    (stream.total_in() - before.0) as usize,
                    (stream.total_out() - before.1) as usize,
                    state,
                )
            }
        };
        Step {
            read,
            written,
            state,
        }
    }
}
