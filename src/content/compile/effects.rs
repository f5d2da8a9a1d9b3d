//! The steps that change something at once.

use super::fields::Fields;
use super::node::Node;
use super::scope::Scope;
use crate::base::Type;
use crate::content::format::units::FINITE;
use crate::content::step::{Amount, Effect, Making};
use crate::expr::Expr;

pub(super) fn read<'a>(
    verb: Node<'a>,
    fields: &mut Fields<'a>,
    scope: Scope<'a>,
) -> Option<Effect> {
    let names = &scope.words.names;
    match verb.key {
        "set" => {
            let (var, to) = (scope.variable(verb), fields.get("to")?);
            let to = amount(to, var.as_ref().map_or(Type::Any, |(_, ty)| *ty), scope);
            Some(Effect::Set(var?.0, to?))
        }
        "add" => {
            let by = fields.read("by", |node| amount(node, Type::Number, scope));
            match scope.variable(verb)? {
                (var, ty) if ty.may_be(Type::Number) => Some(Effect::Add(var, by?)),
                (_, ty) => {
                    verb.refuse(format!("`add` needs a number, and this holds {}", ty.described()))
                }
            }
        }
        "emit" => {
            let data = scope.data(fields.entries("data"));
            Some(Effect::Emit(verb.name()?, data))
        }
        "shock" => {
            let to = fields.read("to", |node| scope.object(node));
            Some(Effect::Shock { shock: Scope::look_up(verb, "Shock", &names.shocks)?, to })
        }
        "harm" => {
            let by = fields.read("by", |node| amount(node, Type::Number, scope));
            Some(Effect::Harm {
                victim: scope.object(verb)?,
                by: by.unwrap_or(Amount::Of(Expr::constant(0.5))),
            })
        }
        "spawn" => {
            let at = fields.read("at", |node| scope.target(node));
            let within = fields.read("within", Node::float).unwrap_or(0.0);
            let scale = fields.read("scale", Node::scales).unwrap_or((1.0, 1.0));
            Some(Effect::Spawn(Making { kind: scope.kind(verb)?, at, within, scale }))
        }
        "release" => scope.object(verb).map(Effect::Release),
        "take" => scope.object(verb).map(Effect::Take),
        "give" => scope.object(verb).map(Effect::Give),
        "drop" => switched_on(verb, Effect::Drop),
        "blink" => switched_on(verb, Effect::Blink),
        "narrate" => scope.sentence(verb).map(Effect::Narrate),
        "cutscene" => {
            let script = Scope::look_up(verb, "cut-scene", &names.cutscenes);
            let cast = fields.entries("cast").into_iter().filter_map(|role| {
                scope.words.check_role(script?, role);
                Some((role.key.into(), scope.target(role)?))
            });
            let cast = cast.collect();
            Some(Effect::Cutscene { script: script?, cast })
        }
        _ => scope.object(verb).map(Effect::Despawn),
    }
}

fn switched_on(verb: Node, effect: Effect) -> Option<Effect> {
    match verb.as_bool() {
        Some(true) => Some(effect),
        _ => verb.refuse(format!("this step is written `{{ {} = true }}`", verb.key)),
    }
}

fn amount<'a>(node: Node<'a>, ty: Type, scope: Scope<'a>) -> Option<Amount> {
    if node.is_list() && node.items().len() == 2 && ty.may_be(Type::Number) {
        return node.interval(FINITE).map(|(least, most)| Amount::Between(least, most));
    }
    scope.expression(node, ty).map(Amount::Of)
}
