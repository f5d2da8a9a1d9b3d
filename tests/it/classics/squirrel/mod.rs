//! The squirrels.
