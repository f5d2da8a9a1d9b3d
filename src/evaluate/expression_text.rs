//! Turns a compiled expression back into text.

use crate::base::{Name, Value, VarId, WorldClock};
use crate::content::Content;
use crate::expr::{Arg, Arithmetic, Comparison, Expr, Fact, Math, TargetExpr, Var};

/// Calls `on_fact` with each fact and its text.
pub(super) fn to_text(
    content: &Content,
    expr: &Expr,
    on_fact: &mut dyn FnMut(&Fact, &str),
) -> String {
    Printer { content, on_fact }.expr(expr)
}

pub(crate) fn target_text(content: &Content, target: &TargetExpr) -> String {
    Printer { content, on_fact: &mut |_, _| {} }.who(target)
}

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Term,
}

fn precedence(expr: &Expr) -> Precedence {
    match expr {
        Expr::Named(inner) => precedence(inner),
        Expr::Any(_) => Precedence::Or,
        Expr::All(_) => Precedence::And,
        Expr::Not(_) => Precedence::Not,
        Expr::Compare(..) => Precedence::Comparison,
        Expr::Chain(_, rest) => match rest.first() {
            Some((Arithmetic::Add | Arithmetic::Subtract, _)) => Precedence::Sum,
            _ => Precedence::Product,
        },
        _ => Precedence::Term,
    }
}

fn sign<T: PartialEq>(signs: &[(&'static str, T)], operator: &T) -> &'static str {
    signs.iter().find(|(_, known)| known == operator).map_or("", |(sign, _)| sign)
}

fn call(function: &str, arguments: &[&str]) -> String {
    format!("{function}({})", arguments.join(", "))
}

struct Printer<'a> {
    content: &'a Content,
    on_fact: &'a mut dyn FnMut(&Fact, &str),
}

impl Printer<'_> {
    fn expr(&mut self, expr: &Expr) -> String {
        let own = precedence(expr);
        match expr {
            Expr::Constant(Value::Text(text)) => format!("'{text}'"),
            Expr::Constant(value) => value.to_string(),
            Expr::Named(inner) => self.expr(inner),
            Expr::Fact(fact) => {
                let text = self.fact(fact);
                (self.on_fact)(fact, &text);
                text
            }
            Expr::Chain(first, rest) => {
                rest.iter().fold(self.operand(first, own), |text, (operator, right)| {
                    let sign = sign(&Arithmetic::SIGNS, operator);
                    format!("{text} {sign} {}", self.operand(right, own))
                })
            }
            Expr::Compare(comparison, sides) => {
                self.joined(&sides[..], sign(&Comparison::SIGNS, comparison), own)
            }
            Expr::Not(inner) => format!("not {}", self.operand(inner, own)),
            Expr::All(tests) => self.joined(tests, "and", own),
            Expr::Any(tests) => self.joined(tests, "or", own),
            Expr::Has(inner) => call("has", &[&self.expr(inner)]),
            Expr::If(parts) => self.call("if", &parts[..]),
            Expr::Math(Math::Negate, arguments) => {
                format!("-{}", self.joined(arguments, "", Precedence::Product))
            }
            Expr::Math(function, arguments) => self.call(function.name(), arguments),
        }
    }

    fn operand(&mut self, expr: &Expr, within: Precedence) -> String {
        let text = self.expr(expr);
        if precedence(expr) <= within { format!("({text})") } else { text }
    }

    fn joined(&mut self, operands: &[Expr], sign: &str, within: Precedence) -> String {
        let operands: Vec<_> = operands.iter().map(|expr| self.operand(expr, within)).collect();
        operands.join(&format!(" {sign} "))
    }

    fn call(&mut self, function: &str, arguments: &[Expr]) -> String {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.expr(argument)).collect();
        call(function, &[&arguments.join(", ")])
    }

    fn fact(&mut self, fact: &Fact) -> String {
        match fact {
            Fact::Var(var) => self.var(var),
            Fact::Time => "time".to_owned(),
            Fact::Distance(TargetExpr::Actor, TargetExpr::Object) => "distance".to_owned(),
            Fact::Distance(from, to) => call("distance", &[&self.who(from), &self.who(to)]),
            Fact::Call(function) => self.declared_call(function.signature.name, &function.args),
            Fact::Game(id, arguments) => {
                let name = format!("game.{}", self.content.game_names[*id].name);
                if arguments.is_empty() { name } else { self.call(&name, arguments) }
            }
        }
    }

    fn var(&mut self, var: &Var) -> String {
        let content = self.content;
        let own = |id: &VarId| &content.identity.object_vars[*id];
        match var {
            Var::World(id) => {
                let mut vars = self.content.names.world_vars.iter();
                let name = vars.find(|(_, (known, _))| known == id).map(|(name, _)| name);
                format!("world.{}", name.map_or("", Name::as_str))
            }
            Var::Of(TargetExpr::Actor, id) => own(id).to_string(),
            Var::Of(who, id) => format!("{}.{}", self.who(who), own(id)),
            Var::Affection(TargetExpr::Actor, TargetExpr::Object) => "affection".to_owned(),
            Var::Affection(TargetExpr::Object, TargetExpr::Actor) => "object.affection".to_owned(),
            Var::Toward(kept) if kept.0 == TargetExpr::Actor => {
                format!("{}.{}", call("toward", &[&self.who(&kept.1)]), kept.2)
            }
            Var::Toward(kept) => {
                format!("{}.{}", call("toward", &[&self.who(&kept.0), &self.who(&kept.1)]), kept.2)
            }
            Var::Affection(who, toward) => call("affection", &[&self.who(who), &self.who(toward)]),
        }
    }

    fn who(&mut self, who: &TargetExpr) -> String {
        match who {
            TargetExpr::Actor => "self".to_owned(),
            TargetExpr::Object => "object".to_owned(),
            TargetExpr::Avatar => "avatar".to_owned(),
            // Only Opportunities are explained, and they have no roles, so the name is not needed.
            TargetExpr::Role(number) => format!("role_{number}"),
            TargetExpr::Named(name) => name.to_string(),
            TargetExpr::Point(point) => Value::Point(point.to_array()).to_string(),
            TargetExpr::Finder(finder) => self.declared_call(finder.signature.name, &finder.args),
            TargetExpr::Var(var) if matches!(**var, Var::Of(TargetExpr::Actor, _)) => {
                format!("self.{}", self.var(var))
            }
            TargetExpr::Var(var) => self.var(var),
            TargetExpr::GazeOf(looker) => call("gaze", &[&self.who(looker)]),
        }
    }

    fn declared_call(&mut self, name: &str, args: &[Arg]) -> String {
        let args = args.iter().map(|arg| match arg {
            Arg::Who(who) => self.who(who),
            Arg::Kind(kind) => self.content.kinds[*kind].name.to_string(),
            Arg::Deed(deed) => self.content.deeds[*deed].name.to_string(),
            Arg::Clock(clock) => self.clock(clock).to_owned(),
            Arg::Activity(name)
            | Arg::Clip(name)
            | Arg::Part(name)
            | Arg::Area(name)
            | Arg::Key(name) => name.to_string(),
            Arg::Number(expr) => self.expr(expr),
        });
        call(name, &[&args.collect::<Vec<_>>().join(", ")])
    }

    fn clock(&self, clock: &WorldClock) -> &str {
        let mut clocks = self.content.names.clocks.iter();
        clocks.find(|(_, known)| *known == clock).map_or("", |(name, _)| name)
    }
}
