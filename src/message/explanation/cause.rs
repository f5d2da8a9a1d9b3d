//! What can drop a candidate.

word_enum! {
    /// A stage of the Decision System that can drop a candidate.
    Filter {
        /// Is the object visible, available and reachable?
        Distance = "distance",
        /// Is the act possible now?
        Condition = "condition",
        /// Does it fit what the actor wants of the object?
        Intimacy = "intimacy",
        /// Is it urgent enough?
        Urgency = "urgency",
    }
}

word_enum! {
    /// What dropped a candidate.
    Cause {
        /// The object is too far away, outside the view cone, or behind a wall.
        Unseen = "unseen",
        /// Nearer objects of its kind were weighed instead.
        Farther = "farther",
        /// The object is in a cut-scene.
        InCutscene = "in_cutscene",
        /// Another actor carries the object.
        Carried = "carried",
        /// The object has no room.
        Full = "full",
        /// There is no way to the object.
        Unreachable = "unreachable",
        /// Its `when` is false.
        When = "when",
        /// Its `while` is false.
        While = "while",
        /// Its weight, or a factor, is not above 0.
        Weight = "weight",
        /// It is `unique`, and another actor in sight is doing it.
        Unique = "unique",
        /// The actor's place in a tree of behaviours does not lead to it.
        Tree = "tree",
        /// It has just failed, or its partner has just refused.
        Shunned = "shunned",
        /// It needs an object, and there is none.
        NoObject = "no_object",
        /// It is an act for two, and its object cannot be invited now.
        NoPartner = "no_partner",
        /// Its Intimacy is too far from what the actor wants of the object.
        Misfit = "misfit",
        /// The Shock has faded too far for this reaction.
        Faded = "faded",
        /// It is not urgent enough to interrupt the running Goal, or a candidate with Urgency 1 always wins.
        Outranked = "outranked",
        /// It gets one draw to interrupt, and has already had it.
        Noticed = "noticed",
        /// Another actor has waited longer for the object.
        Turn = "turn",
        /// Its `cooldown` is not over.
        Cooldown = "cooldown",
        /// Its layer is blocked.
        Blocked = "blocked",
    }
}

impl Cause {
    /// The filter that checks for it.
    pub fn filter(self) -> Filter {
        use Cause::*;
        match self {
            Unseen | Farther | InCutscene | Carried | Full | Turn | Unreachable => Filter::Distance,
            When | While | Weight | Unique | Tree | Shunned | NoObject | NoPartner | Cooldown
            | Blocked => Filter::Condition,
            Misfit => Filter::Intimacy,
            Faded | Outranked | Noticed => Filter::Urgency,
        }
    }

    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::Unseen => "out of sight",
            Self::Farther => "others of its kind are nearer",
            Self::InCutscene => "in a cut-scene",
            Self::Carried => "carried by another",
            Self::Full => "no room",
            Self::Turn => "another has waited longer",
            Self::Cooldown => "its `cooldown` is not over",
            Self::Blocked => "its layer is blocked",
            Self::Unreachable => "no way there",
            Self::When => "`when` is false",
            Self::While => "`while` is false",
            Self::Weight => "no weight",
            Self::Unique => "another is at it",
            Self::Tree => "cannot follow the last behaviour",
            Self::Shunned => "failed or was refused a moment ago",
            Self::NoObject => "has no object",
            Self::NoPartner => "the other cannot be invited now",
            Self::Misfit => "does not fit",
            Self::Faded => "the Shock has faded",
            Self::Outranked => "something else is more urgent",
            Self::Noticed => "has had its chance to interrupt",
        }
    }
}
