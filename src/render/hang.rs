//! `aubscope hang`
