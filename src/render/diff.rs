//! `aubscope diff`
