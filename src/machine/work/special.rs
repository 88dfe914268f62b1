//! Work for the video engine, and dispatches that trace rays.

use super::view::Work;
use crate::hw::DrawKind;
use crate::hw::video::{VideoFields, VideoFrame};

impl Work<'_, '_> {
    /// `None` for other work.
    pub fn video_frame(&self) -> Option<VideoFrame> {
        let unsigned = |address| self.memory.masked(address);
        let frame = || {
            self.fields(VideoFields::bind)
                .frame(self.state.pipeline, &self.state, unsigned)
        };
        (self.kind() == Some(DrawKind::Video)).then(frame)
    }

    /// Whether it is a dispatch whose threads start the shaders of a ray tracing pipeline.
    #[inline]
    pub fn traces_rays(&self) -> bool {
        let fields = self.meaning.work.as_ref();
        fields.is_some_and(|fields| fields.traces_rays(&self.command.bytes))
    }
}
