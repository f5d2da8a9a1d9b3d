//! Paths, crowds, sight, and bodies that a game moves.

mod crowds;
