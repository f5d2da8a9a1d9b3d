//! Loading worlds, expressions, and the command line.
