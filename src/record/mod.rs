//! Records what a program submits to the GPU.
