//! The line between the recorder and what answers requests.

use std::os::fd::RawFd;

use crate::files::FileId;
use crate::sys::{self, Result};
use crate::uapi::{Layout, Request};

/// Answers requests to a GPU's file. The recorder cannot tell whether this is [`RealKernel`] or the stand-in.
pub trait Kernel {
    fn ioctl(&mut self, call: Call) -> Result<()>;
}

pub struct RealKernel;

impl Kernel for RealKernel {
    fn ioctl(&mut self, call: Call) -> Result<()> {
        sys::ioctl(call.fd, call.request, call.address)
    }
}

/// One `ioctl` on a GPU's file.
#[derive(Clone, Copy)]
pub struct Call {
    pub fd: RawFd,
    pub file: FileId,
    pub request: Request,
    /// Where the argument lies.
    pub address: u64,
}

impl Call {
    /// The argument. As in the kernel, fields that an older caller lacks are zero.
    pub fn argument<T: Layout>(self) -> Result<T> {
        Ok(T::parse(&self.argument_bytes::<T>()?))
    }

    /// Lets `change` fill in the argument's results.
    pub fn answer<T: Layout>(self, change: impl FnOnce(&mut T) -> Result<()>) -> Result<()> {
        let mut bytes = self.argument_bytes::<T>()?;
        let mut argument = T::parse(&bytes);
        change(&mut argument)?;
        argument.store(&mut bytes);
        sys::write_memory(self.address, &bytes[..self.shared_bytes::<T>()])
    }

    /// Makes a request of our own on the same file.
    pub fn ask<T: Layout>(self, kernel: &mut dyn Kernel, number: u8, argument: T) -> Result<T> {
        let mut bytes = argument.to_bytes();
        kernel.ioctl(Self {
            request: Request::read_and_write(number, T::BYTES),
            address: sys::address_of_mut(&mut bytes),
            ..self
        })?;
        Ok(T::parse(&bytes))
    }

    fn argument_bytes<T: Layout>(self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; T::BYTES];
        sys::read_memory(self.address, &mut bytes[..self.shared_bytes::<T>()])?;
        Ok(bytes)
    }

    fn shared_bytes<T: Layout>(self) -> usize {
        self.request.size().min(T::BYTES)
    }
}
