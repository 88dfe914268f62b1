//! The texels of a surface, as stored and as a picture.

mod blocks;
mod picture;
mod pixels;
#[cfg(test)]
mod tests;
mod texels;

pub(crate) use picture::{Look, Picture, PictureError};
pub(crate) use texels::{Gap, Part, TexelError, Texels};
