//! Surfaces: their state, formats, tilings and layout.
