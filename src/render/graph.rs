//! `aubscope graph`
