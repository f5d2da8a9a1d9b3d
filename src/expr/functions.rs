//! The built-in functions, and their arguments.

use super::forms;
use super::lexer::Token;
use super::mistake::Mistake;
use super::parser::{Parser, Vocabulary};
use super::tree::{Expr, Fact, Math, Referent, Var};
use crate::base::Type;

impl Parser<'_> {
    /// Reads from after the opening bracket up to the closing one.
    pub(super) fn call(&mut self, function: &str) -> Result<(Expr, Type), Mistake> {
        self.check_count(function)?;
        match function {
            "has" => Ok((Expr::Has(Box::new(self.argument(Type::Any)?)), Type::Bool)),
            "if" => self.choice(),
            "min" => self.math(Math::Min),
            "max" => self.math(Math::Max),
            "abs" => self.math(Math::Abs),
            "floor" => self.math(Math::Floor),
            "clamp" => self.math(Math::Clamp),
            _ => self.fact(function).map(|(fact, ty)| (Expr::Fact(fact), ty)),
        }
    }

    /// Comes before the arguments are read, since with one left out the rest are taken for what they are not.
    fn check_count(&self, function: &str) -> Result<(), Mistake> {
        let (mut depth, mut commas) = (0, 0);
        for (index, token) in self.ahead().enumerate() {
            match (token, depth) {
                (Token::Sign(")"), 0) => {
                    return forms::check_count(function, commas + usize::from(index > 0));
                }
                (Token::Sign(","), 0) => commas += 1,
                (Token::Sign("("), _) => depth += 1,
                (Token::Sign(")"), _) => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads a finder that stands where a value should, to say what to write instead.
    pub(super) fn misplaced_finder(&mut self) -> Mistake {
        let start = self.span().start;
        if let Err(mistake) = self.who() {
            return mistake;
        }
        let (call, span) = self.read_since(start);
        let of_variable = match self.peek() {
            Token::Member(variable) => forms::variable_of_finder(call, variable),
            _ => None,
        };
        of_variable.unwrap_or_else(|| forms::finder_as_value(call)).at(span)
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
            "sees" => (Fact::Sees(self.who()?), Type::Bool),
            "name" => (Fact::Name(self.who()?), Type::Text),
            "position" => (Fact::Position(self.who()?), Type::Point),
            _ => {
                let name = function
                    .strip_prefix("game.")
                    .ok_or_else(|| forms::unknown_function(function))?;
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

    fn math(&mut self, function: Math) -> Result<(Expr, Type), Mistake> {
        let arguments = self.arguments(Type::Number)?;
        if let (Math::Clamp, [_, Expr::Constant(least), Expr::Constant(most)]) =
            (function, &*arguments)
            && least.as_number() > most.as_number()
        {
            return Err(format!("the least, {least}, is above the most, {most}").into());
        }
        Ok((Expr::Math(function, arguments), Type::Number))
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
        if !forms::is_finder(finder) {
            return Err(forms::unknown_finder(finder).at(span));
        }
        self.check_count(finder).map_err(|mistake| mistake.at(span))?;
        let found = match finder {
            "nearest" => Referent::Nearest(self.name(|words, name| words.kind(name))?),
            "carried" => Referent::CarriedBy(Box::new(self.named()?)),
            "part" => {
                let whole = Box::new(self.named()?);
                self.require(",")?;
                Referent::PartOf(whole, self.name(|words, name| words.part(name))?)
            }
            _ => Referent::Tap,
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
