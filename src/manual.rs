//! Runs the manual's Rust examples as doctests.

macro_rules! pages {
    ($($(#[$condition:meta])? $page:ident = $file:literal,)*) => {
        $($(#[$condition])? #[doc = include_str!(concat!("../docs/", $file))] mod $page {})*
    };
}

pages! {
    avatars = "avatars.md",
    behaviours = "behaviours.md",
    bodies = "bodies.md",
    #[cfg(feature = "json")]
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
    glossary = "glossary.md",
    ground = "ground.md",
    limits = "limits.md",
    memory = "memory.md",
    performance = "performance.md",
    recipes = "recipes.md",
    reflexes = "reflexes.md",
    replicas = "replicas.md",
    saves = "saves.md",
    shocks = "shocks.md",
    stage = "stage.md",
    steps = "steps.md",
    surprise = "surprise.md",
    time = "time.md",
    tutorial = "tutorial.md",
    two_things = "two-things.md",
    warnings = "warnings.md",
    worlds = "worlds.md",

    guide_cutscene = "guides/cutscene.md",
    guide_dialogue = "guides/dialogue.md",
    guide_game_loop = "guides/game-loop.md",
    guide_gossip = "guides/gossip.md",
    guide_interruptions = "guides/interruptions.md",
    guide_multiplayer = "guides/multiplayer.md",
    guide_needs = "guides/needs.md",
    guide_orders = "guides/orders.md",
    guide_own_steps = "guides/own-steps.md",
    guide_physics = "guides/physics.md",
    guide_player = "guides/player.md",
    guide_reactions = "guides/reactions.md",
    guide_relationships = "guides/relationships.md",
    guide_saving = "guides/saving.md",
    guide_things_to_do = "guides/things-to-do.md",
    guide_time = "guides/time.md",
    guide_walls = "guides/walls.md",
    guide_why = "guides/why.md",
}
