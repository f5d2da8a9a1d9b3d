//! The hamsters.
