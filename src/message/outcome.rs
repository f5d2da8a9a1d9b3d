//! The enums that Events use for sources, outcomes, reasons and feelings.

word_enum! {
    /// Where a Goal came from.
    Source {
        /// An object offered it.
        Object = "object",
        /// It is one of the actor's Tasks.
        Task = "task",
        /// It is a reaction to a Shock.
        Shock = "shock",
        /// The actor accepted an invitation to an act for two.
        Invitation = "invitation",
        /// The game ordered it.
        Override = "override",
        /// A player chose it from the menu.
        Choice = "choice",
        /// It is a track of a cut-scene.
        Cutscene = "cutscene",
    }
}

impl Source {
    /// Whether the Decision System picks Goals of this source.
    pub(crate) fn is_decided(self) -> bool {
        matches!(self, Self::Object | Self::Task | Self::Shock)
    }
}

word_enum! {
    /// How a Goal ended.
    Outcome {
        /// It ran to its end.
        Done = "done",
        /// It was stopped early for something else.
        Interrupted = "interrupted",
        /// It could not be done.
        Failed = "failed",
    }
}

word_enum! {
    /// Why a Goal was interrupted, or failed.
    Reason {
        /// An order, a choice or a cut-scene took its place.
        Replaced = "replaced",
        /// The game released the override.
        Released = "released",
        /// A Shock or an urgent Opportunity took its place.
        Urgency = "urgency",
        /// The actor accepted an invitation.
        Invited = "invited",
        /// A player took the actor over.
        Avatar = "avatar",
        /// Its `when` or its `while` turned false.
        Condition = "condition",
        /// Its object, or a step's target, is gone or was never there.
        Vanished = "vanished",
        /// Another actor has picked its object up.
        Taken = "taken",
        /// The game encouraged something else.
        Encouraged = "encouraged",
        /// The actor itself is gone.
        Despawned = "despawned",
        /// There is no path to the target, or the target keeps moving away.
        Unreachable = "unreachable",
        /// There is a path, but the actor is getting no nearer.
        Stuck = "stuck",
        /// Every slot is in use.
        Occupied = "occupied",
        /// An order took the slot that the actor had claimed.
        Evicted = "evicted",
        /// The partner said no.
        Refused = "refused",
        /// The partner dropped out.
        PartnerLeft = "partner_left",
        /// The circle has fewer members than its minimum.
        TooFew = "too_few",
        /// The cut-scene failed or was aborted.
        CutsceneEnded = "cutscene_ended",
        /// Its behaviour was edited or removed.
        Changed = "changed",
        /// A step that the game registered failed.
        Game = "game",
        /// A teleport has parted the actor from its object or its partner.
        Moved = "moved",
        /// Another behaviour, or a cut-scene, `blocks` its layer.
        Blocked = "blocked",
    }
}

word_enum! {
    /// How a cut-scene ended.
    CutsceneOutcome {
        /// Every track ran to its end.
        Done = "done",
        /// It was skipped: by the game, at its time limit, or because the cut-scene that triggered it was skipped.
        /// All its effects have happened.
        Skipped = "skipped",
        /// It lost a cast member.
        Failed = "failed",
        /// The game stopped it where it was.
        Aborted = "aborted",
    }
}

word_enum! {
    /// How an act made an actor feel. Use it for a facial expression.
    Feeling {
        /// It was friendly, and did not lower Affection.
        Pleased = "pleased",
        /// It was hostile, or lowered Affection.
        Saddened = "saddened",
        /// Neither.
        Unmoved = "unmoved",
    }
}

stored_word_enums!(Source, Outcome, Reason, CutsceneOutcome, Feeling);
