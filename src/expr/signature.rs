//! What the parser and the analyses know about a function or a finder.

use crate::base::Type;

/// `I` is [`FunctionInfo`] or [`FinderInfo`].
#[derive(Debug)]
pub(crate) struct Signature<I> {
    pub(crate) name: &'static str,
    #[cfg(feature = "schema")]
    pub(crate) about: &'static str,
    /// The name and type of each parameter.
    pub(crate) params: &'static [(&'static str, Param)],
    /// How many of the `params` a call must give. The rest are optional.
    pub(crate) required: usize,
    pub(crate) info: I,
}

impl<I> Signature<I> {
    /// The signature as the manual writes it: `near(KIND, metres)`. An optional argument has a `?`.
    pub(crate) fn form(&self) -> String {
        let params = self.params.iter().enumerate().map(|(index, (name, param))| {
            let word = match param {
                Param::Who => "WHO",
                Param::Kind => "KIND",
                Param::Clock | Param::Activity => "NAME",
                Param::Deed => "DEED",
                Param::Clip => "CLIP",
                Param::Part => "PART",
                Param::Area => "AREA",
                Param::Key => "KEY",
                Param::Number => name,
            };
            format!("{word}{}", if index < self.required { "" } else { "?" })
        });
        format!("{}({})", self.name, params.collect::<Vec<_>>().join(", "))
    }
}

/// A signature, and where its code is: the number of a table, and the row in that table.
#[derive(Debug)]
pub(crate) struct Declared<I: 'static> {
    pub(crate) signature: &'static Signature<I>,
    pub(crate) index: (usize, usize),
}

/// The type of a parameter. `Arg` has a variant of the same name for its compiled value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Param {
    /// An object's name, a variable that holds one, or a finder.
    Who,
    Kind,
    Deed,
    Clock,
    /// A behaviour, a cut-scene or a tag.
    Activity,
    Clip,
    Part,
    Area,
    /// A key of a Shock's `data`.
    Key,
    /// An expression that gives a number.
    Number,
}

#[derive(Debug)]
pub(crate) struct FunctionInfo {
    pub(crate) returns: Type,
    pub(crate) reads: Reads,
    pub(crate) range: Bounds,
    pub(crate) changes: Changes,
    /// Whether the warnings may assume that equal calls in one Condition give the same value.
    /// `false` is always safe.
    pub(crate) repeatable: bool,
}

/// When a function's value can change. An actor sleeps until one of its Conditions can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Changes {
    /// This is always safe.
    Anytime,
    /// Only with something that wakes its `Who` argument.
    OnWaking,
    /// When its `Clock` argument passes one of its two hours.
    AtItsHours,
}

/// What a function's value depends on. A skip uses this to tell whether a loop can still end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reads {
    /// Only the time. The value is missing only if an argument is.
    Time,
    /// The step's random numbers, so it is allowed only in a step.
    Random,
    /// Only the actor's own Goal.
    Goal,
    /// The scene as a whole: which objects exist, what they are, and where.
    Scene,
    /// The scene, and what its `Who` arguments are doing. A cut-scene changes this for its cast.
    ObjectState,
}

/// The numbers that a function can give.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bounds {
    /// Any number, or a value that is not a number.
    Any,
    AtLeast(f64),
    Between(f64, f64),
    /// The hours that its `Clock` argument can show.
    ClockHours,
}

#[derive(Debug)]
pub(crate) struct FinderInfo {
    pub(crate) finds: Finds,
    /// It starts from the actor, so it finds nothing where there is no `self`.
    pub(crate) needs_actor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finds {
    Point,
    /// An object that is never an actor.
    Prop,
    /// An object of its `Kind` argument. With no such argument, any object.
    ObjectOfKind,
}
