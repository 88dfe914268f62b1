//! Definitions, looked up as users name them.
