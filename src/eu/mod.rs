//! Runs a kernel on registers and on memory that it is handed.
