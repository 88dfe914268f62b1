//! `aubscope info`
