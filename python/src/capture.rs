//! An open capture. A draw borrows from it, which Python cannot express, so each question names its draw by number.

use std::path::PathBuf;
use std::sync::Arc;

use aubscope::{Answer, Decoder, Device, Draw, LoadOptions, OpenOptions, Source};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::CaptureError;
use crate::data::{self, Surface, unavailable, unknown};
use crate::walks::{Commands, Draws, fault_row, to_json};

#[pyclass(frozen, module = "aubscope._native")]
pub struct Capture(Arc<Decoder>);

fn unreadable(error: impl ToString) -> PyErr {
    CaptureError::new_err(error.to_string())
}

fn answer_json(answer: &Answer<impl Serialize>) -> PyResult<String> {
    to_json(&(
        &answer.items,
        Vec::from_iter(answer.faults.iter().map(fault_row)),
    ))
}

impl Capture {
    fn find(&self, number: u64) -> PyResult<Draw<'_>> {
        let absent = || {
            PyIndexError::new_err(format!(
                "{}: there is no draw {number}",
                self.0.capture().name()
            ))
        };
        self.0.draw(number).ok_or_else(absent)
    }
}

// The methods that may walk far or run shaders let other Python threads go on meanwhile.
#[pymethods]
impl Capture {
    #[new]
    fn open(
        py: Python<'_>,
        path: PathBuf,
        xml: Vec<PathBuf>,
        platform: Option<&str>,
        raw: Option<u64>,
        execute: bool,
    ) -> PyResult<Self> {
        let mut options = OpenOptions::new();
        if let Some(platform) = platform {
            let device = platform.parse::<Device>();
            options =
                options.device(device.map_err(|error| PyValueError::new_err(error.to_string()))?);
        }
        if let Some(address) = raw {
            options = options.bare_batch(address);
        }
        py.detach(|| {
            let capture = options.open(path).map_err(unreadable)?;
            let mut loading = LoadOptions::new().installed_driver(true);
            if let Some(folder) = dirs::cache_dir() {
                loading = loading.cache_folder(folder.join("aubscope"));
            }
            let sources = Vec::from_iter(xml.into_iter().map(Source::from));
            let definitions = loading
                .load(capture.device().generation(), &sources)
                .map_err(unreadable)?;
            let decoder = Decoder::with_definitions(capture, definitions);
            Ok(Self(Arc::new(if execute {
                decoder
            } else {
                decoder.without_execution()
            })))
        })
    }

    fn describe(&self) -> PyResult<String> {
        let (capture, definitions) = (self.0.capture(), self.0.definitions());
        to_json(&json!({
            "name": capture.name(),
            "device": capture.device().name(),
            "generation": capture.device().generation().to_string(),
            "definitions": definitions.source().to_string(),
            "warnings": definitions.warnings(),
        }))
    }

    fn verify(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| Some(fault_row(&self.0.capture().verify().err()?).to_string()))
    }

    fn commands(&self) -> Commands {
        Commands::of(self.0.clone())
    }

    fn draws(&self) -> Draws {
        Draws::of(self.0.clone())
    }

    fn draw(&self, py: Python<'_>, number: u64) -> PyResult<String> {
        py.detach(|| to_json(&self.find(number)?))
    }

    fn passes(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| answer_json(&self.0.passes()))
    }

    /// With the rows comes each one's surface, or `None` for a buffer.
    fn resources(&self, py: Python<'_>) -> PyResult<(String, Vec<Option<Surface>>)> {
        py.detach(|| {
            let answer = self.0.resources();
            let surfaces = answer
                .items
                .iter()
                .map(|resource| resource.surface().map(Surface));
            Ok((answer_json(&answer)?, surfaces.collect()))
        })
    }

    fn check(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| answer_json(&self.0.check()))
    }

    fn hangs(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| answer_json(&self.0.hangs()))
    }

    /// With the rows comes whether some state was not compared.
    fn diff(&self, py: Python<'_>, other: &Self) -> PyResult<(String, bool)> {
        py.detach(|| {
            let comparison = self.0.diff(&other.0);
            let faults = Vec::from_iter(comparison.faults.iter().flatten().map(fault_row));
            Ok((
                to_json(&(&comparison.differences, faults))?,
                comparison.has_gaps,
            ))
        })
    }

    fn state(&self, py: Python<'_>, draw: u64) -> PyResult<String> {
        py.detach(|| to_json(&self.find(draw)?.state()))
    }

    fn shaders(&self, py: Python<'_>, draw: u64) -> PyResult<Vec<(String, Option<Vec<u8>>)>> {
        py.detach(|| {
            let describe = |shader: &aubscope::Shader| {
                let row = json!({
                    "stage": shader.stage(),
                    "simd": shader.simd(),
                    "address": format!("{:#x}", shader.address()),
                    "sha1": shader.sha1(),
                    "instructions": shader.instructions(),
                });
                (row.to_string(), shader.code().map(Vec::from))
            };
            Ok(self.find(draw)?.shaders().iter().map(describe).collect())
        })
    }

    fn disassemble(&self, code: &[u8]) -> PyResult<String> {
        aubscope::disassemble(self.0.capture().device(), code).map_err(unavailable)
    }

    fn bindings(&self, py: Python<'_>, draw: u64) -> PyResult<Vec<(String, Option<Surface>)>> {
        py.detach(|| {
            Ok(self
                .find(draw)?
                .bindings()
                .iter()
                .map(data::binding)
                .collect())
        })
    }

    fn may_bind_more(&self, py: Python<'_>, draw: u64) -> PyResult<bool> {
        py.detach(|| Ok(self.find(draw)?.may_bind_more()))
    }

    fn memory(
        &self,
        py: Python<'_>,
        address: u64,
        size: usize,
        draw: Option<u64>,
        after: bool,
    ) -> PyResult<Vec<u8>> {
        py.detach(|| {
            let contents = self
                .memory_at(address, draw, after)?
                .read(address, size)
                .map_err(unavailable)?;
            Ok(contents.known().map_err(unknown)?.to_vec())
        })
    }

    /// `part` is the level, the layer and the sample.
    fn texels(
        &self,
        py: Python<'_>,
        surface: &Surface,
        part: [u32; 3],
        draw: Option<u64>,
        after: bool,
    ) -> PyResult<data::Texels> {
        let [level, layer, sample] = part;
        py.detach(|| {
            let mut memory = self.memory_at(surface.0.address(), draw, after)?;
            Ok(data::Texels(
                memory
                    .texels(&surface.0, level, layer, sample)
                    .map_err(unavailable)?,
            ))
        })
    }

    fn vertices(
        &self,
        py: Python<'_>,
        draw: u64,
        instance: Option<u32>,
    ) -> PyResult<data::Vertices> {
        py.detach(|| data::vertices(&self.find(draw)?, instance))
    }

    fn shapes(
        &self,
        py: Python<'_>,
        draw: u64,
        instance: Option<u32>,
        position: Option<u32>,
    ) -> PyResult<data::Shapes> {
        py.detach(|| {
            let shapes = self
                .find(draw)?
                .mesh()
                .and_then(|mut mesh| mesh.shapes(instance, position));
            Ok(data::shapes(&shapes.map_err(unavailable)?))
        })
    }
}

impl Capture {
    fn memory_at(
        &self,
        address: u64,
        draw: Option<u64>,
        after: bool,
    ) -> PyResult<aubscope::Memory<'_>> {
        match (draw, after) {
            (Some(draw), false) => Ok(self.find(draw)?.memory()),
            (Some(draw), true) => Ok(self.find(draw)?.memory_after()),
            (None, true) => Err(PyValueError::new_err("`after` needs a draw")),
            (None, false) => self
                .0
                .last_memory_at(address)
                .ok_or_else(|| unavailable("the capture has no submission")),
        }
    }
}
