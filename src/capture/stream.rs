//! A file or pipe that is read once from its start, and unpacked if it is compressed. All that precedes any damage is kept.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::codec::{Compression, Decoder, State, WINDOW_LIMIT};
use super::spool::is_run_of;

const GIB: u64 = 1 << 30;
const CHUNK_SIZE: usize = 256 << 10;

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

    pub(super) fn exceeded(self, read: u64, written: u64, run: u64) -> Option<String> {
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

/// Hears how many bytes of a file or pipe have been read, and of how many where that is known.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(u64, Option<u64>);

pub(super) struct Stream {
    source: Box<dyn BufRead + Send>,
    /// Of the source, unless it is a pipe.
    size: Option<u64>,
    compression: Option<Compression>,
    /// `None` between frames.
    decoder: Option<Decoder>,
    limits: Limits,
    chunk: Vec<u8>,
    read: u64,
    written: u64,
    /// The last byte, and for how long whole chunks have repeated it.
    run: (u8, u64),
    has_ended: bool,
    damage: Option<String>,
}

impl Stream {
    pub fn new(mut source: impl Read + Send + 'static, size: Option<u64>) -> io::Result<Self> {
        let mut head = Vec::new();
        (source.by_ref().take(Compression::MAGIC_SIZE)).read_to_end(&mut head)?;
        Ok(Self {
            compression: Compression::of(&head),
            source: Box::new(BufReader::with_capacity(
                CHUNK_SIZE,
                Cursor::new(head).chain(source),
            )),
            size,
            decoder: None,
            limits: Limits::DEFAULT,
            chunk: vec![0; CHUNK_SIZE],
            read: 0,
            written: 0,
            run: (0, 0),
            has_ended: false,
            damage: None,
        })
    }

    /// The next unpacked bytes, which may be none; `None` at the end. An error is a failed read or a limit.
    pub fn next_chunk(&mut self) -> io::Result<Option<&[u8]>> {
        if self.has_ended {
            return Ok(None);
        }
        let length = match self.compression {
            Some(compression) => self.unpack(compression),
            None => self.copy(),
        };
        self.has_ended |= length.is_err();
        Ok(Some(&self.chunk[..length?]))
    }

    /// Where and why it stopped early, if it is cut or corrupt.
    pub fn damage(&self) -> Option<&str> {
        self.damage.as_deref()
    }

    /// Whether some of what it has given still awaits its checksum.
    pub fn is_within_frame(&self) -> bool {
        self.decoder.is_some() && !self.has_ended
    }

    pub fn is_pipe(&self) -> bool {
        self.size.is_none()
    }

    pub fn report(&self, progress: Progress<'_>) {
        progress(self.read, self.size);
    }

    /// From 0 to 1, unless it is a pipe.
    pub fn share_read(&self) -> Option<f64> {
        Some(self.read as f64 / self.size? as f64)
    }

    fn copy(&mut self) -> io::Result<usize> {
        let length = self.source.read(&mut self.chunk)?;
        self.read += length as u64;
        self.has_ended = length == 0;
        if self.read > self.limits.total {
            let limit = self.limits.total / GIB;
            self.stop(format!("a stream is read only up to {limit} GiB"));
            return Ok(0);
        }
        Ok(length)
    }

    fn unpack(&mut self, compression: Compression) -> io::Result<usize> {
        let mut decoder = match self.decoder.take() {
            Some(decoder) => decoder,
            None => {
                self.read += skip_padding(&mut self.source)?;
                if self.source.fill_buf()?.is_empty() {
                    self.has_ended = true;
                    return Ok(0);
                }
                Decoder::new(compression)?
            }
        };
        let step = decoder.step(self.source.fill_buf()?, &mut self.chunk);
        self.source.consume(step.read);
        self.count(step.read, step.written);
        if let Some(why) = self.limits.exceeded(self.read, self.written, self.run.1) {
            return Err(refusal(compression, &why));
        }
        match step.state {
            State::Running if step.read > 0 || step.written > 0 => self.decoder = Some(decoder),
            State::Running => self.stop(self.describe(compression, "is cut short")),
            State::Corrupt(why) => {
                let mut damage = self.describe(compression, &format!("is corrupt ({why})"));
                // A checksum fails only at the end of all that it covers.
                if self.written > 0 {
                    damage += ", any of which may be wrong";
                }
                self.stop(damage);
            }
            State::WindowTooLarge => {
                let why = format!("it needs a window of more than {} MiB", WINDOW_LIMIT >> 20);
                return Err(refusal(compression, &why));
            }
            State::Ended => {}
        }
        Ok(step.written)
    }

    fn count(&mut self, read: usize, written: usize) {
        self.read += read as u64;
        self.written += written as u64;
        let output = &self.chunk[..written];
        if is_run_of(self.run.0, output) {
            self.run.1 += written as u64;
        } else if let Some(&last) = output.last() {
            self.run = (last, 0);
        }
    }

    fn describe(&self, compression: Compression, damage: &str) -> String {
        describe_damage(compression, damage, self.read, self.written)
    }

    fn stop(&mut self, damage: String) {
        (self.has_ended, self.damage) = (true, Some(damage));
    }
}

pub(super) fn describe_damage(
    compression: Compression,
    damage: &str,
    read: u64,
    written: u64,
) -> String {
    let name = compression.name();
    format!("the {name} stream {damage} at byte {read}, after {written} unpacked bytes")
}

fn refusal(compression: Compression, why: &str) -> io::Error {
    let name = compression.name();
    let message = format!(
        "this {name} stream is over a limit: {why}; if it is a real capture, unpack it first"
    );
    io::Error::new(io::ErrorKind::FileTooLarge, message)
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

    fn unpacked(bytes: &[u8], limits: Limits) -> io::Result<(Vec<u8>, Option<String>)> {
        let mut stream = Stream::new(Cursor::new(bytes.to_vec()), None)?;
        stream.limits = limits;
        let mut output = Vec::new();
        while let Some(chunk) = stream.next_chunk()? {
            output.extend_from_slice(chunk);
        }
        Ok((output, stream.damage))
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
