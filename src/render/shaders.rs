//! `aubscope shaders`
