//! How the story reads: its causes, what it leaves out, and its ending.

use super::drama::Desk;

/// Only Ada sees what Sly does. She tells Bo when she is told to.
const MARKET: &str = r#"
[kind.villager]
actor = true
offers = [
  { do = "scold", intimacy = -0.3, when = "world.angry and name(self) == 'bo' and recalls(theft, object) > 0" },
]
[deed.theft]
radius = 5
opinion = -0.4
tell = "{doer} stole a pie!"
[behaviour]
steal = { tell = "{actor} steals a pie", stay = [{ deed = "theft" }] }
idle = { tell = "{actor} idles", stay = [{ wait = 100 }] }
inform = { tell = false, stay = [{ gossip = "object" }] }
scold = { tell = "{actor} scolds {object}", approach = [{ go = "object" }], stay = [{ wait = 3 }] }
greet = { tell = "{actor} greets {object}", stay = [{ speak = "greeting" }] }
[speech]
greeting.lines = [{ text = "Is it {object}? Will you stay?", reply = "answer" }]
answer.lines = [{ text = "I will." }]
[scene]
vars.angry = false
spawn = [
  { name = "sly", kind = "villager" },
  { name = "ada", kind = "villager", at = [3, 0, 0] },
  { name = "bo", kind = "villager", at = [7, 0, 0] },
  { name = "cy", kind = "villager", at = [9, 0, 0] },
]
"#;
const GOSSIP: &str = r#"{"t": 1, "cmd": "perform", "actor": "sly", "behaviour": "steal"}
    {"t": 3, "cmd": "perform", "actor": "ada", "behaviour": "inform", "object": "bo"}
    {"t": 9, "cmd": "perform", "actor": "bo", "behaviour": "inform", "object": "cy"}
    {"t": 15, "cmd": "set", "var": "world.angry", "value": true}"#;

/// The story on one line.
fn told(world: &str, commands: &str, options: &str) -> String {
    let run = Desk::new(world).with_commands(commands, options);
    assert_eq!(run.code, 0, "{}", run.err);
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_in_order(story: &str, parts: &[&str]) {
    parts.iter().fold(story, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("`{part}` in {story}")).1
    });
}

#[test]
fn news_is_followed_from_its_witness_to_the_act_that_it_causes() {
    let story = told(MARKET, GOSSIP, "--for 90");
    let parts = [
        "Sly steals a pie. Ada sees what Sly has done, and disapproves.",
        r#"Ada tells Bo, "Sly stole a pie!" Bo thinks less of Sly for it."#,
        "Bo, who has it from Ada, tells Cy",
        "Bo, who heard from Ada that Sly stole a pie, scolds Sly.",
        "Who has become what to whom",
        "Ada has come to dislike Sly (-0.40). - Ada saw that Sly stole a pie.",
    ];
    assert_in_order(&story, &parts);
    assert_eq!(story.matches("who heard").count(), 1, "a cause is given once: {story}");
    assert!(story.contains("Cy is wary of Sly (-0.20). - Cy heard from Bo that"), "{story}");
}

#[test]
fn what_the_game_does_or_plants_is_told_whatever_the_doer_is_busy_with() {
    let commands = r#"{"t": 1, "cmd": "perform", "actor": "sly", "behaviour": "idle"}
        {"t": 2, "cmd": "deed", "deed": "theft", "doer": "sly"}
        {"t": 4, "cmd": "learn", "actor": "cy", "deed": "theft", "doer": "bo", "told_by": "sly"}"#;
    let parts = ["Sly idles. Sly stole a pie! Ada sees", r#"Cy hears from Sly: "Bo stole a pie!""#];
    assert_in_order(&told(MARKET, commands, "--for 5"), &parts);
}

#[test]
fn a_line_is_worded_to_suit_the_sentence_before_it() {
    let order =
        r#"{"t": 1, "cmd": "perform", "actor": "ada", "behaviour": "greet", "object": "bo"}"#;
    let talk = r#"Ada greets Bo: "Is it Bo? Will you stay?" Bo answers, "I will.""#;
    assert_in_order(&told(MARKET, order, "--for 10"), &[talk]);
}

#[test]
fn the_ending_tells_of_friends_who_fell_out_and_of_a_feeling_that_is_not_returned() {
    let set = |(t, actor, toward, value)| {
        format!(
            r#"{{"t": {t}, "cmd": "set_affection", "actor": "{actor}", "toward": "{toward}", "value": {value}}}"#
        )
    };
    let changes = [
        (1, "ada", "bo", 0.8),
        (1, "bo", "ada", 0.8),
        (2, "ada", "bo", -0.7),
        (2, "bo", "ada", -0.6),
        (3, "cy", "sly", 0.9),
    ];
    let parts = [
        "Ada now counts Bo as a friend",
        "Bo returns Ada's friendship",
        "Cy has come to like Sly (0.90), who does not return it (0.00).",
        "Ada and Bo, once friends, are enemies (-0.70 and -0.60).",
    ];
    assert_in_order(&told(MARKET, &changes.map(set).join("\n"), "--for 5"), &parts);
}

const FORGE: &str = r#"
kind.smith = { actor = true, rest.weight = 0, tasks = [{ do = "hammer" }, { do = "pump" }] }
shock.bang = { radius = 9, urgency = 1, offers = [{ do = "duck" }] }
[behaviour]
hammer = { tell = "{actor} hammers", stay = [{ say = "Clang.", for = 4 }] }
pump = { tell = "{actor} pumps the bellows", stay = [{ wait = 4 }] }
duck = { tell = "{actor} ducks", stay = [{ wait = 1 }] }
[scene]
spawn = [{ name = "ada", kind = "smith" }]
"#;

#[test]
fn routine_thins_out_but_what_is_new_or_ordered_is_told() {
    let commands = r#"{"t": 1500, "cmd": "shock", "shock": "bang", "at": [0, 0, 0]}
        {"t": 1600, "cmd": "perform", "actor": "ada", "behaviour": "hammer"}"#;
    let [story, all] =
        ["", "--all"].map(|all| told(FORGE, commands, &format!("--for 1800 --rate 5 {all}")));
    assert!(story.len() * 5 < all.len() && !all.contains("Left out"), "{story}");
    assert_in_order(&story, &["Ada ducks", "On an order, Ada hammers", "Left out as routine"]);
}

#[test]
fn a_short_story_is_told_whole() {
    let [story, all] = ["", "--all"].map(|all| told(FORGE, "", &format!("--for 60 {all}")));
    assert!(story == all && story.matches("hammers").count() > 1, "{story}");
}

#[test]
fn explain_gives_the_deeds_behind_a_feeling_and_who_told_of_them() {
    let desk = Desk::new(MARKET);
    super::support::write(desk.0.path(), "orders", GOSSIP);
    let explain =
        |options| desk.drama(&format!("explain world.toml bo --commands orders {options}"));
    assert_eq!(
        explain("--toward sly --at 10").out,
        "bo feels -0.20 for sly\n  +0.00  from the start\n  -0.20  heard from ada: sly stole a pie! (7 s ago)\n"
    );
    let line = &explain("--toward sly --at 10 --json").all("opinion")[0];
    assert!(line["affection"] == -0.2 && line["influences"][0]["told_by"] == "ada", "{line}");
    assert_eq!(explain("--toward sly").out, "bo feels +0.00 for sly\n  +0.00  from the start\n");
    explain("--toward nobody").assert_refused(&["nobody"]);
    explain("--toward sly --at 1 --last").assert_refused(&["--last"]);
    assert!(desk.drama("check world.toml").out.contains(" 1 deed, 2 speeches, 4 actors"));
}

#[test]
fn a_later_line_is_not_quoted_as_the_words_of_an_act() {
    let jest = "[behaviour.jest]\ntell = '{actor} jokes with {object}'
        stay = [{ say = 'Knock, knock', to = 'object', for = 1 }, { say = 'Rain at {name(world.place)}', to = 'object', for = 1 }]";
    let world =
        MARKET.replace("vars.angry = false", "vars = { angry = false, place = 'sly' }") + jest;
    let order = |t| {
        format!(
            r#"{{"t": {t}, "cmd": "perform", "actor": "ada", "behaviour": "jest", "object": "bo"}}"#
        )
    };
    let mut commands: Vec<_> = (0..20).map(|turn| order(turn * 30)).collect();
    commands.push(r#"{"t": 599, "cmd": "set", "var": "world.place", "value": "cy"}"#.to_owned());
    commands.push(order(600));
    let story = told(&world, &commands.join("\n"), "--for 640 --rate 2");
    assert!(story.contains("Bo: \"Knock, knock") && story.contains("Rain at Cy"), "{story}");
    assert!(!story.contains(": \"Rain"), "{story}");
}
