//! `aubscope draws`
