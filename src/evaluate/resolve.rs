//! Gives the value of a fact, and the object or point that a target means.

use glam::Vec3;
use smallvec::SmallVec;

use super::functions::{call_finder, call_function};
use super::scope::{Scope, widen};
use crate::base::{Name, ObjectId, Row, Value};
use crate::content::{CompiledCutscene, Data};
use crate::expr::{Arg, Changes, Expr, Fact, Facts, Rates, TargetExpr, Var};
use crate::feelings;
use crate::game::Question;
use crate::state::ResolvedTarget;

impl Scope<'_, '_> {
    /// Who plays a role by default: the one in the cut-scene's `cast`, or else the object that has
    /// the role's name.
    pub(crate) fn default_player(
        &self,
        script: &CompiledCutscene,
        role: &Name,
    ) -> Option<ResolvedTarget> {
        match script.cast.iter().find(|(named, _)| named == role) {
            Some((_, target)) => self.target(target),
            None => self.state.objects.find(role).map(ResolvedTarget::Object),
        }
    }

    /// As `default_player`, but it may be streamed out.
    pub(crate) fn default_player_anywhere(
        &self,
        script: &CompiledCutscene,
        role: &Name,
    ) -> Option<ResolvedTarget> {
        match script.cast.iter().find(|(named, _)| named == role) {
            Some((_, target)) => self.target_anywhere(target),
            None => self.target_anywhere(&TargetExpr::Named(role.clone())),
        }
    }

    /// As `target`, but it may be streamed out.
    pub(crate) fn target_anywhere(&self, target: &TargetExpr) -> Option<ResolvedTarget> {
        match target {
            TargetExpr::Actor | TargetExpr::Object => self.target(target),
            _ => self
                .other_target(target)
                .filter(|spot| spot.object().is_none_or(|id| self.state.objects.exists(id))),
        }
    }

    /// Whether expressions treat streamed-out objects as if they were on the Stage. Those of a cut-scene do, so that
    /// streaming does not change what it does.
    pub(super) fn reads_streamed_out(&self) -> bool {
        !self.cast.is_empty() && !self.state.objects.away.is_empty()
    }

    /// As `target`, for an expression.
    #[inline]
    fn read_target(&self, target: &TargetExpr) -> Option<ResolvedTarget> {
        if self.reads_streamed_out() { self.target_anywhere(target) } else { self.target(target) }
    }

    /// Whether the Condition is true. `None` counts as true.
    pub(crate) fn allows(&self, condition: &Option<Expr>) -> bool {
        condition.as_ref().is_none_or(|condition| condition.holds(self))
    }

    /// Evaluates `data`. Entries whose value is missing are left out.
    pub(crate) fn data(&self, data: &Data) -> Vec<(Name, Value)> {
        data.iter().filter_map(|(key, expr)| Some((key.clone(), expr.value(self)?))).collect()
    }

    pub(crate) fn question(&self) -> Question<'static> {
        let actor = self.actor.map(|row| self.state.id(row));
        Question {
            actor,
            object: self.id(&TargetExpr::Object),
            behaviour: self.behaviour,
            arguments: &[],
        }
    }

    /// Resolves a target. `None` if it does not exist now. It never returns a despawned object.
    #[inline]
    pub(crate) fn target(&self, target: &TargetExpr) -> Option<ResolvedTarget> {
        let spot = match target {
            TargetExpr::Actor => {
                return self.actor.map(|row| ResolvedTarget::Object(self.state.id(row)));
            }
            TargetExpr::Object => self.object?,
            _ => self.other_target(target)?,
        };
        spot.object().is_none_or(|id| self.state.objects.get(id).is_some()).then_some(spot)
    }

    /// The rarer targets, kept out of line so that `self` and `object` stay fast.
    #[inline(never)]
    fn other_target(&self, target: &TargetExpr) -> Option<ResolvedTarget> {
        let named = |name: &Name| self.state.objects.find_name(name).map(ResolvedTarget::Object);
        match target {
            TargetExpr::Actor | TargetExpr::Object => None,
            TargetExpr::Avatar => self.avatar().map(ResolvedTarget::Object),
            TargetExpr::Role(role) => self.cast.get(usize::from(*role)).copied(),
            TargetExpr::Named(name) => named(name),
            TargetExpr::Point(point) => Some(ResolvedTarget::Point(*point)),
            TargetExpr::Finder(call) => call_finder(self, call),
            TargetExpr::Var(var) => match self.var(var)? {
                Value::Point(point) => Some(ResolvedTarget::Point(point.into())),
                Value::Text(name) => named(&name),
                _ => None,
            },
            TargetExpr::GazeOf(who) => Some(self.gaze(self.row(who)?)),
        }
    }

    pub(crate) fn id(&self, who: &TargetExpr) -> Option<ObjectId> {
        self.read_target(who)?.object()
    }

    pub(super) fn row(&self, who: &TargetExpr) -> Option<Row> {
        self.state.objects[self.id(who)?].row
    }

    pub(super) fn position(&self, target: &TargetExpr) -> Option<Vec3> {
        Some(match self.read_target(target)? {
            ResolvedTarget::Point(point) => point,
            ResolvedTarget::Object(id) => self.state.objects.pose(id).at,
        })
    }

    /// What the actor looks at. Heads do not move during a skip, so for a cast member this comes
    /// from its steps and not from its head.
    fn gaze(&self, looker: Row) -> ResolvedTarget {
        let Self { state, env, .. } = self;
        let is_there = |spot: &ResolvedTarget| state.locate(*spot).is_some();
        let by_itself = match *state.mind(looker).role {
            Some(_) => state.attended(looker),
            None => state.actors.heads[looker].looking.spot(),
        };
        let told = state.told_to_look(looker).filter(is_there);
        told.or(by_itself.filter(is_there)).unwrap_or_else(|| {
            let eyes = super::eyes(state, env.content, state.id(looker));
            ResolvedTarget::Point(eyes + state.pose(looker).facing * 10.0)
        })
    }

    /// With several players, the avatar that is nearest to the actor.
    fn avatar(&self) -> Option<ObjectId> {
        let distance = |row: Row| {
            self.actor
                .map_or(0.0, |me| self.state.pose(me).at.distance_squared(self.state.pose(row).at))
        };
        let nearest =
            self.state.players.values().min_by(|a, b| distance(**a).total_cmp(&distance(**b)));
        nearest.map(|row| self.state.id(*row))
    }

    pub(crate) fn var(&self, var: &Var) -> Option<Value> {
        let Self { state, env, .. } = self;
        match var {
            Var::World(id) => Some(state.vars[*id].clone()),
            Var::Of(TargetExpr::Actor, id) => {
                state.objects[state.id(self.actor?)].var(env.content, *id, state.now)
            }
            Var::Of(who, id) => state.objects[self.id(who)?].var(env.content, *id, state.now),
            Var::Affection(who, toward) => Some(match self.read_target(toward)? {
                ResolvedTarget::Object(id) => {
                    widen(feelings::affection(state, env.content, self.row(who)?, id)).into()
                }
                ResolvedTarget::Point(_) => Value::Number(0.0),
            }),
            Var::Toward(kept) => {
                let other = self.target_anywhere(&kept.1)?.object()?;
                state.toward(env.content, self.row(&kept.0)?, (other, &kept.2)).cloned()
            }
        }
    }
}

impl Facts for Scope<'_, '_> {
    fn fact(&self, fact: &Fact) -> Option<Value> {
        match fact {
            Fact::Var(var) => self.var(var),
            Fact::Time => Some(self.state.now.seconds().into()),
            Fact::Distance(from, to) => {
                Some(widen(self.position(from)?.distance(self.position(to)?)).into())
            }
            Fact::Call(call) => call_function(self, call),
            Fact::Game(id, arguments) => {
                let arguments: SmallVec<[Value; 4]> =
                    arguments.iter().map(|argument| argument.value(self)).collect::<Option<_>>()?;
                self.env.ask(self.state, *id, Question { arguments: &arguments, ..self.question() })
            }
        }
    }
}

/// Only the change over time counts here, because setting an actor's own drive or trait wakes the
/// actor anyway.
impl Rates for Scope<'_, '_> {
    fn drift(&self, fact: &Fact) -> Option<(f64, f64)> {
        let rate = match fact {
            Fact::Time => 1.0,
            Fact::Var(Var::Of(TargetExpr::Actor, var)) => {
                self.state.objects[self.state.id(self.actor?)].rate_of(self.env.content, *var)
            }
            Fact::Call(call)
                if call.signature.info.changes == Changes::OnWaking
                    && call.targets().all(|who| matches!(who, TargetExpr::Actor)) =>
            {
                0.0
            }
            _ => return None,
        };
        Some(((-rate).max(0.0), rate.max(0.0)))
    }

    /// `set_clock` wakes everyone.
    fn seconds_to_jump(&self, fact: &Fact) -> Option<f64> {
        let Fact::Call(call) = fact else { return None };
        let (Changes::AtItsHours, [Arg::Clock(clock), Arg::Number(from), Arg::Number(to)]) =
            (call.signature.info.changes, &*call.args)
        else {
            return None;
        };
        let hour = |hour: &Expr| Some(hour.steady_number(self)?.rem_euclid(clock.hours));
        let now = self.state.time_on(self.env.content, clock);
        let lateness = self.state.lateness(self.actor?);
        Some((clock.time_to_edge(hour(from)?, hour(to)?, now) + lateness).seconds())
    }
}
