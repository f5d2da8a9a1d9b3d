//! Turns a list of steps into flat ops, with branches and loops as jumps.

use super::calls::Call;
use super::{motions, verbs};
use crate::base::{BehaviourId, limits};
use crate::content::{GameRole, Motion, Number, Op};
use crate::expr::Expr;
use crate::expr::TargetExpr;
use crate::reader::{Node, Resolver, StepReader};

/// A `meet` step, and where it is written.
pub(crate) struct Meet<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) label: &'a str,
    pub(crate) position: usize,
    pub(crate) in_branch: bool,
}

/// Where the steps are written. This decides whether `meet`, `lead` and `next` are allowed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StepContext {
    Alone,
    Pair,
    Track,
}

pub(crate) struct OpWriter<'a> {
    pub(crate) resolver: Resolver<'a>,
    context: StepContext,
    pub(crate) ops: Vec<Op>,
    pub(crate) meets: Vec<Meet<'a>>,
    pub(crate) calls: Vec<Call<'a>>,
    /// The `next` steps, and the first step that moves the body.
    pub(crate) nexts: Vec<(Node<'a>, BehaviourId)>,
    pub(crate) first_move: Option<Node<'a>>,
    /// The behaviour that has these steps. `None` for a partner's steps, whose object is the actor
    /// who invited it.
    pub(crate) owner: Option<BehaviourId>,
    /// The steps are in an `enter` or a `leave`, which nothing can interrupt.
    pub(crate) must_end: bool,
    branches: usize,
    loops: usize,
}

impl<'a> OpWriter<'a> {
    pub(crate) fn new(resolver: Resolver<'a>, context: StepContext, owner: BehaviourId) -> Self {
        Self {
            resolver: Resolver { is_in_step: true, ..resolver },
            context,
            ops: Vec::new(),
            meets: Vec::new(),
            calls: Vec::new(),
            nexts: Vec::new(),
            first_move: None,
            owner: Some(owner),
            must_end: false,
            branches: 0,
            loops: 0,
        }
    }

    pub(crate) fn list(&mut self, list: Option<Node<'a>>) {
        let Some(list) = list else { return };
        if self.branches + self.loops > limits::NESTING {
            return list.error(format!("nesting is deeper than {}", limits::NESTING));
        }
        for step in list.items() {
            self.step(step);
        }
    }

    /// Writes `list` as a loop that runs `times` times, or until `until` is true after an
    /// iteration.
    pub(crate) fn repeat(
        &mut self,
        list: Option<Node<'a>>,
        times: Option<Number>,
        until: Option<Node<'a>>,
    ) {
        self.ops.push(Op::Skip(0));
        let start = self.ops.len();
        self.loops += 1;
        self.list(list);
        self.loops -= 1;
        if let Some(error_node) = until.or(list).filter(|_| times.is_none())
            && self.ops.len() - start >= list.map_or(0, |list| list.items().len())
            && !self.ops[start..].iter().any(Op::can_take_time)
        {
            error_node.key_error(
                "this loop takes no time, so it could run for ever: add a `wait`, or use `times`",
            );
        }
        let until = until.and_then(|node| self.resolver.condition(node));
        let back = (self.ops.len() + 1 - start) as u32;
        self.ops[start - 1] = Op::Loop { times: times.clone(), covers: back };
        self.ops.push(Op::Lap { back, times, until });
    }

    fn guard(&self, node: Node<'a>) -> Option<Expr> {
        let test = self.resolver.test(None, node)?;
        self.resolver.symbols.add_note(|notes| notes.add_guard(&test, self.owner));
        Some(test.expr)
    }

    fn guarded(
        &mut self,
        when: Option<Expr>,
        chance: Option<Number>,
        write: impl FnOnce(&mut Self),
    ) {
        let start = self.ops.len();
        self.ops.push(Op::Skip(0));
        write(self);
        self.ops[start] = Op::Guard { when, chance, covers: (self.ops.len() - start - 1) as u32 };
    }

    fn step(&mut self, step: Node<'a>) {
        let mut fields = step.fields();
        let when = fields.read("when", |node| self.guard(node));
        let chance = fields.read("chance", |node| self.resolver.number(node));
        let Some(verb) = verbs::take_verb(&mut fields) else { return };
        let step = &mut StepReader::new(verb, fields, self.resolver);
        if when.is_some() || chance.is_some() {
            self.guarded(when, chance, |writer| writer.write(step));
        } else {
            self.write(step);
        }
    }

    fn write(&mut self, step: &mut StepReader<'a>) {
        let verb = step.verb;
        let op = match verb.key {
            "if" => return self.branch(step),
            "repeat" => return self.repeat_step(step),
            "lead" => return self.lead(step),
            "do" => self.call(step),
            "next" => self.next(step),
            "meet" => self.meet(verb),
            key => match verbs::definitions().find(|it| it.keys.verb().name == key) {
                Some(definition) => (definition.read)(step),
                None => self.game(verb),
            },
        };
        if let Some(Op::Move(_)) = op {
            self.first_move.get_or_insert(verb);
        }
        if let Some(op) = &op {
            self.resolver.symbols.add_note(|notes| {
                let is_exit = |it: &_| matches!(it, TargetExpr::Finder(call) if call.signature.name == "exit");
                let owner = self.owner.filter(|_| step.targets.iter().any(is_exit));
                notes.exits.extend(owner.map(|owner| (verb.place(), owner)));
                notes.add_step(step.fields.node, verb, op, step.needs_object(), self.owner)
            });
        }
        self.ops.extend(op);
    }

    fn branch(&mut self, step: &mut StepReader<'a>) {
        self.branches += 1;
        self.guarded(self.guard(step.verb), None, |writer| {
            writer.list(step.fields.get("then"));
            writer.ops.push(Op::Skip(0));
        });
        let start = self.ops.len();
        self.list(step.fields.get("else"));
        self.ops[start - 1] = Op::Skip((self.ops.len() - start) as u32);
        self.branches -= 1;
    }

    fn repeat_step(&mut self, step: &mut StepReader<'a>) {
        let times = step.fields.get("times");
        let times = times.map(|node| self.resolver.count(node).unwrap_or(Number::Fixed(1.0)));
        let until = step.fields.get("until");
        if self.must_end && times.is_none() && until.is_none() {
            step.verb.key_error(
                "nothing interrupts `enter` or `leave`, so this loop would never end: give it `times` or `until`",
            );
        }
        self.repeat(Some(step.verb), times, until);
    }

    fn lead(&mut self, step: &mut StepReader<'a>) {
        if self.context != StepContext::Pair {
            step.verb
                .key_error("`lead` takes a partner's hand, so its behaviour needs a `partner`");
        }
        let walk = if step.verb.is_number() { motions::wander(step) } else { motions::go(step) };
        self.ops.push(Op::Move(Motion::HoldHand(true)));
        self.ops.extend(walk);
        self.ops.push(Op::Move(Motion::HoldHand(false)));
    }

    fn call(&mut self, step: &mut StepReader<'a>) -> Option<Op> {
        let (node, object) = (step.verb, step.fields.get("object"));
        let target = object.and_then(|node| step.target(node));
        let claim = step.fields.read("claim", Node::boolean).unwrap_or(true);
        let behaviour = self.resolver.behaviour(node)?;
        self.calls.push(Call { node, callee: behaviour, object, must_end: self.must_end });
        Some(Op::Call { behaviour, object: target, claim })
    }

    fn next(&mut self, step: &mut StepReader<'a>) -> Option<Op> {
        let object = step.target_at("object");
        if self.context == StepContext::Track {
            return step.verb.refuse("`next` ends a Goal, and a track must go on: use `do`");
        }
        let behaviour = self.resolver.behaviour(step.verb)?;
        self.nexts.push((step.verb, behaviour));
        Some(Op::Next(behaviour, object))
    }

    fn meet(&mut self, verb: Node<'a>) -> Option<Op> {
        if self.context != StepContext::Track {
            return verb.refuse(
                "`meet` joins the tracks of a cut-scene, and has no meaning in a behaviour",
            );
        }
        if self.loops > 0 {
            return verb.refuse("`meet` cannot stand in a `repeat`");
        }
        self.meets.push(Meet {
            node: verb,
            label: verb.text()?,
            position: self.ops.len(),
            in_branch: self.branches > 0,
        });
        Some(Op::Meet(0))
    }

    /// Reads both forms of a game's step: `game.cast = …` is nested tables in TOML, and
    /// `"game.cast" = …` is one key.
    fn game(&mut self, verb: Node<'a>) -> Option<Op> {
        let (name, call) = match (
            verb.key.strip_prefix("game."),
            verb.is_table().then(|| verb.entries()).as_deref(),
        ) {
            (Some(name), _) => (name, verb),
            (None, Some(&[call])) => (call.key, call),
            _ => return verb.refuse("a game's step is written `{ game.NAME = { … } }`"),
        };
        let data = if call.is_table() { call.entries() } else { vec![call] };
        let mut data = self.resolver.data(data);
        if let (false, Some((key, _))) = (call.is_table(), data.first_mut()) {
            *key = "value".into();
        }
        Some(Op::Game(self.resolver.symbols.game(GameRole::Step, name, verb.place()), data))
    }
}
