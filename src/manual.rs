//! Runs the manual's Rust examples as doctests.

macro_rules! pages {
    ($($page:ident = $file:literal,)*) => {
        $(#[doc = include_str!(concat!("../docs/", $file))] mod $page {})*
    };
}

pages! {
    behaviours = "behaviours.md",
    bodies = "bodies.md",
    decisions = "decisions.md",
    expressions = "expressions.md",
    extending = "extending.md",
    reflexes = "reflexes.md",
    shocks = "shocks.md",
    stage = "stage.md",
    steps = "steps.md",
    worlds = "worlds.md",
}
