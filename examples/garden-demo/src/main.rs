//! The garden in 3D.

fn main() {}
