//! Where records go: a plain file, or one in zstd's seekable format.

use std::io::{self, Write};
use std::path::Path;

use zstd::bulk::Compressor;

/// A frame ends with the first record that fills this. A reader unpacks one whole frame to get at any byte of it.
const FRAME_BYTES: usize = 2 << 20;
/// Fast enough not to hold up the traced program.
const LEVEL: i32 = 3;
const SEEK_TABLE_MAGIC: u32 = 0x184d_2a5e;
const SEEKABLE_MAGIC: u32 = 0x8f92_eab1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Plain,
    Zstd,
}

impl Packing {
    /// What a file's name asks for.
    pub fn for_path(path: &Path) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("zst" | "zstd") => Ok(Self::Zstd),
            Some("gz" | "xz" | "bz2") => Err(io::Error::other(
                "a trace is written plain or with zstd; end its name in .aub or .aub.zst",
            )),
            _ => Ok(Self::Plain),
        }
    }
}

pub(crate) struct Sink<W> {
    out: W,
    compressor: Option<Compressor<'static>>,
    /// The records of the frame to come.
    pending: Vec<u8>,
    /// The packed and unpacked size of each frame so far.
    frames: Vec<[u32; 2]>,
}

impl<W: Write> Sink<W> {
    pub fn new(out: W, packing: Packing) -> io::Result<Self> {
        let compressor = match packing {
            Packing::Plain => None,
            Packing::Zstd => {
                let mut compressor = Compressor::new(LEVEL)?;
                compressor.include_checksum(true)?;
                Some(compressor)
            }
        };
        Ok(Self {
            out,
            compressor,
            pending: Vec::new(),
            frames: Vec::new(),
        })
    }

    /// Takes all of `records`, which must be whole ones.
    pub fn take(&mut self, records: &mut Vec<u8>) -> io::Result<()> {
        self.pending.append(records);
        if self.pending.len() >= FRAME_BYTES {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Ends the frame. The file is then a whole trace as it stands, but for the seek table.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.compressor {
            Some(compressor) if !self.pending.is_empty() => {
                let frame = compressor.compress(&self.pending)?;
                self.out.write_all(&frame)?;
                self.frames
                    .push([frame.len() as u32, self.pending.len() as u32]);
            }
            _ => self.out.write_all(&self.pending)?,
        }
        self.pending.clear();
        self.out.flush()
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        if self.compressor.is_some() {
            self.out.write_all(&seek_table(&self.frames))?;
        }
        Ok(self.out)
    }
}

/// A frame that zstd skips. Its entries need no checksums, since each frame has its own.
fn seek_table(frames: &[[u32; 2]]) -> Vec<u8> {
    const NO_CHECKSUMS: u8 = 0;
    let mut table = super::records::to_bytes(frames.as_flattened());
    table.extend((frames.len() as u32).to_le_bytes());
    table.push(NO_CHECKSUMS);
    table.extend(SEEKABLE_MAGIC.to_le_bytes());
    [
        super::records::to_bytes(&[SEEK_TABLE_MAGIC, table.len() as u32]),
        table,
    ]
    .concat()
}
