//! What `drama run` and `drama explain` tell of layers, suspended Goals and skipped time.

use super::drama::Desk;

const INN: &str = include_str!("../../fixtures/inn.toml");
const SERVE: &str = r#"{"t": 5, "cmd": "perform", "actor": "mara", "behaviour": "serve"}"#;

/// The story on one line.
fn told(commands: &str, seconds: u32) -> String {
    let run = Desk::new(INN).with_commands(commands, &format!("--for {seconds}"));
    assert_eq!(run.code, 0, "{}", run.err);
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_actor_offers_its_answers_and_goes_back_to_what_it_put_aside() {
    let story = told(SERVE, 20);
    assert!(story.contains("hums") && story.contains("polishes a glass"), "{story}");
    let (_, after) = story.split_once("Mara takes an order").unwrap();
    assert!(after.contains(r#"waits for the answer `order`: 1 ("Ale") or 2"#), "{story}");
    assert!(after.contains("goes back to polishing a glass"), "{story}");
}

#[test]
fn a_goal_is_told_on_arrival_whatever_happened_on_the_way() {
    let commands = r#"{"t": 1, "cmd": "perform", "actor": "wick", "behaviour": "call"}
        {"t": 4, "cmd": "perform", "actor": "wick", "behaviour": "serve"}"#;
    let early = told(commands, 12);
    assert!(early.contains("Coming!") && !early.contains("water"), "{early}");
    let story = told(commands, 20);
    assert!(story.contains("draws water") && !story.contains("goes back"), "{story}");
}

#[test]
fn skipped_time_is_summed_up_and_the_story_goes_on_from_its_end() {
    let story = told(r#"{"t": 20, "cmd": "skip_time", "seconds": 3660}"#, 30);
    let (_, after) =
        story.split_once("Time skips ahead by 1 h 1 min. Done meanwhile: polish 3").unwrap();
    assert_eq!(after.matches("polishes a glass").count(), 1, "{story}");
    assert!(after.contains("Wick stirs the pot") && after.len() < 200, "{story}");
}

#[test]
fn explain_lists_every_goal_and_says_why_a_layer_is_silent() {
    let desk = Desk::new(INN);
    super::support::write(desk.0.path(), "orders", SERVE);
    let explain =
        |at| desk.drama(&format!("explain world.toml mara --commands orders --at {at}")).out;
    let lines = "Now: serve, by an order.
In the layer voice: hum, of its own accord.
Put aside: polish, of its own accord.
";
    assert!(explain(6).starts_with(lines), "{}", explain(6));
    let later = explain(30);
    assert!(
        later.contains("hum (layer voice)") && later.contains("`cooldown` is not over"),
        "{later}"
    );
}

#[test]
fn the_option_that_the_player_picks_is_told() {
    let answer = r#"{"t": 7, "cmd": "answer", "name": "order", "value": 1}"#;
    let story = told(&format!("{SERVE}\n{answer}"), 20);
    assert!(story.contains(r#"The answer is "Ale"."#), "{story}");
}
