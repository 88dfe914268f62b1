//! What a set of changes says as a whole.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::{Data, Median, Statistics};

const CONFIDENCE: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Spread {
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub median: f64,
}

impl Spread {
    pub(super) fn of(values: Vec<f64>) -> Option<Self> {
        (!values.is_empty()).then(|| Self {
            min: Statistics::min(&values),
            max: Statistics::max(&values),
            mean: mean(&values),
            median: Data::new(values).median(),
        })
    }
}

/// A sum of whole numbers is exact, and a running mean is not; that shows when 2.125 is rounded.
fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Where the mean of all such changes lies, with 95% confidence, by Student's t.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub(super) fn of(values: &[f64]) -> Option<Self> {
        let count = values.len() as f64;
        let distribution = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
        let error = values.std_dev() / count.sqrt();
        let margin = error * distribution.inverse_cdf((1.0 + CONFIDENCE) / 2.0);
        let mean = mean(values);
        Some(Self {
            low: mean - margin,
            high: mean + margin,
        })
    }

    pub(super) fn spans_zero(self) -> bool {
        self.low < 0.0 && self.high > 0.0
    }

    pub(super) fn is_a_fall(self) -> bool {
        self.low < 0.0
    }
}
