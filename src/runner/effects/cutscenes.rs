//! `play_cutscene`.

use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::{CutsceneId, Name};
use crate::content::Change;
use crate::evaluate::Scope;
use crate::expr::TargetExpr;
use crate::format::Shape::Map;
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::message::Reason;
use crate::reader::{Resolver, StepDefinition, StepReader};
use crate::runner::{cutscene_end, requests};

pub(super) const STEPS: &[StepDefinition] = &[define::<PlayCutscene>()];

struct PlayCutscene {
    script: CutsceneId,
    cast: Vec<(Name, TargetExpr)>,
}

impl EffectStep for PlayCutscene {
    const KEYS: Keys = keys! {
        /// Starts this cut-scene in the next tick.
        play_cutscene: NAME,
        /// By role: the target that plays it.
        cast: Map(&TARGET),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let symbols = step.resolver.symbols;
        let script = Resolver::look_up(step.verb, "cut-scene", &symbols.names.cutscenes);
        let cast = step.fields.entries("cast").into_iter().filter_map(|role| {
            symbols.check_role(script?, role);
            let target = step.resolver.target(role)?;
            step.needs("cast", &target);
            Some((role.key.into(), target))
        });
        let cast = cast.collect();
        Some(Self { script: script?, cast })
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::StartsCutscene(self.script, self.cast.clone())]
    }

    fn run(&self, context: Context) -> EffectResult {
        let scene = &context.env.content.cutscenes[self.script];
        let player = |role: &Name| match self.cast.iter().find(|(given, _)| given == role) {
            Some((_, target)) => match context.scope().target_anywhere(target) {
                None => context.target(target).map(Some),
                player => Ok(player),
            },
            None => Ok(Scope::of_world(context.state, context.env, &[])
                .default_player_anywhere(scene, role)),
        };
        let cast: Vec<_> = scene.roles.iter().map(player).collect::<Result<_, _>>()?;
        let Context { state, env, row, thread, .. } = context;
        let mut members =
            cast.iter().take(scene.tracks.len()).flatten().filter_map(|it| it.object());
        if members.any(|actor| requests::would_replace_order(state, row, actor)) {
            return Ok(Then::Fail(Reason::Occupied));
        }
        let by = state.goal(thread).and_then(|goal| goal.plan.role).map(|role| role.performance);
        cutscene_end::trigger_cutscene(state, env.content, self.script, cast, by);
        // The cut-scene starts in the next tick. Do not begin another Goal or a timed step for that one tick.
        if state.mind(row).role.is_none() {
            state.use_up_choice(row);
            state.goal_mut(thread).into_iter().for_each(|goal| goal.awaits_cutscene = true);
        }
        Ok(Then::Continue)
    }
}
