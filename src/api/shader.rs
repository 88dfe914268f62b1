//! Kernels and their listings.

use std::fmt;

use super::error::Unavailable;
use crate::device::Device;
use crate::isa::Isa;
use crate::{machine, model};

/// One kernel that a draw runs, from [`Draw::shaders`](super::Draw::shaders).
///
/// All that needs its code is `None` if the capture lacks that, and on Gen4 and Gen5, whose code cannot be read.
///
/// ```
/// # use aubscope::{Capture, Decoder};
/// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
/// let shader = &decoder.draw(3).ok_or("no such draw")?.shaders()[1];
/// assert_eq!((shader.stage(), shader.simd(), shader.instructions()), ("fragment", Some(8), Some(37)));
///
/// let listing = aubscope::disassemble(decoder.capture().device(), shader.code().ok_or("not captured")?)?;
/// assert_eq!(Some(listing), shader.listing());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Shader(pub(super) model::Shader);

impl Shader {
    fn kernel(&self) -> Option<&machine::Kernel> {
        self.0.kernel.as_deref()
    }

    /// Such as `vertex`, `fragment` or `compute`.
    pub fn stage(&self) -> &'static str {
        self.0.stage.name()
    }

    /// The lanes of a thread; `None` for a vec4 kernel, or if the capture does not tell.
    pub fn simd(&self) -> Option<u8> {
        self.0.width.simd()
    }

    /// Its GPU address.
    pub fn address(&self) -> u64 {
        self.0.address
    }

    /// Its machine code, through the end of thread.
    pub fn code(&self) -> Option<&[u8]> {
        Some(self.kernel()?.code())
    }

    /// The 40 hex digits that Mesa's compiler logs for it.
    pub fn sha1(&self) -> Option<String> {
        Some(self.kernel()?.sha1().to_string())
    }

    /// Its instructions, counted as Mesa's compiler counts them.
    pub fn instructions(&self) -> Option<usize> {
        Some(self.kernel()?.statistics().instructions)
    }

    /// Its disassembly.
    pub fn listing(&self) -> Option<String> {
        Some(String::from_utf8_lossy(self.kernel()?.listing()).into_owned())
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} shader at {:#x}", self.stage(), self.address())
    }
}

/// The listing of all of `code`. Bytes that are no instruction get a line that says so.
///
/// # Errors
///
/// On Gen4 and Gen5, whose code cannot be read.
pub fn disassemble(device: Device, code: &[u8]) -> Result<String, Unavailable> {
    let too_old = || {
        Unavailable::because(format_args!(
            "{} kernels cannot be read",
            device.generation()
        ))
    };
    let mut listing = Vec::new();
    Isa::for_device(device)
        .ok_or_else(too_old)?
        .write_listing(code, &mut listing);
    Ok(String::from_utf8_lossy(&listing).into_owned())
}
