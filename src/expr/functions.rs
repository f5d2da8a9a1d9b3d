//! The built-in functions, and their arguments.

use super::lexer::Token;
use super::mistake::Mistake;
use super::parser::{Parser, Vocabulary};
use super::tree::{Expr, Fact, Math, Referent, Var};
use crate::base::Type;

const FUNCTIONS: [&str; 21] = [
    "if",
    "clock",
    "speed",
    "carrying",
    "has",
    "min",
    "max",
    "abs",
    "floor",
    "clamp",
    "outcome",
    "answer",
    "distance",
    "affection",
    "doing",
    "playing",
    "is",
    "near",
    "sees",
    "name",
    "position",
];

/// These stand where an object's name can.
const FINDERS: [&str; 4] = ["nearest", "carried", "part", "tap"];

impl Parser<'_> {
    /// Reads from after the opening bracket up to the closing one.
    pub(super) fn call(&mut self, function: &str) -> Result<(Expr, Type), Mistake> {
        match function {
            "has" => Ok((Expr::Has(Box::new(self.argument(Type::Any)?)), Type::Bool)),
            "if" => self.choice(),
            "min" => self.math(Math::Min, None),
            "max" => self.math(Math::Max, None),
            "abs" => self.math(Math::Abs, Some(1)),
            "floor" => self.math(Math::Floor, Some(1)),
            "clamp" => self.math(Math::Clamp, Some(3)),
            _ => self.fact(function).map(|(fact, ty)| (Expr::Fact(fact), ty)),
        }
    }

    fn fact(&mut self, function: &str) -> Result<(Fact, Type), Mistake> {
        Ok(match function {
            "outcome" => (Fact::Outcome, Type::Text),
            "answer" => (Fact::Answer, Type::Any),
            "distance" => (Fact::Distance(self.who_and_comma()?, self.who()?), Type::Number),
            "affection" => {
                (Fact::Var(Var::Affection(self.who_and_comma()?, self.who()?)), Type::Number)
            }
            "doing" => {
                let who = self.who_and_comma()?;
                (Fact::Doing(who, self.name(|words, name| words.activity(name))?), Type::Bool)
            }
            "playing" => {
                let who = self.who_and_comma()?;
                (Fact::Playing(who, self.name(|_, clip| Ok(clip.into()))?), Type::Bool)
            }
            "is" => {
                let who = self.who_and_comma()?;
                (Fact::Is(who, self.name(|words, name| words.kind(name))?), Type::Bool)
            }
            "near" => {
                let kind = self.name(|words, name| words.kind(name))?;
                self.require(",")?;
                (Fact::Near(kind, Box::new(self.argument(Type::Number)?)), Type::Number)
            }
            "clock" => (Fact::Clock(self.name(|words, name| words.clock(name))?), Type::Number),
            "speed" => (Fact::Speed(self.who()?), Type::Number),
            "carrying" => {
                let who = self.who_and_comma()?;
                (Fact::Carrying(who, self.name(|words, name| words.kind(name))?), Type::Bool)
            }
            _ if FINDERS.contains(&function) => {
                let message = format!("`{function}(…)` is an object: ask for its `name(…)`, say");
                return Err(message.into());
            }
            "sees" => (Fact::Sees(self.who()?), Type::Bool),
            "name" => (Fact::Name(self.who()?), Type::Text),
            "position" => (Fact::Position(self.who()?), Type::Point),
            _ => {
                let name = function
                    .strip_prefix("game.")
                    .ok_or_else(|| Mistake::unknown("function", function, FUNCTIONS))?;
                (
                    Fact::Game(self.vocabulary.game_value(name), self.arguments(Type::Any)?),
                    Type::Any,
                )
            }
        })
    }

    fn choice(&mut self) -> Result<(Expr, Type), Mistake> {
        let test = self.argument(Type::Bool)?;
        self.require(",")?;
        let then = self.nested(Self::any)?;
        self.require(",")?;
        let (ty, otherwise) = (then.ty, self.argument(then.ty)?);
        Ok((Expr::If(Box::new([test, then.expect(ty)?, otherwise])), ty))
    }

    fn math(&mut self, function: Math, count: Option<usize>) -> Result<(Expr, Type), Mistake> {
        let arguments = self.arguments(Type::Number)?;
        let given = arguments.len();
        if let (Math::Clamp, [_, Expr::Constant(least), Expr::Constant(most)]) =
            (function, &*arguments)
            && least.as_number() > most.as_number()
        {
            return Err(format!("the least, {least}, is above the most, {most}").into());
        }
        match count {
            Some(count) if given != count => {
                Err(format!("this function takes {count} number(s), not {given}").into())
            }
            None if given < 2 => Err("this function takes two numbers or more".to_owned().into()),
            _ => Ok((Expr::Math(function, arguments), Type::Number)),
        }
    }

    fn argument(&mut self, ty: Type) -> Result<Expr, Mistake> {
        self.nested(Self::any)?.expect(ty)
    }

    fn arguments(&mut self, ty: Type) -> Result<Vec<Expr>, Mistake> {
        let mut arguments = Vec::new();
        while self.peek() != Token::Sign(")")
            && (arguments.is_empty() || self.eat(Token::Sign(",")))
        {
            arguments.push(self.argument(ty)?);
        }
        Ok(arguments)
    }

    /// A name, bare or in quotes, that is looked up when the world compiles.
    fn name<T>(
        &mut self,
        look_up: impl Fn(&dyn Vocabulary, &str) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let (token, span) = (self.peek(), self.span());
        let (Token::Word(name) | Token::Text(name)) = token else {
            return Err(self.unexpected("a name"));
        };
        self.eat(token);
        look_up(self.vocabulary, name).map_err(|mistake| mistake.at(span))
    }

    pub(super) fn who(&mut self) -> Result<Referent, Mistake> {
        let (Token::Word(finder), Token::Sign("(")) = (self.peek(), self.peek_after()) else {
            return self.named();
        };
        let span = self.span();
        self.eat(Token::Word(finder));
        self.require("(")?;
        let found = match finder {
            "nearest" => Referent::Nearest(self.name(|words, name| words.kind(name))?),
            "carried" => Referent::CarriedBy(Box::new(self.named()?)),
            "part" => {
                let whole = Box::new(self.named()?);
                self.require(",")?;
                Referent::PartOf(whole, self.name(|words, name| words.part(name))?)
            }
            "tap" => Referent::Tap,
            _ => return Err(Mistake::unknown("way to find an object", finder, FINDERS).at(span)),
        };
        self.require(")")?;
        Ok(found)
    }

    fn named(&mut self) -> Result<Referent, Mistake> {
        let who = self.name(|words, name| words.who(name))?;
        self.reads_object |= who == Referent::Object;
        Ok(who)
    }

    fn who_and_comma(&mut self) -> Result<Referent, Mistake> {
        let who = self.who()?;
        self.require(",")?;
        Ok(who)
    }
}
