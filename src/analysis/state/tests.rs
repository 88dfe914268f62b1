//! Tests of the state in force.
