//! The three ways to an outcome agree.
