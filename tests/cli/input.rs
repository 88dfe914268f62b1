//! Inputs of every kind, and what happens to damaged ones.
