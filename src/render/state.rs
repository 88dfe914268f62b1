//! `aubscope state`
