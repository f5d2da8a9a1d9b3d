//! Random small worlds that use every feature, and random Commands for them.

use drama_princess::{Command, Game, Library, Progress, Stage, Target, Who};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const BEHAVIOURS: usize = 8;
const TARGETS: [&str; 9] = [
    "'suspect(folk)'",
    "'last_seen(suspect(pebble))'",
    "'object'",
    "'object'",
    "'ada'",
    "'avatar'",
    "'nearest(pebble)'",
    "'nearest(folk)'",
    "'carried(self)'",
];
const TESTS: [&str; 12] = [
    "recalls(prank, ada) > 0",
    "news(object) > 0",
    "awareness(bea) > 0.5",
    "near(folk, 0.8) == 0",
    "thirst > 0.5",
    "thirst < 0.7",
    "world.flag",
    "not world.flag",
    "distance < 4",
    "near(folk, 3) > 0",
    "game.luck > 2",
    "carrying(self, pebble)",
];

const LAYERS: [&str; 2] = ["voice", "hands"];

const QUEUE: &str = "queue = { at = [0, 0, 2], most = 3, patience = 6 }";

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 7))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn maybe(&mut self, one_in: usize, text: impl Into<String>) -> String {
        if self.one_in(one_in) { text.into() } else { String::new() }
    }

    fn point(&mut self) -> [f32; 3] {
        [self.below(180) as f32 / 10.0 - 9.0, 0.0, self.below(180) as f32 / 10.0 - 9.0]
    }

    fn test(&mut self) -> String {
        format!("\"{}\"", self.of(&TESTS))
    }

    fn behaviour(&mut self) -> String {
        format!("b{}", self.below(BEHAVIOURS))
    }

    fn seconds(&mut self) -> &'static str {
        self.of(&["0", "0.1", "[0.2, 1.5]", "2", "'thirst * 2'", "'random()'", "'object.thirst'"])
    }

    /// It can `do` the behaviours below `callable`, so that none does itself.
    fn step(&mut self, callable: usize, is_track: bool) -> String {
        let (who, point, test) = (self.of(&TARGETS), self.point(), self.test());
        let seconds = self.seconds();
        let step = match self.below(36) {
            0 | 1 => format!("go = {who}"),
            2 => format!("go = {point:?}, via = [{:?}], gait = 'run'", self.point()),
            3 => "wander = 4".to_owned(),
            4 => format!("flee = 3, from = {who}"),
            5 => format!("leap = {point:?}"),
            6 => {
                format!("{} = {who}, for = {seconds}", self.of(&["follow", "walk_beside", "look"]))
            }
            7 => format!("face = {who}"),
            8 | 9 => format!("play = '{}', for = {seconds}", self.of(&["left", "right", "nod"])),
            10 => "play = 'nod', until_marker = 'end', limit = 1".to_owned(),
            11 => "await = 'cue', limit = 1".to_owned(),
            12 => "set = 'thirst', to = [0, 1]".to_owned(),
            13 => "set = 'world.flag', to = 'not world.flag'".to_owned(),
            14 => "shock = 'bang', chance = 0.2, data.loud = 'thirst'".to_owned(),
            15 => format!("harm = {who}"),
            16 => "spawn = 'pebble', within = 1, when = 'near(pebble, 30) < 8'".to_owned(),
            17 => format!(
                "despawn = {}, chance = 0.2",
                self.of(&["'nearest(pebble)'", "'carried(self)'", "'object'"])
            ),
            18 => format!("{} = {who}", self.of(&["take", "take", "give", "release"])),
            19 => format!("{} = true", self.of(&["drop", "blink"])),
            20 => "game.count = 3".to_owned(),
            21 => "play_cutscene = 'show', chance = 0.1".to_owned(),
            22 if !is_track => format!("next = '{}', chance = 0.5", self.behaviour()),
            23 => format!("if = {test}, then = [{}]", self.step(callable, is_track)),
            24 => format!("repeat = [{}], times = 2", self.step(callable, is_track)),
            25 | 26 if callable > 0 => format!("do = 'b{}', object = {who}", self.below(callable)),
            27 => "say = 'Hm, {thirst}', for = 0.3".to_owned(),
            28 => "narrate = '{actor} hums.'".to_owned(),
            29 => "add = 'toward(object).debt', by = 1".to_owned(),
            30 => format!("await = 'cue', limit = 1, options = [{{ value = 1, when = {test} }}]"),
            31 => format!("deed = 'prank', to = {who}"),
            32 => format!("gossip = {who}"),
            33 => format!("speak = 'banter', to = {who}"),
            _ => format!("wait = {seconds}"),
        };
        format!("{{ {step} }}")
    }

    /// A behaviour for the layer of the same name.
    fn layer_table(&mut self, layer: &str) -> String {
        let mut text = format!("[behaviour.{layer}]\nlayer = '{layer}'\n");
        text +=
            &self.maybe(3, format!("blocks = ['{}']\n", LAYERS[usize::from(layer == LAYERS[0])]));
        for phase in ["enter", "stay", "leave"] {
            let step = self.of(&[
                "play = 'sip'",
                "play = 'sip', for = [0.2, 2]",
                "play = 'nod', until_marker = 'end', limit = 1",
                "say = 'La', for = 'thirst'",
                "look = 'ada', for = 1",
                "await = 'cue', limit = 1",
                "set = 'world.flag', to = 'not world.flag'",
                "speak = 'banter', to = 'bea'",
                "drop = true",
                "despawn = 'self', chance = 0.02",
                "game.count = 3",
            ]);
            text += &format!("{phase} = [{{ {step} }}]\n");
        }
        text
    }

    fn steps(&mut self, most: usize, callable: usize, is_track: bool) -> String {
        (0..self.below(most + 1)).map(|_| self.step(callable, is_track) + ", ").collect()
    }

    fn offer(&mut self, behaviour: &str) -> String {
        let (when, holds, intimacy) = (self.test(), self.test(), self.of(&[-0.4, 0.1, 0.5]));
        let options = [
            self.maybe(3, format!(", when = {when}")),
            self.maybe(5, format!(", while = {holds}")),
            self.maybe(5, ", urgency = 0.5"),
            self.maybe(8, ", at_once = true"),
            self.maybe(5, ", cooldown = [1, 4]"),
            self.maybe(3, format!(", intimacy = {intimacy}")),
        ];
        format!("{{ do = '{behaviour}'{} }}", options.concat())
    }

    /// Those with an even number can be Tasks.
    pub fn behaviour_table(&mut self, number: usize) -> String {
        let mut text = format!("[behaviour.b{number}]\n");
        if number % 2 == 1 {
            text += "approach = [{ go = 'object' }]\n";
        }
        for phase in ["enter", "leave"] {
            text += &format!("{phase} = [{}]\n", self.steps(1, number.min(3), false));
        }
        text += &format!("stay = [{} {{ wait = 0.2 }}]\n", self.steps(3, number.min(3), false));
        text += &self.maybe(2, "suspends = true\n");
        text += &self.maybe(4, "blocks = ['voice']\n");
        text += &self.maybe(6, "invitable = 'world.flag'\n");
        text += &match number {
            5 => format!("partner.stay = [{}]\n", self.steps(2, 3, false)),
            7 => "group = { least = 2, most = 3, patience = 2 }\n".to_owned(),
            4 => self.maybe(2, "parent = 'b2'\ntakes_over = true\n"),
            _ => self.maybe(4, "for = [1, 3]\n") + &self.maybe(4, "wear = 0.4\n"),
        };
        text
    }

    /// One text to a table.
    pub fn world(&mut self) -> Vec<String> {
        let mut texts: Vec<_> =
            (0..BEHAVIOURS).map(|number| self.behaviour_table(number)).collect();
        texts.extend(LAYERS.map(|layer| self.layer_table(layer)));
        let offers = |dice: &mut Self, numbers: &[usize]| {
            numbers
                .iter()
                .map(|number| dice.offer(&format!("b{number}")))
                .collect::<Vec<_>>()
                .join(", ")
        };
        texts.push(format!(
            "[kind.folk]\nactor = true\nspeed = 2.5\ndrives.thirst.rate = 0.05\nstrengtheners.b0 = 0.1
            sensors = [{{ when = 'speed(self) > 1', drive = 'thirst', rate = 0.1 }}]
            walks = [{{ clip = 'left', toward = [-1, 0, 0] }}, {{ clip = 'right', toward = [1, 0, 0] }}]
            memory = 3\nwatches = {{ folk = {{}}, pebble.rise = 0.5 }}\ntoward.debt = 0\nschedule = [{{ do = 'b2', clock = 'day', from = 6, to = 12{} }}]
            tasks = [{{ do = 'b0' }}, {}, {}, {}]\noffers = [{}]\n{}
            [clip.left]\nto.right = {{ play = 'turn', for = 0.2 }}",
            self.maybe(2, ", urgency = 0.4"),
            offers(self, &[2, 4, 6]),
            self.offer("voice"),
            self.offer("hands"),
            offers(self, &[5, 7, 3]),
            self.maybe(2, QUEUE),
        ));
        texts.push(format!(
            "[kind.pebble]\nradius = 0.1\nbounce = 0.5\noffers = [{}]\n{}",
            offers(self, &[1]),
            self.maybe(2, QUEUE),
        ));
        texts.push(format!(
            "[kind.lamp]\nmood = {{ radius = 3, drives.thirst = -0.1 }}
            [kind.stall]\nsolid = true\nradius = 0.5\nparts.light = {{ kind = 'lamp', at = [0, 2, 0] }}
            slots = [{{ at = [0, 0, 1] }}, {{ at = [1, 0, 0] }}]\noffers = [{}]\n{}",
            offers(self, &[1, 3, 7]),
            self.maybe(2, QUEUE),
        ));
        texts.push(format!(
            "[deed.prank]\nopinion = -0.2\nlasts = 9\ntell = '{{doer}} teased {{target}}'\n[speech.banter]
            lines = [{{ text = 'Ha', for = 0.2, reply = 'banter' }}, {{ text = 'Ho', when = {}, cooldown = 3 }}]",
            self.test(),
        ));
        let trigger = self.of(&["new_object", "odd_act", "harm"]);
        texts.push(format!(
            "[shock.bang]\nurgency = 0.8\noffers = [{}, {{ do = 'voice', when = 'heard(loud) > 0.3' }}]\n[shock.gasp]\ntrigger = '{trigger}'\noffers = [{}]",
            offers(self, &[0, 1]),
            offers(self, &[2]),
        ));
        texts.push(format!(
            "[cutscene.show]\nlimit = 20\nsuspends = {}\ntracks.ada = [{} {{ meet = 'x' }}, {{ do = 'b5', object = 'bea' }}]
            tracks.bea = [{} {{ meet = 'x' }}, {}]",
            self.one_in(2),
            self.steps(3, 3, true),
            self.steps(3, 3, true),
            self.steps(2, 3, true),
        ));
        let walls = "obstacles = [{ min = [2, -6], max = [2.4, 3] }]
            doors = [{ name = 'gate', min = [2, 0, 3], max = [2.4, 2, 5] }]";
        let ground = self.of(&["", walls, walls, "grid.spacing = 1.5"]);
        texts.push(format!(
            "[scene]\nbounds = {{ min = [-9, -9], max = [9, 9] }}\nvars.flag = false\nclocks.day.period = 24\n{ground}\nspawn = [
            {{ name = 'ada', kind = 'folk' }}, {{ name = 'bea', kind = 'folk', at = [-3, 0, 0] }},
            {{ kind = 'folk', count = {}, within = 8 }}, {{ kind = 'pebble', count = 2, within = 8 }},
            {{ kind = 'stall', count = {}, within = 7 }}]",
            1 + self.below(4),
            self.below(3),
        ));
        texts
    }

    /// Mostly one that is there; or one that is gone, or never was.
    fn who(&mut self, stage: &Stage) -> Who {
        let ids: Vec<_> = match self.below(8) {
            0 => return self.of(&["ada", "bea", "folk-1", "pebble-1", "stall-1", "nobody"]).into(),
            1 | 2 => stage.objects().map(|object| object.id()).collect(),
            _ => stage.actors().map(|actor| actor.id()).collect(),
        };
        if ids.is_empty() { "ada".into() } else { self.of(&ids).into() }
    }

    pub fn command(&mut self, stage: &Stage) -> Command {
        let (one, other) = (self.who(stage), self.who(stage));
        let point = if self.one_in(30) {
            [self.of(&[f32::NAN, 1e30, 50.0]), 0.0, 0.0]
        } else {
            self.point()
        };
        let is_on = !self.one_in(3);
        let command = match self.below(43) {
            0 => Command::go_to(one, point),
            1 => Command::go_to(one, Target::from(other)).at_once(),
            2 => Command::follow_input(one, point),
            3 | 4 => Command::perform(one, self.behaviour()).object(other),
            5 => Command::choose(one, self.behaviour()),
            6..=8 => Command::release(one),
            9 => Command::avatar(one).player(self.below(2) as u32).autopilot(1.0),
            10 => Command::no_avatar().player(self.below(2) as u32),
            11 if is_on => Command::accept(one),
            11 => Command::decline(one),
            12 => Command::play_cutscene("show").cast("ada", one).cast("bea", other),
            13 => self.of(&[
                Command::skip_cutscene,
                Command::abort_cutscene,
                Command::pause_cutscene,
                Command::resume_cutscene,
            ])("show"),
            14 => Command::answer("cue", 1),
            15 => Command::shock("bang", point),
            16 => Command::harm(one, 0.8).by(other),
            17 | 18 if stage.objects().count() < 24 => {
                let (name, kind) = self.of(&[
                    ("ada", "folk"),
                    ("bea", "folk"),
                    ("cy", "folk"),
                    ("hut", "stall"),
                    ("pip", "pebble"),
                ]);
                Command::spawn(name, kind, point).scale(self.of(&[1.0, 1.0, 1.5]))
            }
            19 => Command::despawn(one),
            20 => Command::teleport(one, point),
            21 => Command::set(one, "thirst", 0.9),
            22 => Command::set_affection(one, other, self.of(&[-0.9, 0.0, 0.9])),
            23 if is_on => Command::resume(one),
            23 => Command::pause(one),
            24 => Command::door("gate", is_on),
            25 => Command::game_body(one, !is_on),
            26 => Command::report_pose(one, point, [1.0, 0.0, 0.0]),
            27 => Command::report_marker(one, "nod", "end"),
            28 if is_on => Command::take(one, other),
            28 => Command::drop(one),
            29 if is_on => Command::encourage(self.behaviour()),
            29 => Command::encourage_at(point),
            30 if is_on => Command::stream_out(one),
            30 => Command::stream_out_within([0.0, -1.0, 0.0], [9.0, 1.0, 9.0]),
            31 => Command::stream_in_within([-1e6; 3], [1e6; 3]),
            32 => Command::stream_in(one),
            33 if is_on => Command::focus([one], 4.0),
            33 => Command::no_focus(),
            34 => Command::perform(one, self.of(&LAYERS)),
            35 => Command::perform(one, self.behaviour()).object(other).at_once().claim(is_on),
            36 => Command::set_clock("day", self.below(24) as f64),
            37 => Command::skip_time(self.of(&[0.0, 0.3, 2.0, 9.0])),
            38 => Command::set_toward(one, other, "debt", 2),
            39 => Command::deed("prank", one).target(other),
            40 => Command::learn(one, "prank", other).told_by("ada"),
            41 => Command::forget(one, "prank"),
            _ => Command::menu(one),
        };
        if self.one_in(2) { command.with_id(self.below(100) as u64) } else { command }
    }
}

#[track_caller]
pub fn library(texts: &[String]) -> Library {
    let named =
        texts.iter().enumerate().map(|(number, text)| (format!("{number}.toml"), text.as_str()));
    Library::from_texts(named).unwrap()
}

/// A value that changes with time, and a step that keeps a count in its memory.
pub fn game() -> Game {
    Game::new().value("luck", |cue| Some(cue.time() % 5.0)).step("count", |cue| {
        cue.memory().push(0);
        if cue.memory().len() > 3 { Progress::Done } else { Progress::Running }
    })
}
