//! A compiled expression. Names are already resolved.

use std::sync::Arc;

use glam::Vec3;

use super::math::Math;
use super::signature::{Declared, FinderInfo, FunctionInfo, Signature};
use crate::base::{DeedId, GameId, KindId, Name, Value, VarId, WorldClock};

/// An object or a point, as a file writes it. `Scope::target` resolves it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TargetExpr {
    /// `self`.
    Actor,
    Object,
    Avatar,
    Role(u16),
    Named(Name),
    Point(Vec3),
    Finder(Box<Call<FinderInfo>>),
    /// A variable that holds a point, or an object's name.
    Var(Box<Var>),
    /// What that actor is looking at.
    GazeOf(Box<TargetExpr>),
}

impl TargetExpr {
    /// The object's name, if it is written as one.
    pub(crate) fn name(&self) -> Option<&Name> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    /// Whether it is `object`, or is found by starting from `object`.
    pub(crate) fn depends_on_object(&self) -> bool {
        match self {
            Self::Object => true,
            Self::Actor | Self::Avatar | Self::Role(_) | Self::Named(_) | Self::Point(_) => false,
            Self::Finder(call) => call.targets().any(Self::depends_on_object),
            Self::Var(var) => var.depends_on_object(),
            Self::GazeOf(looker) => looker.depends_on_object(),
        }
    }
}

/// Something that a step can set.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Var {
    World(VarId),
    /// A drive or a trait.
    Of(TargetExpr, VarId),
    /// The Affection of the first for the second.
    Affection(TargetExpr, TargetExpr),
    /// A value that the first keeps for the second.
    Toward(Box<(TargetExpr, TargetExpr, Name)>),
}

impl Var {
    /// The objects that it belongs to.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &TargetExpr> {
        let targets = match self {
            Self::World(_) => [None, None],
            Self::Of(owner, _) => [Some(owner), None],
            Self::Affection(who, toward) => [Some(who), Some(toward)],
            Self::Toward(kept) => [Some(&kept.0), Some(&kept.1)],
        };
        targets.into_iter().flatten()
    }

    pub(crate) fn depends_on_object(&self) -> bool {
        self.targets().any(TargetExpr::depends_on_object)
    }
}

/// A value that is read from the Stage.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    Var(Var),
    Time,
    Distance(TargetExpr, TargetExpr),
    Call(Call<FunctionInfo>),
    Game(GameId, Vec<Expr>),
}

/// A call of a declared function or finder.
#[derive(Debug)]
pub(crate) struct Call<I: 'static> {
    pub(crate) signature: &'static Signature<I>,
    /// As in [`Declared`].
    pub(crate) index: (usize, usize),
    /// One for each of the signature's `params`, except for optional ones that were left out.
    pub(crate) args: Box<[Arg]>,
}

impl<I> Call<I> {
    pub(super) fn new(Declared { signature, index }: Declared<I>, args: Vec<Arg>) -> Self {
        Self { signature, index, args: args.into() }
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = &TargetExpr> {
        self.args.iter().filter_map(|arg| if let Arg::Who(who) = arg { Some(who) } else { None })
    }

    pub(crate) fn kind(&self) -> Option<KindId> {
        self.args.iter().find_map(|arg| if let Arg::Kind(kind) = arg { Some(*kind) } else { None })
    }
}

// Not derived, because that would require `I: Clone`.
impl<I> Clone for Call<I> {
    fn clone(&self) -> Self {
        Self { args: self.args.clone(), ..*self }
    }
}

impl<I> PartialEq for Call<I> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.args == other.args
    }
}

/// A compiled argument. See `Param`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Arg {
    Who(TargetExpr),
    Kind(KindId),
    Deed(DeedId),
    Clock(WorldClock),
    Activity(Name),
    Clip(Name),
    Part(Name),
    Area(Name),
    Key(Name),
    Number(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Arithmetic {
    /// The two signs of a sum, then the three of a product.
    pub(crate) const SIGNS: [(&str, Self); 5] = [
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("%", Self::Remainder),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub(crate) const SIGNS: [(&str, Self); 6] = [
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
    ];
}

/// A chain of operators is a list, so that a long sum does not make a deep tree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Constant(Value),
    Fact(Fact),
    Named(Arc<Expr>),
    Chain(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Math(Math, Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Has(Box<Expr>),
    /// The test, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
}

impl Expr {
    pub(crate) fn constant(value: impl Into<Value>) -> Self {
        Self::Constant(value.into())
    }

    /// Whether it is a plain `false`, or the name of one. That is how an author switches something off.
    pub(crate) fn is_switched_off(&self) -> bool {
        match self {
            Self::Named(inner) => inner.is_switched_off(),
            _ => matches!(self, Self::Constant(Value::Bool(false))),
        }
    }
}
