//! The texels of a surface, as stored and as a picture.

mod blocks;
mod bound;
mod picture;
mod pixels;
mod read;
#[cfg(test)]
mod tests;
mod texels;

pub(crate) use bound::{BoundImage, Choice, Role};
pub(crate) use picture::{Look, Picture, colors};
pub(crate) use read::{Image, Storage};
pub(crate) use texels::{Part, Texels};
