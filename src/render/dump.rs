//! `aubscope dump`
