//! Passes and frames of the samples.
