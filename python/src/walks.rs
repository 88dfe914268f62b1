//! Iterators that keep their capture alive.

use std::sync::{Arc, Mutex, PoisonError};

use aubscope::{Command, Decoder, Event, Fault, Walker};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use self_cell::self_cell;
use serde::Serialize;
use serde_json::{Value, json};

/// A row, and whether it is that of a fault.
type Step = Option<(String, bool)>;
type DrawWalker<'d> = aubscope::Draws<'d>;

self_cell!(
    struct CommandCell {
        owner: Arc<Decoder>,
        #[not_covariant]
        dependent: Walker,
    }
);

self_cell!(
    struct DrawCell {
        owner: Arc<Decoder>,
        #[not_covariant]
        dependent: DrawWalker,
    }
);

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyValueError::new_err(error.to_string()))
}

pub fn fault_row(fault: &Fault) -> Value {
    json!({
        "message": fault.to_string(),
        "is_error": fault.is_error(),
        "submission": fault.submission(),
        "address": fault.address().map(|address| format!("{address:#x}")),
    })
}

fn fault_step(fault: &Fault) -> PyResult<Step> {
    Ok(Some((fault_row(fault).to_string(), true)))
}

fn command_step(command: &Command<'_>) -> PyResult<Step> {
    let dwords = Vec::from_iter(command.dwords());
    Ok(Some((to_json(&(command, dwords))?, false)))
}

#[pyclass(frozen, module = "aubscope._native")]
pub struct Commands(Mutex<CommandCell>);

impl Commands {
    pub fn of(decoder: Arc<Decoder>) -> Self {
        Self(CommandCell::new(decoder, |decoder| decoder.events()).into())
    }
}

#[pymethods]
impl Commands {
    fn step(&self) -> PyResult<Step> {
        let mut cell = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cell.with_dependent_mut(|_, walker| {
            let step = walker.find_map(|event| match event {
                Event::Command(command) => Some(command_step(&command)),
                Event::Fault(fault) => Some(fault_step(&fault)),
                _ => None,
            });
            step.unwrap_or(Ok(None))
        })
    }
}

#[pyclass(frozen, module = "aubscope._native")]
pub struct Draws(Mutex<DrawCell>);

impl Draws {
    pub fn of(decoder: Arc<Decoder>) -> Self {
        Self(DrawCell::new(decoder, |decoder| decoder.draws()).into())
    }
}

#[pymethods]
impl Draws {
    fn step(&self) -> PyResult<Step> {
        let mut cell = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cell.with_dependent_mut(|_, draws| match draws.next() {
            Some(Ok(draw)) => Ok(Some((to_json(&draw)?, false))),
            Some(Err(fault)) => fault_step(&fault),
            None => Ok(None),
        })
    }
}
