//! A kernel's name, a number of rays or a video frame, as a part of a draw's row and of its JSON.

use serde::ser::SerializeMap;
use serde_json::json;

use super::Text;
use super::json::Hex;
use crate::hw::Size;
use crate::hw::video::VideoFrame;
use crate::hw::video::VideoRole;
use crate::machine::Dword;
use crate::model::special::Special;
use crate::text::counted;

/// The words that go before a dispatch's groups, or all that is said of a frame.
pub(super) fn write_words(special: &Special, out: &mut Vec<u8>) {
    match special {
        Special::Kernel(name) => _ = out.str(name).str(", "),
        Special::Rays(size) => {
            let axis = |axis: &Dword| axis.known().map_or("?".into(), |rays| rays.to_string());
            out.str(&size.each_ref().map(axis).join("x")).str(" rays, ");
        }
        Special::Video(frame) => write_frame(frame, out),
    }
}

fn write_frame(frame: &VideoFrame, out: &mut Vec<u8>) {
    match frame.work {
        Some(work) => out.display(work),
        None => out.str("unknown codec"),
    };
    if let Some(Size { width, height }) = frame.size {
        out.display(format_args!(", {width}x{height}"));
    }
    let with_role = |role| {
        frame
            .buffers
            .iter()
            .filter(move |buffer| buffer.role == role)
    };
    for (words, roles) in [
        (" from ", [VideoRole::StreamIn, VideoRole::Source]),
        (" to ", [VideoRole::StreamOut, VideoRole::Picture]),
    ] {
        if let Some(buffer) = roles.into_iter().flat_map(with_role).next() {
            out.str(words).hex(buffer.address);
        }
    }
    if let references @ 1.. = with_role(VideoRole::Reference).count() {
        out.str(", ").str(&counted(references as u64, "reference"));
    }
}

pub(super) fn add_keys<M: SerializeMap>(
    special: Option<&Special>,
    map: &mut M,
) -> Result<(), M::Error> {
    let (mut kernel, mut launch) = (None, None);
    match special {
        Some(Special::Kernel(name)) => kernel = Some(name),
        Some(Special::Rays(size)) => launch = Some(size.each_ref().map(Dword::known)),
        Some(Special::Video(frame)) => add_frame(frame, map)?,
        None => {}
    }
    map.serialize_entry("kernel", &kernel)?;
    map.serialize_entry("launch", &launch)
}

fn add_frame<M: SerializeMap>(frame: &VideoFrame, map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry("codec", &frame.work.map(|work| work.codec.name()))?;
    map.serialize_entry("encodes", &frame.work.map(|work| work.is_encode))?;
    map.serialize_entry("size", &frame.size.map(|size| [size.width, size.height]))?;
    let surfaces = frame.buffers.iter().map(|buffer| {
        json!({
            "role": buffer.role.name(),
            "address": Hex(buffer.address),
            "bytes": buffer.bytes,
            "format": buffer.image.map(|image| image.format.to_string()),
        })
    });
    map.serialize_entry("surfaces", &Vec::from_iter(surfaces))
}
