//! Writes AUB traces, for the recorder, for `trim` and for tests.
