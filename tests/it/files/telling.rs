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

/// `MARKET` with these traits for Ada and for Bo.
fn market_with(ada: &str, bo: &str) -> String {
    let with = |traits: &str, name: &str| format!("name = \"{name}\", traits = {{ {traits} }},");
    let world = MARKET.replace("name = \"ada\",", &with(ada, "ada"));
    world.replace("name = \"bo\",", &with(bo, "bo"))
}

fn order(t: u32, actor: &str, behaviour: &str, object: Option<&str>) -> String {
    let object = object.map(|it| format!(r#", "object": "{it}""#)).unwrap_or_default();
    format!(
        r#"{{"t": {t}, "cmd": "perform", "actor": "{actor}", "behaviour": "{behaviour}"{object}}}"#
    ) + "\n"
}

#[test]
fn a_pronoun_stands_for_a_name_only_if_the_world_gives_one_and_it_is_clear() {
    let greeting = order(1, "ada", "greet", Some("bo"));
    for (ada, bo, answer) in [("she", "he", "He answers"), ("she", "she", "Bo answers")] {
        let [ada, bo] = [ada, bo].map(|it| format!("pronoun = '{it}'"));
        assert_in_order(&told(&market_with(&ada, &bo), &greeting, "--for 10"), &[answer]);
    }
    let run = Desk::new(&market_with("pronoun = 'her'", "")).with_commands(&greeting, "--for 10");
    assert!(run.err.contains("the `pronoun` of `ada` is `her`"), "{}", run.err);
    assert!(run.out.contains("Bo answers"), "{}", run.out);
}

#[test]
fn what_an_actor_is_called_is_in_its_lines_its_deeds_and_the_story() {
    let world = market_with("called = 'Old Ada'", "called = 'the bo boy'");
    let commands = order(1, "ada", "greet", Some("bo")) + &order(9, "cy", "greet", Some("sly"));
    let commands = commands + r#"{"t": 20, "cmd": "deed", "deed": "theft", "doer": "bo"}"#;
    let run = Desk::new(&world).with_commands(&commands, "--for 21 --json");
    let lines: Vec<_> = run.all("say").iter().map(|it| it["text"].clone()).step_by(2).collect();
    assert_eq!(lines, ["Is it the bo boy? Will you stay?", "Is it sly? Will you stay?"]);
    assert_eq!(run.all("deed")[0]["text"], "the bo boy stole a pie!");
    let parts = ["Old Ada greets the bo boy", "Old Ada saw that the bo boy stole a pie."];
    assert_in_order(&told(&world, &commands, "--for 21"), &parts);
}

#[test]
fn a_later_sentence_of_a_paragraph_has_a_time_of_its_own() {
    let world = MARKET.to_owned()
        + "[behaviour.muse]\ntell = '{actor} muses'\nstay = [{ say = 'Now.', for = 20 }, { say = 'Later.' }]";
    let story = told(&world, &order(2, "ada", "muse", None), "--for 30");
    assert_in_order(&story, &["0:02 On an order, Ada muses", "Now.", "+20 s Ada", "Later."]);
}

#[test]
fn the_margin_shows_the_clock_and_counts_the_days() {
    let world =
        MARKET.replace("vars.angry", "clocks.sun = { period = 240, start = 23 }\nvars.angry");
    let skip = r#"{"t": 30, "cmd": "skip_time", "seconds": 480}"#;
    let commands = order(5, "sly", "idle", None) + &order(15, "bo", "idle", None) + skip;
    let parts =
        ["11:30 pm On an order, Sly", "Day 2 12:30 am On an order, Bo", "Day 4 2:00 am Time"];
    assert_in_order(&told(&world, &commands, "--for 31"), &parts);
}

const YARD: &str = r#"
shock.jeer = { urgency = 1, offers = [{ do = "scowl", boredom = 0 }] }
deed.jeering = { opinion = -0.02, tell = "{doer} has been jeering at {target}" }
[kind]
target = { actor = true, offers = [{ do = "jeer", intimacy = -0.7, claim = false, boredom = 0, when = "is(self, bully)" }] }
bully = { actor = true, affection.target = -0.4, rest = { weight = 1, for = 20 } }
[behaviour]
jeer = { tell = "{actor} jeers at {object}", stay = [{ say = "Boo.", to = "object" }, { deed = "jeering", to = "object" }, { shock = "jeer", to = "object" }, { wait = 50 }] }
scowl = { tell = "{actor} scowls", stay = [{ wait = 1 }] }
[scene]
spawn = [{ name = "al", kind = "bully" }, { name = "bo", kind = "target", at = [2, 0, 0] }]
"#;

#[test]
fn an_act_that_is_told_comes_with_its_words_and_the_reaction() {
    let story = told(YARD, "", "--for 9000 --rate 2");
    let (story, _) = story.split_once("Left out as routine").unwrap();
    let acts = story.matches("Al jeers at Bo").count();
    assert!(acts > 10, "{story}");
    assert_eq!(story.matches(r#"Al jeers at Bo: "Boo." Bo scowls."#).count(), acts, "{story}");
}

#[test]
fn a_reason_is_what_the_other_did_in_the_past_tense_and_is_given_once() {
    let story = told(YARD, "", "--for 9000 --rate 2");
    let (story, ending) = story.split_once("Who has become what to whom").unwrap();
    let turns: Vec<_> = story.split("* ").skip(1).filter_map(|it| it.split('.').next()).collect();
    assert!(turns.iter().any(|it| it.starts_with("Bo") && it.contains("jeer")), "{story}");
    assert!(!turns.iter().any(|it| it.starts_with("Al") && it.contains("jeer")), "{story}");
    assert!(ending.matches("jeer").count() == 1 && !ending.contains("jeers"), "{ending}");
}

#[test]
fn a_deed_is_no_cause_for_an_act_that_does_not_name_its_doer() {
    let story = told(&MARKET.replace("scolds {object}", "fumes"), GOSSIP, "--for 90");
    assert!(story.contains("Bo fumes") && !story.contains("who heard"), "{story}");
}

#[test]
fn gossip_is_never_printed_above_its_deed() {
    let commands = order(1, "ada", "greet", Some("bo"))
        + &order(2, "sly", "steal", None)
        + &order(3, "ada", "inform", Some("bo"));
    assert_in_order(&told(MARKET, &commands, "--for 9"), &["Sly steals a pie", "Sly stole a pie"]);
}

#[test]
fn many_friendships_do_not_crowd_a_one_sided_feeling_out_of_the_ending() {
    let world = "kind.one.actor = true\nscene.spawn = [{ name = 'p', kind = 'one', count = 8 }]";
    let pairs = (1..=8).flat_map(|a| (1..=8).map(move |b| (a, b))).filter(|(a, b)| a != b);
    let set = |(a, b)| {
        let value = match (a, b) {
            (1, 2) => 0.5,
            (2, 1) => 0.2,
            _ => 0.9,
        };
        format!(
            r#"{{"t": 1, "cmd": "set_affection", "actor": "p-{a}", "toward": "p-{b}", "value": {value}}}"#
        )
    };
    let story = told(world, &pairs.map(set).collect::<Vec<_>>().join("\n"), "--for 2");
    assert_in_order(
        &story,
        &["likes p-2 more than p-2 likes p-1 (0.50 and 0.20)", "16 other pairs"],
    );
}

#[test]
fn words_in_a_layer_go_with_that_act() {
    let world = MARKET.to_owned()
        + "[behaviour.murmur]\ntell = '{actor} leans over to {object}'\nlayer = 'voice'\nstay = [{ gossip = 'object' }]";
    let commands = order(1, "sly", "steal", None)
        + &order(2, "ada", "idle", None)
        + &order(20, "ada", "murmur", Some("bo"));
    assert_in_order(
        &told(&world, &commands, "--for 30"),
        &[r#"leans over to Bo: "Sly stole a pie!""#],
    );
}

#[test]
fn a_goal_that_ends_while_it_is_put_aside_is_given_up() {
    let world = MARKET.to_owned()
        + "[behaviour.sneeze]\ntell = '{actor} sneezes'\nsuspends = true\nstay = [{ wait = 5 }]";
    let aside = order(1, "ada", "idle", None) + &order(3, "ada", "sneeze", None);
    assert_in_order(&told(&world, &aside, "--for 20"), &["sneezes", "goes back to idling"]);
    let story = told(&world, &(aside + &order(5, "ada", "steal", None)), "--for 20");
    assert!(story.contains("gives up idling") && !story.contains("goes back"), "{story}");
}

#[test]
fn the_example_worlds_tell_of_no_numbered_names_and_of_no_props_that_a_sentence_accounts_for() {
    for world in ["playfarm", "squirrel", "hamster_cage", "bird"] {
        let folder = format!("{}/behaviours/{world}", env!("CARGO_MANIFEST_DIR"));
        let mut drama = std::process::Command::new(env!("CARGO_BIN_EXE_drama"));
        let output = drama.args(["run", &folder, "--for", "400", "--rate", "5", "--all"]).output();
        let story = String::from_utf8(output.unwrap().stdout).unwrap();
        let is_numbered = story.split('-').skip(1).any(|it| it.starts_with(char::is_numeric));
        assert!(story.lines().count() > 30 && !is_numbered, "{story}");
        assert!(!story.contains("appears") && !story.contains('_'), "{story}");
    }
}

const HAMLET: &str = r#"
kind.hand = { actor = true, rest.weight = 0, traits = { about = "works the land, and loves it" }, tasks = [{ do = "hoe" }, { do = "hum" }] }
deed.theft = { radius = 50, opinion = -0.3, tell = "{doer} stole a pie" }
[behaviour]
hoe = { tell = "{actor} hoes", stay = [{ wait = 30 }] }
hum = { tell = false, layer = "voice", stay = [{ say = "Tra-la, {random()}." }, { wait = 20 }] }
[scene]
clocks.day = { period = 120, start = 6 }
spawn = [{ name = "hand", kind = "hand", count = 24 }]
"#;

#[test]
fn a_day_of_a_large_cast_is_short_and_introduces_those_whom_it_names() {
    let theft = r#"{"t": 100, "cmd": "deed", "deed": "theft", "doer": "hand-7"}"#;
    let story = told(HAMLET, theft, "--rate 5");
    let parts = [
        ", who works the land and loves it, hoes. 23 others soon do the same.",
        "Day 2",
        "stole a pie",
        "and 20 others are wary of hand-7 (about -0.30). - They know that hand-7 stole a pie.",
    ];
    assert_in_order(&story, &parts);
    assert!(story.matches("hoes").count() == 1 && story.matches("Tra-la").count() < 3, "{story}");
}
