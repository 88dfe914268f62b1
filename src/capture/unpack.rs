//! Streaming gzip, zstd, xz and bzip2, keeping all that precedes any damage.
//!
//! The libraries' `Read` adapters drop the output of the call that fails, so their decoders
//! are stepped directly.

use std::io::{self, BufRead, Write};

use flate2::{Decompress, FlushDecompress};
use zstd::zstd_safe::{self, DCtx, DParameter, InBuffer, OutBuffer};

use super::spool::is_run_of;

const GIB: u64 = 1 << 30;
const CHUNK_SIZE: usize = 256 << 10;
/// The most memory that a decoder's window may occupy.
const WINDOW_LIMIT: usize = 512 << 20;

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

/// What tells a large capture from a decompression bomb.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) total: u64,
    /// Output of any ratio is allowed up to this size.
    free: u64,
    /// Beyond `free`, the most bytes that one compressed byte may yield.
    ratio: u64,
    /// The longest run of one byte value. Captures have a header at least this often.
    run: u64,
}

impl Limits {
    pub(super) const DEFAULT: Self = Self {
        total: 256 * GIB,
        free: 4 * GIB,
        ratio: 10_000,
        run: GIB / 2,
    };

    fn exceeded(self, read: u64, written: u64, run: u64) -> Option<String> {
        if written > self.total {
            Some(format!("it unpacks to more than {} GiB", self.total / GIB))
        } else if written > self.free && written / self.ratio > read {
            Some(format!(
                "it unpacks to over {} GiB at more than {}:1",
                self.free / GIB,
                self.ratio
            ))
        } else if run > self.run {
            Some(format!(
                "it repeats one byte for more than {} MiB",
                self.run >> 20
            ))
        } else {
            None
        }
    }
}

enum State {
    Running,
    Ended,
    Corrupt(String),
    WindowTooLarge,
}

struct Step {
    read: usize,
    written: usize,
    state: State,
}

/// Decodes one gzip member, zstd frame, or xz or bzip2 stream.
enum Decoder {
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
    fn new(compression: Compression) -> io::Result<Self> {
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

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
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

/// Unpacks `source` into `sink`. If it is cut or corrupt, says where and why it stopped.
pub(super) fn unpack(
    compression: Compression,
    limits: Limits,
    source: &mut dyn BufRead,
    sink: &mut dyn Write,
) -> io::Result<Option<String>> {
    let name = compression.name();
    let refusal = |why: String| {
        let message = format!(
            "this {name} stream is over a limit: {why}; if it is a real capture, unpack it first"
        );
        io::Error::new(io::ErrorKind::FileTooLarge, message)
    };
    let mut decoder = Decoder::new(compression)?;
    let mut chunk = vec![0; CHUNK_SIZE];
    let (mut read, mut written) = (0_u64, 0_u64);
    let (mut run_value, mut run) = (0_u8, 0_u64);
    loop {
        let step = decoder.step(source.fill_buf()?, &mut chunk);
        source.consume(step.read);
        let output = &chunk[..step.written];
        sink.write_all(output)?;
        read += step.read as u64;
        written += step.written as u64;
        if is_run_of(run_value, output) {
            run += step.written as u64;
        } else if let Some(&last) = output.last() {
            (run_value, run) = (last, 0);
        }
        if let Some(why) = limits.exceeded(read, written, run) {
            return Err(refusal(why));
        }
        let is_corrupt = matches!(step.state, State::Corrupt(_));
        let damage = match step.state {
            State::Running if step.read > 0 || step.written > 0 => continue,
            State::Running => "is cut short".to_owned(),
            State::Corrupt(why) => format!("is corrupt ({why})"),
            State::WindowTooLarge => {
                return Err(refusal(format!(
                    "it needs a window of more than {} MiB",
                    WINDOW_LIMIT >> 20
                )));
            }
            State::Ended => {
                read += skip_padding(source)?;
                if source.fill_buf()?.is_empty() {
                    return Ok(None);
                }
                decoder = Decoder::new(compression)?;
                continue;
            }
        };
        // A checksum fails only at the end of all that it covers.
        let doubt = if is_corrupt && written > 0 {
            ", any of which may be wrong"
        } else {
            ""
        };
        return Ok(Some(format!(
            "the {name} stream {damage} at byte {read}, after {written} unpacked bytes{doubt}"
        )));
    }
}

/// Skips the zeros that xz allows between streams and that block devices leave at the end.
fn skip_padding(source: &mut dyn BufRead) -> io::Result<u64> {
    let mut skipped = 0;
    loop {
        let zeros = source
            .fill_buf()?
            .iter()
            .take_while(|&&byte| byte == 0)
            .count();
        if zeros == 0 {
            return Ok(skipped);
        }
        source.consume(zeros);
        skipped += zeros as u64;
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    const ALL: [Compression; 4] = [
        Compression::Gzip,
        Compression::Zstd,
        Compression::Xz,
        Compression::Bzip2,
    ];

    fn packed(compression: Compression, bytes: &[u8]) -> Vec<u8> {
        let mut encoder: Box<dyn Read> = match compression {
            Compression::Gzip => Box::new(flate2::read::GzEncoder::new(
                bytes,
                flate2::Compression::fast(),
            )),
            Compression::Xz => Box::new(liblzma::read::XzEncoder::new(bytes, 0)),
            Compression::Bzip2 => Box::new(bzip2::read::BzEncoder::new(
                bytes,
                bzip2::Compression::fast(),
            )),
            Compression::Zstd => {
                let mut encoder = zstd::stream::read::Encoder::new(bytes, 1).unwrap();
                encoder.include_checksum(true).unwrap();
                Box::new(encoder)
            }
        };
        let mut packed = Vec::new();
        encoder.read_to_end(&mut packed).unwrap();
        packed
    }

    fn unpacked(mut bytes: &[u8], limits: Limits) -> io::Result<(Vec<u8>, Option<String>)> {
        let mut output = Vec::new();
        let cut = unpack(
            Compression::of(bytes).unwrap(),
            limits,
            &mut bytes,
            &mut output,
        )?;
        Ok((output, cut))
    }

    fn sample() -> Vec<u8> {
        (0..150_000_u32)
            .flat_map(|n| (n / 3).to_le_bytes())
            .collect()
    }

    #[test]
    fn members_are_joined_and_padding_is_ignored() {
        for compression in ALL {
            let file = [
                packed(compression, b"one "),
                packed(compression, b"two"),
                vec![0; 8],
            ]
            .concat();
            assert_eq!(
                unpacked(&file, Limits::DEFAULT).unwrap(),
                (b"one two".to_vec(), None)
            );
        }
    }

    #[test]
    fn zstd_may_open_with_a_skippable_frame_and_declare_a_long_window() {
        let skippable = [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 9, 9];
        // A 1 GiB window, then one raw block.
        let frame = [
            0x28,
            0xb5,
            0x2f,
            0xfd,
            0,
            20 << 3,
            2 << 3 | 1,
            0,
            0,
            b'h',
            b'i',
        ];
        let file = [&skippable[..], &frame].concat();
        assert_eq!(
            unpacked(&file, Limits::DEFAULT).unwrap(),
            (b"hi".to_vec(), None)
        );
    }

    #[test]
    fn a_cut_stream_yields_what_came_before() {
        let sample = sample();
        for compression in ALL {
            let file = packed(compression, &sample);
            let (output, cut) = unpacked(&file[..file.len() * 3 / 4], Limits::DEFAULT).unwrap();
            assert!(output.len() > sample.len() / 2 && sample.starts_with(&output));
            assert!(cut.unwrap().contains("cut short"));
        }
    }

    #[test]
    fn a_bad_trailer_loses_no_data() {
        for compression in ALL {
            let mut file = packed(compression, b"all of it");
            *file.last_mut().unwrap() ^= 0x80;
            let (output, cut) = unpacked(&file, Limits::DEFAULT).unwrap();
            assert_eq!(output, b"all of it");
            assert!(cut.unwrap().contains("corrupt"));
        }
    }

    #[test]
    fn each_limit_refuses() {
        let file = packed(Compression::Zstd, &vec![7; 4 << 20]);
        assert!(unpacked(&file, Limits::DEFAULT).is_ok());
        for limits in [
            Limits {
                total: 1 << 20,
                ..Limits::DEFAULT
            },
            Limits {
                free: 1 << 20,
                ..Limits::DEFAULT
            },
            Limits {
                run: 1 << 20,
                ..Limits::DEFAULT
            },
        ] {
            assert_eq!(
                unpacked(&file, limits).unwrap_err().kind(),
                io::ErrorKind::FileTooLarge
            );
        }
    }
}
