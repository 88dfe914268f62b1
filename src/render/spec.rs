//! `aubscope spec`
