//! Runs the manual's Rust examples as doctests.

macro_rules! pages {
    ($($page:ident = $file:literal,)*) => {
        $(#[doc = include_str!(concat!("../docs/", $file))] mod $page {})*
    };
}

pages! {
    avatars = "avatars.md",
    behaviours = "behaviours.md",
    bodies = "bodies.md",
    command_line = "command-line.md",
    company = "company.md",
    cutscenes = "cutscenes.md",
    decisions = "decisions.md",
    determinism = "determinism.md",
    editors = "editors.md",
    explain = "explain.md",
    expressions = "expressions.md",
    extending = "extending.md",
    feelings = "feelings.md",
    garden = "garden.md",
    limits = "limits.md",
    performance = "performance.md",
    recipes = "recipes.md",
    reflexes = "reflexes.md",
    replicas = "replicas.md",
    saves = "saves.md",
    shocks = "shocks.md",
    stage = "stage.md",
    steps = "steps.md",
    surprise = "surprise.md",
    tutorial = "tutorial.md",
    warnings = "warnings.md",
    worlds = "worlds.md",
}
