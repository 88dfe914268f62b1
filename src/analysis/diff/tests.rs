//! Tests of the comparison of captures.
