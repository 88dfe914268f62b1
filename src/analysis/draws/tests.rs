//! Tests of the descriptions of draws.
