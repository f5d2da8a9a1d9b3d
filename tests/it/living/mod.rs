//! Decisions, behaviours, Shocks, reflexes, overrides and the Stage.
