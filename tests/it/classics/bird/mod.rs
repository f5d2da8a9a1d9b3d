//! The bird.
