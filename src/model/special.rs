//! What only some draws have: a kernel's name, a number of rays or a video frame.

use std::sync::Arc;

use super::kernel_names::kernel_name;
use super::rays::RayDispatch;
use crate::hw::DrawKind;
use crate::hw::video::VideoFrame;
use crate::machine::{Dword, Unknown, Work};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    Kernel(Arc<str>),
    /// The launch size.
    Rays([Dword; 3]),
    Video(VideoFrame),
}

impl Special {
    #[inline]
    pub fn of(work: &mut Work<'_, '_>) -> Option<Box<Self>> {
        let special = match work.kind()? {
            DrawKind::Video => Self::Video(work.video_frame()?),
            DrawKind::Dispatch if work.traces_rays() => {
                let size = RayDispatch::of(work).and_then(|dispatch| dispatch.launch_size(work));
                Self::Rays(size.unwrap_or_else(|| {
                    std::array::from_fn(|_| Dword::unknown(Unknown::NoRayGlobals))
                }))
            }
            DrawKind::Dispatch => Self::Kernel(kernel_name(work)?),
            _ => return None,
        };
        Some(Box::new(special))
    }
}
