//! `aubscope check`
