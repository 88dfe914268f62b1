//! The terminal browser: keys and screens.
