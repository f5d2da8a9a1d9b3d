//! Resolves the paths of variables: `hunger`, `object.locked`, `world.raining`, `self.bed.made`.

use super::mistake::Mistake;
use super::tree::{TargetExpr, Var};
use super::vocabulary::Vocabulary;
use crate::base::{Type, limits};

pub(super) type Variable = (Var, Type);

pub(super) fn by_path(path: &str, vocabulary: &dyn Vocabulary) -> Result<Variable, Mistake> {
    match path.split_once('.').unwrap_or(("self", path)) {
        ("world", rest) => {
            let (name, rest) = split_first(rest);
            let (id, ty) = vocabulary.world_var(name)?;
            follow((Var::World(id), ty), name, rest, vocabulary)
        }
        (owner, rest) => of(vocabulary.who(owner)?, rest, vocabulary),
    }
}

/// The variable at this path from an object.
pub(super) fn of(
    who: TargetExpr,
    path: &str,
    vocabulary: &dyn Vocabulary,
) -> Result<Variable, Mistake> {
    if path.matches('.').count() >= limits::NESTING {
        return Err(format!("nesting is deeper than {}", limits::NESTING).into());
    }
    let (name, rest) = split_first(path);
    let first = if name == "affection" {
        let toward = if who == TargetExpr::Actor { TargetExpr::Object } else { TargetExpr::Actor };
        (Var::Affection(who, toward), Type::Number)
    } else {
        vocabulary.object_var(name).map(|(id, ty)| (Var::Of(who, id), ty))?
    };
    follow(first, name, rest, vocabulary)
}

/// The variable at this path from the values that `who` keeps for `toward`.
pub(super) fn kept(
    (who, toward): (TargetExpr, TargetExpr),
    path: &str,
    vocabulary: &dyn Vocabulary,
) -> Result<Variable, Mistake> {
    let (name, rest) = split_first(path);
    let first = (Var::Toward(Box::new((who, toward, name.into()))), vocabulary.toward_var(name)?);
    follow(first, name, rest, vocabulary)
}

/// The object that a variable names, or the point that it holds. `written` is for the message.
pub(crate) fn as_target((var, ty): Variable, written: &str) -> Result<TargetExpr, Mistake> {
    match ty {
        Type::Text | Type::Point | Type::Any => Ok(TargetExpr::Var(Box::new(var))),
        _ => Err(format!("`{written}` holds {}, not a name or a point", ty.described()).into()),
    }
}

fn split_first(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(first, rest)| (first, Some(rest)))
}

/// Goes on from a variable to those of the object that it names.
fn follow(
    (var, ty): Variable,
    name: &str,
    rest: Option<&str>,
    vocabulary: &dyn Vocabulary,
) -> Result<Variable, Mistake> {
    match rest {
        None => Ok((var, ty)),
        Some(rest) if ty.may_be(Type::Text) => of(TargetExpr::Var(Box::new(var)), rest, vocabulary),
        Some(rest) => {
            Err(format!("`{name}` holds {}, not a name, so it has no `{rest}`", ty.described())
                .into())
        }
    }
}
