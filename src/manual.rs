//! Runs the manual's Rust examples as doctests.

macro_rules! pages {
    ($($page:ident = $file:literal,)*) => {
        $(#[doc = include_str!(concat!("../docs/", $file))] mod $page {})*
    };
}

pages! {
    bodies = "bodies.md",
    expressions = "expressions.md",
    steps = "steps.md",
    worlds = "worlds.md",
}
