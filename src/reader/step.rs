//! Declaring a step, and reading one from a file.

use super::{Fields, Node, Resolver};
use crate::content::{Duration, Number, Op};
use crate::expr::TargetExpr;
use crate::format::Keys;

pub(crate) struct StepDefinition {
    /// The first key is the verb, which says what the step does. The others are its options.
    pub(crate) keys: Keys,
    /// It must read every key before it returns, even after a mistake, because an unread key is
    /// reported as unknown.
    pub(crate) read: fn(&mut StepReader) -> Option<Op>,
}

/// One step in a file.
///
/// Read a required target with this type's methods, so that the warnings can tell when the step
/// needs an `object` that it never has. Read any other target with `resolver`.
pub(crate) struct StepReader<'a> {
    /// The value of the step's verb.
    pub(crate) verb: Node<'a>,
    pub(crate) fields: Fields<'a>,
    pub(crate) resolver: Resolver<'a>,
    /// The first key that depends on the Goal's object.
    object_key: Option<&'a str>,
    /// The targets that it acts on.
    pub(crate) targets: Vec<TargetExpr>,
}

impl<'a> StepReader<'a> {
    pub(crate) fn new(verb: Node<'a>, fields: Fields<'a>, resolver: Resolver<'a>) -> Self {
        Self { verb, fields, resolver, object_key: None, targets: Vec::new() }
    }

    /// Reads an object or a point.
    pub(crate) fn target(&mut self, node: Node<'a>) -> Option<TargetExpr> {
        self.resolver.target(node).inspect(|target| self.acts_on(node.key, target))
    }

    /// Reads a target that cannot be written as a point.
    pub(crate) fn object(&mut self, node: Node<'a>) -> Option<TargetExpr> {
        self.resolver.object(node).inspect(|target| self.acts_on(node.key, target))
    }

    /// Reads the target of this key, if the step has the key.
    pub(crate) fn target_at(&mut self, key: &'static str) -> Option<TargetExpr> {
        let node = self.fields.get(key)?;
        self.target(node)
    }

    /// Reads the number of this key, if the step has the key.
    pub(crate) fn number_at(&mut self, key: &'static str) -> Option<Number> {
        self.fields.read(key, |node| self.resolver.number(node))
    }

    /// Reads its `for`, if it has one.
    pub(crate) fn duration(&mut self) -> Option<Duration> {
        self.fields.read("for", |node| self.resolver.duration(node))
    }

    fn acts_on(&mut self, key: &'a str, target: &TargetExpr) {
        self.needs(key, target);
        self.targets.push(target.clone());
    }

    /// Records that the step requires the target under this key.
    pub(crate) fn needs(&mut self, key: &'a str, target: &TargetExpr) {
        if target.depends_on_object() {
            self.object_key.get_or_insert(key);
        }
    }

    /// The value that makes the step fail if its Goal has no object.
    pub(crate) fn needs_object(&self) -> Option<Node<'a>> {
        self.fields.node.peek(self.object_key?)
    }

    /// Checks that the step is written `{ VERB = true }`.
    pub(crate) fn require_true(&self) -> Option<()> {
        match self.verb.as_bool() {
            Some(true) => Some(()),
            _ => self.verb.refuse(format!("this step is written `{{ {} = true }}`", self.verb.key)),
        }
    }
}
