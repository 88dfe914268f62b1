//! `aubscope report`
