//! Resources of the samples.
